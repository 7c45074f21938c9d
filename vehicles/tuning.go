package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/physics"
)

func (e *entry) readTuning() physics.Tuning {
	if e.tuning == nil {
		return physics.Tuning{}
	}
	return *e.tuning
}

// storedTuning returns a valid tuning as the protocol carries it, so that
// every side simulates with the same bits. It returns nil for none.
func storedTuning(t physics.Tuning) *physics.Tuning {
	rounded := roundTuning(t)
	if rounded == (physics.Tuning{}) {
		return nil
	}
	stored := rounded
	return &stored
}

func roundTuning(t physics.Tuning) physics.Tuning {
	round := func(scale core.Option[float64]) core.Option[float64] {
		steps := quantise.Nearest(scale.Or(1) * quantise.ScaleSteps)
		if steps == quantise.ScaleSteps {
			return core.Option[float64]{}
		}
		return core.Some(float64(steps) / quantise.ScaleSteps)
	}
	return physics.Tuning{
		TorqueScale: round(t.TorqueScale), GripScale: round(t.GripScale), TopSpeedScale: round(t.TopSpeedScale), Immobilized: t.Immobilized,
	}
}

func (s *store) setTuning(e *entry, t physics.Tuning) {
	if roundTuning(t) != e.readTuning() {
		e.tuning = storedTuning(t)
		s.revise(e, entity.Tuning|entity.Trim) // the trim carries the new revision
		e.retuneReferee(s.clock.Now())
	}
}
