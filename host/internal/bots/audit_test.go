package bots

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/vehicles"
)

// A real server never differs from its clients, so this test loses the packets of one change.
func TestAnAuditFindsWhatABotHasMissed(t *testing.T) {
	for name, change := range map[string]func(*motorpool.World) error{
		"nothing": func(*motorpool.World) error { return nil },
		"a flag":  func(w *motorpool.World) error { return w.Vehicles().SetFlags(1, vehicles.Locked) },
		"a move": func(w *motorpool.World) error {
			return w.Vehicles().Teleport(1, vehicles.Destination{Position: geom.V(9, 0, 0)})
		},
		"a removal": func(w *motorpool.World) error { return w.Vehicles().Remove(1) },
		"a player":  func(w *motorpool.World) error { return w.JoinDirect(2, motorpool.Spawn{}) },
	} {
		sim := hosttest.Must(motorpooltest.New(motorpooltest.Config{}))
		depot := hosttest.Must(NewDepot(sim.World, false, func(core.PlayerID) bool { return true }))
		client := hosttest.Must(sim.Join(1, motorpool.Spawn{}))
		b := &bot{driver: driver{view: client.Replica, random: rand.New(new(rand.PCG)), tally: &tally{problems: map[string]int{}}}, tries: auditTries}
		sim.OnEvent = depot.Handle
		client.OnEvent = func(event core.Event) { hosttest.Check(t, b.handle(event, time.Time{})) }
		sim.Run(time.Second)
		hosttest.Check(t, change(sim.World))
		for range 30 {
			sim.Clock.Advance(frameTime)
			sim.World.Tick()
			for packet := range sim.World.Packets() {
				clear(packet.Data)
			}
		}
		hosttest.Check(t, client.Send(core.Reliable, []byte(tagAudit)))
		sim.Run(time.Second)
		depot.Tick()
		if sim.Run(time.Second); !b.finished || (b.tally.agreed.Load() == 1) != (name == "nothing") {
			t.Errorf("having missed %s: finished %v, with %v", name, b.finished, b.tally.problems)
		}
	}
}
