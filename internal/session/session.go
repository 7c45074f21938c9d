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
	p, err := g.join(id, spot)
	if err == nil {
		g.Views.Connections.Open(p.Entity, direct)
	}
	return err
}

func (g *Gate) join(id core.PlayerID, spot entity.Spot) (*roster.Player, error) {
	p, err := g.Roster.Join(id, spot)
	if err != nil {
		return nil, err
	}
	g.limiter.join(p, g.Clock.Now())
	g.resetWarning(p)
	return p, nil
}

// Leave takes a player out.
func (g *Gate) Leave(id core.PlayerID) error {
	p, err := g.Find(id)
	if err != nil {
		return err
	}
	g.limiter.leave(p, g.Clock.Now())
	g.forgetRoundTrip(p.Row)
	g.Views.Connections.Close(p.Row)
	return g.Roster.Leave(p)
}

// Find returns a player that something may be done for now.
func (g *Gate) Find(id core.PlayerID) (*roster.Player, error) {
	p, err := g.Roster.Find(id)
	return p, cmp.Or(g.Journal.CheckNotInCallback(), err)
}

// admit returns the player behind one typed call, if the rate allows it.
func (g *Gate) admit(id core.PlayerID, request core.Request) (*roster.Player, error) {
	p, err := g.Find(id)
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
