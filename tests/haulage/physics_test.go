package haulage_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var gentleBend = drive.Input{Accelerate: 0.6, Right: 0.1}

func TestARoadTrainDrivesStopsAndSleeps(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeServer)
	r.OK(r.Cars.SetInput(r.semi, gentleBend))
	r.Run(15 * time.Second)
	r.checkWhole("in the bend")
	r.Within("the last trailer's speed", r.SpeedOf(r.last), 8, 25)
	r.Within("its wheels' speed against that", r.Get(r.last).Drivetrain.Speed/r.SpeedOf(r.last), 0.98, 1.01)
	r.Within("the fold", r.Get(r.semi).Rotation.AngleTo(r.Get(r.trailer).Rotation), 0.02, 0.5)
	r.Refused(r.Cars.SetInput(r.trailer, gentleBend), core.ErrWrongMode)
	r.OK(r.Cars.SetMode(r.semi, vehicles.ModeClient))
	r.AwaitRest(r.semi)
	r.checkWhole("parked")
	r.Within("the last trailer's speed at rest", r.SpeedOf(r.last), 0, 0)
}

func TestCargoWeighsTheSameWithOrWithoutABody(t *testing.T) {
	distance := func(change func(*vehicles.Attachment)) float64 {
		r := onTarmac(t)
		semi := r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
		trailer := attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
		if change != nil {
			load := fastenedAt(trailer, geom.V(0, 1.2, -1))
			change(&load)
			attach(r, "truck", load)
		}
		r.OK(r.Cars.SetInput(semi, rig.FlatOut))
		r.Run(10 * time.Second)
		return r.Get(semi).Position.Z
	}
	r, laden := onTarmac(t), distance(func(*vehicles.Attachment) {})
	r.Within("laden against empty", laden/distance(nil), 0.6, 0.85)
	r.Within("breakable against laden", distance(func(a *vehicles.Attachment) { a.BreakForce = 1e7 })/laden, 0.99, 1.01)
	r.Within("at an angle against laden", distance(func(a *vehicles.Attachment) { a.Rotation = geom.YUp.Heading(0.3) })/laden, 0.99, 1.01)
}

func TestCargoStrikesALowBridge(t *testing.T) {
	beam := rig.Must(physics.NewBoxes(physics.Solid{Box: geom.Box{Min: geom.V(-9, 3.8, 30), Max: geom.V(9, 5, 31)}}))
	for _, laden := range []bool{false, true} {
		r := rig.WithPhysics(t, physics.Union(rig.Tarmac, beam), motorpooltest.Link{})
		semi := r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
		trailer := attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
		if laden {
			attach(r, "semi", fastenedAt(trailer, geom.V(0, 1, -1)))
		}
		r.OK(r.Cars.SetInput(semi, rig.FlatOut))
		r.Run(12 * time.Second)
		r.Equal("it got through", !laden, r.Get(trailer).Position.Z > 40)
	}
}

func TestAJointBreaksAtItsForce(t *testing.T) {
	for force, breaks := range map[float64]bool{20_000: true, 1e6: false} {
		r := onTarmac(t)
		car := r.ServerCar(geom.Vec{})
		trailer := attach(r, "trailer", vehicles.Attachment{Parent: car, BreakForce: force})
		r.OK(r.Cars.SetInput(car, rig.FlatOut))
		r.Run(3 * time.Second)
		r.Equal("the assembly before the jerk", []core.VehicleID{car, trailer}, r.Cars.Assembly(car))
		r.OK(r.Cars.ApplyImpulse(trailer, rig.North(-3000), r.Get(trailer).Position))
		r.Run(5 * time.Second)
		var want []vehicles.Detached
		if breaks {
			want = append(want, vehicles.Detached{Vehicle: trailer, Parent: car, Reason: vehicles.ReasonBroken})
		}
		r.Equal("the events", want, motorpooltest.Only[vehicles.Detached](r.Drain()))
		r.Equal("it is left behind", breaks, r.Get(car).Position.Dist(r.Get(trailer).Position) > 20)
	}
}

func TestWhatIsDetachedAtSpeedCarriesOn(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeServer)
	r.OK(r.Cars.SetInput(r.semi, drive.Input{Accelerate: 0.6}))
	r.Run(10 * time.Second)
	speed := r.SpeedOf(r.semi)
	r.OK(r.Cars.Detach(r.last))
	r.OK(r.Cars.Detach(r.cargo))
	r.Run(100 * time.Millisecond)
	r.Within("the trailer's speed", r.SpeedOf(r.last), speed-1.5, speed)
	r.Run(3 * time.Second)
	r.Within("the car's slide on the bed", r.Get(r.trailer).ToLocal(r.Get(r.cargo).Position).Dist(onBed), 0, 0.1)
	r.Within("the semi's speed", r.SpeedOf(r.semi), speed, speed+5)
	r.AwaitRest(r.last)
}

