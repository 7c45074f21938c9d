package physics_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestHelicopterTakesOffOnceItsRotorCanLiftIt(t *testing.T) {
	craftStart{name: "helicopter", terrain: physics.Plane{}}.try(t, func(r *craftTrial) {
		took := r.until("rising", 5, drive.Input{Lift: 1}, func() bool { return r.dials.Climb > 0.01 })
		r.expect("take-off time", took, 2.8, 0.15)
		r.hold(6, drive.Input{Lift: 1})
		r.expect("climb", r.dials.Climb, r.spec.Helicopter.ClimbSpeed, 0.1)
	})
}

func TestAbandonedHelicopterLands(t *testing.T) {
	craftStart{name: "helicopter", terrain: physics.Plane{}, height: 40, speed: 10}.try(t, func(r *craftTrial) {
		fastest := 0.0
		r.until("asleep", 30, drive.EmptySeat(), func() bool {
			fastest = max(fastest, -r.dials.Climb)
			return r.Asleep
		})
		r.expect("fastest descent", fastest, r.spec.Helicopter.DescendSpeed, 0.1)
		r.expect("height", r.height(), 0, 0.05)
		r.expect("uprightness", r.upright(), 1, 0.01)
		r.expect("rotor rpm", r.dials.RPM, 0, 0)
	})
}

func TestCraftReachTheirLevelTopSpeeds(t *testing.T) {
	for _, test := range []struct {
		start craftStart
		top   func(physics.Definition) float64
	}{
		{craftStart{name: "boat", terrain: physics.Sea{}}, func(d physics.Definition) float64 { return d.Boat.TopSpeed }},
		{craftStart{name: "helicopter"}, func(d physics.Definition) float64 { return d.Helicopter.TopSpeed }},
		{craftStart{name: "hover"}, func(d physics.Definition) float64 { return d.Hover.TopSpeed }},
		{craftStart{name: "plane", speed: 25}, func(d physics.Definition) float64 { return d.Plane.TopSpeed }},
	} {
		test.start.try(t, func(r *craftTrial) {
			for range 40 * physics.StepRate {
				in := drive.Input{Accelerate: 1}
				if r.spec.Plane != nil { // its pilot holds it level
					in = drive.Input{Lift: 1, Accelerate: 0.1 * r.dials.Climb}
				}
				r.step(in)
			}
			top := test.top(r.spec)
			r.expect("speed", r.dials.Speed, top, top/10)
			r.expect("climb", r.dials.Climb, 0, 1)
		})
	}
}

func TestAStallDropsTheNose(t *testing.T) {
	craftStart{name: "plane", speed: 14, pitch: 0.6}.try(t, func(r *craftTrial) {
		pulling := drive.Input{Accelerate: -1, Lift: -1}
		r.until("stalled", 3, pulling, func() bool { return r.dials.Stalled })
		r.until("nose down", 5, drive.Input{}, func() bool { return r.Pose.Forward().Y < -0.3 })
		r.until("flying again", 5, drive.Input{}, func() bool { return !r.dials.Stalled && r.dials.Speed > r.spec.Plane.StallSpeed })
	})
}

func TestARocketsTankLastsAMinute(t *testing.T) {
	craftStart{name: "rocket", terrain: physics.Plane{}}.try(t, func(r *craftTrial) {
		took := r.until("empty", 70, drive.Input{Lift: 1}, func() bool { return r.Fuel == 0 })
		opening := 1 / r.spec.Rocket.ThrottleRate // s, in which it burns half as fast
		r.expect("time at full throttle", took-opening/2, 60, 0.05)
		r.expect("speed", r.dials.Speed, r.spec.Rocket.TerminalSpeed, 1)
		r.until("falling", 15, drive.Input{Lift: 1}, func() bool { return r.Velocity.Y < 0 })
	})
}

