package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Snapshot is every body of a space at one moment. It shares only models with
// the space, and never changes. The zero value is an empty space.
type Snapshot struct {
	bodies []savedBody
	owed   int64
}

type savedBody struct {
	id     core.VehicleID
	model  *Model
	state  State
	loads  []rememberedLoad
	burden rigid.Motion
}

// Snapshot copies the state of the whole space, but not its configuration or terrain.
func (s *Space) Snapshot() Snapshot {
	snapshot := Snapshot{make([]savedBody, 0, len(s.byID)), s.owed}
	for _, b := range s.bodies {
		if b != nil {
			saved := savedBody{id: b.id, model: b.model, loads: slices.Clone(b.island.memory.from(s.steps)), burden: b.island.burden.from(s.steps)}
			b.save(&saved.state)
			snapshot.bodies = append(snapshot.bodies, saved)
		}
	}
	return snapshot
}

// Restore replaces every body with those of a snapshot, from this space or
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
		b := s.newBody(saved.id, saved.model)
		b.load(&saved.state)
		s.enter(b)
		b.island.memory, b.island.burden = memory{slices.Clone(saved.loads), s.steps}, burden{saved.burden, s.steps}
	}
	s.owed, s.impacts = snapshot.owed, s.impacts[:0]
	return nil
}
