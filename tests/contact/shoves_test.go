package contact_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// outcome is what a hit did to a parked car in 2 s.
type outcome struct{ health, topSpeed, distance float64 }

func watchHit(r *rig.Rig, victim core.VehicleID) (o outcome) {
	start := r.Get(victim).Position
	for range 60 * 3 {
		r.Step()
		o.topSpeed = max(o.topSpeed, r.SpeedOf(victim))
	}
	o.health, o.distance = r.Get(victim).Damage.Health, r.Get(victim).Position.Dist(start)
	return o
}

// The holder's game makes the motion that the server gave its own pusher.
func TestAnHonestHoldersHitDoesWhatItDoesInServerMode(t *testing.T) {
	for _, pusher := range []string{"car", "truck"} {
		for i, speed := range []float64{10, 13, 17, 20, 23, 27, 30} {
			link := motorpooltest.Link{Latency: time.Duration(i%3) * 50 * time.Millisecond}
			t.Run(fmt.Sprint(pusher, " at ", speed), func(t *testing.T) {
				r := onTarmac(t)
				victim, d := park(r, "car", rig.North(speed)), r.ReadyMade(pusher, vehicles.ModeServer, geom.Vec{})
				d.Velocity = rig.North(speed)
				id := r.Create(d)
				r.OK(r.Cars.SetInput(id, drive.Input{}))
				motions := []authority.Motion{r.Get(id).Motion}
				r.OnTick = func() { motions = append(motions, r.Get(id).Motion) }
				want := watchHit(r, victim)

				r = rig.WithPhysics(t, rig.Tarmac, link)
				victim, id = park(r, "car", rig.North(speed)), park(r, pusher, geom.Vec{})
				r.Steer(r.Driver(1, id), id, func(seconds float64) authority.Motion {
					tick, share := math.Modf(seconds * 30)
					m := motions[min(int(tick), len(motions)-1)]
					m.Position = m.Position.AddScaled(m.Velocity, share/30)
					return m
				})
				got := watchHit(r, victim)
				t.Logf("leased %.2f, simulated %.2f", got, want)
				r.Within("its health", got.health, want.health-0.1, want.health+0.1)
				r.Within("its top speed", got.topSpeed, 0.8*want.topSpeed, 1.2*want.topSpeed)
				r.Within("how far it went", got.distance, 0.8*want.distance, 1.2*want.distance)
			})
		}
	}
}

// The holder's game ignores the hit, and aims at the car for a minute.
func TestAHolderCannotBulldozeALockedCar(t *testing.T) {
	for _, pusher := range []string{"car", "truck", "semi"} {
		for _, speed := range []float64{2, 8, 25} {
			t.Run(fmt.Sprint(pusher, " at ", speed), func(t *testing.T) {
				r := onTarmac(t)
				victim, id := park(r, "car", rig.North(15)), park(r, pusher, geom.Vec{})
				r.OK(r.Cars.Update(victim, vehicles.Patch{SetFlags: vehicles.Locked}))
				position, before := r.Get(id).Position, 0.0
				r.Steer(r.Driver(1, id), id, func(seconds float64) authority.Motion {
					velocity, target := rig.North(speed), r.Get(victim).Position
					if position.Z > target.Z { // it has gone through, so it backs out
						velocity = rig.North(-speed)
					}
					position, before = position.AddScaled(velocity, seconds-before), seconds
					return rig.Moving(position, velocity)
				})
				r.Run(time.Minute)
				t.Logf("%.0f m", r.Get(victim).Position.Dist(rig.North(15)))
				r.Within("how far it was pushed", r.Get(victim).Position.Dist(rig.North(15)), 1, 25+speed*speed/6) // and one slide, on the handbrake
			})
		}
	}
}

func TestALockedCarCanBePushedAgainOnceItIsUnlocked(t *testing.T) {
	r := onTarmac(t)
	victim, truck := park(r, "car", rig.North(15)), park(r, "truck", geom.Vec{})
	r.OK(r.Cars.Update(victim, vehicles.Patch{SetFlags: vehicles.Locked}))
	start := r.Get(truck).Position
	r.Steer(r.Driver(1, truck), truck, func(seconds float64) authority.Motion {
		sin, cos := math.Sincos(seconds / 10)
		return rig.Moving(start.Add(rig.North(35*(1-cos))), rig.North(3.5*sin))
	})
	r.Run(63 * time.Second)
	r.Within("where it was left", r.Get(victim).Position.Z, 35, 40)
	r.OK(r.Cars.Update(victim, vehicles.Patch{ClearFlags: vehicles.Locked}))
	r.Run(32 * time.Second)
	r.Within("where it is pushed to", r.Get(victim).Position.Z, 65, 80)
}
