package physics

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Snapshot is every body and joint of a space at one moment. It shares only
// models with the space, and never changes. The zero value is an empty space.
type Snapshot struct {
	bodies []savedBody
	joints []savedJoint
	owed   int64
}

type savedBody struct {
	id       core.VehicleID
	model    *Model
	given    *Model
	state    State
	memory   memory
	filter   CollisionFilter
	jolt     jolt
	anchored bool
	support  core.VehicleID
}

type savedJoint struct {
	Joint
	id   JointID
	load rigid.JointLoad
}

// Snapshot copies the state of the whole space, but not its configuration or terrain.
func (s *Space) Snapshot() Snapshot {
	snapshot := Snapshot{bodies: make([]savedBody, 0, len(s.byID)), owed: s.owed}
	for _, b := range s.bodies {
		if b == nil {
			continue
		}
		saved := savedBody{id: b.id, model: b.model, given: b.given, filter: b.filter, support: s.Support(b.id)}
		saved.memory = b.memory.from(s.steps).copyAs(0)
		saved.anchored, saved.jolt = b.anchored, b.jolt.renumbered(s.steps, 0)
		b.save(&saved.state)
		snapshot.bodies = append(snapshot.bodies, saved)
		for _, j := range b.joints {
			if j.a == b {
				snapshot.joints = append(snapshot.joints, savedJoint{j.Joint, j.id, j.load})
			}
		}
	}
	return snapshot
}

// Restore replaces every body and joint with those of a snapshot, from this space or
// another. With the same configuration, the same calls then give the same bits.
func (s *Space) Restore(snapshot Snapshot) error {
	if s.stepping {
		return core.ErrInCallback
	}
	if len(snapshot.bodies) > s.config.MaxBodies {
		return core.ErrLimit.Because("the snapshot has %d bodies, and maxBodies is %d", len(snapshot.bodies), s.config.MaxBodies)
	}
	for slot := len(s.bodies) - 1; slot >= 0; slot-- {
		if b := s.bodies[slot]; b != nil {
			s.discard(b)
		}
	}
	for i := range snapshot.bodies {
		saved := &snapshot.bodies[i]
		b := s.newBody(saved.id, saved.given)
		b.setModel(saved.model)
		b.load(&saved.state)
		s.enter(b)
		b.memory, b.filter = saved.memory.copyAs(s.steps), saved.filter
		b.anchored, b.jolt = saved.anchored, saved.jolt.renumbered(0, s.steps)
	}
	for i := range snapshot.bodies {
		saved := &snapshot.bodies[i]
		s.byID[saved.id].support = s.byID[saved.support]
	}
	for i := range snapshot.joints {
		saved := &snapshot.joints[i]
		s.link(saved.id, &saved.Joint).load = saved.load
	}
	s.owed, s.impacts, s.broken = snapshot.owed, s.impacts[:0], s.broken[:0]
	return nil
}
