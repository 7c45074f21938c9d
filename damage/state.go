// Package damage holds a vehicle's damage, and merges reports of it one way.
//
// Reports carry absolute values, and [Merge] keeps the worse of each, so their
// order and number do not matter. Only an owner's repair or write goes the
// other way, and a [Ledger] keeps reports that crossed it from undoing it.
package damage

import (
	"fmt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/quantise"
)

// Body holds how deep each cell is dented, 0..1. See [Cell] for the order.
type Body [CellCount]float64

// Glass has one bit for each broken pane. What each bit is depends on the vehicle's record.
type Glass uint32

// Lights has one bit for each broken light.
type Lights uint32

// Tires has one bit for each flat tyre, in the order of the wheels.
type Tires uint64

// Every pane, light and tyre.
const (
	AllGlass  Glass  = 1<<32 - 1
	AllLights Lights = 1<<32 - 1
	AllTires  Tires  = 1<<64 - 1
)

// State is all the damage of one vehicle. Start from [Intact] or from a
// vehicle's current state: the zero value has no health left.
type State struct {
	Health    float64 // 0..1
	Body      Body
	Glass     Glass
	Lights    Lights
	Tires     Tires
	Destroyed bool
	Exploded  bool
}

// Intact returns the state of an undamaged vehicle.
func Intact() State { return State{Health: 1} }

// Validate refuses a state with a value out of range.
func (s State) Validate() error {
	if err := core.CheckRange("health", s.Health, 0, 1); err != nil {
		return err
	}
	for i, depth := range &s.Body {
		if !(depth >= 0 && depth <= 1) {
			return core.CheckRange(fmt.Sprintf("body[%d]", i), depth, 0, 1)
		}
	}
	return nil
}

// Merge returns the worse of each part. It is commutative, associative and idempotent.
func Merge(a, b State) State {
	a.Health = min(a.Health, b.Health)
	for i, depth := range &b.Body {
		if depth > a.Body[i] {
			a.Body[i] = depth
		}
	}
	a.Glass |= b.Glass
	a.Lights |= b.Lights
	a.Tires |= b.Tires
	a.Destroyed = a.Destroyed || b.Destroyed
	a.Exploded = a.Exploded || b.Exploded
	return a
}

// Beyond returns the parts of s that are worse than known, compared and
// returned as rounded values, with every other part intact.
func (s State) Beyond(known State) State {
	news := Intact()
	if health := quantise.PackHealth(s.Health); health < quantise.PackHealth(known.Health) {
		news.Health = health.Value()
	}
	for i, depth := range &s.Body {
		if depth <= known.Body[i] {
			continue
		}
		if dent := quantise.PackDent(depth); dent > quantise.PackDent(known.Body[i]) {
			news.Body[i] = dent.Value()
		}
	}
	news.Glass = s.Glass &^ known.Glass
	news.Lights = s.Lights &^ known.Lights
	news.Tires = s.Tires &^ known.Tires
	news.Destroyed = s.Destroyed && !known.Destroyed
	news.Exploded = s.Exploded && !known.Exploded
	return news
}

// Rounded returns a valid state as it is after a trip over the wire.
func (s State) Rounded() State { return s.Beyond(Intact()) }
