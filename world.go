package motorpool

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/gate"
	"github.com/motorpool/motorpool/internal/interest"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/stream"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// World holds the vehicles and players of one game. Use [New].
type World struct {
	clock    core.Clock
	journal  *core.Journal
	vehicles *vehicles.Registry
	roster   *roster.Roster
	streamer *stream.Streamer
	gate     *gate.Gate
	finder   *finder.Finder
}

// New returns an empty world, or names the field of the config that is wrong.
func New(config Config) (*World, error) {
	c, err := config.resolved()
	if err != nil {
		return nil, err
	}
	w := &World{clock: c.Clock, journal: &core.Journal{Limit: c.Limits.MaxEvents}}
	w.vehicles, err = vehicles.New(vehicles.Config{Rules: c.Vehicles, Clock: c.Clock, Up: c.Up, Journal: w.journal})
	if err != nil {
		return nil, err
	}
	w.roster, err = roster.New(roster.Config{
		Clock: c.Clock, Journal: w.journal, Vehicles: w.vehicles, MaxPlayers: c.Limits.MaxPlayers, WalkSpeed: c.Limits.WalkSpeed,
		Stats: stats.Config{
			Off: c.Stats.Off, Health: c.Stats.Health, Stamina: c.Stats.Stamina, Falls: c.Stats.Falls,
			ConfirmTimeout: c.Stats.ConfirmTimeout, MaxFeedHits: c.Limits.MaxEvents,
		},
	})
	if err != nil {
		return nil, err
	}
	w.streamer = stream.New(stream.Config{
		Interest: interest.Config{In: c.Streaming.In, Out: c.Streaming.Out, Lag: c.Streaming.Lag},
		Up:       c.Up, MotionInterval: c.Streaming.motionInterval(), StreamInLimit: c.Streaming.PerTick, MaxBacklog: c.Limits.MaxBacklog,
		Journal: w.journal, Roster: w.roster, Feed: w.vehicles.Feed(),
	}, c.Clock.Now())
	w.gate = gate.New(gate.Config{
		MessageRate: c.Limits.MessageRate,
		Welcome: wire.Welcome{
			Version: wire.Version, MaxPacket: c.Limits.MaxPacket,
			MotionInterval: c.Streaming.motionInterval(), LeaseDuration: w.vehicles.Rules().LeaseDuration,
		},
		Clock: c.Clock, Journal: w.journal, Roster: w.roster, Vehicles: w.vehicles, Streamer: w.streamer,
	})
	w.finder = finder.New(w.vehicles.Feed(), c.Up)
	return w, nil
}

// Tick ends the leases that have run out, cleans up, regenerates, and builds what each player is sent.
// It takes back the bytes of earlier packets. Inside a callback it does nothing.
func (w *World) Tick() {
	if w.vehicles.Tick() == nil {
		w.roster.Tick()
		w.streamer.Tick(w.clock.Now())
	}
}

// Now returns the time on the world's clock.
func (w *World) Now() core.Time { return w.clock.Now() }

// Events drains what has happened, in order. Each change is complete by then,
// so the loop's body may call anything, and what that raises joins the same
// loop. The types are in packages core, vehicles and stats.
//
// No event is ever dropped. When [Limits.MaxEvents] are waiting, changes other
// than removals are refused with [core.ErrEventsFull].
func (w *World) Events() iter.Seq[core.Event] { return w.journal.Events() }
