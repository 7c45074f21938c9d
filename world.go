package motorpool

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/internal/trace"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/vehicles"
)

// World holds the vehicles and players of one game. Use [New].
type World struct {
	config   Config
	clock    core.Clock
	journal  *journal.Journal
	vehicles *vehicles.Registry
	roster   *roster.Roster
	views    *view.Views
	table    *entity.Table
	gate     *session.Gate
	spaces   *sim.Spaces
	finder   *finder.Finder
	tracer   *trace.Tracer
	runOver  *trace.RunOver
	services []*any
	custody  border.Vehicles
	port     *border.Port // nil outside a cluster

	send    func(Packet) // of the running TickAndSend
	forward view.Send    // to send; made once, as that allocates
}

// New returns an empty world, or names the field of the config that is wrong.
func New(config Config) (*World, error) {
	c, err := config.resolved()
	if err != nil {
		return nil, err
	}
	w := &World{config: config, clock: c.Clock, journal: &journal.Journal{Limit: c.Limits.MaxEvents}, table: entity.NewTable()}
	w.forward = func(to core.PlayerID, channel core.Channel, data []byte) { w.send(Packet{to, channel, data}) }
	rows, err := w.buildState(&c)
	if err != nil {
		return nil, err
	}
	if err := w.buildNetwork(&c, rows); err != nil {
		return nil, err
	}
	return w, nil
}

// Tick ends the leases that have run out, cleans up, regenerates, runs the
// physics steps that are due, and builds what each player is sent. It takes
// back the bytes of earlier packets. Inside a callback it does nothing.
func (w *World) Tick() { w.tick(nil) }

// TickAndSend is [World.Tick] for a host that copies or writes each packet at once. It hands them to
// send as they are built, in place of [World.Packets], and is faster as it reuses their memory.
//
// A packet's bytes are borrowed until send returns, and send must not use the world. With a
// [Config.ParallelFor] it runs on several goroutines, and gets each player's packets in order on one.
// With a nil send it is Tick.
func (w *World) TickAndSend(send func(Packet)) {
	if send == nil {
		w.Tick()
	} else if w.journal.CheckNotInCallback() == nil {
		w.send = send
		w.tick(w.forward)
	}
}

func (w *World) tick(send view.Send) {
	if w.journal.CheckNotInCallback() != nil {
		return
	}
	now := w.advance()
	w.tracer.Tick(now)
	if w.port != nil {
		w.port.NoteRemovals()
	}
	w.views.Tick(now, send)
}

// advance runs the rules and the physics, and returns the time that they have reached.
func (w *World) advance() core.Time {
	if w.journal.Frozen {
		now := w.clock.Now()
		w.gate.Tick(now)
		w.spaces.Hold(now)
		return now
	}
	_ = w.vehicles.Tick() // refused only inside a callback
	now := w.clock.Now()
	_ = w.roster.Stats.Tick() // a full queue only puts its events off
	w.gate.Tick(now)
	w.spaces.Tick(now)
	w.table.MoveLoads()
	w.runOver.Tick(now)
	return now
}

// Config returns what the world was made with, to make another like it.
func (w *World) Config() Config { return w.config }

// Now returns the time on the world's clock.
func (w *World) Now() core.Time { return w.clock.Now() }

// Events drains what has happened, in order. Each change is complete by then,
// so the loop's body may call anything, and what that raises joins the same
// loop. The types are in packages core, vehicles, stats and shots.
//
// No event is ever dropped. When [Limits.MaxEvents] are waiting, changes other
// than removals are refused with [core.ErrEventsFull].
func (w *World) Events() iter.Seq[core.Event] { return w.journal.Events() }
