package spaces

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/vehicles"
)

func (s *Spaces) isObstacle(slot vehicles.Slot) bool {
	b := dense.At(&s.bodies, slot)
	return b.space != nil && !b.simulated
}

// listObstacle notes that a body is no longer where its vehicle is.
func (s *Spaces) listObstacle(slot vehicles.Slot) {
	b := &s.bodies[slot]
	if b.space.behind = true; b.staleAt == 0 {
		b.space.stale = append(b.space.stale, slot)
		b.staleAt = len(b.space.stale)
	}
}

func (s *Spaces) unlistObstacle(b *body) {
	if sp := b.space; b.staleAt != 0 {
		s.bodies[sp.stale[len(sp.stale)-1]].staleAt = b.staleAt
		sp.stale, b.staleAt = dense.Drop(sp.stale, b.staleAt-1), 0
	}
}

// placeObstacles catches a space up with the vehicles that others move. One
// in motion stays listed, or it would drift off if no more samples came.
func (s *Spaces) placeObstacles(sp *space) {
	for _, slot := range slices.Backward(sp.stale) { // backwards, as unlisting one moves the last into its place
		b, v := &s.bodies[slot], s.feed.At(slot)
		if _ = sp.Place(b.id, vehicles.BodyMotion(b.model, &v.Motion)); v.Still() {
			s.unlistObstacle(b)
		}
	}
	sp.behind = false
}
