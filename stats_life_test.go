package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

func TestEveryEndOfALifeFreesTheSeatAndTheLease(t *testing.T) {
	for name, end := range map[string]func(*rig) error{
		"kill":    func(r *rig) error { return r.World.Stats().Kill(1, stats.Death{}) },
		"hit":     func(r *rig) error { return r.hurt(1, stats.Hit{Amount: 100}) },
		"set":     func(r *rig) error { return r.World.Stats().Set(1, stats.Health, 0) },
		"landing": func(r *rig) error { return r.World.As(1).Land(stats.Landing{Speed: 25}) },
		"respawn": func(r *rig) error {
			return r.World.Stats().Respawn(1, stats.Placement{Position: east(1)}, stats.Revival{})
		},
		"the host's word": func(r *rig) error { return r.World.Players().SetAlive(1, false) },
	} {
		t.Run(name, func(t *testing.T) {
			r := statsRig(t, motorpool.StatsConfig{Off: name == "the host's word"})
			car := r.car(east(0))
			r.driver(1, car)
			r.ok(r.cars.LockIn(car, 1, true))
			r.drain()
			r.ok(end(r))
			r.equal("holder", core.PlayerID(0), r.get(car).Holder)
			r.equal("occupants", 0, len(r.get(car).Occupants))
			r.equal("why", []vehicles.Reason{vehicles.ReasonDeath}, epochReasons(r.drain()))
			r.refused(r.World.As(1).Enter(car, occupancy.Driver), core.ErrDead)
			r.refused(r.cars.Seat(car, 1, occupancy.Driver), core.ErrDead)
			r.settle()
		})
	}
}

func TestDeathEndsATowingLease(t *testing.T) {
	r := plainRig(t)
	trailer := r.car(east(0))
	r.client(1, east(0))
	_, err := r.cars.AssignLease(trailer, 1)
	r.ok(err)
	r.ok(r.World.Stats().Kill(1, stats.Death{}))
	r.equal("holder", core.PlayerID(0), r.get(trailer).Holder)
	_, err = r.cars.AssignLease(trailer, 1)
	r.refused(err, core.ErrDead)
}

func TestARespawnMovesThePlayerAndWaitsForTheClient(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	car := r.create(vehicles.Definition{Record: "sedan", Position: east(900), Bucket: 3})
	c := r.driver(1, r.car(east(0)))
	r.quiet()
	r.ok(r.World.Stats().Respawn(1, stats.Placement{Position: east(900), Heading: 1.5, Bucket: 3}, stats.Revival{Health: 60, Grace: time.Second}))
	r.Run(time.Second)
	r.equal("told", []replica.Respawning{{Life: 2, Position: east(900), Heading: 1.5}}, motorpooltest.Only[replica.Respawning](c.Events()))
	r.equal("dead until confirmed", true, c.IsDead(1))
	r.ok(c.Confirm())
	r.until("the recovery", func() bool { return r.lifeOf(1).Phase == stats.Recovering })
	r.refused(r.hurt(1, stats.Hit{Amount: 1}), core.ErrRecovering)
	r.takeWheel(c, car)
	r.settle()
	r.equal("phases", []stats.Phase{stats.Recovering, stats.Alive}, phasesSeen(c.Events()))
	r.equal("health", 60.0, r.statsOf(1).Health.Value)
	r.refused(c.Confirm(), core.ErrNotPending)
}

func TestAReviveThatIsNeverConfirmedEndsAfterFiveSeconds(t *testing.T) {
	r := plainRig(t)
	c := r.client(1, east(0))
	r.ok(r.World.Stats().Kill(1, stats.Death{}))
	r.ok(r.World.Stats().Revive(1, stats.Revival{}))
	r.Run(4900 * ms)
	r.equal("before", []stats.Phase{stats.Dead, stats.RevivePending}, phasesSeen(c.Events()))
	r.Run(200 * ms)
	r.equal("after", []stats.Phase{stats.Alive}, phasesSeen(c.Events()))
}

func TestAClientHeldBackSinceItJoinedCanStillConfirmARespawn(t *testing.T) {
	r := plainRig(t)
	c, err := r.Join(1, motorpool.Spawn{})
	r.ok(err)
	confirmLives(c)
	r.ok(r.World.Pause(1))
	r.ok(r.World.Stats().Respawn(1, stats.Placement{}, stats.Revival{}))
	r.Run(200 * ms)
	r.ok(r.World.Resume(1))
	r.Run(500 * ms)
	r.equal("phase", stats.Alive, r.lifeOf(1).Phase)
}

func TestAHitOrALandingFromTheLastLifeIsIgnored(t *testing.T) {
	r := plainRig(t)
	c := r.client(1, east(0))
	c.Up.Cut = true
	r.ok(c.ReportLanding(30))
	r.ok(r.World.Stats().Respawn(1, stats.Placement{}, stats.Revival{}))
	r.Run(6 * time.Second)
	c.Up.Cut = false
	r.refused(r.hurt(1, stats.Hit{Amount: 50, Life: 1}), core.ErrStaleLife)
	r.settle()
	r.equal("health", 100.0, r.statsOf(1).Health.Value)
	r.equal("refusals", 0, len(r.refusals()))
	r.ok(c.ReportLanding(18))
	r.settle()
	r.equal("health after a landing in this life", 60.0, r.statsOf(1).Health.Value)
}

func TestWithStatsOffAPlayerIsOnlyAPlace(t *testing.T) {
	r := statsRig(t, motorpool.StatsConfig{Off: true})
	car, c := r.car(east(0)), r.client(1, east(0))
	for _, err := range []error{
		r.hurt(1, stats.Hit{Amount: 1}), r.World.Stats().Kill(1, stats.Death{}), r.World.Stats().Respawn(1, stats.Placement{}, stats.Revival{}),
		r.World.Owner("mode").SetFallShield(1, true), r.World.Combat().SetTeam(1, 1),
		r.World.As(1).Spend(stats.Spend{Amount: 1, Sequence: 1}), r.World.As(1).Land(stats.Landing{Speed: 30}), r.World.As(1).Confirm(1),
		c.Spend(1), c.ReportLanding(30), c.Confirm(),
	} {
		r.refused(err, core.ErrDisabled)
	}
	_, onServer := r.World.Stats().Stats(1)
	_, onClient := c.Stats(1)
	r.equal("stats are known", false, onServer || onClient)
	r.refused(r.World.Players().SetAlive(2, false), core.ErrUnknownPlayer)
	r.ok(r.World.Players().SetAlive(1, false))
	r.ok(r.World.Players().SetAlive(1, true))
	r.takeWheel(c, car)
	r.settle()

	r = plainRig(t)
	r.client(1, east(0))
	r.refused(r.World.Players().SetAlive(1, false), core.ErrDisabled)
}
