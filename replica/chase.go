package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// chase draws the vehicles around the local player's at the same instant as that one.
type chase struct {
	server       *serverClock
	ledger       *ledger
	pinger       *pinger
	interpolator *interpolator
	assemblies   *assemblies
	predictor    *predictor

	asked   []core.VehicleID
	nextAsk int // in the moving vehicles, so that more neighbours than a ping holds take turns
}

func (c *chase) applyPong(m *wire.Pong, now core.Time) {
	c.pinger.applyPong(m, now)
	if scenery := &c.interpolator.scenery; scenery.up != m.Up {
		scenery.set(scenery.terrain, m.Up)
	}
	for _, lag := range m.Lags {
		if v := c.ledger.byID[lag.Vehicle]; v != nil {
			v.animation.timing.lag = core.Some(lag.Lag)
		}
	}
}

// findPresent must be called in each frame, after predicting and before drawing.
func (c *chase) findPresent(now core.Time, elapsed time.Duration) {
	p := &c.interpolator.present
	*p = present{usual: c.pinger.roundTrip / 2}
	seat := c.ledger.byID[c.ledger.place.Vehicle]
	if seat == nil {
		return
	}
	own := seat.root()
	switch a := &own.animation; {
	case own.lease != nil:
		p.at = c.server.at(now).Add(c.pinger.roundTrip / 2)
	case c.predictor.running():
		body := &c.predictor.body
		p.at = c.server.timeOf(body.step, now).Add(time.Duration((body.fraction - 1) * float64(stepTime)))
	case a.listed:
		p.at = a.drawn.At.Add(elapsed - p.lagOf(own))
	default:
		return
	}
	if c.pinger.answered { // a server of the first release never does
		p.own, p.radius = own, reachOf(own)
		bringCarrier(own)
	}
}

// separate moves neighbours out of the predicted vehicle, which has hit them before their samples can say so.
func (c *chase) separate(now core.Time, elapsed time.Duration) {
	if !c.predictor.running() {
		return
	}
	own := c.predictor.vehicle
	for _, n := range c.predictor.body.neighbours.current {
		v := n.vehicle
		root := v.root()
		if !root.isRemote() || root == own || root.carrier() != nil || own.Physics == nil {
			continue
		}
		if own.Still() && root.Still() && own.animation.drawn.Velocity.Len() < stillSpeed { // the server has had its say
			continue
		}
		normal, depth := overlapOf(own, n)
		if root.animation.pushOut(normal, min(depth, maxPush(own, root, elapsed))) {
			c.interpolator.wake(root, now)
			c.assemblies.redraw(root, now)
		}
	}
}

// ping pings if that is due.
func (c *chase) ping(now core.Time, holdsLease bool) {
	level := idle
	switch moving := holdsLease || len(c.interpolator.moving) > 0; {
	case c.interpolator.neighbours > 0:
		level = besideOthers
	case moving && c.ledger.place.Vehicle != 0:
		level = aboard
	case moving:
		level = active
	}
	if c.pinger.due(now, level) {
		c.pinger.send(now, level, c.interpolator.scenery.terrain != nil, c.nextToAsk())
	}
}

// nextToAsk returns the vehicles whose lag the next ping asks for.
func (c *chase) nextToAsk() []core.VehicleID {
	c.asked = c.asked[:0]
	if c.interpolator.neighbours == 0 {
		return c.asked
	}
	if own := c.interpolator.present.own; own != nil && own.lease == nil {
		c.asked = append(c.asked, own.ID)
	}
	moving := c.interpolator.moving
	for left := len(moving); left > 0 && len(c.asked) < wire.MaxPingVehicles; left-- {
		c.nextAsk = (c.nextAsk + 1) % len(moving)
		if v := moving[c.nextAsk]; v.animation.timing.near {
			c.asked = append(c.asked, v.ID)
		}
	}
	return c.asked
}

// catchUp moves a grant at speed on to where the vehicle is drawn, if that is ahead of it. It goes
// no further than the vehicle does in a round trip, which has passed when the first sample arrives.
func (c *chase) catchUp(v *vehicle, grant *wire.Authority) {
	if speedSq := grant.Velocity.Dot(grant.Velocity); speedSq > stillSpeed*stillSpeed {
		seconds := v.animation.drawn.Position.Sub(grant.Position).Dot(grant.Velocity) / speedSq
		grant.Position = grant.Position.AddScaled(grant.Velocity, min(max(seconds, 0), c.pinger.roundTrip.Seconds()))
	}
}

// timeOf returns when one of the server's steps begins.
func (c *serverClock) timeOf(step wire.Step, now core.Time) core.Time {
	return c.unwrap(core.Tick(uint64(step)*1000/physics.StepRate), now)
}
