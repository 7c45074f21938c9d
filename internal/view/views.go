// Package view works out what each player sees and is sent. A viewer owns its state, and a tick
// takes it through one pass over the read-only frame, so viewers run in parallel.
package view

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/parallel"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/wire"
)

const (
	// savedUp is how much of its byte budget a viewer can save. It covers the beats between two rounds of the far lane.
	savedUp = 250 * time.Millisecond

	viewersPerTask = 128
	// Flooded viewers get floodWork in a tick, shared among the tasks, and at least taskFloodWork in each.
	floodWork     = 1 << 16
	taskFloodWork = 1 << 13
	reorderEvery  = 16 // ticks
)

// Config says what viewers are sent.
type Config struct {
	frame.Config
	Budget     float64 // bytes a second for each viewer
	PerTick    int     // vehicles, and also players, that stream in to one viewer in a tick
	MaxBacklog int     // bytes
}

// Views holds every viewer, and runs the pass.
type Views struct {
	Connections Connections
	Output      Output
	Viewpoints  Viewpoints
	Secrets     Secrets

	shared    shared
	journal   *journal.Journal
	builder   *frame.Builder
	audience  audience
	combat    combat
	readings  readings
	terrains  terrains
	serveTask func(int) // bound once, as binding allocates
	ticks     uint64
}

// New returns views with no viewers.
func New(config Config, sources frame.Sources, events *journal.Journal, now core.Time) *Views {
	s := &Views{journal: events, builder: frame.NewBuilder(config.Config, sources, now)}
	s.shared = shared{config: config, frame: &s.builder.Frame, table: sources.Table, near: grid.Metres(config.Near).Squared()}
	s.audience = newAudience(s.shared.frame)
	s.Connections = Connections{audience: &s.audience, table: sources.Table, maxBacklog: config.MaxBacklog}
	s.Output = Output{audience: &s.audience}
	s.Viewpoints = Viewpoints{audience: &s.audience, table: sources.Table, up: config.Up}
	s.Secrets = newSecrets(sources, &s.shared.frame.Index.Exceptions)
	s.shared.secrets = &s.Secrets
	s.combat = combat{audience: &s.audience, sources: sources}
	s.readings = readings{audience: &s.audience, spaces: sources.Spaces, table: sources.Table, interval: config.MotionInterval}
	s.terrains = terrains{audience: &s.audience, spaces: sources.Spaces, table: sources.Table, byBucket: map[core.Bucket]wire.Terrain{}}
	s.serveTask = s.serve
	return s
}

// Tick builds every viewer's output. With a send, wire players' packets go there and not to the Output.
func (s *Views) Tick(now core.Time, send Send) {
	s.shared.send = send
	s.ticks++
	s.combat.announce(s.Connections.forms()) // to those who saw it, before any of them is moved
	s.Viewpoints.locate()
	s.Secrets.markVehicles()
	s.builder.Build(now, s.Connections.forms())
	s.Secrets.follow(s.builder)
	s.Connections.retire(s.shared.frame.Retired)
	if s.shared.frame.Gap > timesync.Stall { // or a step of the clock, which a viewer of a still scene would never learn of
		for row := range s.audience.anchors.All() {
			s.Connections.sendTime(row, now.Tick())
		}
	}
	s.readings.send(s.Connections.forms())
	s.audience.route(s.shared.table)
	s.Viewpoints.move()
	s.terrains.send()

	s.setLimits()
	s.Output.begin(s.audience.takeBusy(s.Output.served[:0], s.ticks%reorderEvery == 0))
	tasks := parallel.Tasks(len(s.Output.served), viewersPerTask)
	for len(s.Output.tasks) < tasks {
		s.Output.tasks = append(s.Output.tasks, newTask(&s.shared))
	}
	s.journal.Callback(func() { s.shared.config.ParallelFor.Run(tasks, s.serveTask) })
	for _, t := range s.Output.tasks[:tasks] {
		s.collect(t)
	}
	s.audience.dropRested()
	s.Secrets.finish(s.ticks)
	s.builder.Finish()
}

