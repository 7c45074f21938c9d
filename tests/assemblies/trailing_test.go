package assemblies_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAnUnreportedTrailerCutsTheCornerAsARealOneDoes(t *testing.T) {
	const radius, speed, hitch, wheelbase = 20, 8, 1.2, 9.4 // the last two are the ready semi's and semitrailer's
	y := newYard(t)
	semi, trailer := y.Create(y.ReadyMade("semi", vehicles.ModeClient, geom.Vec{})), y.Create(y.ReadyMade("semitrailer", vehicles.ModeClient, rig.East(50)))
	y.hitch(trailer, semi)
	start := y.Get(semi).Position
	y.trucker(semi).follow(leftTurn(start, radius, speed), 15*time.Second)

	v := y.Get(trailer)
	arm := v.Rotation.Rotate(rig.North(-3.9))
	fromCenter := v.Position.Add(arm).Sub(start.Add(rig.East(radius)))
	want := math.Sqrt(radius*radius + hitch*hitch - wheelbase*wheelbase)
	y.Within("the radius of the axle's circle", math.Hypot(fromCenter.X, fromCenter.Z), want-0.1, want+0.1)
	y.Within("the axle's slide", math.Abs(v.Velocity.Add(v.Spin.Cross(arm)).Dot(v.Rotation.Rotate(rig.East(1)))), 0, 0.1)
	y.Within("the wheels' speed", v.Drivetrain.Speed, want*speed/radius-0.1, want*speed/radius+0.1)
	y.isWhole(semi, trailer)
}

func TestAnUnreportedTrailerFollowsASlopeAndStaysDownInReverse(t *testing.T) {
	const slope = 0.2 // rad
	y := newYard(t)
	train := y.train(2)
	driver := y.trucker(train[0])
	uphill := geom.AxisAngle(rig.East(1), -slope)
	along := func(from, speed float64) rig.Route {
		return func(seconds float64) authority.Motion {
			pose := geom.Pose{Position: uphill.Rotate(rig.North(from + speed*seconds)), Rotation: uphill}
			return authority.Motion{Pose: pose, Velocity: pose.Forward().Scale(speed)}
		}
	}
	driver.follow(along(0, 5), 3*time.Second)
	y.Within("its angle to the slope", y.Get(train[1]).Rotation.AngleTo(uphill), 0, 0.01)
	driver.follow(along(15, -5), 10*time.Second)
	y.Within("its angle to the slope after reversing", y.Get(train[1]).Rotation.AngleTo(uphill), 0, 0.01)
}

func TestAnUnreportedTrailerJackKnifesNoFurtherThanARightAngle(t *testing.T) {
	y := newYard(t)
	train := y.train(2)
	y.trucker(train[0]).follow(leftTurn(geom.Vec{}, 30, -3), 15*time.Second)
	y.Within("the angle between them", y.Get(train[1]).Rotation.AngleTo(y.Get(train[0]).Rotation), 1.56, 1.58)
}

func TestARopePullsOnlyOnceItIsTaut(t *testing.T) {
	y := newYard(t)
	truck, car := y.Create(vehicles.Definition{Record: "truck", Mode: vehicles.ModeHost}), y.Car(rig.North(-6))
	y.OK(y.Cars.Attach(car, vehicles.Attachment{Parent: truck, Kind: physics.RopeJoint, Length: 5}))
	for _, c := range []struct{ truck, car float64 }{{3, -6}, {10, 0}, {8, 0}} {
		y.OK(y.Cars.Supply(truck, rig.Standing(rig.North(c.truck))))
		y.isAt("the car", y.Get(car).Position, rig.North(c.car))
	}
}
