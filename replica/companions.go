package replica

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// companion is a vehicle whose exact state comes with that of the predicted one: a member of its assembly, or its deck.
type companion struct {
	lastStep
	vehicle  *vehicle
	model    *physics.Model // with its cargo
	joint    physics.Joint  // zero for a deck
	state    *physics.State // borrowed from the message that is being applied
	drawnWas geom.Pose      // on its path, before that message
}

func (c *companion) isMember() bool { return c.joint.A != 0 }

// companions keeps the companions in the prediction's space. It ignores what the space refuses, as that only leaves the server more to correct.
type companions struct {
	interpolator *interpolator
	planner      rigging.Planner

	current, spare    []*companion
	members, gathered []rigging.Member
	parts             []rigging.Part // of members
}

// plan works out a root's assembly, and returns the root's model with its cargo.
func (cs *companions) plan(root *vehicle) *physics.Model {
	if len(root.attachment.members) == 0 {
		cs.members = cs.members[:0]
		return root.Physics
	}
	cs.gathered = appendMembers(cs.gathered[:0], root)
	if !slices.Equal(cs.gathered, cs.members) {
		cs.members, cs.gathered = cs.gathered, cs.members
		cs.parts = cs.planner.Plan(cs.members, cs.interpolator.config.StandIn)
	}
	return cs.parts[0].Model
}

func appendMembers(list []rigging.Member, v *vehicle) []rigging.Member {
	list = append(list, rigging.Member{ID: v.ID, Model: v.Physics, Attachment: v.attachment.Attachment})
	for _, member := range v.attachment.members {
		list = appendMembers(list, member)
	}
	return list
}

// choose follows plan. It takes the companions that a message has, and removes the former ones from the space.
func (cs *companions) choose(space *physics.Space, all map[core.VehicleID]*vehicle, m *wire.Resume, now core.Time) {
	chosen := cs.spare[:0]
	for i := range m.Others {
		v := all[m.Others[i].Vehicle]
		if v == nil || v.ID == m.Vehicle || v.Physics == nil || slices.ContainsFunc(chosen, func(c *companion) bool { return c.vehicle == v }) {
			continue
		}
		part := rigging.Part{Model: v.Physics}
		if at := slices.IndexFunc(cs.members, func(member rigging.Member) bool { return member.ID == v.ID }); at >= 0 {
			part = cs.parts[at]
		}
		if part.IsDynamic() {
			c := cs.take(v, &part)
			c.state = &m.Others[i].State
			chosen = append(chosen, c)
		}
	}
	cs.clear(space, now)
	cs.current, cs.spare = chosen, cs.current
}

// take moves a companion out of the current ones, or makes one if none fits.
func (cs *companions) take(v *vehicle, part *rigging.Part) *companion {
	at := slices.IndexFunc(cs.current, func(c *companion) bool { return c.vehicle == v && c.model == part.Model && c.joint == part.Joint })
	if at < 0 {
		return &companion{vehicle: v, model: part.Model, joint: part.Joint}
	}
	c := cs.current[at]
	cs.current = slices.Delete(cs.current, at, at+1)
	return c
}

// clear removes the current companions, and draws them from the server's samples again.
func (cs *companions) clear(space *physics.Space, now core.Time) {
	for _, c := range cs.current {
		_ = space.Remove(c.vehicle.ID)
		if c.vehicle.animation.predicted == &c.lastStep {
			cs.interpolator.setPredicted(c.vehicle, nil, c.motion().Pose, now)
		}
	}
	cs.current = cs.current[:0]
}

// has reports whether a vehicle is a companion.
func (cs *companions) has(v *vehicle) bool {
	return slices.ContainsFunc(cs.current, func(c *companion) bool { return c.vehicle == v })
}

// place gives each companion its body, its joint and the server's state.
func (cs *companions) place(space *physics.Space) {
	for _, c := range cs.current {
		v := c.vehicle
		c.drawnWas = cs.interpolator.path(v).Pose
		if !space.Has(v.ID) {
			_ = space.Add(v.ID, c.model, c.state.Motion)
		}
		_ = space.SetCollisionFilter(v.ID, v.Collision)
		_ = space.SetTuning(v.ID, v.Tuning)
		_ = space.SetState(v.ID, c.state)
		if !c.isMember() {
			continue
		}
		if _, err := space.ReadJoint(rigging.JointID(v.ID)); err != nil { // it is new, or broke here and not on the server
			_ = space.AddJoint(rigging.JointID(v.ID), c.joint)
		}
	}
}

// reach returns how far the members reach from a point, in metres.
func (cs *companions) reach(from geom.Vec) (reach float64) {
	for _, c := range cs.current {
		if c.isMember() {
			reach = max(reach, c.state.Pose.Position.Dist(from)+radiusOf(c.model))
		}
	}
	return reach
}

// read takes each one's motion from the space, before the last step of a run and after it.
func (cs *companions) read(space *physics.Space) {
	for _, c := range cs.current {
		c.before = c.after.Motion
		_ = c.after.Read(space, c.vehicle.ID, c.model)
	}
}

// setFraction says how much of a step has passed since the last one ended.
func (cs *companions) setFraction(fraction float64) {
	for _, c := range cs.current {
		c.fraction = fraction
	}
}

// draw has the members drawn from the prediction, after a replay.
func (cs *companions) draw(now core.Time) {
	for _, c := range cs.current {
		if c.isMember() {
			cs.interpolator.setPredicted(c.vehicle, &c.lastStep, c.drawnWas, now)
		}
	}
}
