package borders_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// dealDamage gives every node the handler that a lone server would have.
func (c *cluster) dealDamage(amount float64) {
	for _, m := range c.members {
		note := m.OnEvent
		m.OnEvent = func(event core.Event) {
			note(event)
			if fired, is := event.(shots.Fired); is && fired.Hit.Player != 0 {
				_, err := m.World.Stats().Damage(fired.Hit.Player, stats.Hit{Amount: amount, Attacker: fired.Shooter, Life: fired.Hit.Life})
				c.ok(err)
			}
		}
	}
}

func (c *cluster) shoot(shooter *motorpooltest.Client, from, at geom.Vec) {
	c.Helper()
	muzzle := from.Add(geom.V(0, 1.5, 0))
	_, err := shooter.Shoot(shots.Ray{Origin: muzzle, Direction: at.Sub(muzzle), Reach: 300}, "rifle")
	c.ok(err)
}

func TestShotsHitAcrossTheBorder(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		c.dealDamage(40)
		from, at := rig.North(-30), rig.North(30)
		shooter, victim, witness := c.join(home, 1, from), c.join(c.far, 2, at), c.join(c.south, 3, geom.V(10, 0, -30))
		c.Network = lossyLAN
		for range 3 {
			c.shoot(shooter, from, at.Add(geom.V(0, 1.2, 0)))
			c.Run(100 * time.Millisecond)
		}
		c.settle()

		c.equal("the shots that the victim's owner raised, and all", []int{3, 3}, []int{len(motorpooltest.Only[shots.Fired](c.north.events)), len(raised[shots.Fired](c))})
		told := shooter.Events()
		c.equal("the shooter's results and confirmations", []int{3, 3}, []int{len(motorpooltest.Only[replica.ShotTraced](told)), len(motorpooltest.Only[replica.HitConfirmed](told))})
		for _, client := range []*motorpooltest.Client{victim, witness} {
			c.equal("the hits that were seen", 3, len(motorpooltest.Only[replica.PlayerDamaged](client.Events())))
			life, _ := client.Life(2)
			c.equal("the phase and the killer", []any{stats.Dead, core.PlayerID(1)}, []any{life.Phase, life.Death.Killer})
		}
	})
}

func TestShotsHitACarAsItIsDrawnWhileItCrosses(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.south.Create(readyAt(c.south, "car", vehicles.ModeClient, rig.North(-200)))
		from := geom.V(30, 0, -15)
		shooter := c.join(home, 1, from)
		launch(c, c.seat(c.far, 2, car, occupancy.Driver), car, vehicles.ModeClient)
		c.until("the approach", func() bool { return c.south.Get(car).Position.Z > -20 })
		const count = 30
		for range count {
			drawn, _ := shooter.Drawn(car)
			c.shoot(shooter, from, drawn.Position.Sub(geom.V(0, 0.1, 0)))
			c.Run(2 * frame)
		}
		c.Run(time.Second)
		fired := raised[shots.Fired](c)
		c.equal("the shots", count, len(fired))
		for _, shot := range fired {
			c.equal("what was hit", car, shot.Hit.Vehicle)
		}
	})
}

func TestACarRunsSomebodyOverOnceWhereverItIsHandedOver(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
		for _, z := range []float64{-1, 2, 11, 12, 14, 16} {
			t.Run(fmt.Sprintf("%v at %v m", mode, z), func(t *testing.T) {
				c := newCluster(t)
				car := c.south.Create(racer(c.south, mode, rig.North(-60)))
				c.join(c.far, 2, rig.North(z))
				launch(c, c.seat(c.far, 1, car, occupancy.Driver), car, mode)
				c.until("the car to pass", func() bool { return c.ownerOf(car).Get(car).Position.Z > 60 })
				hits := raised[stats.Damaged](c)
				if len(hits) != 1 {
					t.Fatalf("got the hits %+v, want one", hits)
				}
				c.equal("the victim, the attacker and the kind", []any{core.PlayerID(2), core.PlayerID(1), stats.Collision}, []any{hits[0].Victim, hits[0].Attacker, hits[0].Kind})
			})
		}
	}
}

func TestStatsAndTeamsGoWithAPlayer(t *testing.T) {
	c := newCluster(t)
	client := c.join(c.far, 1, rig.North(-500))
	c.join(c.far, 2, rig.North(3000))
	c.ok(c.south.World.Stats().SetArmour(1, 25))
	c.ok(c.south.World.Players().SetProp(1, rig.Plate("mine")))
	c.ok(c.south.World.Combat().SetTeam(1, 7))
	c.ok(c.far.World.Combat().SetTeam(2, 7))
	c.ok(c.north.World.Combat().SetFriendlyFire(false))
	before, _ := c.south.World.Players().Export(1)

	c.ok(c.south.World.Players().Teleport(1, motorpool.Spawn{Position: rig.North(1000)}))
	c.settle()
	after, _ := c.north.World.Players().Export(1)
	c.equal("the stats and the props", []bool{true, true}, []bool{before.Stats == after.Stats, before.Props.Equal(after.Props)})
	_, err := c.north.World.Stats().Damage(1, stats.Hit{Amount: 5, Attacker: 2})
	c.north.Refused(err, core.ErrFriendlyFire)
	placed := motorpooltest.Only[replica.Placed](client.Events())
	c.equal("where the client was last put", rig.North(1000), placed[len(placed)-1].Position)
}

