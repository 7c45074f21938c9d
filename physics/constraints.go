package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// constraints is the contacts and joints of one island, and where each came from.
type constraints struct {
	rigid.Solver
	sources   []contactSource // of each contact
	manifolds []manifold
	joints    []*joint   // of each of the solver's
	terrain   rigid.Body // never moves
}

type contactSource struct {
	key      contactKey
	manifold int32
}

// manifold is all that two bodies, or one and the terrain, do to each other in a step.
type manifold struct {
	a, b        *body       // with terrain, b is nil
	solidB      *rigid.Body // b, as its contacts see it
	friction    float64
	restitution float64
	blow        blow
}

func (c *constraints) clear() {
	c.Contacts, c.sources, c.manifolds = c.Contacts[:0], c.sources[:0], c.manifolds[:0]
	c.Joints, c.joints = c.Joints[:0], c.joints[:0]
}

// solid returns a body as its constraints see it. A frozen one keeps its velocity for later, and acts as terrain.
func (c *constraints) solid(b *body) *rigid.Body {
	if b == nil || b.frozen {
		return &c.terrain
	}
	return &b.Body
}

func (c *constraints) addManifold(a, b *body) int32 {
	m := manifold{a: a, b: b, solidB: c.solid(b), friction: a.model.friction, restitution: a.model.restitution}
	if b != nil {
		m.friction, m.restitution = math.Sqrt(m.friction*b.model.friction), max(m.restitution, b.model.restitution)
	}
	c.manifolds = append(c.manifolds, m)
	return int32(len(c.manifolds) - 1)
}

// addContacts adds a manifold's touches. That of a tangled pair acts through both centres of mass.
func (c *constraints) addContacts(index int32, touches []collide.Touch, tangled bool) {
	m := &c.manifolds[index]
	a, b := c.solid(m.a), m.solidB
	if a.InvMass == 0 && b.InvMass == 0 {
		return
	}
	source := contactSource{key: contactKey{tangled: tangled}, manifold: index}
	if m.b != nil {
		source.key.other = m.b.id
	}
	for i := range touches {
		t := &touches[i]
		source.key.feature = t.Feature
		c.Contacts, c.sources = append(c.Contacts, rigid.Contact{}), append(c.sources, source)
		contact := &c.Contacts[len(c.Contacts)-1] // filling it in place saves a slow copy
		contact.A, contact.B, contact.Normal, contact.Gap = a, b, t.Normal, t.Gap
		contact.Friction, contact.Restitution = m.friction*t.Grip, m.restitution
		if !tangled {
			contact.ArmA, contact.ArmB = t.Point.Sub(m.a.Center), t.Point.Sub(b.Center)
		}
		contact.Prepare(StepSeconds)
	}
}

// addJoint adds a joint, and starts it from its last load.
func (c *constraints) addJoint(j *joint) {
	c.joints, c.Joints = append(c.joints, j), append(c.Joints, rigid.Joint{})
	added := &c.Joints[len(c.Joints)-1]
	added.A, added.B, added.Linkage = &j.a.Body, &j.b.Body, &j.linkage
	added.RotationA, added.RotationB = j.a.pose.Rotation, j.b.pose.Rotation
	added.Strength = math.Inf(1)
	if j.BreakForce > 0 {
		added.Strength = j.BreakForce * StepSeconds
	}
	added.Prepare(j.load, StepSeconds)
}

// pressesDown reports whether any of the touches holds a body down, if their normals point toward it.
func pressesDown(touches []collide.Touch, up geom.Vec) bool {
	for i := range touches {
		if t := &touches[i]; t.Gap < contactSkin && t.Normal.Dot(up) < -0.5 {
			return true
		}
	}
	return false
}
