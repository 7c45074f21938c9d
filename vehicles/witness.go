package vehicles

import (
	"maps"
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
)

// witnessBudgets holds when each witness's budget is full again. An entry
// outlives its player's connection, so that reconnecting refills nothing.
type witnessBudgets struct {
	owed      map[core.PlayerID]core.Time
	nextSweep core.Time
}

func (r *Registry) witnessLimits(actor Actor, e *entry, now core.Time) damage.Limits {
	rules := &r.rules.Witnesses
	limits := damage.Limits{Floor: rules.Floor, Budget: core.Some(r.witnesses.left(actor.ID, rules, now))}
	if !rules.NoWrecking && len(e.Occupants) == 0 && actor.Position.Dist(e.Position) <= rules.WreckRange {
		limits.Floor = 0
	}
	return limits
}

func (w *witnessBudgets) debt(player core.PlayerID, now core.Time) time.Duration {
	if full, owes := w.owed[player]; owes {
		return max(full.Sub(now), 0)
	}
	return 0
}

func (w *witnessBudgets) left(player core.PlayerID, rules *Witnesses, now core.Time) float64 {
	return max(rules.Budget-float64(w.debt(player, now))/float64(rules.Refill), 0)
}

func (w *witnessBudgets) spend(player core.PlayerID, health float64, rules *Witnesses, now core.Time) {
	if health > 0 {
		w.owed[player] = now.Add(w.debt(player, now) + time.Duration(math.Round(health*float64(rules.Refill))))
	}
}

func (w *witnessBudgets) forgetRefilled(now core.Time) {
	if now >= w.nextSweep {
		w.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(w.owed, func(_ core.PlayerID, full core.Time) bool { return full <= now })
	}
}