func TestAParkedHoverShipStaysPut(t *testing.T) {
	craftStart{name: "hover", terrain: physics.Plane{}, height: 10, speed: 20}.try(t, func(r *craftTrial) {
		r.until("asleep", 10, drive.EmptySeat(), r.asleep)
		parked := r.Pose.Position
		r.hold(60, drive.EmptySeat())
		r.expect("drift", r.Pose.Position.Dist(parked), 0, 0)
		r.expect("height", r.height(), 10, 0.01)

		r.spec.Hover.ParkWhenEmpty = false
		model, err := physics.Compile(r.spec)
		r.must(err)
		r.must(r.space.SetModel(1, model))
		r.until("on the ground", 2, drive.EmptySeat(), func() bool { return r.height() < 0.1 })
	})
}

func TestADryPropellerPushesNothing(t *testing.T) {
	craftStart{name: "boat", terrain: physics.Union(physics.Plane{Grip: 1e-6}, physics.Sea{Level: -1})}.try(t, func(r *craftTrial) {
		r.hold(5, drive.Input{Accelerate: 1, Right: 1})
		r.expect("propeller rpm", r.dials.RPM, r.spec.Boat.MaxRPM, 0)
		r.expect("distance over ice", math.Hypot(r.Pose.Position.X, r.Pose.Position.Z), 0, 0.01)
	})
}

func TestABoatLeftAloneComesToRest(t *testing.T) {
	craftStart{name: "boat", terrain: physics.Sea{}}.try(t, func(r *craftTrial) {
		r.hold(10, drive.Input{Accelerate: 1, Right: 0.3})
		r.until("asleep", 30, drive.EmptySeat(), r.asleep)
		hull := r.Model.Bounds()
		r.expect("draft", -(r.Pose.Position.Y+hull.Min.Y)/(hull.Max.Y-hull.Min.Y), 0.6, 0.02)
		r.expect("uprightness", r.upright(), 1, 0.01)
	})
}

func TestReadyCraftTurnOnHeldKeys(t *testing.T) {
	for _, start := range []craftStart{{name: "boat", terrain: physics.Sea{}}, {name: "helicopter"}, {name: "hover"}} {
		t.Run(start.name, func(t *testing.T) {
			r := start.begin(t, true)
			r.hold(10, drive.Input{Accelerate: 1})
			speed, height := r.dials.Speed, r.height()
			r.until("going right", 5, drive.Input{Accelerate: 1, Right: 1}, func() bool { return geom.Atan2(-r.Velocity.X, r.Velocity.Z) > math.Pi/2 })
			r.expect("share of speed kept", r.dials.Speed/speed, 1, 0.5)
			r.expect("height", r.height(), height, 0.5)
		})
	}
}

func TestReadyPlaneFliesACircuitOnKeys(t *testing.T) {
	r := craftStart{name: "plane", terrain: physics.Plane{}}.begin(t, true)
	r.until("50 m up, hands off", 30, drive.Input{Lift: 1}, func() bool { return r.height() > 50 })
	r.hold(0.8, drive.Input{Right: 1})
	r.until("going back", 6, drive.Input{Accelerate: -1}, func() bool { return r.dials.Stalled || r.Velocity.Unit().Z < -0.9 })
	if r.dials.Stalled {
		t.Error("a held key stalled it")
	}
	r.until("throttled back", 2, drive.Input{Lift: -1}, func() bool { return r.dials.Throttle < 0.3 })
	r.until("near the ground", 40, drive.Input{}, func() bool { return r.height() < 8 })
	for steps := 0; r.height() > 0 && steps < 20*physics.StepRate; steps++ {
		var flare drive.Input
		if r.dials.Climb < -2 {
			flare.Accelerate = -1
		}
		r.step(flare)
	}
	r.expect("climb at touchdown", r.dials.Climb, -1.5, 1.5)
	r.until("stopped", 15, drive.Input{Lift: -1}, func() bool { return r.dials.Speed < 0.1 })
	r.expect("uprightness", r.upright(), 1, 0.02)
}
