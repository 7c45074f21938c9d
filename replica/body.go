package replica

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// lastStep is the two ends of the newest predicted step.
type lastStep struct {
	before   authority.Motion
	after    vehicles.Reading
	fraction float64 // of a step that has passed since it ended
}

// motion returns what to draw: the step, as far as the clock has got through it.
func (s *lastStep) motion() authority.Motion {
	m := s.after.Motion
	m.Position = s.before.Position.Lerp(m.Position, s.fraction)
	m.Rotation = s.before.Rotation.Slerp(m.Rotation, s.fraction).Unit()
	return m
}

// body is the predicted vehicle, in a physics space of its own.
type body struct {
	lastStep
	id         core.VehicleID
	model      *physics.Model
	space      *physics.Space
	neighbours neighbours
	companions companions
	onDeck     onDeck
	step       wire.Step     // the next to run
	applied    wire.Sequence // the last change of input that it was given
}

// create makes a new space, and reports whether that took the vehicle.
func (b *body) create(v *vehicle, m *wire.Resume, terrain physics.Terrain) bool {
	b.id, b.model = v.ID, v.Physics
	b.neighbours = neighbours{}
	b.onDeck.deck = 0
	b.space, _ = physics.NewSpace(physics.Config{Up: m.Up, Gravity: core.Some(m.Gravity), Terrain: terrain}) // the decoder has checked them
	return b.space.Add(v.ID, v.Physics, physics.Motion{}) == nil
}

// runTo runs up to a step, and applies each change of input when the server will.
// The space refuses nothing here: the body is in it, and Steer has checked the input.
func (b *body) runTo(step wire.Step, in *inputs) {
	for ; b.step != step; b.step++ {
		next := max(int(b.applied)+1-int(in.first), 0)
		for i := next; i < len(in.changes) && in.changes[i].Step.Sub(b.step) <= 0; i++ {
			previous := &in.changes[max(i-1, 0)]
			_ = b.space.SetInput(b.id, in.changes[i].Since(previous.Presses))
			b.applied = in.first + wire.Sequence(i)
		}
		if b.step+1 == step {
			_ = b.after.Read(b.space, b.id, b.model)
			b.before = b.after.Motion
			b.companions.read(b.space)
		}
		_ = b.space.Step()
	}
	_ = b.after.Read(b.space, b.id, b.model)
	b.companions.read(b.space)
	b.onDeck.update(b.space, &b.after, b.step)
}
