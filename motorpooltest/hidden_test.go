package motorpooltest_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/stats"
)

const victim, killer = 1, 2

// killedUnseen returns a simulation in which a hidden player has just killed the onlooker.
func killedUnseen(t *testing.T) (*motorpooltest.Sim, *motorpooltest.Client) {
	t.Helper()
	sim, client := onlooker(t)
	err := errors.Join(sim.World.JoinUnconnected(killer, motorpool.Spawn{}), sim.World.Players().Hide(killer))
	_, hit := sim.World.Stats().Damage(victim, stats.Hit{Amount: 500, Attacker: killer})
	if err := errors.Join(err, hit); err != nil {
		t.Fatal(err)
	}
	return sim, client
}

func TestAnAttackerWhoWasHiddenIsNoDifference(t *testing.T) {
	for name, next := range map[string]func(*motorpool.World) error{
		"still hidden": func(*motorpool.World) error { return nil },
		"shown":        func(w *motorpool.World) error { return w.Players().Show(killer) },
		"left":         func(w *motorpool.World) error { return w.Leave(killer) },
		"came back": func(w *motorpool.World) error {
			return errors.Join(w.Leave(killer), w.JoinUnconnected(killer, motorpool.Spawn{}))
		},
	} {
		sim, client := killedUnseen(t)
		sim.Run(time.Second)
		err := next(sim.World)
		sim.Run(time.Second)
		if life, _ := client.Life(victim); life.Phase != stats.Dead || life.Death.Killer != 0 {
			t.Errorf("%s: the victim was told %+v", name, life)
		}
		if err := errors.Join(err, sim.Compare(), motorpooltest.Compare(sim.World, client.Replica)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSimReportsAMissingAttackerWhomItNeverSawHidden(t *testing.T) {
	sim, client := killedUnseen(t)
	sim.World.Tick() // behind the Sim's back
	for packet := range sim.World.Packets() {
		client.Down.Send(sim.Clock.Now(), packet.Channel, packet.Data)
	}
	if err := sim.World.Players().Show(killer); err != nil {
		t.Fatal(err)
	}
	sim.Run(time.Second)
	if err := sim.Compare(); err == nil || !strings.Contains(err.Error(), "Killer:0") {
		t.Errorf("got %v, want a difference in the killer", err)
	}
}
