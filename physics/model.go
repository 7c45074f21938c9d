package physics

import (
	"reflect"
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// Model is a [Definition] that has been checked and prepared. It never changes,
// so any number of bodies, spaces and goroutines can share one.
type Model struct {
	definition  Definition
	hull        hull
	buoyancy    buoyancy
	mass        float64
	center      geom.Vec
	inertia     geom.Mat3
	invInertia  geom.Mat3
	radius      float64 // m from the centre of mass to the farthest corner of the hull
	reach       extent  // all that needs the terrain: hull, wheels and a boat's parts
	rig         *car.Rig
	probes      []car.Probe
	friction    float64
	restitution float64
	flight      drive.Kind // its flying drive, if it has one
	topSpeed    float64

	cargo   []Cargo
	unladen *Model // the same without the cargo, or nil if there is none

	// A body that is tuned has a copy of its model, which never leaves the package.
	tuning Tuning
	base   *Model // that it was copied from, to tune it or to give its cargo other ids; or nil
}

// Compile validates a definition and prepares it. It keeps none of its memory.
func Compile(d Definition) (*Model, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	m := &Model{definition: d.Clone(), hull: newHull(&d.Body)}
	m.mass, m.center, m.inertia = weigh(d.Body.parts())
	m.invInertia = m.inertia.Inverse()
	m.buoyancy = newBuoyancy(&d.Body, m.hull.boxes)
	m.radius = m.hull.radiusAbout(m.center)

	switch {
	case d.Helicopter != nil:
		m.flight = drive.KindHelicopter
	case d.Plane != nil:
		m.flight = drive.KindPlane
	case d.Rocket != nil:
		m.flight = drive.KindRocket
	case d.Hover != nil:
		m.flight = drive.KindHover
	}
	if d.Car != nil && len(d.Car.Wheels) > 0 {
		rig, err := car.NewRig(*d.Car, m.chassis())
		if err != nil {
			return nil, err
		}
		m.rig, m.probes = rig, rig.Probes()
	}

	m.friction, m.restitution = d.Body.Friction.Or(defaultFriction), d.Body.Restitution.Or(0)
	if m.rig != nil {
		m.restitution = d.Body.Restitution.Or(wheeledRestitution)
	}

	reach := m.hull.bounds
	for _, point := range d.workingPoints {
		reach = reach.Union(geom.Box{Min: point, Max: point}.Grow(surfaceBand))
	}
	for _, p := range m.probes {
		reach = reach.Union(geom.Box{Min: p.Mount.Sub(geom.V(0, p.Reach, 0)), Max: p.Mount}.Grow(p.Radius))
	}
	m.reach = extentOf(reach)
	m.topSpeed = m.findTopSpeed()
	return m, nil
}

func (m *Model) chassis() car.Chassis {
	chassis := car.Chassis{Mass: m.mass, Center: m.center, Inertia: m.inertia}
	switch m.flight {
	case drive.KindHelicopter:
		chassis.Role = car.Taxi
	case drive.KindPlane:
		chassis.Role = car.Landing
	case drive.KindRocket, drive.KindHover:
		chassis.Role = car.Legs
	default:
		chassis.Role = car.Road
	}
	return chassis
}

// Definition returns a copy of what the model was compiled from.
func (m *Model) Definition() Definition { return m.definition.Clone() }

// Mass returns the mass in kilograms.
func (m *Model) Mass() float64 { return m.mass }

// Center returns the centre of mass, in the grid frame.
func (m *Model) Center() geom.Vec { return m.center }

// Inertia returns the inertia tensor about the centre of mass, along the grid's axes, in kg·m².
func (m *Model) Inertia() geom.Mat3 { return m.inertia }

// Bounds returns the box around the blocks and boxes, in the grid frame.
func (m *Model) Bounds() geom.Box { return m.hull.bounds }

// Hull returns the boxes that collide, in the grid frame, with blocks merged.
func (m *Model) Hull() []geom.Box { return slices.Clone(m.hull.boxes) }

// Seats returns a copy of the seats.
func (m *Model) Seats() []Seat { return slices.Clone(m.definition.Seats) }

// Wheels returns the mount and size of each wheel.
func (m *Model) Wheels() []car.Probe { return slices.Clone(m.probes) }

// Hitch returns where the vehicle tows from, in the grid frame; see [Definition.Hitch].
func (m *Model) Hitch() geom.Vec {
	return m.empty().towingPoint(m.definition.Hitch, m.empty().hull.bounds.Min.Z-towBar)
}

// Coupler returns where the vehicle is towed by, in the grid frame.
func (m *Model) Coupler() geom.Vec {
	return m.empty().towingPoint(m.definition.Coupler, m.empty().hull.bounds.Max.Z+towBar)
}

// towBar is how far from the hull, in metres, a vehicle that names no hitch or coupler has them.
const towBar = 0.2

func (m *Model) towingPoint(given *geom.Vec, z float64) geom.Vec {
	if given != nil {
		return *given
	}
	return geom.V(m.hull.whole.center.X, m.hull.bounds.Min.Y, z)
}

// Kind returns the drive that fills the dashboard.
func (m *Model) Kind() drive.Kind {
	switch {
	case m.flight != drive.KindNone:
		return m.flight
	case m.rig != nil:
		return drive.KindWheels
	case m.definition.Boat != nil:
		return drive.KindBoat
	}
	return drive.KindNone
}

// SpawnHeight returns how far above level ground to put the grid's origin so
// that the lowest wheel, hanging free, or else the hull just touches it.
func (m *Model) SpawnHeight() float64 {
	lowest := m.hull.bounds.Min.Y
	for _, p := range m.probes {
		lowest = min(lowest, p.Mount.Y-p.Reach-p.Radius)
	}
	return -lowest
}

// Equal reports whether two models have the same definition and cargo. Either may be nil.
func (m *Model) Equal(other *Model) bool {
	return m == other || m != nil && other != nil && slices.Equal(m.cargo, other.cargo) && reflect.DeepEqual(m.definition, other.definition)
}

// GearRange returns the lowest and the highest gear. Without wheels both are neutral.
func (m *Model) GearRange() (lowest, highest drive.Gear) {
	if m.rig == nil {
		return 0, 0
	}
	return m.rig.GearRange()
}

// MaxRPM returns the top speed of the engine, rotor or propeller that the dashboard shows, or 0.
func (m *Model) MaxRPM() float64 {
	switch d := &m.definition; m.Kind() {
	case drive.KindHelicopter:
		return d.Helicopter.MaxRPM
	case drive.KindPlane:
		return d.Plane.MaxRPM
	case drive.KindWheels:
		return d.Car.MaxRPM
	case drive.KindBoat:
		return d.Boat.MaxRPM
	default:
		return 0
	}
}
