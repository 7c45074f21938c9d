package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// SetGear selects a gear of a vehicle that the server simulates.
func (ed Editor) SetGear(id core.VehicleID, gear drive.Gear) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	if err := cmp.Or(e.Mode.Require(ModeServer), checkGear(e.Physics, gear)); err != nil {
		return err
	}
	e.Gear = gear
	ed.registry.table.Record(e.Row, entity.Controls)
	return nil
}

func checkGear(model *physics.Model, gear drive.Gear) error {
	var lowest, highest drive.Gear
	if model != nil {
		lowest, highest = model.GearRange()
	}
	return core.CheckRange("gear", float64(gear), float64(lowest), float64(highest))
}
