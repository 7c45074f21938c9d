package assemblies_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var steadyLink = motorpooltest.Config{Link: motorpooltest.Link{Latency: 40 * time.Millisecond}}

func TestAVehicleDetachedAfterAClockStepIsDrawnNearItsPlace(t *testing.T) {
	for _, step := range []time.Duration{5 * time.Second, time.Hour} {
		y := yard{rig.New(t, steadyLink)}
		truck, trailer := y.hosted(geom.Vec{}), y.hosted(rig.East(9))
		y.hitch(trailer, truck)
		route, moved := rig.Cruise(geom.Vec{}, rig.North(10)), truck
		y.OnTick = func() { y.OK(y.Cars.Supply(moved, route(y.Clock.Now().Sub(0).Seconds()))) }
		viewer := y.Client(1, geom.Vec{})
		y.Run(2 * time.Second)
		viewer.Clock.Step(step)
		y.Run(200 * time.Millisecond)
		y.OK(y.Cars.Detach(trailer))
		moved = trailer
		var worst float64
		for range 120 {
			y.Step()
			drawn, _ := viewer.Drawn(trailer)
			worst = max(worst, drawn.Position.Dist(y.Get(trailer).Position))
		}
		y.Within(fmt.Sprint("the error after a step of ", step), worst, 0, 15)
	}
}

func TestCargoFarFromItsRootIsDrawnEvenly(t *testing.T) {
	for _, distance := range []float64{20, 150} {
		y := yard{rig.New(t, steadyLink)}
		ship, cargo := y.hosted(geom.Vec{}), y.Car(geom.Vec{})
		y.OK(y.Cars.Attach(cargo, fastenedAt(ship, rig.North(100))))
		route := leftTurn(geom.Vec{}, 70, 7)
		y.OnTick = func() { y.OK(y.Cars.Supply(ship, route(y.Clock.Now().Sub(0).Seconds()))) }
		viewer := y.Client(1, rig.East(-distance))
		y.Run(4 * time.Second)
		var worstSpeed, worstPlace float64
		last, _ := viewer.Drawn(cargo)
		for range 1200 {
			y.Step()
			drawn, _ := viewer.Drawn(cargo)
			speed := drawn.Position.Dist(last.Position) / drawn.At.Sub(last.At).Seconds()
			worstSpeed = max(worstSpeed, math.Abs(speed-y.Get(cargo).Velocity.Len()))
			worstPlace = max(worstPlace, drawn.Position.Dist(route(drawn.At.Sub(0).Seconds()).ToWorld(rig.North(100))))
			last = drawn
		}
		y.Within("the error of the speed", worstSpeed, 0, 2)
		y.Within("the error of the place", worstPlace, 0, 0.15)
	}
}

func TestALoadGoesOnEvenlyWhenItsCarriedCarrierLeavesView(t *testing.T) {
	y := yard{rig.New(t, steadyLink)}
	ferry, flatbed, car := y.hosted(geom.Vec{}), y.hosted(geom.Vec{}), y.hosted(geom.Vec{})
	route := rig.Cruise(geom.Vec{}, rig.North(15))
	y.OnTick = func() { y.OK(y.Cars.Supply(ferry, route(y.Clock.Now().Sub(0).Seconds()))) }
	y.OK(y.Cars.SupplyOn(flatbed, ferry, rig.Standing(geom.V(0, 1, 0))))
	y.OK(y.Cars.SupplyOn(car, flatbed, rig.Standing(geom.V(0, 1, 0))))
	viewer := y.Client(1, geom.Vec{})
	y.Run(3 * time.Second)
	y.OK(y.Cars.SetVisibility(flatbed, 1, vehicles.Never))
	last, _ := viewer.Drawn(car)
	y.Equal("what the car is drawn on", flatbed, last.On)
	for range 60 {
		y.Step()
		drawn, _ := viewer.Drawn(car)
		y.Within("the speed", drawn.Position.Dist(last.Position)/drawn.At.Sub(last.At).Seconds(), 14, 16)
		last = drawn
	}
}

// unevenness returns the greatest share by which a vehicle's speed in a frame, or its drawn velocity, differs from the server's.
func (y yard) unevenness(viewer *motorpooltest.Client, id core.VehicleID, frames int) (worst float64) {
	last, _ := viewer.Drawn(id)
	for range frames {
		before := y.Clock.Now()
		y.Step()
		drawn, _ := viewer.Drawn(id)
		speed, moved := y.Get(id).Velocity.Len(), drawn.Position.Dist(last.Position)/y.Clock.Now().Sub(before).Seconds()
		worst = max(worst, math.Abs(moved/speed-1), math.Abs(drawn.Velocity.Len()/speed-1))
		last = drawn
	}
	return worst
}

