package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/quantise"
)

const (
	// longestBurn is the most time for which one report of the throttle counts.
	longestBurn = 2 * time.Second
	// leastThrottle is what a lease holder is charged for at top speed, whatever it reports.
	leastThrottle = 0.25
)

// SetFuel sets the share of the tank that is left, 0..1. An empty one stops any engine.
func (ed Editor) SetFuel(id core.VehicleID, fuel float64) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, core.CheckRange("fuel", fuel, 0, 1)); err != nil {
		return err
	}
	ed.registry.setFuel(e, fuel)
	ed.registry.table.Record(e.Row, entity.Controls)
	return nil
}

// setFuel tells viewers and the referee only of what shows on the gauge.
func (s *store) setFuel(e *entry, fuel float64) {
	before := e.Fuel
	e.Fuel = fuel
	if fuel != before && quantise.Gauge(fuel) != quantise.Gauge(before) {
		s.table.Record(e.Row, entity.Gauge)
		e.retuneReferee(s.clock.Now())
	}
}

// burnFuel charges a vehicle that a holder or the host moves for its last motion, before the next is stored.
func (s *store) burnFuel(e *entry, now core.Time) {
	if e.Physics == nil || e.Physics.FuelBurnt(1, 1) == 0 {
		return
	}
	elapsed := min(now.Sub(e.motion.burntAt), longestBurn)
	e.motion.burntAt = now
	if e.control.assigned || e.readTuning().Immobilized {
		return
	}
	throttle := e.Drivetrain.Throttle
	if top := e.Physics.TopSpeed() * max(e.readTuning().TopSpeedScale.Or(1), 1); e.control.holder != 0 && top > 0 {
		pace := min(e.Velocity.Len()/top, 1)
		throttle = max(throttle, leastThrottle*pace*pace)
	}
	s.setFuel(e, max(e.Fuel-e.Physics.FuelBurnt(throttle, elapsed.Seconds()), 0))
}
