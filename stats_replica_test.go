package motorpool_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// statsMoves is what a host and its clients may do to a player. Any of it may be refused.
func statsMoves(r *rig, id, other core.PlayerID, amount float64, pool stats.Pool, on bool, at motorpool.Spawn) []func() error {
	s, span := r.World.Stats(), time.Duration(amount*10)*ms
	asClient := func(act func(*motorpooltest.Client) error) func() error {
		return func() error {
			if clients := r.Clients(); len(clients) > 0 {
				return act(clients[int(id)%len(clients)])
			}
			return nil
		}
	}
	return []func() error{
		func() error {
			return r.hurt(id, stats.Hit{Amount: amount, Attacker: other, Kind: stats.Ranged, BodyPart: "arm"})
		},
		asClient(func(c *motorpooltest.Client) error { return c.Spend(amount) }),
		asClient(func(c *motorpooltest.Client) error { return c.ReportLanding(amount / 4) }),
		func() error {
			c, err := r.Join(id, at)
			if err == nil && on {
				confirmLives(c)
			}
			return err
		},
		func() error { return r.Leave(id) },
		func() error { return r.World.Players().SetBucket(id, at.Bucket) },
		func() error { return r.World.Players().Teleport(id, at) },
		func() error { return s.Kill(id, stats.Death{Killer: other, Weapon: "axe", Impulse: east(amount)}) },
		func() error { return s.Revive(id, stats.Revival{Health: amount, Grace: span}) },
		func() error {
			return s.Respawn(id, stats.Placement{Position: at.Position, Bucket: at.Bucket}, stats.Revival{Grace: span})
		},
		func() error { return s.Set(id, pool, amount) },
		func() error { return s.SetMax(id, pool, amount) },
		func() error { return s.SetRegenEnabled(id, pool, on) },
		func() error { return s.SetRegenRate(id, pool, amount) },
		func() error { return s.SetRegenDelay(id, pool, span) },
		func() error { return s.Heal(id, amount) },
		func() error { return s.SetArmour(id, amount) },
		func() error { return s.SetGodMode(id, on) },
		func() error { return s.SetFlags(id, stats.Frozen, on) },
		func() error { return r.World.Owner("mode").SetFallShield(id, on) },
		func() error { return r.World.Owner("mode").Close() },
	}
}

func TestEveryReplicaEndsWithTheServersStats(t *testing.T) {
	players, pools := rapid.SampledFrom([]core.PlayerID{1, 2, 3, 4, 5}), rapid.SampledFrom([]stats.Pool{stats.Health, stats.Stamina})
	spawns := rapid.SampledFrom([]motorpool.Spawn{{}, {Bucket: 1}, {Position: east(300)}, {Position: east(600)}})
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, motorpooltest.Config{Link: badLink, Step: tickTime, Seed: rapid.Uint64().Draw(t, "seed")})
		for id := range core.PlayerID(3) {
			confirmLives(r.client(id+1, east(0)))
		}
		for range 60 {
			amount := float64(rapid.IntRange(0, 400).Draw(t, "thirds")) / 3
			moves := statsMoves(r, players.Draw(t, "player"), players.Draw(t, "other"), amount, pools.Draw(t, "pool"), rapid.Bool().Draw(t, "on"), spawns.Draw(t, "at"))
			_ = moves[rapid.Uint32().Draw(t, "move")%uint32(len(moves))]()
			r.Run(rapid.SampledFrom([]time.Duration{0, 0, tickTime, 400 * ms}).Draw(t, "wait"))
		}
		for _, c := range r.Clients() {
			c.SetLink(motorpooltest.Link{})
		}
		r.Run(12 * time.Second) // past every pending phase and grace time
		// A newcomer's stream-in sets each client's clock right, and says nothing of the others.
		for _, c := range r.Clients() {
			p, _ := r.World.Players().Get(c.ID)
			r.ok(r.World.JoinDirect(100+c.ID, motorpool.Spawn{Bucket: p.Bucket, Position: p.Position}))
		}
		r.Run(time.Second)
		r.ok(r.Compare())
	})
}

func TestAReplicaFollowsSlowRegenerationAt128HzWithNoMessages(t *testing.T) {
	const tick = time.Second / 128
	health := stats.PoolConfig{RegenRate: core.Some(0.05)}
	r := newRig(t, motorpooltest.Config{World: motorpool.Config{Stats: motorpool.StatsConfig{Health: health}}, Step: tick, Tick: tick})
	c := r.client(1, east(0))
	r.ok(r.World.Stats().Set(1, stats.Health, 50))
	r.Step()
	sent := c.Down.Packets
	r.Run(time.Minute - tick)
	r.equal("health", 53.0, r.statsOf(1).Health.Value)
	r.equal("packets", sent, c.Down.Packets)
	if shown, _ := c.Health(1); shown.Value < 52.999 || shown.Value > 53 {
		t.Errorf("the replica has %v health", shown.Value)
	}
}

func TestAReplicaIgnoresOlderRevisionsAndKeepsUnknownFlags(t *testing.T) {
	r := plainRig(t)
	c := r.client(1, east(0))
	r.ok(r.hurt(1, stats.Hit{Amount: 10}))
	r.ok(r.World.Stats().SetFlags(1, stats.Frozen, true))
	r.quiet()
	r.ok(c.Receive(framed(
		&wire.Stats{Player: 1, State: stats.State{Revision: 1}},
		&wire.Life{Player: 1, Life: stats.Life{Phase: stats.Dead, Number: 1, Revision: 1}},
		&wire.Stats{Player: 9, State: stats.State{Revision: 5}},
	)))
	r.settle()
	_, known := c.Stats(9)
	r.equal("a stranger is known", false, known)

	r.ok(c.Receive(framed(&wire.Life{Player: 1, Life: stats.Life{Flags: 1 << 20, Number: 1, Revision: 9}})))
	r.Step()
	r.equal("events", []core.Event{replica.LifeFlagsChanged{Player: 1, Flags: 1 << 20, Previous: stats.Frozen}}, c.Events())
}

func TestReplayGivesAReloadedGameEveryPlayerAndItsPendingRespawn(t *testing.T) {
	r := plainRig(t)
	c, _ := r.client(1, east(0)), r.client(2, east(0))
	r.ok(r.hurt(2, stats.Hit{Amount: 25, Attacker: 1}))
	r.ok(r.World.Stats().Respawn(1, stats.Placement{Position: east(8)}, stats.Revival{}))
	r.quiet()
	r.ok(c.Replay())
	r.Step()
	r.equal("events", []core.Event{
		replica.PlayerCreated{Player: 1, Stats: r.statsOf(1), Life: r.lifeOf(1)},
		replica.Respawning{Life: 2, Position: east(8)},
		replica.PlayerCreated{Player: 2, Stats: r.statsOf(2), Life: r.lifeOf(2)},
	}, c.Events())

	r.ok(c.Confirm())
	r.quiet()
	r.ok(c.Replay())
	r.Step()
	r.equal("respawns once confirmed", 0, len(motorpooltest.Only[replica.Respawning](c.Events())))
}