func TestCargoFarFromACarriedRootIsDrawnEvenly(t *testing.T) {
	y := yard{rig.New(t, steadyLink)}
	ferry, crane, cargo := y.hosted(geom.Vec{}), y.hosted(geom.Vec{}), y.Car(geom.Vec{})
	y.OK(y.Cars.Attach(cargo, fastenedAt(crane, rig.North(100))))
	y.OK(y.Cars.SupplyOn(crane, ferry, rig.Standing(geom.V(0, 1, 0))))
	route := leftTurn(geom.Vec{}, 70, 7)
	y.OnTick = func() { y.OK(y.Cars.Supply(ferry, route(y.Clock.Now().Sub(0).Seconds()))) }
	viewer := y.Client(1, rig.East(50))
	y.Run(4 * time.Second)
	y.Within("the unevenness", y.unevenness(viewer, cargo, 600), 0, 0.2)
}

func TestCargoFarFromItsRootIsDrawnEvenlyOnItsWayBackToThePast(t *testing.T) {
	y := yard{rig.New(t, motorpooltest.Config{Link: motorpooltest.Link{Latency: 200 * time.Millisecond}})}
	crane, cargo, car := y.hosted(geom.Vec{}), y.Car(geom.Vec{}), y.Car(rig.East(20))
	y.OK(y.Cars.Attach(cargo, fastenedAt(crane, rig.North(80))))
	route := leftTurn(geom.Vec{}, 5, 1)
	y.OnTick = func() { y.OK(y.Cars.Supply(crane, route(y.Clock.Now().Sub(0).Seconds()))) }
	viewer := y.Driver(1, car)
	y.Run(10 * time.Second)
	y.OK(viewer.Exit(car))
	y.Within("the unevenness", y.unevenness(viewer, cargo, 300), 0, 0.2)
}

func TestALoadThatIsDatedApartFromItsCarrierGoesOnEvenlyWhenThatLeavesView(t *testing.T) {
	config := steadyLink
	config.World.Physics.Terrain = rig.Tarmac
	config.Tick, config.Step = 50*time.Millisecond, 50*time.Millisecond
	y := yard{rig.New(t, config)}
	position, speed := geom.V(0, 5, 0), 0.0
	ferry := y.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost, Physics: y.ReadyModel("ferry"), Position: position})
	car := y.ServerCar(geom.V(0, 6.3, 0))
	viewer := y.Client(1, rig.North(100))
	y.Run(2 * time.Second)
	supply := func() { // a whole tick before the physics puts the car there
		speed = min(speed+2*config.Tick.Seconds(), 15)
		position.Z += speed * config.Tick.Seconds()
		y.OK(y.Cars.Supply(ferry, rig.Moving(position, rig.North(speed))))
	}
	for range 300 {
		supply()
		y.Step()
	}
	drawn, _ := viewer.Drawn(car)
	y.Equal("what the car is drawn on", ferry, drawn.On)
	y.OK(y.Cars.SetVisibility(ferry, 1, vehicles.Never))
	for range 20 {
		supply()
		y.Within("the unevenness", y.unevenness(viewer, car, 1), 0, 0.1)
	}
}

func TestALoadAtRestIsDrawnInItsPlaceOnATrailerThatHasCrept(t *testing.T) {
	config := steadyLink
	config.World.Physics.Terrain = rig.Tarmac
	y := yard{rig.New(t, config)}
	semi := y.hosted(geom.V(0, 1.2, 0)) // which has no model, so that no physics moves the trailer
	trailer := y.Create(y.ReadyMade("semitrailer", vehicles.ModeHost, rig.North(-30)))
	y.OK(y.Cars.Attach(trailer, vehicles.Attachment{Parent: semi, Kind: physics.HingeJoint, Hitch: core.Some(rig.North(-2))}))
	y.ServerCar(rig.East(20)) // so that the trailer has a body
	y.Run(3 * time.Second)
	crept := y.Get(semi).Motion
	crept.Rotation = geom.Turn(geom.V(0, 0, 0.0008)) // too little for the body to be moved
	y.OK(y.Cars.Supply(semi, crept))
	y.Run(time.Second)
	deck := y.Get(trailer)
	car := y.ServerCar(deck.ToWorld(geom.V(0, deck.Physics.Bounds().Max.Y, 0)))
	viewer := y.Client(1, rig.East(20))
	y.Run(8 * time.Second)
	drawn, _ := viewer.Drawn(car)
	y.Equal("what the car is drawn on", trailer, drawn.On)
	y.Within("the error of its rotation", drawn.Rotation.AngleTo(y.Get(car).Rotation), 0, 0.0001)
}
