package sim

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// maxSilence is how long a leased obstacle or a guest keeps its velocity and spin without a new sample.
	maxSilence = 500 * time.Millisecond
	// creepSpeed is the speed, in m/s, under which an obstacle that a body moves counts as still, so that it lets that body sleep.
	creepSpeed = 0.05
)

// noteMoved lists the obstacles that a vehicle's new motion has left behind, with those of its members.
func (bs *bodies) noteMoved(row entity.Row) {
	b := dense.At(&bs.byRow, row)
	if b.deferredIn != nil {
		v := bs.Vehicles.At(row)
		bs.enterOrDefer([]entity.Row{row}, &v)
	}
	if b.space == nil || b.role != obstacle && (b.assembly == nil || b.assembly.dynamic == len(b.assembly.bodies)) {
		return
	}
	for _, each := range bs.rowsOf(row, new([1]entity.Row)) {
		if b := &bs.byRow[each]; b.space != nil && b.role == obstacle {
			b.movedAt = bs.steps.lastTick
			bs.listObstacle(each)
		}
	}
}

// listObstacle notes that a body is no longer where its vehicle is.
func (bs *bodies) listObstacle(row entity.Row) {
	b := &bs.byRow[row]
	b.space.behind = true
	if b.staleAt == 0 {
		b.space.stale = append(b.space.stale, row)
		b.staleAt = len(b.space.stale)
		bs.activate(b.space)
	}
}

func (bs *bodies) unlistObstacle(b *body) {
	if sp := b.space; b.staleAt != 0 {
		bs.byRow[sp.stale[len(sp.stale)-1]].staleAt = b.staleAt
		sp.stale = dense.Drop(sp.stale, b.staleAt-1)
		b.staleAt = 0
	}
}

// placeObstacles catches a space up with the vehicles that others move, before some steps. One
// in motion stays listed, or it would drift off if no more samples came.
func (bs *bodies) placeObstacles(sp *space, steps int64) {
	for _, row := range slices.Backward(sp.stale) { // backwards, as unlisting one moves the last into its place
		if moving := bs.placeObstacle(row, steps); !moving {
			bs.unlistObstacle(&bs.byRow[row])
		}
	}
	sp.behind = false
}

func (bs *bodies) placeObstacle(row entity.Row, steps int64) (moving bool) {
	b := &bs.byRow[row]
	world, deck := bs.Table.WorldMotion(row), bs.deckOf(row)
	b.passThrough(deck)
	onBody := deck != nil && deck.role != obstacle // which the steps move
	if onBody && steps > 0 {
		world = bs.motionOn(deck, row)
	}
	inStep := !onBody && (deck != nil || bs.isCarrying(b)) // with what stands on it, or on the same deck
	silent := (b.leased || b.guest) && !inStep && !onBody && bs.steps.lastTick.Sub(b.movedAt) > maxSilence
	creeping := (onBody || b.part != nil && b.part.Trailed) && world.Velocity.Len() < creepSpeed
	if silent || creeping {
		world.Velocity, world.Spin = geom.Vec{}, geom.Vec{}
	}
	if creeping {
		if now, _ := b.space.Read(b.id); now.Asleep && isAt(now.Pose, world.Pose) {
			return false
		}
	}
	if inStep { // the steps end where the table has it
		moveOn(&world, -float64(steps)*physics.StepSeconds)
	} else if steps > 0 && !onBody && !world.Still() { // a query has no steps, and finds it where the table has it
		moveOn(&world, bs.secondsBehind(row, &world))
	}
	if motion := vehicles.BodyMotion(b.model, &world); b.placed {
		_ = b.space.Place(b.id, motion)
	} else {
		_ = b.space.Carry(b.id, motion)
	}
	b.placed = false
	return !world.Still()
}

// isAt reports whether two poses are within a millimetre and a milliradian.
func isAt(a, b geom.Pose) bool {
	const tolerance = 1e-3
	return a.Position.Dist(b.Position) < tolerance && a.Rotation.AngleTo(b.Rotation) < tolerance
}
