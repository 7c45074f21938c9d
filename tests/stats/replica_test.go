package stats_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/wire"
)

// statsMoves is what a host and its clients may do to a player. Any of it may be refused.
func statsMoves(r *rig.Rig, id, other core.PlayerID, amount float64, pool stats.Pool, on bool, at motorpool.Spawn) []func() error {
	s, span := r.World.Stats(), time.Duration(amount*10)*time.Millisecond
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
			return r.Hurt(id, stats.Hit{Amount: amount, Attacker: other, Kind: stats.Ranged, BodyPart: "arm"})
		},
		asClient(func(c *motorpooltest.Client) error { return c.Spend(amount) }),
		asClient(func(c *motorpooltest.Client) error { return c.ReportLanding(amount / 4) }),
		func() error {
			c, err := r.Join(id, at)
			if err == nil && on {
				rig.ConfirmLives(c)
			}
			return err
		},
		func() error { return r.Leave(id) },
		func() error { return r.World.Players().SetBucket(id, at.Bucket) },
		func() error { return r.World.Players().Teleport(id, at) },
		func() error { return s.Kill(id, stats.Death{Killer: other, Weapon: "axe", Impulse: rig.East(amount)}) },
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
	spawns := rapid.SampledFrom([]motorpool.Spawn{{}, {Bucket: 1}, {Position: rig.East(300)}, {Position: rig.East(600)}})
	rapid.Check(t, func(t *rapid.T) {
		r := rig.New(t, motorpooltest.Config{Link: rig.BadLink, Step: rig.TickTime, Seed: rapid.Uint64().Draw(t, "seed")})
		for id := range core.PlayerID(3) {
			rig.ConfirmLives(r.Client(id+1, rig.East(0)))
		}
		for range 60 {
			amount := float64(rapid.IntRange(0, 400).Draw(t, "thirds")) / 3
			moves := statsMoves(r, players.Draw(t, "player"), players.Draw(t, "other"), amount, pools.Draw(t, "pool"), rapid.Bool().Draw(t, "on"), spawns.Draw(t, "at"))
			_ = moves[rapid.Uint32().Draw(t, "move")%uint32(len(moves))]()
			r.Run(rapid.SampledFrom([]time.Duration{0, 0, rig.TickTime, 400 * time.Millisecond}).Draw(t, "wait"))
		}
		for _, c := range r.Clients() {
			c.SetLink(motorpooltest.Link{})
		}
		r.Run(12 * time.Second) // past every pending phase and grace time
		// A newcomer's stream-in sets each client's clock right, and says nothing of the others.
		for _, c := range r.Clients() {
			p, _ := r.World.Players().Get(c.ID)
			r.OK(r.World.JoinDirect(100+c.ID, motorpool.Spawn{Bucket: p.Bucket, Position: p.Position}))
		}
		r.Run(time.Second)
		r.OK(r.Compare())
	})
}

func TestAReplicaFollowsSlowRegenerationAt128HzWithOnlyTheTime(t *testing.T) {
	const tick = time.Second / 128
	health := stats.PoolConfig{RegenRate: core.Some(0.05)}
	r := rig.New(t, motorpooltest.Config{World: motorpool.Config{Stats: motorpool.StatsConfig{Health: health}}, Step: tick, Tick: tick})
	c := r.Client(1, rig.East(0))
	r.Run(time.Second) // for the first pings
	r.OK(r.World.Stats().Set(1, stats.Health, 50))
	r.Step()
	sent := c.Down.Packets
	r.Run(time.Minute - tick)
	r.Equal("health", 53.0, r.StatsOf(1).Health.Value)
	r.Equal("reliable packets", sent[core.Reliable], c.Down.Packets[core.Reliable])
	r.Within("readings of the time", float64(c.Down.Packets[core.Unreliable]-sent[core.Unreliable]), 1, 60)
	if shown, _ := c.Health(1); shown.Value < 52.999 || shown.Value > 53 {
		t.Errorf("the replica has %v health", shown.Value)
	}
}

func TestAReplicaIgnoresOlderRevisionsAndKeepsUnknownFlags(t *testing.T) {
	r := rig.Plain(t)
	c := r.Client(1, rig.East(0))
	r.OK(r.Hurt(1, stats.Hit{Amount: 10}))
	r.OK(r.World.Stats().SetFlags(1, stats.Frozen, true))
	r.Quiet()
	r.OK(c.Receive(rig.Framed(
		&wire.Stats{Player: 1, State: stats.State{Revision: 1}},
		&wire.Life{Player: 1, Life: stats.Life{Phase: stats.Dead, Number: 1, Revision: 1}},
		&wire.Stats{Player: 9, State: stats.State{Revision: 5}},
	)))
	r.Settle()
	_, known := c.Stats(9)
	r.Equal("a stranger is known", false, known)

	r.OK(c.Receive(rig.Framed(&wire.Life{Player: 1, Life: stats.Life{Flags: 1 << 20, Number: 1, Revision: 9}})))
	r.Step()
	r.Equal("events", []core.Event{replica.LifeFlagsChanged{Player: 1, Flags: 1 << 20, Previous: stats.Frozen}}, c.Events())
}

func TestReplayGivesAReloadedGameEveryPlayerAndItsPendingRespawn(t *testing.T) {
	r := rig.Plain(t)
	c, _ := r.Client(1, rig.East(0)), r.Client(2, rig.East(0))
	r.OK(r.Hurt(2, stats.Hit{Amount: 25, Attacker: 1}))
	r.OK(r.World.Stats().Respawn(1, stats.Placement{Position: rig.East(8)}, stats.Revival{}))
	r.Quiet()
	r.OK(c.Replay())
	r.Step()
	r.Equal("events", []core.Event{
		replica.PlayerCreated{Player: 1, Stats: r.StatsOf(1), Life: r.LifeOf(1)},
		replica.Respawning{Life: 2, Position: rig.East(8)},
		replica.PlayerCreated{Player: 2, Stats: r.StatsOf(2), Life: r.LifeOf(2)},
	}, c.Events())

	r.OK(c.Confirm())
	r.Quiet()
	r.OK(c.Replay())
	r.Step()
	r.Equal("respawns once confirmed", 0, len(motorpooltest.Only[replica.Respawning](c.Events())))
}
