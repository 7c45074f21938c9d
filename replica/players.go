package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

type player struct {
	hasStats bool // false on a server whose stats are off
	state    stats.State
	life     stats.Life
	props    props.Bag
}

// players is what the server has said of the players in view.
type players struct {
	welcome *wire.Welcome
	journal *journal.Journal
	server  *serverClock

	byID map[core.PlayerID]*player

	// The rest is of the local player.
	stamina     stamina
	drainedLife stats.LifeNumber // that the game knows of, from the events that it has drained
	respawn     Respawning       // the latest
}

func (ps *players) isSelf(id core.PlayerID) bool { return id == ps.welcome.Player }

func (ps *players) stats(id core.PlayerID, now core.Time) (stats.Stats, bool) {
	p := ps.byID[id]
	if p == nil || !p.hasStats {
		return stats.Stats{}, false
	}
	if ps.isSelf(id) {
		return ps.stamina.predictor.Read(now)
	}
	return p.state.Read(ps.server.at(now)), true
}

// regenerating reports whether any bar in view is rising.
func (ps *players) regenerating(now core.Time) bool {
	for id := range ps.byID {
		if current, _ := ps.stats(id, now); current.Health.Regenerating || current.Stamina.Regenerating {
			return true
		}
	}
	return false
}

func (ps *players) apply(message wire.Message, now core.Time) {
	switch m := message.(type) {
	case *wire.PlayerCreate:
		ps.byID[m.Player] = &player{hasStats: m.HasStats, life: m.Life, props: m.Props}
		if m.HasStats {
			ps.setState(m.Player, m.State, now)
		}
		ps.raiseCreated(m.Player, now)
	case *wire.PlayerRemove:
		if ps.byID[m.Player] != nil {
			delete(ps.byID, m.Player)
			ps.journal.Record(PlayerRemoved{m.Player, m.Reason})
		}
	case *wire.Stats:
		if p := ps.byID[m.Player]; p != nil && m.State.Revision >= p.state.Revision {
			ps.setState(m.Player, m.State, now)
			current, _ := ps.stats(m.Player, now)
			ps.journal.Record(StatsChanged{m.Player, current})
		}
	case *wire.Life:
		if p := ps.byID[m.Player]; p != nil && m.Life.Revision > p.life.Revision {
			ps.setLife(m.Player, m.Life)
		}
	case *wire.PlayerProp:
		if p := ps.byID[m.Player]; p != nil && applyProp(&p.props, m.Change) {
			ps.journal.Record(PlayerPropChanged(*m))
		}
	case *wire.Hit:
		if ps.isSelf(m.Victim) {
			ps.journal.Record(Damaged{m.Attacker, m.Amount, m.Direction, m.BodyPart, m.Health, m.MaxHealth})
		}
		ps.journal.Record(PlayerDamaged{m.Victim, m.Attacker, m.Amount, m.BodyPart, m.Health, m.MaxHealth})
	case *wire.Viewpoint:
		ps.journal.Record(ViewpointChanged(*m))
	case *wire.ShotResult:
		ps.journal.Record(ShotTraced(*m))
	case *wire.HitConfirmed:
		ps.journal.Record(HitConfirmed(*m))
	case *wire.Respawn:
		ps.respawn = Respawning(*m)
		if ps.byID[ps.welcome.Player] != nil { // or else the stream-in raises it
			ps.journal.Record(ps.respawn)
		}
	}
}

// raiseCreated raises a player's stream-in, and for the local one the respawn that the server waits for.
func (ps *players) raiseCreated(id core.PlayerID, now core.Time) {
	p := ps.byID[id]
	current, _ := ps.stats(id, now)
	ps.journal.Record(PlayerCreated{id, current, p.life, p.props})
	if ps.isSelf(id) && p.life.Phase == stats.RespawnPending && p.life.Number == ps.respawn.Life {
		ps.journal.Record(ps.respawn)
	}
}

func (ps *players) setState(id core.PlayerID, state stats.State, now core.Time) {
	ps.server.observe(state.Time.Tick(), now)
	state.Time = ps.server.unwrap(state.Time.Tick(), now)
	ps.byID[id].state = state
	if ps.isSelf(id) {
		ps.stamina.setState(state, ps.server.at(now).Sub(now), now)
	}
}

func (ps *players) setLife(id core.PlayerID, life stats.Life) {
	p := ps.byID[id]
	if life.Flags != p.life.Flags {
		ps.journal.Record(LifeFlagsChanged{id, life.Flags, p.life.Flags})
	}
	if life.Phase != p.life.Phase || life.Number != p.life.Number {
		ps.journal.Record(PhaseChanged{id, life, p.life.Phase})
	}
	p.life = life
}

func (ps *players) tick(out *outbox, now core.Time, elapsed time.Duration) {
	offset := ps.server.at(now).Sub(now)
	if p := ps.byID[ps.welcome.Player]; p != nil && p.hasStats && (offset-ps.stamina.offset).Abs() > clockTolerance {
		ps.stamina.setState(p.state, offset, now)
	}
	if ps.stamina.unsent.Amount > 0 && ps.stamina.pacer.Due(now, elapsed, spendInterval) {
		ps.stamina.flush(out)
	}
}

func (ps *players) noteDrained(event core.Event) {
	if e, ok := event.(PlayerCreated); ok && ps.isSelf(e.Player) {
		ps.drainedLife = e.Life.Number
	}
	if e, ok := event.(PhaseChanged); ok && ps.isSelf(e.Player) {
		ps.drainedLife = e.Life.Number
	}
}
