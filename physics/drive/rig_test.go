package drive_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

const (
	dt      = 1.0 / 60
	gravity = 9.81
)

// sea is water below a height, in a Y-up world.
type sea float64

func (s sea) Depth(point geom.Vec) float64 { return float64(s) - point.Y }

// tonne returns an upright body at rest.
func tonne() drive.Body {
	return drive.Body{
		Pose: geom.Pose{Rotation: geom.Identity()}, Mass: 1000, Inertia: geom.V(2000, 2000, 2000),
		Gravity: gravity,
	}
}

// rig is the least physics engine that a host could bring: one round body in free flight.
type rig struct {
	drive.Body
	controller drive.Controller
	last       drive.Output
}

func newRig(controller drive.Controller) *rig {
	return &rig{Body: tonne(), controller: controller}
}

func (r *rig) run(seconds float64, in drive.Input) {
	for range int(math.Round(seconds / dt)) {
		r.last = r.controller.Step(r.Body, in, dt)
		r.Velocity = r.Velocity.Add(r.last.Force.Scale(dt / r.Mass)).Sub(r.Up.Vec().Scale(r.Gravity * dt))
		r.Spin = r.Spin.Add(r.last.Spin).Add(r.last.Torque.Scale(dt / r.Inertia.Y))
		r.Pose.Position = r.Pose.Position.Add(r.Velocity.Scale(dt))
		r.Pose.Rotation = geom.Turn(r.Spin.Scale(dt)).Mul(r.Pose.Rotation).Unit()
	}
}

// hold steps the controller while the body stays as it is, as on the ground or in a wind tunnel.
func (r *rig) hold(seconds float64, in drive.Input) {
	for range int(math.Round(seconds / dt)) {
		r.last = r.controller.Step(r.Body, in, dt)
	}
}

func (r *rig) dashboard() drive.Dashboard { return r.controller.Dashboard(r.Body) }

// rise returns the angle of one of the grid's axes above the horizon.
func (r *rig) rise(axis geom.Vec) float64 {
	return math.Asin(r.Pose.Rotation.Rotate(axis).Dot(r.Up.Vec()))
}

var gridLeft, gridTop, gridForward = geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.6g, want %.6g ± %g", what, got, want, tolerance)
	}
}