func (s *Views) setLimits() {
	config, f := &s.shared.config, s.shared.frame
	beat := min(max(config.MotionInterval, f.Gap), savedUp)
	s.shared.tick = f.Now.Tick()
	s.shared.byteLimit = rate.PerSecond(config.Budget, max(savedUp, f.Gap))
	s.shared.leastMotion = max(int(config.Budget*beat.Seconds()/2), wire.MaxUnreliable/8)
}

func (s *Views) serve(index int) {
	served, t := s.Output.served, s.Output.tasks[index]
	t.begin(max(floodWork/parallel.Tasks(len(served), viewersPerTask), taskFloodWork))
	t.run(parallel.Share(served, index, viewersPerTask), s.audience.byRow)
}

// collect applies what a task could not while others ran.
func (s *Views) collect(t *task) {
	in, table := &t.interest, s.shared.table
	table.AddViewers(in.entered, 1)
	table.AddViewers(in.left, -1)
	s.shared.frame.Exposed.Ask(in.toExpose)
	in.toExpose = in.toExpose[:0]
	rest := in.encodedBytes
	for _, create := range in.encoded {
		s.shared.frame.Catalog.Cache(create.row, rest[:create.size])
		rest = rest[create.size:]
	}
	in.encodedBytes = dense.Emptied(in.encodedBytes)
	in.entered, in.left, in.encoded = dense.Emptied(in.entered), dense.Emptied(in.left), in.encoded[:0]
	for _, row := range t.anchored {
		s.audience.anchor(s.audience.byRow[row])
	}
	for _, row := range t.idle {
		s.audience.rest(row)
	}
	for _, row := range t.tooSlow {
		s.journal.Record(core.TooSlow{Player: s.audience.byRow[row].id})
	}
}

// Ticks returns how many ticks there have been.
func (s *Views) Ticks() uint64 { return s.ticks }

// Sees reports whether a vehicle is streamed to a player. One with no connection knows of all.
func (s *Views) Sees(player entity.Row, id core.VehicleID) bool {
	row, exists := s.shared.table.Vehicle(id)
	v := s.audience.byRow[player]
	return exists && (v.sight.seen.has(row) || v.phase == unconnected)
}

// Viewers returns the players that a vehicle is streamed to, in order.
func (s *Views) Viewers(id core.VehicleID) []core.PlayerID {
	row, exists := s.shared.table.Vehicle(id)
	if !exists || s.shared.table.Viewers(row) == 0 {
		return nil
	}
	return s.playersAmong(s.audience.viewersOf(row))
}

// PlayersInView returns the players who are streamed to a player, in order.
func (s *Views) PlayersInView(id core.PlayerID) []core.PlayerID {
	v := s.audience.at(s.shared.table.Person(id))
	if v == nil {
		return nil
	}
	return s.playersAmong(v.sight.seen.appendRows(nil))
}

// VehiclesInView returns the vehicles that are streamed to a player, in order, without those that may be about to vanish.
func (s *Views) VehiclesInView(id core.PlayerID) (ids []core.VehicleID) {
	v := s.audience.at(s.shared.table.Person(id))
	if v == nil {
		return nil
	}
	for _, row := range v.sight.seen.appendRows(nil) {
		if e := s.shared.table.At(row); e.Kind == entity.Vehicle && !s.builder.MayVanish(row, id) {
			ids = append(ids, e.VehicleID())
		}
	}
	slices.Sort(ids)
	return ids
}

func (s *Views) playersAmong(rows []entity.Row) (players []core.PlayerID) {
	for _, row := range rows {
		if v := s.audience.at(row); v != nil {
			players = append(players, v.id)
		}
	}
	slices.Sort(players)
	return players
}
