package physics

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Cargo is a vehicle that is fastened to another, and has no body of its own.
type Cargo struct {
	ID    core.VehicleID // that a query names when it hits the cargo
	Model *Model         // without cargo of its own
	Pose  geom.Pose      // in the grid frame of what carries it
}

// Laden returns the model with this cargo in place of any that it has. The cargo adds its mass and
// its hull, and no force. Each of its boxes collides as the box along the grid's axes around it, so
// cargo that stands at an angle is better held by a [FixedJoint]. Queries see its true shape.
// If the model has the same load under other ids, bodies of the two step on one copy, which keeps a fleet in the cache.
func (m *Model) Laden(cargo ...Cargo) (*Model, error) {
	if err := checkModel(m); err != nil {
		return nil, err
	}
	if len(cargo) == 0 {
		return m.empty(), nil
	}
	for i := range cargo {
		if err := cargo[i].validate(); err != nil {
			return nil, err
		}
	}
	if slices.EqualFunc(m.cargo, cargo, func(a, b Cargo) bool { return a.Model == b.Model && a.Pose == b.Pose }) {
		renamed := *m
		renamed.base = m.original()
		renamed.cargo = slices.Clone(cargo)
		return &renamed, nil
	}
	m = m.empty()
	laden := *m
	laden.unladen = m
	laden.cargo = slices.Clone(cargo)
	boxes := m.Hull()
	for _, c := range cargo {
		axes := c.Pose.Rotation.Mat3()
		for _, box := range c.Model.hull.boxes {
			boxes = append(boxes, geom.BoxAround(c.Pose.ToWorld(box.Center()), axes.Reach(box.Half())))
		}
		laden.addMass(c.Model, c.Pose.ToWorld(c.Model.center), &axes)
	}
	laden.hull = hullOf(boxes, m.hull.fromBlocks)
	laden.invInertia = laden.inertia.Inverse()
	laden.radius = laden.hull.radiusAbout(laden.center)
	laden.reach = extentOf(geom.BoxAround(m.reach.center, m.reach.half).Union(laden.hull.bounds))
	if m.rig == nil {
		return &laden, nil
	}
	var err error
	laden.rig, err = m.rig.Laden(laden.chassis())
	return &laden, err
}

func (c *Cargo) validate() error {
	if err := cmp.Or(checkModel(c.Model), checkRotation(c.Pose.Rotation), core.CheckVec("position", c.Pose.Position, MaxExtent)); err != nil {
		return err
	}
	if c.ID == 0 || c.Model.unladen != nil {
		return core.ErrInvalid.Because("cargo needs an id, and a model without cargo")
	}
	return nil
}

// empty returns the model without its cargo.
func (m *Model) empty() *Model {
	if m.unladen != nil {
		return m.unladen
	}
	return m
}

// addMass adds another model's mass, which has its centre and its axes so in m's grid.
func (m *Model) addMass(other *Model, center geom.Vec, axes *geom.Mat3) {
	turned := axes.Mul(other.inertia.Mul(axes.Transpose()))
	apart := center.Sub(m.center)
	share := other.mass / (m.mass + other.mass)
	distanceSq := apart.Dot(apart)
	offset := geom.Diagonal(geom.V(distanceSq, distanceSq, distanceSq))
	offset = offset.AddScaled(geom.Outer(apart, apart), -1)
	m.inertia = m.inertia.AddScaled(turned, 1)
	m.inertia = m.inertia.AddScaled(offset, m.mass*share)
	m.center = m.center.AddScaled(apart, share)
	m.mass += other.mass
}

// shape is the hull of one vehicle, somewhere in the world.
type shape struct {
	id    core.VehicleID
	model *Model // without cargo
	pose  geom.Pose
	axes  geom.Mat3
}

// shapes yields the body's own hull, and that of each piece of its cargo.
func (b *body) shapes(yield func(shape) bool) {
	if !yield(shape{b.id, b.model.empty(), b.pose, b.axes}) {
		return
	}
	for _, c := range b.given.cargo {
		pose := geom.Pose{Position: b.toWorld(c.Pose.Position), Rotation: b.pose.Rotation.Mul(c.Pose.Rotation)}
		if !yield(shape{c.ID, c.Model, pose, pose.Rotation.Mat3()}) {
			return
		}
	}
}
