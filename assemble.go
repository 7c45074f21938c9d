package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/internal/trace"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// vehicleRows is the registry as the parts after the simulation read it.
type vehicleRows interface {
	frame.Vehicles
	trace.Vehicles
	session.VehicleRows
}

// buildState makes the parts that hold the truth.
func (w *World) buildState(c *Config) (vehicleRows, error) {
	w.finder = finder.New(w.table, c.Up)
	hasTerrain := func(bucket core.Bucket) bool { return w.spaces.HasTerrain(bucket) }
	registry, rows, err := vehicles.Embed(
		vehicles.Config{Rules: c.Vehicles, Clock: c.Clock, Up: c.Up, Gravity: c.Physics.Gravity},
		w.table, w.journal, w.finder, hasTerrain,
	)
	if err != nil {
		return nil, err
	}
	w.vehicles, w.custody = registry, rows.Custody()
	w.spaces, err = sim.New(sim.Config{
		Space:        physics.Config{Up: c.Up, Gravity: c.Physics.Gravity, Terrain: c.Physics.Terrain, ParallelFor: c.ParallelFor},
		Fallback:     c.Physics.Fallback,
		FallDepth:    c.Physics.FallDepth,
		StandIn:      c.Physics.StandIn,
		InputTimeout: c.Physics.InputTimeout,
		ImpactRate:   c.Physics.ImpactRate,
		Clock:        c.Clock,
		Journal:      w.journal,
		Table:        w.table,
		Vehicles:     rows,
		Finder:       w.finder,
	})
	if err != nil {
		return nil, err
	}
	w.roster, err = roster.New(roster.Config{
		Stats: stats.Config{
			Off: c.Stats.Off, Health: c.Stats.Health, Stamina: c.Stats.Stamina, Falls: c.Stats.Falls,
			ConfirmTimeout: c.Stats.ConfirmTimeout,
		},
		Up:         c.Up,
		Decks:      rows,
		Seats:      rows,
		StandIn:    w.spaces.StandIn,
		MaxPlayers: c.Limits.MaxPlayers,
		WalkSpeed:  c.Limits.WalkSpeed,
		Clock:      c.Clock,
		Journal:    w.journal,
		Table:      w.table,
		Vehicles:   w.vehicles,
	})
	return rows, err
}

// buildNetwork makes the parts that talk to players.
func (w *World) buildNetwork(c *Config, rows vehicleRows) (err error) {
	s := &c.Streaming
	w.views = view.New(view.Config{
		Config: frame.Config{
			Up: c.Up, In: s.In, Out: s.Out, Near: s.Near, Lag: s.Lag, People: s.People,
			MotionInterval: s.motionInterval(), FarInterval: s.farInterval(),
			ParallelFor: c.ParallelFor,
		},
		Budget: s.Budget, PerTick: s.PerTick, MaxBacklog: c.Limits.MaxBacklog,
	}, frame.Sources{Table: w.table, Vehicles: rows, Roster: w.roster, Spaces: w.spaces}, w.journal, c.Clock.Now())
	sources := &trace.Sources{
		Up: c.Up, Near: s.Near, FarInterval: s.farInterval(),
		Clock: c.Clock, Journal: w.journal, Table: w.table, Vehicles: rows, Roster: w.roster, Spaces: w.spaces, Views: w.views,
	}
	if w.tracer, err = trace.New(sources, c.Shots); err != nil {
		return err
	}
	if w.runOver, err = trace.NewRunOver(sources, c.RunOver, s.People); err != nil {
		return err
	}
	w.gate = session.New(session.Config{
		MessageRate:  c.Limits.MessageRate,
		MaxRoundTrip: c.Limits.MaxRoundTrip,
		Welcome: wire.Welcome{
			Version: wire.Version, MaxPacket: c.Limits.MaxPacket,
			MotionInterval: c.Streaming.motionInterval(), LeaseDuration: w.vehicles.Rules().LeaseDuration,
		},
		Clock:    c.Clock,
		Journal:  w.journal,
		Roster:   w.roster,
		Vehicles: w.vehicles,
		Rows:     rows,
		Table:    w.table,
		Views:    w.views,
		Spaces:   w.spaces,
		Tracer:   w.tracer,
	})
	return nil
}