func TestAnUnhitchedSemitrailerSettlesOnItsLegs(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeClient)
	r.OK(r.Cars.Remove(r.semi))
	r.AwaitRest(r.trailer)
	r.Within("the height of its legs' feet", r.Get(r.trailer).ToWorld(geom.V(0.8, -1.25, 2.9)).Y, -0.03, 0.03)
}

func TestATeleportOrAnotherBucketTakesTheTrain(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient, vehicles.ModeHost} {
		r := newTrain(onTarmac(t), mode)
		if mode == vehicles.ModeServer {
			r.OK(r.Cars.SetInput(r.semi, gentleBend))
		}
		r.Run(5 * time.Second)
		speed := r.SpeedOf(r.last)
		r.OK(r.Cars.SetBucket(r.cargo, 4))
		r.checkWhole("in another bucket")
		r.Run(time.Second)
		r.Within("the speed", r.SpeedOf(r.last), speed, speed+2)
		to := geom.V(1000, r.Get(r.semi).Position.Y, 0)
		r.OK(r.Cars.Teleport(r.semi, vehicles.Destination{Position: to, Rotation: geom.YUp.Heading(2), Bucket: core.Some[core.Bucket](0)}))
		r.checkWhole("teleported")
		r.Run(2 * time.Second)
		r.checkWhole("later")
		r.Within("the distance from there", r.Get(r.semi).Position.Dist(to), 0, 5)
	}
}

func TestTheTrailerOfALeasedCarPushesAndIsBlamedOnTheHolder(t *testing.T) {
	r := onTarmac(t)
	car := r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.Vec{}))
	trailer := attach(r, "trailer", vehicles.Attachment{Parent: car})
	victim := r.Create(r.ReadyMade("car", vehicles.ModeClient, rig.North(-12)))
	r.AwaitRest(car)
	r.Steer(r.Driver(5, car), car, rig.Cruise(r.Get(car).Position, rig.North(-4)))
	r.Run(2 * time.Second)
	impact := motorpooltest.Only[vehicles.Impact](r.Drain())[0]
	r.Equal("the parties", []any{victim, trailer, core.PlayerID(5)}, []any{impact.Vehicle, impact.Other, impact.OtherDriver})
	r.Within("the victim's place", r.Get(victim).Position.Z, -20, -14)
}

func TestAMemberWithoutAModelTrailsAndLetsItsRootSleep(t *testing.T) {
	r := onTarmac(t)
	car, twin := r.ServerCar(geom.Vec{}), r.ServerCar(rig.East(500))
	caravan, second := r.Car(rig.North(-50)), r.Car(rig.North(-60))
	r.OK(r.Cars.Attach(caravan, vehicles.Attachment{Parent: car, Coupler: core.Some(rig.North(1))})) // so the stand-in is inside the car
	r.OK(r.Cars.Attach(second, vehicles.Attachment{Parent: caravan}))
	for _, id := range []core.VehicleID{car, twin} {
		r.OK(r.Cars.SetInput(id, gentleBend))
	}
	r.Run(5 * time.Second)
	r.Within("its distance from a car alone", r.Get(car).Position.Dist(r.Get(twin).Position.Sub(rig.East(500))), 0, 0.5)
	hit := rig.Must(r.World.Physics().CastRay(0, physics.Ray{Origin: r.Get(second).Position.Add(geom.V(0, 5, 0)), Direction: geom.V(0, -1, 0), Reach: 9}))
	r.Equal("the vehicle under a ray", second, hit.Vehicle)
	r.OK(r.Cars.SetMode(car, vehicles.ModeClient))
	r.Within("seconds to rest", r.AwaitRest(car).Seconds(), 1, 15)
}

func TestAnImpulseOnCargoMovesTheParkedTrain(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeClient)
	start := r.Get(r.semi).Position
	r.Refused(r.Cars.ApplyImpulse(r.cargo, rig.North(math.NaN()), start), core.ErrNotFinite)
	r.Equal("coasting after a refusal", false, r.Get(r.semi).Coasting)
	r.OK(r.Cars.ApplyImpulse(r.cargo, rig.North(50_000), r.Get(r.trailer).Position))
	r.AwaitRest(r.semi)
	r.Within("its move", r.Get(r.semi).Position.Dist(start), 0.3, 5)
}
