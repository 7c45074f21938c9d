package tuning_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestTheRefereeAllowsForADriverWhoFollowsTheTuning(t *testing.T) {
	for _, name := range []string{"car", "truck", "boat", "hover", "plane"} {
		terrain := rig.TerrainFor(name)
		r := rig.WithPhysics(t, terrain, rig.BadLink)
		definition := r.ReadyMade(name, vehicles.ModeClient, geom.Vec{})
		definition.Settings.Referee = true
		id := r.Create(definition)
		in := drive.Input{Accelerate: 1}
		if name == "plane" {
			in = drive.Input{Lift: 1}
		}
		r.Play(r.Driver(1, id), id, terrain, &in)
		epoch := r.Get(id).Epoch
		for _, scales := range [][2]float64{{2, 1.5}, {0.3, 1}, {3, 0.3}, {1, 1}} {
			r.OK(r.Cars.Update(id, vehicles.Patch{TorqueScale: core.Some(scales[0]), TopSpeedScale: core.Some(scales[1])}))
			r.Run(7 * time.Second)
		}
		r.Within(name+"'s speed", r.SpeedOf(id), 3, 150)
		r.OK(r.Cars.Update(id, vehicles.Patch{Immobilized: core.Some(true)}))
		r.Run(7 * time.Second)
		r.Equal(name+"'s epoch", epoch, r.Get(id).Epoch)
	}
}

func TestTheRefereeHoldsADriverToALoweredTuning(t *testing.T) {
	type change func(*rig.Rig, core.VehicleID) error
	tune := func(t physics.Tuning) change {
		return func(r *rig.Rig, car core.VehicleID) error { return r.Cars.Update(car, patchOf(t)) }
	}
	route, _ := rig.BestEfforts()[0].Record(rig.Plain(t))
	for name, lower := range map[string]change{
		"torque":      tune(physics.Tuning{TorqueScale: core.Some(0.4)}),
		"top speed":   tune(physics.Tuning{TopSpeedScale: core.Some(0.1)}),
		"immobilizer": tune(physics.Tuning{Immobilized: true}),
		"empty tank":  func(r *rig.Rig, car core.VehicleID) error { return r.Cars.SetFuel(car, 0) },
	} {
		for _, underLease := range []bool{false, true} {
			r := rig.Plain(t)
			car := r.Create(rig.Refereed("car", rig.ReadyModel("car"), route(0).Position))
			if !underLease {
				r.OK(lower(r, car))
			}
			r.Steer(r.Driver(1, car), car, route)
			r.OK(lower(r, car))
			start := r.Clock.Now()
			r.Until("the end of the lease", func() bool { return slices.Contains(rig.EpochReasons(r.Drain()), vehicles.ReasonImplausible) })
			earliest := 0.0
			if underLease {
				earliest = 4
			}
			r.Within(name+": the seconds until then", r.Clock.Now().Sub(start).Seconds(), earliest, earliest+3)
		}
	}
}

func TestAScaleThatKeepsFallingIsStillEnforced(t *testing.T) {
	r := rig.Plain(t)
	route, _ := rig.BestEfforts()[0].Record(r)
	car := r.Create(rig.Refereed("car", rig.ReadyModel("car"), route(0).Position))
	r.Steer(r.Driver(1, car), car, route)
	start := r.Clock.Now()
	r.Until("the end of the lease", func() bool {
		r.OK(r.Cars.Update(car, vehicles.Patch{TorqueScale: core.Some(0.4 - r.Clock.Now().Sub(start).Seconds()/100)}))
		return slices.Contains(rig.EpochReasons(r.Drain()), vehicles.ReasonImplausible)
	})
	r.Within("the seconds until then", r.Clock.Now().Sub(start).Seconds(), 4, 8)
}
