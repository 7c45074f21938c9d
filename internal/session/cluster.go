package session

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Cluster is what a gate needs of the other nodes.
type Cluster interface {
	// Admit refuses a join, or takes away the row of the player's former connection. Joined follows the join.
	Admit(id core.PlayerID, spot entity.Spot, unconnected bool) error
	Joined(*roster.Player)
	Leave(*roster.Player) error
	// Knows reports whether a player is on any node.
	Knows(core.PlayerID) bool
	// Hide says who sees an own player.
	Hide(p *roster.Player, hidden bool, seenBy []core.PlayerID)

	// Takes reports whether a player's request about a vehicle, or 0, cannot be judged here at once.
	Takes(*roster.Player, core.VehicleID) bool
	// Forward copies such a request. Unless it refuses that, [Gate.Answer] follows, once.
	Forward(*roster.Player, Request) error
	// Send passes on a valid message of the host's, and reports whether the player is connected to another node.
	Send(to core.PlayerID, channel core.Channel, data []byte) bool

	// IsConnectedElsewhere reports whether another node has a player's connection, and so keeps their viewpoint.
	IsConnectedElsewhere(core.PlayerID) bool
	// SendViewpoint has such a player look from a spot, and follow the row there unless that is None.
	SendViewpoint(to core.PlayerID, spot entity.Spot, followed entity.Row)
	SendViewpointReset(to core.PlayerID)
}

// VehicleRows is the registry by row. Only a cluster needs more than At.
type VehicleRows interface {
	At(entity.Row) vehicles.Vehicle
	SetTransit(time.Duration)
	Hold(player core.PlayerID, vehicle entity.Row, seat occupancy.Seat, grace time.Duration)
	HeldFor(core.PlayerID) (vehicle entity.Row, until core.Time)
	Awaited() []core.PlayerID
	ForgetPlayer(core.PlayerID)
	Unseat(core.PlayerID)
	OwnerName(core.OwnerID) string
	OwnerID(name string) core.OwnerID
}

// AddRemote gives a row to a person who joined on another node. Nothing is streamed to them from here.
func (g *Gate) AddRemote(id core.PlayerID, spot entity.Spot) *roster.Player {
	p := g.Roster.AddRow(id, spot)
	g.limiter.join(p, g.Clock.Now())
	g.resetWarning(p)
	g.Views.Connections.OpenUnconnected(p.Entity)
	return p
}

// Disconnect closes a player's connection, and keeps the person as if it had joined elsewhere.
func (g *Gate) Disconnect(p *roster.Player) {
	g.Close(p)
	g.Roster.MakeRemote(p)
	g.Views.Connections.OpenUnconnected(p.Entity)
}

// CheckKnown refuses a player who is in neither this world nor its cluster.
func (g *Gate) CheckKnown(id core.PlayerID) error {
	if g.Cluster != nil && g.Cluster.Knows(id) {
		return g.Journal.CheckNotInCallback()
	}
	_, err := g.Find(id)
	return err
}

// Send queues a message of the host's for a player, wherever the connection is.
func (g *Gate) Send(to core.PlayerID, channel core.Channel, data []byte) error {
	if g.Cluster != nil && g.CheckKnown(to) == nil {
		if err := wire.CheckCustom(channel, data); err != nil || g.Cluster.Send(to, channel, data) || g.Table.Person(to) == entity.None {
			return err
		}
	}
	p, err := g.Find(to)
	if err != nil {
		return err
	}
	return g.Views.Connections.Send(p.Row, channel, data)
}

func (g *Gate) forwards(p *roster.Player, id core.VehicleID) bool {
	return g.Cluster != nil && g.Cluster.Takes(p, id)
}

func (g *Gate) forward(p *roster.Player, request Request) error {
	return g.report(p, Subject(request), g.Cluster.Forward(p, request))
}
