package sim

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
)

// maxShove is how far, in metres, lease holders go on pushing a locked vehicle from where they first touched it.
const maxShove = 20

// noteShove notes where a locked vehicle is when a leased one first touches it.
func (bs *bodies) noteShove(row entity.Row) {
	b, root := bs.holderOf(row), bs.Vehicles.At(bs.Table.Root(row))
	if isLockedUp(&root) && bs.deckOf(row) == nil {
		now, _ := b.space.Read(b.id)
		b.shovedFrom = core.Some(b.shovedFrom.Or(now.Pose.Position))
	}
}

// limitShove anchors a body that has been pushed far enough.
func (b *body) limitShove(position geom.Vec) {
	if b.shovedFrom.Or(position).DistSq(position) > maxShove*maxShove {
		_ = b.space.SetAnchored(b.id, true)
	}
}

// forgetShove lets a body be pushed again.
func (b *body) forgetShove() {
	if b.shovedFrom != (core.Option[geom.Vec]{}) && b.space != nil {
		_ = b.space.SetAnchored(b.id, false)
	}
	b.shovedFrom = core.Option[geom.Vec]{}
}

func isLockedUp(v *vehicles.Vehicle) bool {
	return v.Flags.Has(vehicles.Locked) && v.Holder == 0
}
