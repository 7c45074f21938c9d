package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// SetCarrier has a vehicle go along with another from where it stands, until either is teleported or something else moves
// the first. Carrier 0 ends that. It is for one that nothing simulates, as physics finds a carrier by itself. The carrier may be anyone's.
func (ed Editor) SetCarrier(id, carrier core.VehicleID) error {
	e, err := ed.editEvenIfFull(id)
	if err != nil {
		return err
	}
	r := ed.registry
	if err := e.checkRoot(); err != nil {
		return err
	}
	if e.Mode == ModeServer {
		return core.ErrWrongMode.Because("the server's physics decides what carries vehicle %d", id)
	}
	if carrier == 0 {
		r.table.EndCarriage(e.Row)
		return nil
	}
	below, err := r.find(carrier)
	if err != nil {
		return err
	}
	relative := Relative{To: carrier, Pose: entity.PoseIn(below.worldPose(), e.worldPose())}
	if err := cmp.Or(r.checkCarrier(e, below), relative.Validate()); err != nil {
		return err
	}
	r.table.SetCarriage(e.Row, carriageOf(below, &relative))
	return nil
}

func (s *store) checkCarrier(e, carrier *entry) error {
	switch {
	case carrier.Bucket != e.Bucket:
		return core.ErrWrongBucket.Because("vehicle %d is in bucket %d, and its carrier in %d", e.ID, e.Bucket, carrier.Bucket)
	case !s.table.MayCarry(carrier.Row, e.Row):
		return core.ErrCycle.Because("vehicle %d would stand on itself, or on too many others", e.ID)
	}
	return nil
}

// Carried returns the vehicles that stand on another, in no order.
func (rd Reader) Carried() (ids []core.VehicleID) {
	table := rd.source.table
	for row := range table.Loads {
		if id, _ := table.At(row).IDs(); id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}
