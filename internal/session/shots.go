package session

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/wire"
)

const (
	// assumedRoundTrip is that of a player whose own is not known.
	assumedRoundTrip = 100 * time.Millisecond
	// guestDelay allows for how much later than its own a node of a cluster has the others' changes.
	guestDelay = 50 * time.Millisecond
)

// shoot traces a shot, and answers it.
func (g *Gate) shoot(p *roster.Player, shot *wire.Shot) (shots.Hit, error) {
	roundTrip, known := g.RoundTrip(p.Row)
	if !known {
		roundTrip = assumedRoundTrip
	}
	if g.Cluster != nil {
		roundTrip += guestDelay
	}
	hit, err := g.Tracer.Shoot(p.Entity, shot, roundTrip)
	if err == nil {
		g.Views.Connections.AnswerShot(p.Row, wire.ShotResult{
			Sequence: shot.Sequence, Vehicle: hit.Vehicle, Player: hit.Player, BodyPart: hit.BodyPart,
			Terrain: hit.Terrain, Point: bounds.Confine(hit.Point),
		})
	}
	return hit, g.report(p, wire.Answer{Request: core.RequestShot, Sequence: shot.Sequence}, err)
}
