package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
)

// timeline prints the server's events that matter, and keeps the first that should not have happened.
type timeline struct {
	out     io.Writer
	world   *motorpool.World
	drivers []*driver // in order of id
	joins   int
	leases  int
	failure error
}

func (t *timeline) say(format string, args ...any) {
	fmt.Fprintf(t.out, "%6.2f s  %s\n", time.Duration(t.world.Now()).Seconds(), fmt.Sprintf(format, args...))
}

func (t *timeline) onEvent(event core.Event) {
	switch e := event.(type) {
	case core.PlayerJoined:
		if t.joins++; e.Player == latecomer {
			t.say("player %d joins late", e.Player)
		} else if t.joins == players-1 {
			t.say("%d players have joined over TCP", t.joins)
		}
	case core.Refused:
		t.onRefusal(e)
	case vehicles.AuthorityChanged:
		t.onAuthority(e)
	case vehicles.DamageChanged:
		car, _ := t.world.Vehicles().Get(e.Vehicle)
		t.say("player %d crashes and reports it: car %d has health %.2f", e.Reporter, e.Vehicle, car.Damage.Health)
	}
}

func (t *timeline) onRefusal(e core.Refused) {
	switch {
	case e.Player == thief && e.Code == core.ErrLocked:
		t.say("player %d is refused at car %d: %s", e.Player, e.Vehicle, e.Code)
	case e.Request == core.RequestMotion:
		t.fail(t.drivers[e.Player-1].refused(e.Code))
	default:
		t.fail(fmt.Errorf("the %s of player %d was refused at %v: %w", e.Request, e.Player, t.world.Now(), e.Code))
	}
}

func (t *timeline) onAuthority(e vehicles.AuthorityChanged) {
	switch e.Reason {
	case vehicles.ReasonRequest:
		if t.leases++; e.Holder == latecomer {
			t.say("player %d drives off, with %d cars in view", e.Holder, t.drivers[e.Holder-1].carsInView())
		} else if t.leases == players-1 {
			t.say("%d players are at the wheel, each with a lease", t.leases)
		}
	case vehicles.ReasonDisconnect:
		t.say("car %d stays where it was, with no driver and no lease", e.Vehicle)
	case vehicles.ReasonTimeout:
		t.fail(fmt.Errorf("the lease of car %d ended at %v: %s", e.Vehicle, t.world.Now(), e.Reason))
	default:
	}
}

func (t *timeline) onDrop(id core.PlayerID, why error) {
	if id == quitter && t.drivers[id-1].stage == gone {
		t.say("player %d drops out mid-drive: %v", id, why)
	} else {
		t.fail(fmt.Errorf("player %d was dropped at %v: %w", id, t.world.Now(), why))
	}
}

func (t *timeline) fail(err error) { t.failure = cmp.Or(t.failure, err) }
