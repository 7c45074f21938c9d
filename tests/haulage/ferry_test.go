package haulage_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

const deckHeight = 1 // m above the water

var (
	sea = physics.Union(physics.Sea{}, physics.Plane{Height: -30})
	// usualLink has a round trip of 100 ms.
	usualLink = motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}
)

func newFerry(r *rig.Rig, mode vehicles.Mode, spot geom.Vec) core.VehicleID {
	d := r.ReadyMade("ferry", mode, geom.Vec{})
	d.Position = spot.Add(geom.V(0, deckHeight-1.25, 0))
	return r.Create(d)
}

// voyage gains 1 m/s² up to 15 m/s, along a circle of 500 m.
func voyage(from geom.Vec) rig.Route {
	const radius, top = 500, 15
	return func(seconds float64) authority.Motion {
		speed := min(seconds, top)
		turn := geom.YUp.Heading(speed * (seconds - speed/2) / radius)
		position := from.Add(rig.East(radius)).Add(turn.Rotate(rig.East(-radius)))
		return authority.Motion{Pose: geom.Pose{Position: position, Rotation: turn}, Velocity: turn.Rotate(rig.North(speed)), Spin: geom.V(0, speed/radius, 0)}
	}
}

// sail sets a ferry off, in any mode. Player 9 holds its lease.
func sail(r *rig.Rig, ferry core.VehicleID) {
	route := voyage(r.Get(ferry).Position)
	switch r.Get(ferry).Mode {
	case vehicles.ModeServer:
		r.OK(r.Cars.SetInput(ferry, drive.Input{Accelerate: 1, Right: 0.1}))
	case vehicles.ModeClient:
		r.Steer(r.Driver(9, ferry), ferry, route)
	case vehicles.ModeHost:
		start := r.Clock.Now()
		r.Client(9, geom.Vec{}).OnFrame = func() { r.OK(r.Cars.Supply(ferry, route(r.Clock.Now().Sub(start).Seconds()))) }
	}
}

func placeOn(r *rig.Rig, carrier, id core.VehicleID) geom.Vec {
	return r.Get(carrier).ToLocal(r.Get(id).Position)
}

func TestACarRidesSteadilyOnAFerryInAnyMode(t *testing.T) {
	for _, ferryMode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient, vehicles.ModeHost} {
		for _, carMode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient} {
			t.Run(fmt.Sprint(carMode, " car on ", ferryMode), func(t *testing.T) {
				r := rig.WithPhysics(t, sea, usualLink)
				ferry, car := newFerry(r, ferryMode, geom.Vec{}), r.Create(r.ReadyMade("car", carMode, geom.V(2, deckHeight, 10)))
				r.AwaitRest(car)
				start, worst := placeOn(r, ferry, car), 0.0
				sail(r, ferry)
				r.OnTick = func() { worst = max(worst, placeOn(r, ferry, car).Dist(start)) }
				r.Run(25 * time.Second)
				t.Logf("it moves by %.1f mm", 1000*worst)
				r.Within("its move on the deck", worst, 0, 0.03)
				r.Within("its speed", r.SpeedOf(car), 12, 17)
				r.Within("its wheels' speed", r.Get(car).Drivetrain.Speed, -0.05, 0.05)
				carrier, _ := r.Cars.Carrier(car)
				r.Equal("its carrier", ferry, carrier.To)
			})
		}
	}
}

func TestACarStaysAboardWhenTheFerrysHolderDropsOut(t *testing.T) {
	r := rig.WithPhysics(t, sea, usualLink)
	ferry, car := newFerry(r, vehicles.ModeClient, geom.Vec{}), r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.V(2, deckHeight, 10)))
	r.AwaitRest(car)
	start := placeOn(r, ferry, car)
	sail(r, ferry)
	r.Run(16 * time.Second)
	r.Clients()[0].OnFrame = nil
	r.Clients()[0].SetLink(motorpooltest.Link{Loss: 1})
	r.Until("the hand-over", func() bool { return r.Get(ferry).Coasting })
	r.Run(2 * rig.TickTime)
	r.Within("its move on the deck", placeOn(r, ferry, car).Dist(start), 0, 0.03)
	r.OK(r.Leave(9)) // or its replica asks for the lease again
	r.Run(10 * time.Second)
	r.Within("its move as the ferry slows down", placeOn(r, ferry, car).Dist(start), 0, 0.03)
	r.Within("the ferry's speed", r.SpeedOf(ferry), 0, 2)
}

func TestACarIsCarriedUntilItDrivesOffAFlatbed(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeClient)
	r.OK(r.Cars.Remove(r.last))
	r.OK(r.Cars.Detach(r.cargo))
	r.OK(r.Cars.SetMode(r.cargo, vehicles.ModeServer))
	r.AwaitRest(r.cargo)
	start := placeOn(r.Rig, r.trailer, r.cargo)
	r.Steer(r.Driver(1, r.semi), r.semi, voyage(r.Get(r.semi).Position))
	changes, carried := 0, true
	r.OnTick = func() {
		if _, is := r.Cars.Carrier(r.cargo); is != carried {
			carried = is
			changes++
		}
	}
	r.Run(10 * time.Second)
	r.Within("its move on the bed", placeOn(r.Rig, r.trailer, r.cargo).Dist(start), 0, 0.03)
	r.OK(r.Cars.SetInput(r.cargo, drive.Input{Accelerate: -1}))
	r.Run(6 * time.Second)
	r.Equal("the changes of carrier", 1, changes)
	r.Within("its height", r.Get(r.cargo).Position.Y, 0, 1)
}

// Whoever moves a vehicle on a deck is believed about its place, which must not give it a hold on the deck.
func TestAVehicleThatAnotherMovesOnADeckPushesNothing(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeHost} {
		r := rig.WithPhysics(t, sea, rig.SlowLink)
		ferry, twin := newFerry(r, vehicles.ModeServer, geom.Vec{}), newFerry(r, vehicles.ModeServer, rig.East(3000))
		ahead := r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.V(0, deckHeight, 4.6)))
		r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.V(3000, deckHeight, 4.6)))
		rider := r.Create(r.ReadyMade("car", mode, geom.V(0, 20, 0)))
		r.OK(r.Cars.SetFlags(rider, vehicles.Pinned))
		r.AwaitRest(ahead)
		start := placeOn(r, ferry, ahead)
		sunken := rig.Standing(geom.V(0, 1.3, 0)) // its hull is in the deck
		if mode == vehicles.ModeHost {
			r.OK(r.Cars.SupplyOn(rider, ferry, sunken))
		} else {
			c := r.Driver(1, rider)
			c.OnFrame = func() { r.OK(c.DriveOn(rider, ferry, sunken)) }
		}
		r.Run(time.Second)
		sail(r, ferry)
		sail(r, twin)
		r.Run(25 * time.Second)
		r.Within("the rider's speed", r.SpeedOf(rider), 12, 17)
		r.Within("the ferry's distance from one without it", r.Get(ferry).Position.Dist(r.Get(twin).Position.Sub(rig.East(3000))), 0, 0.05)
		r.Within("the move of the car ahead", placeOn(r, ferry, ahead).Dist(start), 0, 0.03)
		for _, id := range []core.VehicleID{ferry, twin} {
			r.OK(r.Cars.SetInput(id, drive.Input{}))
			r.OK(r.Cars.SetMode(id, vehicles.ModeClient))
		}
		r.Within("seconds to rest", r.AwaitRest(ferry).Seconds(), 5, 60)
	}
}
