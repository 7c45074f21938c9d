package wire_test

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func tunedTruck() vehicles.State {
	return vehicles.State{
		ID: 300, Record: "truck", Seats: 2, Fuel: 0.5, Motion: parked(), Damage: damage.State{Health: 1, Tires: 1<<17 | 1<<5 | 1},
		Tuning: physics.Tuning{TorqueScale: core.Some(1.25), TopSpeedScale: core.Some(0.5)},
	}
}

func aboutTuning() []wire.Message {
	return []wire.Message{
		&wire.Tuning{Vehicle: 300, Tuning: physics.Tuning{GripScale: core.Some(0.75), Immobilized: true}},
		&wire.Fuel{Vehicle: 300, Fuel: 0.37},
		&wire.Appearance{Vehicle: 300, Appearance: "police"},
	}
}
