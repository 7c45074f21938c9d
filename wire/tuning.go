package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/physics"
)

// Tuning replaces a vehicle's scales and immobiliser. It follows a [Trim], which has the new revision.
type Tuning struct {
	Vehicle core.VehicleID
	Tuning  physics.Tuning
}

// Kind returns 89.
func (*Tuning) Kind() Kind { return 89 }

func (m *Tuning) vehicle() core.VehicleID { return m.Vehicle }

func (m *Tuning) code(c coder) coder {
	varint(&c, &m.Vehicle)
	c.tuning(&m.Tuning)
	return c
}

func (m *Tuning) validate() error { return m.Tuning.Validate() }

func (c *coder) tuning(t *physics.Tuning) {
	_, torque := t.TorqueScale.Get()
	_, grip := t.GripScale.Get()
	_, topSpeed := t.TopSpeedScale.Get()
	c.bits(&t.Immobilized, &torque, &grip, &topSpeed)
	c.scale(&t.TorqueScale, torque)
	c.scale(&t.GripScale, grip)
	c.scale(&t.TopSpeedScale, topSpeed)
}

func (c *coder) scale(scale *core.Option[float64], present bool) {
	var coded core.Option[float64]
	if present {
		value := scale.Or(1)
		scaled16[uint16](c, quantise.ScaleSteps, &value)
		coded = core.Some(value)
	}
	if c.reading {
		*scale = coded
	}
}

// Fuel says that a vehicle's tank has passed a whole percent, or was filled or drained.
type Fuel struct {
	Vehicle core.VehicleID
	Fuel    float64 // 0..1
}

// Kind returns 90.
func (*Fuel) Kind() Kind { return 90 }

func (m *Fuel) vehicle() core.VehicleID { return m.Vehicle }

func (m *Fuel) code(c coder) coder {
	varint(&c, &m.Vehicle)
	c.fuel(&m.Fuel)
	return c
}

func (m *Fuel) validate() error { return core.CheckRange("fuel", m.Fuel, 0, 1) }

func (c *coder) fuel(fuel *float64) {
	gauge := quantise.Gauge(*fuel)
	scaled8[uint8](c, quantise.GaugeSteps, &gauge)
	if c.reading {
		*fuel = gauge
	}
}

// Appearance replaces the name of a vehicle's look. It follows a [Trim], which has the new revision.
type Appearance struct {
	Vehicle    core.VehicleID
	Appearance string
}

// Kind returns 91.
func (*Appearance) Kind() Kind { return 91 }

func (m *Appearance) vehicle() core.VehicleID { return m.Vehicle }

func (m *Appearance) code(c coder) coder {
	varint(&c, &m.Vehicle)
	text(&c, &m.Appearance)
	return c
}

func (m *Appearance) validate() error { return bounds.CheckAppearance(m.Appearance) }
