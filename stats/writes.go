package stats

import (
	"cmp"
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
)

// Set gives a pool a value in points, clamped to its maximum. Lowering it
// counts as a loss. Health set to 0 is a death, even in god mode.
func (h Players) Set(id core.PlayerID, pool Pool, value float64) error {
	return h.book.overwrite(id, pool, value, ReasonSet)
}

// Restore fills a pool.
func (h Players) Restore(id core.PlayerID, pool Pool) error {
	return h.book.overwrite(id, pool, MaxAmount, ReasonRestore)
}

func (b *book) overwrite(id core.PlayerID, pool Pool, value float64, reason Reason) error {
	p, err := b.admit(id, cmp.Or(pool.check(), checkAmount("value", value, math.MaxFloat64)))
	if err != nil {
		return err
	}
	next := b.draft(p)
	next.pool(pool).set(toPoints(value))
	switch {
	case pool == Stamina:
		next.Authority++
	case p.life.Phase.IsDead():
		return core.ErrDead
	case value == 0:
		b.die(p, next, Death{Cause: CauseSet}, reason)
		return nil
	}
	b.commit(p, next, reason)
	return nil
}

// SetMax gives a pool a maximum in points, and clamps its value to that.
func (h Players) SetMax(id core.PlayerID, pool Pool, maximum float64) error {
	invalid := cmp.Or(pool.check(), checkPositive("maximum", maximum, MaxAmount))
	return h.book.edit(id, invalid, ReasonMax, func(s State) State {
		p, limit := s.pool(pool), toPoints(maximum)
		if pool == Stamina && limit != p.Max {
			s.Authority++
		}
		p.Value, p.Max = min(p.Value, limit), limit
		return s
	})
}

// SetRegenEnabled switches a pool's regeneration on or off, and keeps its rate.
func (h Players) SetRegenEnabled(id core.PlayerID, pool Pool, enabled bool) error {
	return h.book.edit(id, pool.check(), ReasonRegenConfig, func(s State) State {
		s.pool(pool).RegenEnabled = enabled
		return s
	})
}

// SetRegenRate sets how many points a pool gains in a second while its
// regeneration is on, to six decimal places. 0 stops it.
func (h Players) SetRegenRate(id core.PlayerID, pool Pool, rate float64) error {
	invalid := cmp.Or(pool.check(), checkAmount("rate", rate, MaxAmount))
	return h.book.edit(id, invalid, ReasonRegenConfig, func(s State) State {
		s.pool(pool).RegenStep = toStep(rate)
		return s
	})
}

// SetRegenDelay sets how long a pool waits after a loss before it regenerates,
// in whole milliseconds. A wait that has begun may get shorter, never longer.
func (h Players) SetRegenDelay(id core.PlayerID, pool Pool, delay time.Duration) error {
	invalid := cmp.Or(pool.check(), checkDuration("delay", delay))
	return h.book.edit(id, invalid, ReasonRegenConfig, func(s State) State {
		p := s.pool(pool)
		p.RegenDelay = delay.Truncate(time.Millisecond)
		p.Wait = min(p.Wait, p.RegenDelay)
		return s
	})
}

// Heal adds points to a living player's health, up to the maximum.
func (h Players) Heal(id core.PlayerID, amount float64) error {
	p, err := h.book.admit(id, checkAmount("amount", amount, MaxAmount))
	if err != nil {
		return err
	}
	if p.life.Phase.IsDead() {
		return core.ErrDead
	}
	next := h.book.draft(p)
	next.Health.set(next.Health.Value + toPoints(amount))
	h.book.commit(p, next, ReasonHeal)
	return nil
}

// SetArmour sets the points of damage that armour takes before health does.
func (h Players) SetArmour(id core.PlayerID, armour float64) error {
	return h.book.edit(id, checkAmount("armour", armour, MaxAmount), ReasonArmour, func(s State) State {
		s.Armour = toPoints(armour)
		return s
	})
}

// SetGodMode makes a player refuse every hit, or stop doing so.
func (h Players) SetGodMode(id core.PlayerID, on bool) error {
	return h.book.edit(id, nil, ReasonGodMode, func(s State) State {
		s.GodMode = on
		return s
	})
}

// edit makes a change that is allowed in every phase.
func (b *book) edit(id core.PlayerID, invalid error, reason Reason, change func(State) State) error {
	p, err := b.admit(id, invalid)
	if err == nil {
		b.commit(p, change(b.draft(p)), reason)
	}
	return err
}
