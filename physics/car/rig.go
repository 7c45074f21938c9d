package car

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/tuning"
)

// Role says what the wheels are for.
type Role uint8

// The roles. Only on the Road does the controller add air drag and limit the tilt.
const (
	Road    Role = iota // driven, on a car or a boat; Jump is the handbrake
	Taxi                // driven, on a helicopter
	Landing             // free-rolling and steered, on a plane; Jump applies every brake
	Legs                // always locked, on a rocket or a hover ship
)

// Chassis is the body that the wheels carry.
type Chassis struct {
	Mass    float64   // kg
	Center  geom.Vec  // m, the centre of mass in the grid frame
	Inertia geom.Mat3 // kg·m² about Center, along the grid's axes
	Role    Role
}

// Rig is [Settings] fitted to a [Chassis]. It never changes, so any number of
// controllers and goroutines can share one.
type Rig struct {
	// Throughout the package, every force, torque and inertia is per kilogram of
	// the vehicle, and every vector is in the grid frame unless it says otherwise.

	settings Settings
	chassis  Chassis
	wheels   []fittedWheel
	axles    []axle // those with drive

	agility       geom.Mat3 // the inverse inertia
	groundAgility geom.Mat3 // the same as the tyres feel it: a motorcycle's roll is the rider's
	peakTorque    float64
	flywheel      float64 // the engine's inertia
	driveRadius   float64 // m, the driven wheels' mean
	cosMaxTilt    float64
	launchRPM     float64
	evenLoad      float64 // m/s², a wheel's even share of the weight
	curve         torqueCurve
	shifts        shiftPoints
	air           air
	fork          geom.Vec // the steering axis
}

// fittedWheel is a Wheel with nothing left unset.
type fittedWheel struct {
	Probe
	shortest, preload  float64 // m
	deepest            float64 // m, the length below which the spring pushes no harder
	stiffness, damping float64
	antiRoll           float64
	partner            int     // across the anti-roll bar; itself if it has none
	share              float64 // the shares add up to 1
	brake, handBrake   float64
	grip               float64
	inertia            float64
}

// axle is the one or two wheels that share a differential.
type axle struct {
	left, right int
	share       float64
}

const (
	perTonne        = 1e-3
	standardGravity = 9.81 // m/s²
	liftOut         = 15   // m/s² that any spring can give its load
	minLoadShare    = 0.05 // of an even share, for sizing a spring
)

// NewRig validates the settings and fits them to a chassis. It keeps none of their slices.
func NewRig(s Settings, chassis Chassis) (*Rig, error) {
	if err := cmp.Or(s.Validate(), chassis.validate()); err != nil {
		return nil, err
	}
	s.Gears, s.ReverseGears = slices.Clone(s.Gears), slices.Clone(s.ReverseGears)
	r := &Rig{settings: s, peakTorque: s.EngineTorque * perTonne, fork: geom.V(0, 1, 0)}
	r.flywheel = max(r.peakTorque, 0.02) * tuning.RevTime
	_, r.cosMaxTilt = geom.Sincos(s.MaxTilt)
	r.setChassis(chassis)
	if s.Kind == Motorcycle {
		sin, cos := geom.Sincos(s.Caster)
		r.fork = geom.V(0, cos, -sin)
	}
	for i, load := range restingLoads(s.Wheels, chassis.Center) {
		r.wheels = append(r.wheels, r.fit(i, load))
	}
	r.connectDrive()
	r.curve, r.shifts, r.launchRPM = newTorqueCurve(&s), s.shiftPoints(), s.LaunchRPM.Or(IdleRPM)
	r.air, r.evenLoad = newAir(&s, chassis, &r.agility), standardGravity/float64(len(s.Wheels))
	r.settings.Wheels, r.settings.TorqueCurve = nil, nil
	return r, nil
}

func (r *Rig) setChassis(chassis Chassis) {
	r.chassis = chassis
	inertia := new(geom.Mat3).AddScaled(chassis.Inertia, 1/chassis.Mass)
	r.agility = inertia.Inverse()
	r.groundAgility = r.agility
	if r.settings.Kind == Motorcycle {
		r.groundAgility = r.agility.AddScaled(geom.Outer(r.agility.Z, r.agility.Z), -1/r.agility.Z.Z)
	}
}

