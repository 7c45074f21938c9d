// Package session is where players' requests come in, as packets or as typed
// calls. It holds each connection to its limits, hands the request to the
// rules, and reports what they refuse.
package session

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/internal/trace"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Config sets up a gate.
type Config struct {
	MessageRate  float64 // a second, for each player
	MaxRoundTrip time.Duration
	Welcome      wire.Welcome // the fields that are the same for everyone

	Clock    core.Clock
	Journal  *journal.Journal
	Roster   *roster.Roster
	Vehicles *vehicles.Registry
	Rows     VehicleRows
	Table    *entity.Table
	Views    *view.Views
	Spaces   *sim.Spaces
	Tracer   *trace.Tracer
}

// Gate holds the receiving side of every connection.
type Gate struct {
	Config
	Cluster Cluster // nil unless the world is in a cluster
	reporter
	roundTrips
	limiter limiter
	decoder wire.Decoder
}

// New returns a gate with no connections.
func New(config Config) *Gate {
	return &Gate{
		Config:     config,
		reporter:   reporter{journal: config.Journal, views: config.Views, vehicles: config.Vehicles.Reader},
		roundTrips: roundTrips{limit: config.MaxRoundTrip, up: config.Spaces.Space.Up, table: config.Table, views: config.Views, rows: config.Rows},
		limiter:    newLimiter(config.MessageRate, config.Clock.Now()),
	}
}

// Tick notes that the server is running, and answers pings.
func (g *Gate) Tick(now core.Time) {
	g.limiter.stall.tick(now)
	g.sendPongs(now)
}

// Join lets a player in.
func (g *Gate) Join(id core.PlayerID, spot entity.Spot, direct bool) error {
	p, err := g.add(id, spot, false)
	if err != nil {
		return err
	}
	g.Views.Connections.Open(p.Entity, direct)
	return g.welcome(p)
}

func (g *Gate) add(id core.PlayerID, spot entity.Spot, unconnected bool) (*roster.Player, error) {
	if g.Cluster != nil {
		if err := g.Cluster.Admit(id, spot, unconnected); err != nil {
			return nil, err
		}
	}
	p, err := g.Roster.Join(id, spot)
	if err != nil {
		return nil, err
	}
	p.Unconnected = unconnected
	g.limiter.join(p, g.Clock.Now())
	g.resetWarning(p)
	return p, nil
}

func (g *Gate) welcome(p *roster.Player) error {
	if g.Cluster == nil {
		return g.Roster.Welcome(p)
	}
	g.Cluster.Joined(p)
	return nil
}

// Leave takes a player out.
func (g *Gate) Leave(id core.PlayerID) error {
	p, err := g.Find(id)
	switch {
	case err != nil:
		return err
	case g.Cluster != nil:
		return g.Cluster.Leave(p)
	}
	g.Close(p)
	return g.Roster.Leave(p, 0)
}

// Close forgets what the gate and the views keep of a player whose row is about to go.
func (g *Gate) Close(p *roster.Player) {
	if !p.Remote {
		g.limiter.leave(p, g.Clock.Now())
	}
	g.forgetRoundTrip(p.Row)
	g.Views.Connections.Close(p.Row)
}

// Find returns a player that something may be done for now.
func (g *Gate) Find(id core.PlayerID) (*roster.Player, error) {
	p, err := g.Roster.Find(id)
	return p, cmp.Or(g.Journal.CheckNotInCallback(), err)
}

// FindLocal is Find for what only one node can do: the one with the player's connection or, if there is none, the owner.
func (g *Gate) FindLocal(id core.PlayerID) (*roster.Player, error) {
	p, err := g.Find(id)
	switch {
	case err != nil:
	case p.Unconnected && p.Guest:
		err = core.ErrGuest.Because("another node owns player %d", id)
	case p.Remote && !p.Unconnected:
		err = core.ErrGuest.Because("player %d is connected to another node", id)
	}
	return p, err
}

// admit returns the player behind one typed call, if the rate allows it.
func (g *Gate) admit(id core.PlayerID, request core.Request) (*roster.Player, error) {
	p, err := g.FindLocal(id)
	if err != nil {
		return nil, err
	}
	return p, g.charge(p, request, 1)
}

// charge takes messages from a connection's allowance, all of them or none.
func (g *Gate) charge(p *roster.Player, request core.Request, messages int) error {
	if g.limiter.take(p, messages, g.Clock.Now()) {
		return nil
	}
	g.reportOverRate(p, request)
	return core.ErrRateLimited
}
