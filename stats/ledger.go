// Package stats keeps the server's truth about players' health, stamina,
// life and combat.
//
// A server makes one [Ledger], adds its players, calls [Ledger.Tick] from its
// loop and drains [Ledger.Events]. A client needs only the [State] and [Life]
// that it is sent, and a [Predictor] for its own stamina.
//
// A call that is refused returns a [core.Code] and changes nothing.
package stats

import (
	"iter"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/journal"
)

// Ledger holds the stats of many players. Make one with [New]. One goroutine owns it.
//
// A server that wraps a ledger can hand out Players and Combat as they are.
// The ledger's own methods are those that need a connection, a place in the
// world or an owner behind them.
type Ledger struct {
	Players
	Combat
	book *book
}

// Players reads and changes the players of one [Ledger].
type Players struct{ book *book }

// book is the state that a ledger and its handles share.
type book struct {
	config   Config
	journal  *journal.Journal
	players  map[core.PlayerID]*player
	departed departedLives
	tickedAt core.Time
	agenda   agenda
	rules    rules
	world    *world  // or nil
	cluster  cluster // likewise
}

type player struct {
	id        core.PlayerID
	state     State
	life      Life
	team      Team
	shields   []core.OwnerID // who holds the fall shield
	phaseEnds core.Time      // never, unless the phase is timed
	grace     time.Duration  // how long the recovery lasts that follows a pending phase
	due       core.Time      // when Tick must next look at this player
	slot      int            // index in the agenda, or unscheduled
	guest     bool           // another node owns the player
}

// New returns an empty ledger, or refuses the configuration.
func New(config Config) (*Ledger, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	b := &book{config: config, journal: new(journal.Journal), players: map[core.PlayerID]*player{}, rules: defaultRules()}
	b.tickedAt = b.now()
	return &Ledger{Players{b}, Combat{b}, b}, nil
}

// Add enters a player, alive and with full pools. One who was removed keeps
// the life number, or has the next if that life had ended. It raises no event.
func (l *Ledger) Add(id core.PlayerID) error {
	b := l.book
	if err := b.journal.CheckRoom(); err != nil || b.config.Off {
		return err
	}
	if id == 0 {
		return core.ErrInvalid.Because("player is 0, which means nobody")
	}
	if b.players[id] != nil {
		return core.ErrAlreadyJoined
	}
	p := &player{
		id:        id,
		state:     State{Time: b.now(), Revision: 1, Authority: 1},
		life:      Life{Number: b.departed.take(id), Revision: 1},
		phaseEnds: never,
		slot:      unscheduled,
	}
	b.config.newcomer().applyTo(&p.state)
	b.players[id] = p
	return nil
}

// Remove forgets a player, with their team and every hold on their fall
// shield. It raises no event.
func (l *Ledger) Remove(id core.PlayerID) error {
	b := l.book
	if err := b.journal.CheckNotInCallback(); err != nil || b.config.Off {
		return err
	}
	p, err := b.find(id)
	if err != nil {
		return err
	}
	b.agenda.place(p, never)
	b.departed.remember(id, p.life.next(), b.now())
	delete(b.players, id)
	return nil
}

// Events drains the events of all changes so far, in order.
func (l *Ledger) Events() iter.Seq[core.Event] { return l.book.journal.Events() }

func (b *book) now() core.Time { return wholeMilliseconds(b.config.Clock.Now()) }

// find returns a player who may be changed.
func (b *book) find(id core.PlayerID) (*player, error) {
	if p := b.players[id]; p != nil && !p.guest {
		return p, nil
	}
	if b.config.Off {
		return nil, core.ErrDisabled.Because("stats are off")
	}
	if _, elsewhere := b.teamOf(id); elsewhere {
		return nil, core.ErrGuest.Because("another node owns player %d", id)
	}
	return nil, core.ErrUnknownPlayer
}

// teamOf returns the team of a player here or on another node, and whether there is such a player.
func (b *book) teamOf(id core.PlayerID) (Team, bool) {
	if p := b.players[id]; p != nil {
		return p.team, true
	}
	if b.cluster != nil {
		return b.cluster.Team(id)
	}
	return NoTeam, false
}

// admit starts a change to one player, given the verdict on its arguments.
func (b *book) admit(id core.PlayerID, invalid error) (*player, error) {
	if err := b.journal.CheckRoom(); err != nil {
		return nil, err
	}
	if invalid != nil {
		return nil, invalid
	}
	return b.find(id)
}

// draft returns a copy of p's state, settled up to now, to edit and commit.
func (b *book) draft(p *player) State { return p.state.at(b.now()) }

// commit makes an edited draft p's state, unless the edit changed nothing.
func (b *book) commit(p *player, next State, reason Reason) {
	if next != p.state.at(next.Time) {
		b.announce(p, next, reason)
		b.world.record(p.id, entity.Stats)
	}
}

func (b *book) announce(p *player, next State, reason Reason) {
	next.Revision++
	p.state = next
	b.schedule(p)
	b.journal.Record(Changed{
		Player: p.id,
		Health: next.Health.Value.Float(), MaxHealth: next.Health.Max.Float(),
		Stamina: next.Stamina.Value.Float(), MaxStamina: next.Stamina.Max.Float(),
		Revision: next.Revision, Reason: reason,
	})
}
