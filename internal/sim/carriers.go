package sim

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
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

// deckOf returns the body that a vehicle's root stands on, if that is in the same space, or nil.
func (bs *bodies) deckOf(row entity.Row) *body {
	root := bs.Table.Root(row)
	if !bs.Table.At(root).Carried || !bs.Table.StillCarried(root) {
		return nil
	}
	if deck := bs.holderOf(bs.Table.Carriage(root).Carrier); deck.space == bs.byRow[row].space {
		return deck
	}
	return nil
}

// motionOn returns a vehicle's motion when its root is at its place on the body of a deck, which may be ahead of the table.
func (bs *bodies) motionOn(deck *body, row entity.Row) authority.Motion {
	world, root := bs.Table.WorldMotion(row), bs.Table.At(bs.Table.Root(row))
	deckRow, _ := bs.Table.Vehicle(deck.id)
	carriage := bs.Table.Carriage(root.Row)
	listedDeck, carrier, onCarrier := bs.Table.WorldMotion(deckRow), bs.Table.WorldMotion(carriage.Carrier), carriage.Local()
	listedRoot := entity.ToWorld(&carrier, &onCarrier)
	onDeck, onRoot := entity.ToLocal(&listedDeck, &listedRoot), entity.ToLocal(&root.Motion, &world)
	_ = bs.deck.Read(deck.space.Space, deck.id, deck.model)
	rootOnDeck := entity.ToWorld(&bs.deck.Motion, &onDeck)
	return entity.ToWorld(&rootOnDeck, &onRoot)
}

// startingMotion returns the motion that a vehicle's body starts with.
func (bs *bodies) startingMotion(row entity.Row) authority.Motion {
	deck := bs.deckOf(row)
	if deck == nil {
		return bs.Table.WorldMotion(row)
	}
	deck.carriedAt = bs.steps.next
	bs.byRow[row].standingAt = bs.steps.next
	if deckRow, _ := bs.Table.Vehicle(deck.id); deck.role == obstacle {
		bs.placeObstacle(deckRow, 0) // now, as it would not take along a body that has yet to step on it
	}
	return bs.motionOn(deck, row)
}

// passThrough keeps an obstacle from colliding with the deck that it stands on, which it would push with any force. Nil ends that.
func (b *body) passThrough(deck *body) {
	var id core.VehicleID
	if deck != nil {
		id = deck.id
	}
	if id == b.passes {
		return
	}
	joint := ^rigging.JointID(b.id) // apart from the joint of a member
	if b.passes != 0 {
		_ = b.space.RemoveJoint(joint) // it may have gone with the deck
	}
	if id != 0 {
		_ = b.space.AddJoint(joint, rigging.PassThrough(id, b.id))
	}
	b.passes = id
}

// isCarrying reports whether something stood on a body when the last steps ended.
func (bs *bodies) isCarrying(b *body) bool {
	return b.carriedAt != 0 && bs.steps.next-b.carriedAt <= maxCatchUp
}
