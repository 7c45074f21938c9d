package sim

import (
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// bounceSteps is how long a body may be off its carrier and still count as carried.
const bounceSteps = physics.StepRate / 5

// updateCarriage tells the table where a root that has just been published stands on another vehicle, if it does.
func (bs *bodies) updateCarriage(row entity.Row, r *vehicles.Reading) {
	b := &bs.byRow[row]
	carrier, stands := bs.Table.Vehicle(r.Support)
	if stands {
		b.standingAt = bs.steps.next
	} else if was := bs.Table.Carriage(row); was != nil && bs.steps.next-b.standingAt <= bounceSteps {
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

// isCarrying reports whether something stood on a body when the last steps ended.
func (bs *bodies) isCarrying(b *body) bool {
	return b.carriedAt != 0 && bs.steps.next-b.carriedAt <= maxCatchUp
}
