package sim

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// For scrapeTime after an event, the same two parties raise another only if it is harderBy times as hard.
	scrapeTime = 500 * time.Millisecond
	harderBy   = 2
)

// lastImpact is the newest event of a body.
type lastImpact struct {
	other       core.VehicleID
	until       core.Time
	speedChange float64 // m/s
}

// impacts turns the physics' impacts, and the jolts of leased vehicles, into a bounded number of events.
type impacts struct {
	bodies *bodies
	budget rate.Bucket
	events []vehicles.Impact
}

// raise records the impacts of a tick, hardest first.
func (is *impacts) raise(list []physics.Impact, now core.Time) {
	is.events = is.events[:0]
	for i := 0; i < len(list); i++ {
		first := &list[i]
		var second physics.Impact
		if i+1 < len(list) && list[i+1].Vehicle == first.Other && list[i+1].Other == first.Vehicle && list[i+1].Point == first.Point {
			i++
			second = list[i]
		}
		is.events = append(is.events, eventOf(first, &second))
	}
	for _, jolt := range is.bodies.Vehicles.TakeJolts() {
		if impact, found := is.explain(jolt); found {
			is.events = append(is.events, impact)
		}
	}
	slices.SortStableFunc(is.events, func(a, b vehicles.Impact) int { return cmp.Compare(b.SpeedChange, a.SpeedChange) })
	for i := range is.events {
		is.record(&is.events[i], now)
	}
}

// eventOf describes a blow from the side of the party that it changed most. second is zero if only one felt it.
func eventOf(first, second *physics.Impact) vehicles.Impact {
	if second.SpeedChange > first.SpeedChange {
		first, second = second, first
	}
	return vehicles.Impact{
		Vehicle: first.Vehicle, Other: first.Other, Point: first.Point, Normal: first.Normal,
		SpeedChange: first.SpeedChange, OtherSpeedChange: second.SpeedChange,
	}
}

func (is *impacts) record(event *vehicles.Impact, now core.Time) {
	bs := is.bodies
	own := is.lastOf(event.Vehicle)
	if own.covers(event.Other, event.SpeedChange, now) || event.Other != 0 && is.lastOf(event.Other).covers(event.Vehicle, event.SpeedChange, now) {
		return
	}
	if bs.Journal.CheckRoom() != nil || !is.budget.Take(rate.PerSecond(bs.ImpactRate, time.Second), 1, now) {
		return
	}
	*own = lastImpact{event.Other, now.Add(scrapeTime), event.SpeedChange}
	event.Driver = is.driverOf(event.Vehicle)
	event.OtherDriver = is.driverOf(event.Other)
	bs.Journal.Record(*event)
}

func (l *lastImpact) covers(other core.VehicleID, speedChange float64, now core.Time) bool {
	return l.other == other && now < l.until && speedChange < harderBy*l.speedChange
}

func (is *impacts) lastOf(id core.VehicleID) *lastImpact {
	row, _ := is.bodies.Table.Vehicle(id)
	return &is.bodies.byRow[row].lastImpact
}

// driverOf returns who moves a vehicle's assembly, or 0.
func (is *impacts) driverOf(id core.VehicleID) core.PlayerID {
	row, exists := is.bodies.Table.Vehicle(id)
	if !exists {
		return 0
	}
	root := is.bodies.Vehicles.At(is.bodies.Table.Root(row))
	return cmp.Or(root.Holder, root.Driver())
}
