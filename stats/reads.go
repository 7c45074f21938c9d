package stats

import "github.com/motorpool/motorpool/core"

// State returns what a client must be sent to read a player's stats, and
// whether the player is known.
func (l *Ledger) State(id core.PlayerID) (State, bool) { return l.book.state(id) }

// Stats returns a player's stats as of the last tick or change, and whether
// the player is known.
func (h Players) Stats(id core.PlayerID) (Stats, bool) {
	state, known := h.book.state(id)
	return state.Read(state.Time), known
}

// Health is the Health of [Players.Stats].
func (h Players) Health(id core.PlayerID) (Reading, bool) {
	stats, known := h.Stats(id)
	return stats.Health, known
}

// Stamina is the Stamina of [Players.Stats].
func (h Players) Stamina(id core.PlayerID) (Reading, bool) {
	stats, known := h.Stats(id)
	return stats.Stamina, known
}

// Life returns a player's life, and whether the player is known.
func (h Players) Life(id core.PlayerID) (Life, bool) {
	if p := h.book.players[id]; p != nil {
		return p.life, true
	}
	return Life{}, false
}

// IsDead reports whether a player is known and [Phase.IsDead].
func (h Players) IsDead(id core.PlayerID) bool {
	life, _ := h.Life(id)
	return life.Phase.IsDead()
}

func (b *book) state(id core.PlayerID) (State, bool) {
	if p := b.players[id]; p != nil {
		return p.state.at(b.tickedAt), true
	}
	return State{}, false
}