func TestARespawnInAnotherRegionReachesTheClient(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.far.Car(rig.North(3010))
		client := c.join(home, 1, rig.North(-500))
		rig.ConfirmLives(client)
		c.ok(c.south.World.Stats().Respawn(1, stats.Placement{Position: rig.North(3000)}, stats.Revival{}))
		c.Run(time.Second)
		life, _ := c.far.World.Stats().Life(1)
		if life.Number != 2 || life.Phase != stats.Alive && life.Phase != stats.Recovering {
			c.Errorf("the life is %+v, want the second, confirmed", life)
		}
		c.equal("whether the car there is in view", true, client.Issued(car))
		c.settle()
	})
}

func TestAHiddenPlayerIsHiddenOnEveryNode(t *testing.T) {
	c := newCluster(t)
	c.join(c.north, 1, rig.North(-20))
	ally, other := c.join(c.far, 2, rig.North(20)), c.join(c.north, 3, rig.North(25))
	c.ok(c.south.World.Players().Hide(1, 2))
	c.settle()
	c.ok(c.south.World.Players().Teleport(1, motorpool.Spawn{Position: rig.North(30)}))
	c.Run(time.Second)
	c.equal("who is seen", [][]core.PlayerID{{1, 2, 3}, {2, 3}}, [][]core.PlayerID{ally.Players(), other.Players()})

	c.ok(c.north.World.Players().Show(1))
	c.settle()
	c.equal("who is seen then", []core.PlayerID{1, 2, 3}, other.Players())
}

func TestAPassengerShootsWhileCrossing(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.south.Create(readyAt(c.south, "car", vehicles.ModeClient, rig.North(-200)))
		target := geom.V(30, 0, 15)
		c.join(c.far, 3, target)
		shooter := c.seat(home, 1, car, 1)
		launch(c, c.seat(c.far, 2, car, occupancy.Driver), car, vehicles.ModeClient)
		c.until("the approach", func() bool { return c.south.Get(car).Position.Z > -20 })
		const count = 30
		for range count {
			drawn, _ := shooter.Drawn(car)
			c.shoot(shooter, drawn.Position, target.Add(geom.V(0, 1.2, 0)))
			c.Run(2 * frame)
		}
		c.Run(time.Second)
		c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
		c.equal("the shots and their results", []int{count, count}, []int{len(raised[shots.Fired](c)), len(motorpooltest.Only[replica.ShotTraced](shooter.Events()))})
		for _, shot := range raised[shots.Fired](c) {
			c.equal("who was hit", core.PlayerID(3), shot.Hit.Player)
		}
	})
}

func TestEachShotHurtsARunnerWhoCrosses(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		c.dealDamage(1)
		from, at := geom.V(30, 0, -15), rig.North(-1)
		shooter, runner := c.join(home, 1, from), c.join(c.far, 2, at)
		runner.OnFrame = func() {
			at.Z += 7 * frame.Seconds()
			c.ok(runner.SetPose(people.Pose{Position: at, Velocity: rig.North(7)}))
		}
		c.Run(time.Second)
		const count = 40
		for range count {
			drawn, _ := shooter.DrawnPerson(2)
			c.shoot(shooter, from, drawn.Position.Add(geom.V(0, 1.2, 0)))
			c.Run(2 * frame)
		}
		c.Run(time.Second)
		for _, m := range []*member{c.south, c.north} {
			c.south.Within("the hits on one side", float64(len(motorpooltest.Only[stats.Damaged](m.events))), 5, count-5)
		}
		c.equal("the hits dealt, felt and confirmed", []int{count, count, count}, []int{
			len(raised[stats.Damaged](c)), len(motorpooltest.Only[replica.PlayerDamaged](runner.Events())), len(motorpooltest.Only[replica.HitConfirmed](shooter.Events())),
		})
	})
}

func TestACarOverTheBorderGivesCover(t *testing.T) {
	c := newCluster(t)
	car := c.addCar(vehicles.ModeServer, rig.North(25), rig.East(1), geom.Vec{})
	shooter := c.join(c.far, 1, rig.North(-30))
	c.join(c.far, 2, rig.North(28))
	c.shoot(shooter, rig.North(-30), geom.V(0, 0.6, 28))
	c.Run(time.Second)
	fired := motorpooltest.Only[shots.Fired](c.north.events)
	if len(fired) != 1 || fired[0].Hit.Vehicle != car || fired[0].Hit.Player != 0 {
		t.Errorf("the car's owner raised %+v, want one hit of the car", fired)
	}
}

func TestStaminaAndFallsAreJudgedByTheOwner(t *testing.T) {
	c := newCluster(t)
	client := c.join(c.far, 1, rig.North(-500))
	c.ok(client.Spend(30))
	c.ok(client.ReportLanding(15))
	c.Run(time.Second / 2)
	after := c.south.StatsOf(1)
	c.south.Within("the stamina, which has begun to come back", after.Stamina.Value, 70, 80)
	c.equal("the health after a hard fall", 90.0, after.Health.Value)
	c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
	c.settle()
}
