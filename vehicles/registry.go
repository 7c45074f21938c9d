// Package vehicles is the registry of vehicles, and the rules that join their
// damage, seats and leases.
//
// Game code reads through a [Reader] and makes changes through an [Editor],
// which a World hands out. A [Registry] also works alone: its own methods are
// what players ask for, and each is handed the acting player as an [Actor].
package vehicles

import (
	"cmp"
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/physics"
)

// Config sets up a [Registry]. The zero value works.
type Config struct {
	Rules
	Clock   core.Clock           // by default the system's
	Up      geom.Up              // which way is up for a vehicle made without a rotation
	Gravity core.Option[float64] // m/s², for [Settings.Referee]; default 9.81
}

// Registry holds vehicles. Its Editor is the host's, and may change any of them.
type Registry struct {
	Reader
	Editor
	*store

	// Each part uses only the store and the parts above it.
	owners     owners
	models     modelPool
	saving     saving
	ties       ties
	timers     timers
	holds      holds
	referees   referees
	motions    motions
	leases     leases
	assemblies assemblies
	seats      seats
	damages    damages

	lastTick core.Time
	embedded bool // in a world, whose frame releases the rows of removed vehicles
}

// New returns an empty registry.
func New(config Config) (*Registry, error) {
	table := entity.NewTable()
	return newRegistry(config, table, new(journal.Journal), finder.New(table, config.Up))
}

func newRegistry(config Config, table *entity.Table, events *journal.Journal, index spatialIndex) (*Registry, error) {
	rules, err := config.resolved()
	gravity := config.Gravity.Or(physics.StandardGravity)
	err = cmp.Or(err, core.CheckRange("Gravity", gravity, 0, 100), core.CheckRange("Up", float64(config.Up), 0, float64(geom.ZUp)))
	if err != nil {
		return nil, err
	}
	if config.Clock == nil {
		config.Clock = core.SystemClock()
	}
	s := &store{rules: rules, clock: config.Clock, up: config.Up, journal: events, table: table, index: index, byKey: map[string]*entry{}}
	r := &Registry{store: s, lastTick: s.clock.Now()}
	r.Reader = Reader{r}
	r.Editor = Editor{r, newOwner(0, "")}
	r.owners = owners{byName: map[string]*owner{}}
	r.models = newModelPool()
	r.saving = saving{store: s, closing: map[*entry]*SavedLink{}}
	r.ties = ties{store: s, byPlayer: vehiclesByPlayer{}}
	r.timers = timers{store: s, sight: table.Follow(entity.Sight)}
	r.holds = holds{timers: &r.timers, byPlayer: map[core.PlayerID]*entry{}}
	r.referees = referees{store: s, gravity: gravity}
	r.motions = motions{store: s, referees: &r.referees, decks: deckWatch{store: s}}
	r.leases = leases{store: s, referees: &r.referees, motions: &r.motions, assignedTo: vehiclesByPlayer{}}
	r.assemblies = assemblies{store: s, saving: &r.saving, timers: &r.timers, leases: &r.leases}
	r.seats = seats{store: s, timers: &r.timers, holds: &r.holds, leases: &r.leases, assemblies: &r.assemblies, budgets: newSeatBudgets(rules.Reach)}
	r.damages = damages{store: s, seats: &r.seats, budgets: newDamageBudgets(rules.Witnesses, &r.seats.budgets)}
	return r, nil
}

// Rules returns the rules in force, with the defaults filled in and without the per-record values.
func (r *Registry) Rules() Rules {
	rules := r.rules
	rules.RecordSpeedLimits, rules.RecordTowPoints = nil, nil
	return rules
}

// Events drains the events of all changes so far, in order.
func (r *Registry) Events() iter.Seq[core.Event] { return r.journal.Events() }

// Tick ends the leases and held seats that have run out, and cleans up.
func (r *Registry) Tick() error {
	if err := r.begin(r.journal.CheckNotInCallback()); err != nil {
		return err
	}
	now := r.clock.Now()
	r.timers.noteSight(r.lastTick)
	r.leases.expire(now, now.Sub(r.lastTick) > timesync.Stall)
	r.leases.endStrayed()
	r.holds.expire(now)
	r.motions.decks.tick(now)
	for e, reason := range r.timers.due(now) {
		r.remove(e, reason)
	}
	r.lastTick = now
	return nil
}