func (c Chassis) validate() error {
	i := c.Inertia
	minor := float64(i.X.X*i.Y.Y) - float64(i.X.Y*i.Y.X)
	if determinant := i.X.Dot(i.Y.Cross(i.Z)); !(i.X.X > 0 && minor > 0 && determinant > 0 && determinant < math.MaxFloat64) {
		return core.ErrInvalid.Because("chassis.inertia must be finite and positive definite")
	}
	if !c.Center.Finite() {
		return core.ErrNotFinite.Because("chassis.center is %v", c.Center)
	}
	return cmp.Or(
		core.CheckRange("chassis.mass", c.Mass, 1e-3, 1e15),
		core.CheckRange("chassis.role", float64(c.Role), float64(Road), float64(Legs)),
	)
}

// fit settles the values of a wheel that carries a share of the weight.
func (r *Rig) fit(index int, load float64) fittedWheel {
	s := &r.settings
	w := s.Wheels[index]
	radius := w.Radius.Or(s.WheelRadius)
	omega := 2 * math.Pi * w.SuspensionFrequency.Or(s.SuspensionFrequency)
	steer, handBrake := 0.0, s.HandBrakeTorque
	if w.Front {
		steer, handBrake = s.MaxSteerAngle, 0
	}
	fitted := fittedWheel{
		Probe: Probe{
			Lock:  w.Steer.Or(steer),
			Mount: w.Mount, Reach: w.SuspensionMax.Or(s.SuspensionMax),
			Radius: radius, Shoulder: min(w.Width.Or(s.WheelWidth)/2, radius),
		},
		shortest:  w.SuspensionMin.Or(s.SuspensionMin),
		preload:   w.Preload,
		stiffness: load * omega * omega,
		damping:   2 * w.SuspensionDamping.Or(s.SuspensionDamping) * load * omega,
		partner:   index,
		share:     w.DriveShare,
		brake:     w.BrakeTorque.Or(s.BrakeTorque) * perTonne,
		handBrake: w.HandBrakeTorque.Or(handBrake) * perTonne,
		grip:      w.Grip,
		inertia:   tuning.WheelInertia / float64(len(s.Wheels)) * radius * radius,
	}
	// A spring with little travel counts some beyond its stop, so that it can lift a sunken wheel out.
	fitted.deepest = min(fitted.shortest, fitted.Reach-liftOut/(omega*omega))
	if s.Kind == Car && index^1 < len(s.Wheels) {
		fitted.partner, fitted.antiRoll = index^1, s.AntiRoll*perTonne
	}
	if r.chassis.Role == Legs {
		fitted.Lock, fitted.brake = 0, maxTorque
	}
	if r.chassis.Role >= Landing || fitted.share < 1e-6 {
		fitted.share = 0
	}
	return fitted
}

func (r *Rig) connectDrive() {
	total := 0.0
	for _, w := range r.wheels {
		total += w.share
	}
	for i := range r.wheels {
		if w := &r.wheels[i]; w.share > 0 {
			w.share /= total
			r.driveRadius += float64(w.share * w.Radius)
		}
	}
	for i, w := range r.wheels {
		switch other := r.wheels[w.partner]; {
		case w.share == 0:
		case w.partner == i || other.share == 0:
			r.axles = append(r.axles, axle{i, i, w.share})
		case w.partner > i:
			r.axles = append(r.axles, axle{i, w.partner, w.share + other.share})
		}
	}
}

// restingLoads returns the share of the weight on each wheel: the most even
// spread that balances about the centre of mass.
func restingLoads(wheels []Wheel, center geom.Vec) []float64 {
	even := 1 / float64(len(wheels))
	var middle geom.Vec
	for _, w := range wheels {
		middle = middle.AddScaled(w.Mount, even)
	}
	offset := func(p geom.Vec) geom.Vec { return geom.V(p.X-middle.X, 0, p.Z-middle.Z) }
	// The small diagonal keeps wheels in one line, or one wheel, solvable.
	spread := geom.Diagonal(geom.V(1e-4, 1, 1e-4))
	for _, w := range wheels {
		spread = spread.AddScaled(geom.Outer(offset(w.Mount), offset(w.Mount)), 1)
	}
	inverse := spread.Inverse()
	slope := inverse.Apply(offset(center))
	if !slices.ContainsFunc(wheels, func(w Wheel) bool { return w.Mount.Z >= center.Z }) {
		slope.Z = 0 // a trailer, whose hitch balances it
	}
	loads := make([]float64, len(wheels))
	for i, w := range wheels {
		loads[i] = clamp(even+slope.Dot(offset(w.Mount)), minLoadShare*even, 1)
	}
	return loads
}

// clamp skips the care that min and max take over NaN and -0, which costs time in the solver.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
