package assemblies_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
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
