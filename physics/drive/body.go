package drive

import "github.com/motorpool/motorpool/geom"

// Body is a rigid body and its surroundings at the start of a step.
type Body struct {
	Pose     geom.Pose // of the grid's origin
	Center   geom.Vec  // m, the centre of mass in the grid frame
	Velocity geom.Vec  // m/s of the centre of mass, in the world
	Spin     geom.Vec  // rad/s, in the world
	Mass     float64   // kg
	// Inertia is the moment about each grid axis through the centre of mass, in
	// kg·m². Only a boat's keel reads it, and takes 0 as too large to matter.
	Inertia geom.Vec

	// EngineOff takes away all power, as an empty tank does. Steering, brakes and wings still work.
	EngineOff bool

	Up      geom.Up
	Gravity float64 // m/s² against Up; 0 is weightless
	Water   Water   // nil where there is none
}

// Water says where a boat's parts are wet.
type Water interface {
	// Depth returns how many metres a point of the world lies under the
	// surface. It is negative above it, and -1 will do for anywhere dry.
	Depth(point geom.Vec) float64
}

// Output is what a controller does to its body in one step, in the world's
// frame. The caller still applies gravity and buoyancy.
type Output struct {
	Force  geom.Vec // N, at the centre of mass
	Torque geom.Vec // N·m, about the centre of mass
	Spin   geom.Vec // rad/s, to add to the body's spin once
	Awake  bool     // the drive is at work, so the body must not sleep however still it is
}

// The grid's axes, in the world.
func (b *Body) left() geom.Vec    { return b.Pose.Rotation.Rotate(geom.Vec{X: 1}) }
func (b *Body) top() geom.Vec     { return b.Pose.Rotation.Rotate(geom.Vec{Y: 1}) }
func (b *Body) forward() geom.Vec { return b.Pose.Forward() }

func (b *Body) tonnes() float64 { return b.Mass / 1000 }
func (b *Body) climb() float64  { return b.Velocity.Dot(b.Up.Vec()) }

// level returns v without its vertical part.
func (b *Body) level(v geom.Vec) geom.Vec { return across(v, b.Up.Vec()) }

func (b *Body) groundSpeed() float64 { return b.level(b.Velocity).Len() }
