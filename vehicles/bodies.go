package vehicles

import (
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// BodyMotion returns a vehicle's motion as a space takes it, which goes by the centre of mass.
func BodyMotion(model *physics.Model, m *authority.Motion) physics.Motion {
	velocity := m.Velocity.Add(m.Spin.Cross(m.Rotation.Rotate(model.Center())))
	return physics.Motion{Pose: m.Pose, Velocity: clampVec(velocity, physics.MaxSpeed), Spin: clampVec(m.Spin, physics.MaxSpin)}
}

// MotionOn returns a motion of the world in the frame of a carrier, as DriveOn, MoveOn and [Editor.SupplyOn] take it.
// What moves rigidly with the carrier comes out with no velocity and no spin.
func MotionOn(carrier, world *authority.Motion) authority.Motion {
	return entity.ToLocal(carrier, world)
}

// Reading is a body of a space, as a vehicle's valid motion. The server reads
// its bodies with it, and so can a client that runs package physics itself and
// reports the result under a lease. Reusing one allocates nothing.
type Reading struct {
	authority.Motion
	Gear    drive.Gear
	Fuel    float64 // 0..1
	Asleep  bool
	Support core.VehicleID // that it stands on, or 0; the drivetrain's speed is against that
	State   physics.State  // all of it
}

// Read fills the reading in from a body that has this model. The horn is left off.
func (r *Reading) Read(space *physics.Space, id core.VehicleID, model *physics.Model) error {
	s := &r.State
	if err := space.ReadState(id, s); err != nil {
		return err
	}
	r.Gear = s.Car.Gear
	r.Fuel = 1 - s.Rocket.Burnt
	r.Asleep = s.Asleep
	velocity := s.Velocity.Sub(s.Spin.Cross(s.Pose.Rotation.Rotate(model.Center())))
	r.Pose = geom.Pose{Position: bounds.Confine(s.Pose.Position), Rotation: s.Pose.Rotation}
	r.Velocity = clampVec(velocity, authority.MaxVelocity)
	r.Spin = s.Spin
	d := &r.Drivetrain
	*d = authority.Drivetrain{
		Steering: s.Car.Steer, Throttle: s.Car.Throttle, RPM: s.Car.RPM, Gear: int8(s.Car.Gear),
		Speed: clamp(velocity.Dot(s.Pose.Forward()), authority.MaxVelocity), Reversing: s.Car.Gear < 0,
	}
	r.readWheels()
	if r.Support = space.Support(id); r.Support != 0 {
		deck, _ := space.Read(r.Support)
		arm := s.Pose.Position.Sub(deck.Pose.ToWorld(deck.Model.Center()))
		onDeck := velocity.Sub(deck.Velocity).Sub(deck.Spin.Cross(arm))
		d.Speed = clamp(onDeck.Dot(s.Pose.Forward()), authority.MaxVelocity)
	}
	if model.Kind() != drive.KindWheels {
		dashboard, _ := space.Dashboard(id) // the body is there
		d.Steering = s.Input.Right
		d.RPM = math.Abs(dashboard.RPM)
		d.Throttle = max(dashboard.Throttle, math.Abs(s.Boat.Throttle), s.Helicopter.Rotor)
	}
	d.RPM = min(d.RPM, authority.MaxRPM)
	d.MaxRPM = min(model.MaxRPM(), authority.MaxRPM)
	return nil
}

func (r *Reading) readWheels() {
	const burnoutSlip = 0.5
	const loadPerNewtonPerKilogram = 1 / physics.StandardGravity
	s := &r.State
	d := &r.Drivetrain
	var along, across float64
	for i := range s.Car.Wheels {
		w := &s.Car.Wheels[i]
		along += w.Along
		across += w.Across
		d.OnGround = d.OnGround || w.OnGround
		d.Burnout = d.Burnout || w.OnGround && w.SlipAlong > burnoutSlip && d.Throttle > 0
		d.WheelPhase = w.Roll
	}
	d.LongitudinalLoad = clamp(along*loadPerNewtonPerKilogram, authority.MaxLoad)
	d.LateralLoad = clamp(across*loadPerNewtonPerKilogram, authority.MaxLoad)
	if s.Input.Jump && len(s.Car.Wheels) > 0 {
		d.Brake = 1
	} else if s.Input.Accelerate*float64(s.Car.Gear) < 0 {
		d.Brake = math.Abs(s.Input.Accelerate)
	}
	if len(s.Car.Wheels) > 0 {
		d.Brake = max(d.Brake, s.Input.Brake)
	}
	d.OnGround = d.OnGround || s.Asleep
}

func clamp(x, bound float64) float64 {
	if math.Abs(x) > bound {
		return math.Copysign(bound, x)
	}
	return x
}

func clampVec(v geom.Vec, bound float64) geom.Vec {
	return geom.V(clamp(v.X, bound), clamp(v.Y, bound), clamp(v.Z, bound))
}
