package vehicles

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

// tuningGrace is how long a holder has to hear of a weaker tuning. The news
// travels reliably, so on a lossy link it can take several round trips.
const tuningGrace = 4 * time.Second

// allowance is the tuning that a referee judges by: the strongest that the holder may still be using.
type allowance struct {
	allowed physics.Tuning
	actual  physics.Tuning
	next    physics.Tuning // the strongest since the grace began
	until   core.Time      // the end of the grace, while allowed is not actual
}

// drivingTuning returns what bounds a vehicle's speed. Grip does not, and an empty tank immobilises it.
func (e *entry) drivingTuning() physics.Tuning {
	t := e.readTuning()
	return physics.Tuning{
		TorqueScale: core.Some(t.TorqueScale.Or(1)), TopSpeedScale: core.Some(t.TopSpeedScale.Or(1)), Immobilized: t.Immobilized || e.Fuel == 0,
	}
}

func stronger(a, b physics.Tuning) physics.Tuning {
	return physics.Tuning{
		TorqueScale:   core.Some(max(a.TorqueScale.Or(1), b.TorqueScale.Or(1))),
		TopSpeedScale: core.Some(max(a.TopSpeedScale.Or(1), b.TopSpeedScale.Or(1))),
		Immobilized:   a.Immobilized && b.Immobilized,
	}
}

func (a *allowance) change(to physics.Tuning, now core.Time) {
	if a.allowed == a.actual {
		a.next = to
		a.until = now.Add(tuningGrace)
	}
	a.actual = to
	a.next = stronger(a.next, to)
	a.allowed = stronger(a.allowed, to)
}

func (a *allowance) expire(now core.Time) {
	if now >= a.until && a.allowed != a.actual {
		a.allowed = a.next
		a.next = a.actual
		a.until = now.Add(tuningGrace)
	}
}

func (e *entry) retuneReferee(now core.Time) {
	if j := e.referee.judge; j != nil {
		j.allowance.change(e.drivingTuning(), now)
	}
}

// fitDrives gives the referee the ability that is allowed by now.
func (j *judge) fitDrives(now core.Time) {
	j.allowance.expire(now)
	if allowed := j.allowance.allowed; allowed != j.fitted {
		j.fitted = allowed
		j.Drives = j.ability.Tuned(allowed)
	}
}
