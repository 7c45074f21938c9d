package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
)

func walkingRig(t failer, link motorpooltest.Link) *rig {
	return newRig(t, motorpooltest.Config{Link: link, World: motorpool.Config{Limits: motorpool.Limits{WalkSpeed: 8}}})
}

// stroll has a client's game walk east at a speed, from wherever the server last put it.
func (r *rig) stroll(c *motorpooltest.Client, from geom.Vec, speed float64) {
	c.OnEvent = func(event core.Event) {
		if placed, ok := event.(replica.Placed); ok {
			from = placed.Position
		}
	}
	c.OnFrame = func() {
		from.X += speed / 60
		r.ok(c.Walk(from))
	}
}

func (r *rig) walkerIsBetween(low, high float64) {
	r.t.Helper()
	if p, _ := r.World.Players().Get(1); p.Position.X < low || p.Position.X > high {
		r.t.Errorf("the walker is at %v, want x in %v..%v", p.Position, low, high)
	}
}

func TestWalkingIsRefusedUnlessTheHostTurnsItOn(t *testing.T) {
	r := plainRig(t)
	r.ok(r.client(1, east(0)).Walk(east(0.5)))
	r.settle()
	r.walkerIsBetween(0, 0)
	r.equal("refusals", []core.Refused{{Player: 1, Request: core.RequestWalk, Code: core.ErrDisabled, Count: 1}}, r.refusals())
}

func TestHonestWalkIsBelievedOnABadLink(t *testing.T) {
	r := walkingRig(t, badLink)
	car := r.car(east(400))
	c := r.client(1, east(0))
	r.stroll(c, east(0), 7.5)
	r.Run(10 * time.Second)
	r.walkerIsBetween(70, 75)
	r.equal("sees the car", true, c.Issued(car))
	r.equal("refusals", []core.Refused{}, r.refusals())
}

func TestWalkerWhoIsTooFastIsPulledBack(t *testing.T) {
	r := walkingRig(t, slowLink)
	c := r.client(1, east(0))
	r.stroll(c, east(0), 16)
	r.Run(10 * time.Second)
	r.walkerIsBetween(0, 8*time.Duration(r.Clock.Now()).Seconds()+1)
	r.equal("the first refusal", core.ErrImplausible, append(r.refusals(), core.Refused{})[0].Code)

	c.OnEvent, c.OnFrame = nil, nil
	r.settle()
	c.Events()
	r.ok(c.Walk(east(5000)))
	r.settle()
	player, _ := r.World.Players().Get(1)
	placed := motorpooltest.Only[replica.Placed](c.Events())
	if len(placed) != 1 || placed[0].Position != player.Position {
		t.Errorf("the client was placed at %v, and the server has it at %v", placed, player.Position)
	}
}

func TestWalkThatCrossesATeleportDoesNotUndoIt(t *testing.T) {
	r := walkingRig(t, slowLink)
	r.stroll(r.client(1, east(0)), east(0), 5)
	r.Run(time.Second)
	r.ok(r.World.Players().Teleport(1, motorpool.Spawn{Position: east(1000)}))
	r.Run(time.Second)
	r.walkerIsBetween(1002, 1005)
	r.equal("refusals", []core.Refused{}, r.refusals())
}

func TestOccupantCannotBeMovedOnFoot(t *testing.T) {
	r := walkingRig(t, motorpooltest.Link{})
	driver := r.driver(1, r.car(east(0)))
	r.refused(driver.Walk(east(1)), core.ErrSeated)
	r.refused(r.World.Players().Move(1, east(1)), core.ErrSeated)
	r.walkerIsBetween(0, 0)
}
