package contact_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// The holder's game ignores the hit, and drives on at its speed.
func TestALightLeasedVehicleCannotThrowOrShoveAHeavyOne(t *testing.T) {
	for _, c := range []struct {
		pusher, victim string
		speed, shoved  float64 // m/s, and the most m
	}{
		{"motorcycle", "truck", 3, 0.5}, {"motorcycle", "truck", 25, 0.5}, {"motorcycle", "truck", 150, 5},
		{"motorcycle", "semi", 3, 0.5}, {"motorcycle", "car", 25, 5}, {"car", "truck", 3, 4}, {"car", "truck", 25, 5},
	} {
		t.Run(c.pusher+" into "+c.victim, func(t *testing.T) {
			r := onTarmac(t)
			victim, pusher := park(r, c.victim, rig.North(15)), park(r, c.pusher, geom.Vec{})
			start := r.Get(victim).Position
			r.Steer(r.Driver(1, pusher), pusher, rig.Cruise(r.Get(pusher).Position, rig.North(c.speed)))
			r.Run(12 * time.Second)
			r.Within("how far it was shoved", r.Get(victim).Position.Dist(start), 0.001, c.shoved)
			r.Within("its health", r.Get(victim).Damage.Health, 0.95, 1)
		})
	}
}

// jolted returns a route whose velocity changes at once, after a second.
func jolted(from, before, after geom.Vec) rig.Route {
	return func(seconds float64) authority.Motion {
		if seconds < 1 {
			return rig.Cruise(from, before)(seconds)
		}
		return rig.Cruise(from.Add(before), after)(seconds - 1)
	}
}

func TestLeasedVehiclesThatMeetRaiseOneImpact(t *testing.T) {
	const length, width = 4.2, 1.8 // m, of a vehicle without a model
	north, east := rig.North, rig.East
	ghost := physics.CollisionFilter{Ignores: physics.AllGroups}
	for _, c := range []struct {
		name          string
		first, second rig.Route
		filter        physics.CollisionFilter
		change        float64 // m/s, or 0 for no impact
	}{
		{name: "from behind", change: 5, first: jolted(north(0), north(35), north(30)), second: jolted(north(10+length), north(25), north(30))},
		{name: "head on", change: 30, first: jolted(north(0), north(30), north(0)), second: jolted(north(60+length), north(-30), north(0))},
		{name: "from the side", change: 3, first: jolted(north(0), geom.V(6, 0, 35), geom.V(3, 0, 35)), second: jolted(geom.V(6+width, 0, 3), north(35), geom.V(3, 0, 35))},
		{name: "into a standing one", change: 20, first: jolted(north(0), north(20), north(0)), second: rig.Cruise(north(20+length), north(0))},
		{name: "into a wall beside another", first: jolted(north(0), north(35), north(0)), second: rig.Cruise(east(width+0.5), north(35))},
		{name: "into a wall ahead of another", first: jolted(north(0), north(35), north(0)), second: jolted(north(-12), north(35), east(30))},
		{name: "ghosts", filter: ghost, first: jolted(north(0), north(35), north(30)), second: jolted(north(10+length), north(25), north(30))},
	} {
		for _, latency := range []time.Duration{0, 50 * time.Millisecond, 150 * time.Millisecond} {
			t.Run(c.name+" at "+latency.String(), func(t *testing.T) {
				r := rig.New(t, motorpooltest.Config{Link: motorpooltest.Link{Latency: latency / 2}})
				first := r.Create(vehicles.Definition{Record: "car", Position: c.first(0).Position, Collision: c.filter})
				second := r.Create(vehicles.Definition{Record: "car", Position: c.second(0).Position})
				one, two := r.Driver(1, first), r.Driver(2, second)
				two.SetLink(motorpooltest.Link{Latency: latency})
				r.Steer(one, first, c.first)
				r.Steer(two, second, c.second)
				r.Run(2 * time.Second)
				impacts := impactsOf(r)
				if c.change == 0 {
					r.Equal("the impacts", 0, len(impacts))
					return
				}
				if len(impacts) != 1 {
					t.Fatalf("got %+v", impacts)
				}
				got := impacts[0]
				r.Equal("the parties", []any{first + second, core.PlayerID(got.Vehicle), core.PlayerID(got.Other)}, []any{got.Vehicle + got.Other, got.Driver, got.OtherDriver})
				r.Within("the change of speed", got.SpeedChange, 0.9*c.change, 1.1*c.change)
				r.Within("the point from between them", got.Point.Dist(c.first(1).Position.Lerp(c.second(1).Position, 0.5)), 0, 2.5)
			})
		}
	}
}
