package replica

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// TuningChanged gives a vehicle's new scales and immobiliser. A game that holds the lease must drive by them.
type TuningChanged struct {
	Vehicle core.VehicleID
	Tuning  physics.Tuning
}

// FuelChanged gives the share of a tank that is left, rounded up to a percent. At 0 the engine is off.
type FuelChanged struct {
	Vehicle core.VehicleID
	Fuel    float64
}

// AppearanceChanged gives the game's name for a vehicle's new look.
type AppearanceChanged struct {
	Vehicle    core.VehicleID
	Appearance string
}

// EventName returns "vehicle_tuning_changed".
func (TuningChanged) EventName() string { return "vehicle_tuning_changed" }

// EventName returns "vehicle_fuel_changed".
func (FuelChanged) EventName() string { return "vehicle_fuel_changed" }

// EventName returns "vehicle_appearance_changed".
func (AppearanceChanged) EventName() string { return "vehicle_appearance_changed" }

func (l *ledger) setTuning(v *vehicle, m *wire.Tuning) {
	v.Tuning = m.Tuning
	l.journal.Record(TuningChanged{v.ID, v.Tuning})
}

func (l *ledger) setFuel(v *vehicle, m *wire.Fuel) {
	v.Fuel = m.Fuel
	l.journal.Record(FuelChanged{v.ID, v.Fuel})
}

func (l *ledger) setAppearance(v *vehicle, m *wire.Appearance) {
	v.Appearance = m.Appearance
	l.journal.Record(AppearanceChanged{v.ID, v.Appearance})
}
