package sim

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/vehicles"
)

// updateCarriage tells the table where a root that has just been published stands on another vehicle, if it does.
func (bs *bodies) updateCarriage(row entity.Row, r *vehicles.Reading) {
	b := &bs.byRow[row]
	carrier, stands := bs.Table.Vehicle(r.Support)
	if stands {
		b.standingAt = bs.steps.next
	} else if was := bs.Table.Carriage(row); was != nil && bs.steps.next-b.standingAt <= rigging.BounceSteps {
		carrier = was.Carrier
	} else {
		bs.Table.EndCarriage(row)
		return
	}
	deck := &bs.byRow[carrier]
	if deck.space != b.space {
		bs.Table.EndCarriage(row)
		return
	}
	_ = bs.deck.Read(deck.space.Space, deck.id, deck.model)
	local := entity.ToLocal(&bs.deck.Motion, &r.Motion)
	if bs.Table.SetCarriage(row, entity.Carriage{Carrier: carrier, Pose: local.Pose, Velocity: local.Velocity, Spin: local.Spin}) {
		deck.carriedAt = bs.steps.next
		bs.Vehicles.Pushed(row, carrier, r.Velocity)
	}
}

// startingMotion returns the motion that a vehicle's body starts with. One whose root is
// carried starts at its place on the carrier's body, which may be ahead of the table.
func (bs *bodies) startingMotion(row entity.Row) authority.Motion {
	const maxShift = 30 // m; a carrier that is farther off has been teleported
	world, root := bs.Table.WorldMotion(row), bs.Table.At(bs.Table.Root(row))
	carriage := bs.Table.Carriage(root.Row)
	if carriage == nil || bs.byRow[carriage.Carrier].space != bs.byRow[row].space || bs.byRow[root.Row].placed {
		return world
	}
	deck := &bs.byRow[carriage.Carrier]
	_ = bs.deck.Read(deck.space.Space, deck.id, deck.model)
	onDeck, onRoot := carriage.Local(), entity.ToLocal(&root.Motion, &world)
	rootOnDeck := entity.ToWorld(&bs.deck.Motion, &onDeck)
	if rootOnDeck.Position.Dist(root.Position) > maxShift {
		return world
	}
	deck.carriedAt = bs.steps.next
	bs.byRow[row].standingAt = bs.steps.next
	return entity.ToWorld(&rootOnDeck, &onRoot)
}

// isCarrying reports whether something stood on a body when the last steps ended.
func (bs *bodies) isCarrying(b *body) bool {
	return b.carriedAt != 0 && bs.steps.next-b.carriedAt <= maxCatchUp
}
