package stats

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// State is one player's stats as a server sends them. It holds all that is
// needed to work out later readings, so regeneration needs no messages.
type State struct {
	// Time is when the pools had these values. A client may move it onto a
	// timeline of its own, since only differences matter.
	Time            core.Time
	Health, Stamina PoolState
	Halted          bool // the player is dead, so nothing regenerates
	Armour          Points
	GodMode         bool
	LastHit         LastHit

	Revision  core.Revision
	Authority core.Revision // a [Spend] must quote it
	Applied   Sequence      // of the last [Spend] that was subtracted
}

// LastHit is the most recent credited hit. The zero value is none.
type LastHit struct {
	Attacker core.PlayerID
	Amount   Points
	Kind     Kind
	BodyPart BodyPart
}

// Stats is what a player's stats read at one moment, on a server or a client.
type Stats struct {
	Health, Stamina Reading
	Armour          float64 // points
	GodMode         bool
	LastHit         LastHit
	Revision        core.Revision
	Authority       core.Revision // rises when the host overwrites stamina, and with each change of phase
}

// Read returns the stats at the server's time now, given that nothing but
// regeneration has happened since s.Time. An earlier time reads as s.Time.
func (s State) Read(now core.Time) Stats {
	s = s.at(now)
	return Stats{
		Health:    s.Health.read(s.Halted),
		Stamina:   s.Stamina.read(s.Halted),
		Armour:    s.Armour.Float(),
		GodMode:   s.GodMode,
		LastHit:   s.LastHit,
		Revision:  s.Revision,
		Authority: s.Authority,
	}
}

// at settles regeneration up to now. It rounds nothing, so going there in
// several steps gives the same state as going in one.
func (s State) at(now core.Time) State {
	elapsed := now.Sub(s.Time).Truncate(time.Millisecond)
	if elapsed > 0 {
		s.Time = s.Time.Add(elapsed)
		s.Health.pass(elapsed, s.Halted)
		s.Stamina.pass(elapsed, s.Halted)
	}
	return s
}

func (s *State) pool(which Pool) *PoolState {
	if which == Health {
		return &s.Health
	}
	return &s.Stamina
}
