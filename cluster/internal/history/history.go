// Package history judges what the nodes of a cluster did to its vehicles.
//
// Each node keeps writing the time into every vehicle that lets it, and records each write.
// That shows from outside who owned what, how long it stood still, and what a recovery lost.
package history

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/motorpool/motorpool/core"
)

// Instant is nanoseconds on the machine's clock, which all of its processes share.
type Instant int64

// Now returns the present.
func Now() Instant { return Instant(time.Now().UnixNano()) }

// Sub returns the time since an earlier instant.
func (i Instant) Sub(earlier Instant) time.Duration { return time.Duration(i - earlier) }

// Span is the time between two instants.
type Span struct{ From, To Instant }

func (s Span) overlap(other Span) time.Duration {
	return max(0, min(s.To, other.To).Sub(max(s.From, other.From)))
}

// Write is one change of a vehicle. The value that it wrote is its From.
type Write struct {
	Span    // from before the node checked its claims, to after the change
	Vehicle core.VehicleID
	Node    string
	First   bool    // since the node was last refused
	Found   Instant // the value that the vehicle had, or 0
}

// History is all writes, in any order.
type History []Write

// byVehicle returns each vehicle's writes, oldest first.
func (h History) byVehicle() map[core.VehicleID]History {
	writes := map[core.VehicleID]History{}
	for _, write := range slices.SortedFunc(slices.Values(h), func(a, b Write) int { return cmp.Compare(a.From, b.From) }) {
		writes[write.Vehicle] = append(writes[write.Vehicle], write)
	}
	return writes
}

// CheckOwners returns an error unless the history is linearizable for a register that holds each vehicle's owner.
// A first write takes the vehicle, and any other must come from its owner.
func (h History) CheckOwners() error {
	register := porcupine.Model{
		Init: func() any { return "" },
		Step: func(owner, input, _ any) (bool, any) {
			write := input.(Write)
			return write.First || owner == write.Node, write.Node
		},
	}
	for vehicle, writes := range h.byVehicle() {
		var operations []porcupine.Operation
		for _, write := range writes {
			operations = append(operations, porcupine.Operation{Input: write, Call: int64(write.From), Return: int64(write.To)})
		}
		if !porcupine.CheckOperations(register, operations) {
			return fmt.Errorf("vehicle %d had two owners at once", vehicle)
		}
	}
	return nil
}

// Worst is the longest of some time over all vehicles.
type Worst struct {
	Length  time.Duration
	Vehicle core.VehicleID
	Ended   Instant
}

// worst measures each write against those before it.
func (h History) worst(measure func(before History, write Write) time.Duration) (worst Worst) {
	for vehicle, writes := range h.byVehicle() {
		for i, write := range writes[1:] {
			if length := measure(writes[:i+1], write); length > worst.Length {
				worst = Worst{length, vehicle, write.From}
			}
		}
	}
	return worst
}

func (h History) last() Write { return h[len(h)-1] }

// LongestStop returns the longest time between two writes to a vehicle, less what falls in the excused spans.
// Those must not overlap.
func (h History) LongestStop(excused []Span) Worst {
	return h.worst(func(before History, write Write) time.Duration {
		stop := Span{before.last().From, write.From}
		length := stop.To.Sub(stop.From)
		for _, span := range excused {
			length -= stop.overlap(span)
		}
		return length
	})
}

// MostLost returns the longest time from the first to the last of the writes that one recovery undid.
func (h History) MostLost() Worst {
	return h.worst(func(before History, write Write) time.Duration {
		firstLost := sort.Search(len(before), func(i int) bool { return before[i].From > write.Found })
		if firstLost == len(before) {
			return 0
		}
		return before.last().From.Sub(before[firstLost].To)
	})
}

// Moves returns how often a vehicle went to another node.
func (h History) Moves() (count int) {
	for _, writes := range h.byVehicle() {
		for i, write := range writes[1:] {
			if write.Node != writes[i].Node {
				count++
			}
		}
	}
	return count
}
