package stats

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
)

// Saved is the part of a player's stats that outlasts a connection. Flags,
// the team and a running delay belong to the session, and are left out.
type Saved struct {
	Health  SavedPool `json:"health"`
	Stamina SavedPool `json:"stamina"`
	Armour  float64   `json:"armour"` // points
	GodMode bool      `json:"godMode"`
}

// SavedPool is one pool of a [Saved].
type SavedPool struct {
	Value        float64       `json:"value"` // points
	Max          float64       `json:"max"`   // points
	RegenEnabled bool          `json:"regenEnabled"`
	RegenRate    float64       `json:"regenRate"` // points a second
	RegenDelay   time.Duration `json:"regenDelayNs"`
}

// Export returns a player's stats for saving, and whether the player is known.
func (h Players) Export(id core.PlayerID) (Saved, bool) {
	s, known := h.book.state(id)
	return s.save(), known
}

func (s *State) save() Saved {
	return Saved{Health: s.Health.save(), Stamina: s.Stamina.save(), Armour: s.Armour.Float(), GodMode: s.GodMode}
}

// Import replaces all of a living player's stats, or none. Stats saved while
// dead have no health and kill, so reconnecting is no way out of a death.
func (h Players) Import(id core.PlayerID, saved Saved) error {
	b := h.book
	p, err := b.admit(id, saved.Validate())
	if err != nil {
		return err
	}
	if p.life.Phase.IsDead() {
		return core.ErrDead
	}
	next := b.draft(p)
	saved.applyTo(&next)
	if next.Health.Value == 0 {
		b.die(p, next, Death{Cause: CauseImport}, ReasonImport)
		return nil
	}
	next.Authority++
	b.commit(p, next, ReasonImport)
	return nil
}

// Validate refuses stats that cannot be imported, and names the field.
func (s Saved) Validate() error {
	return cmp.Or(s.Health.check("Health"), s.Stamina.check("Stamina"), checkAmount("Armour", s.Armour, MaxAmount))
}

func (s SavedPool) check(pool string) error {
	return cmp.Or(
		checkPositive(pool+".Max", s.Max, MaxAmount),
		checkAmount(pool+".Value", s.Value, s.Max),
		checkAmount(pool+".RegenRate", s.RegenRate, MaxAmount),
		checkDuration(pool+".RegenDelay", s.RegenDelay),
	)
}

func (s Saved) applyTo(state *State) {
	state.Health, state.Stamina = s.Health.load(), s.Stamina.load()
	state.Armour, state.GodMode = toPoints(s.Armour), s.GodMode
}

func (s SavedPool) load() PoolState {
	return PoolState{
		Value: toPoints(s.Value), Max: toPoints(s.Max),
		RegenEnabled: s.RegenEnabled, RegenStep: toStep(s.RegenRate), RegenDelay: s.RegenDelay.Truncate(time.Millisecond),
	}
}

func (p PoolState) save() SavedPool {
	return SavedPool{
		Value: p.Value.Float(), Max: p.Max.Float(),
		RegenEnabled: p.RegenEnabled, RegenRate: p.rate(), RegenDelay: p.RegenDelay,
	}
}
