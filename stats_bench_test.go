package motorpool_test

import (
	"fmt"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/stats"
)

// scatteredPlayers joins wire players in groups of four, each group out of the others' sight.
func scatteredPlayers(t failer, count core.PlayerID) *rig {
	r := statsRig(t, motorpool.StatsConfig{Health: stats.PoolConfig{Max: stats.MaxAmount}})
	for i := range count {
		r.bare(i+1, motorpool.Spawn{Position: geom.V(float64(i/4%50)*1000, 0, float64(i/200)*1000)})
	}
	r.turn()
	return r
}

// turn is one pass of a host's loop. It counts the events, and the bytes to send.
func (r *rig) turn() (events, bytes int) {
	r.Clock.Advance(50 * ms)
	r.World.Tick()
	for range r.World.Events() {
		events++
	}
	for packet := range r.World.Packets() {
		bytes += len(packet.Data)
	}
	return events, bytes
}

func TestTenThousandRegeneratingPlayersAreSentNothing(t *testing.T) {
	const players = 10_000
	r := scatteredPlayers(t, players)
	for id := range core.PlayerID(players) {
		r.ok(r.World.Stats().Set(id+1, stats.Stamina, 80))
	}
	if _, bytes := r.turn(); bytes == 0 {
		t.Fatal("the loss was not sent")
	}
	var events, bytes int
	for range 40 {
		e, b := r.turn()
		events, bytes = events+e, bytes+b
	}
	r.equal("bytes", 0, bytes)
	r.equal("events over the second to full", 4*players, events)
	r.equal("stamina", 100.0, r.statsOf(players).Stamina.Value)
}

func amongPlayers(b *testing.B, step func(r *rig, players, i core.PlayerID)) {
	for _, players := range []core.PlayerID{100, 10_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			r := scatteredPlayers(b, players)
			b.ReportAllocs()
			b.ResetTimer()
			for i := range core.PlayerID(b.N) {
				step(r, players, i)
			}
		})
	}
}

func BenchmarkIdlePlayersTick(b *testing.B) {
	amongPlayers(b, func(r *rig, _, _ core.PlayerID) { r.turn() })
}

// An operation is a hit and its messages to four viewers. The same 100 players
// take the hits at either size, and there is a tick after every 4,096.
func BenchmarkHitAmongPlayers(b *testing.B) {
	amongPlayers(b, func(r *rig, players, i core.PlayerID) {
		victim := 1 + i%100*(players/100)
		if err := r.hurt(victim, stats.Hit{Amount: 0.001, Attacker: 1 + victim%players, Kind: stats.Ranged}); err != nil {
			b.Fatal(err)
		}
		if i%4096 == 4095 {
			r.turn()
		}
	})
}
