package borders_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func (c *cluster) checkGone(id core.PlayerID) {
	c.Helper()
	for _, m := range c.live() {
		if p, exists := m.World.Players().Get(id); exists {
			c.Errorf("node %d still has %+v", m.process.Node.ID(), p)
		}
	}
}

func (c *cluster) checkDrives(client *motorpooltest.Client, car core.VehicleID) {
	c.Helper()
	c.until("the lease", func() bool { v, _ := client.Vehicle(car); return v.Local })
	c.equal("the occupants", []occupancy.Occupant{{Player: client.ID}}, c.ownerOf(car).Get(car).Occupants)
}

// keepParked has a client's game keep its car where it is.
func keepParked(client *motorpooltest.Client, car core.VehicleID) {
	client.OnFrame = func() {
		v, _ := client.Vehicle(car)
		_ = client.Drive(car, rig.Standing(v.Position)) // refused without the lease
	}
}

func TestLeavingFreesTheSeatAndTheKeysOnEveryNode(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car, distant := c.south.Car(rig.North(-20)), c.far.Car(rig.North(3000))
		c.seat(home, 1, car, occupancy.Driver)
		c.join(c.north, 2, rig.North(20))
		c.ok(c.far.Cars.SetKey(distant, 1, true))
		c.ok(home.Leave(1))
		c.settle()
		c.checkGone(1)
		c.equal("the occupants", []occupancy.Occupant{}, c.south.Get(car).Occupants)
		c.equal("the key", false, c.far.Cars.Tie(distant, 1).Key)
		c.equal("who left", []core.PlayerLeft{{Player: 1}}, raised[core.PlayerLeft](c))
		c.equal("evictions", []core.Evicted{}, raised[core.Evicted](c))
	})
}

func TestTheOwnerCanMakeAPlayerLeave(t *testing.T) {
	c := newCluster(t)
	c.join(c.far, 1, rig.North(-20))
	c.join(c.north, 2, rig.North(20))
	c.north.Refused(c.north.World.Leave(1), core.ErrGuest)
	c.ok(c.south.World.Leave(1))
	c.Run(time.Second)
	c.checkGone(1)
	c.equal("the evictions on its own node", []core.Evicted{{Player: 1}}, motorpooltest.Only[core.Evicted](c.far.events))
}

func TestANewerConnectionTakesOverTheSeat(t *testing.T) {
	for _, older := range []string{"south", "far"} {
		t.Run("from "+older, func(t *testing.T) {
			c := newCluster(t)
			car := c.south.Car(rig.North(-500))
			c.seat(homes[older](c), 1, car, occupancy.Driver)
			c.Network = lossyLAN
			newer := rig.Must(c.north.Join(1, motorpool.Spawn{Position: rig.North(1500)}))
			keepParked(newer, car)
			c.checkDrives(newer, car)
			c.settle()
			c.equal("the owner is the south", true, c.ownerOfPlayer(1) == c.south)
			c.equal("the evictions", []core.Evicted{{Player: 1}}, motorpooltest.Only[core.Evicted](homes[older](c).events))
			c.equal("joins and leaves", []int{2, 1}, []int{len(raised[core.PlayerJoined](c)), len(raised[core.PlayerLeft](c))})
		})
	}
}

func TestJoinsOnAllNodesAtOnceLeaveOneConnection(t *testing.T) {
	c := newCluster(t)
	c.Network = lossyLAN
	for _, m := range c.members {
		rig.Must(m.Join(1, motorpool.Spawn{Position: rig.North(-500)}))
	}
	c.Run(3 * time.Second)
	c.equal("the owner is the south", true, c.ownerOfPlayer(1) == c.south)
	c.equal("evictions, joins and leaves", []int{2, 3, 2}, []int{len(raised[core.Evicted](c)), len(raised[core.PlayerJoined](c)), len(raised[core.PlayerLeft](c))})
}

func TestAPersonWithoutAConnectionHasOneIDInTheCluster(t *testing.T) {
	c := newCluster(t)
	c.ok(c.far.World.JoinUnconnected(1, motorpool.Spawn{Position: rig.North(-500)}))
	c.Run(time.Second)
	c.north.Refused(c.north.World.JoinUnconnected(1, motorpool.Spawn{}), core.ErrAlreadyJoined)
	c.north.Refused(c.north.World.Join(1, motorpool.Spawn{}), core.ErrAlreadyJoined)
	c.Kill(c.far.process)
	c.Run(8 * time.Second)
	c.equal("who left with the node that it joined on", []core.PlayerLeft{}, raised[core.PlayerLeft](c))
	c.ok(c.ownerOfPlayer(1).World.Leave(1))
}

func TestALifeNumberGoesOnOverAReconnectionElsewhere(t *testing.T) {
	c := newCluster(t)
	c.join(c.far, 1, rig.North(-500))
	_, err := c.south.World.Stats().Damage(1, stats.Hit{Amount: 1000})
	c.ok(err)
	c.ok(c.far.Leave(1))
	c.join(c.north, 1, rig.North(1000))
	life, _ := c.north.World.Stats().Life(1)
	c.equal("the life", []any{stats.LifeNumber(2), stats.Alive}, []any{life.Number, life.Phase})
	c.settle()
}

func TestADeadNodesClientsGetTheirSeatsBackAnywhere(t *testing.T) {
	for name, test := range map[string]struct {
		home string
		away time.Duration
	}{
		"at once":                      {"far", 0},
		"after 30 s":                   {"far", 30 * time.Second},
		"at once, as it owned the car": {"south", 0},
		"later, as it owned the car":   {"south", 10 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			home, car := homes[test.home](c), c.south.Car(rig.North(-500))
			c.seat(home, 1, car, occupancy.Driver)
			c.Run(time.Second)
			c.Kill(home.process)
			c.Run(test.away)
			back := rig.Must(c.north.Join(1, motorpool.Spawn{Position: rig.North(1500)}))
			keepParked(back, car)
			c.checkDrives(back, car)
			c.settle()
			c.equal("joins and leaves", []int{2, 1}, []int{len(raised[core.PlayerJoined](c)), len(raised[core.PlayerLeft](c))})
		})
	}
}

func TestADeadNodesClientsLoseTheirSeatsInTheEnd(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-500))
	c.seat(c.far, 1, car, occupancy.Driver)
	c.Kill(c.far.process)
	c.until("the player to leave", func() bool { return len(raised[core.PlayerLeft](c)) > 0 })
	isHeld := func() bool { _, held := c.ownerOf(car).Cars.HeldSeat(1); return held }
	c.Run(29 * time.Second)
	c.equal("whether the seat is held after 29 s", true, isHeld())
	c.Run(2 * time.Second)
	c.equal("whether it is after 31 s", false, isHeld())
}

func TestADriverOutlivesTheOwnerOfTheCar(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-500))
	driver := c.seat(c.far, 1, car, occupancy.Driver)
	keepParked(driver, car)
	c.Run(time.Second)
	before := c.south.Get(car)
	c.Kill(c.south.process)
	c.ok(driver.ReportOpening(car, vehicles.Opening{Door: vehicles.Trunk, Open: true}))
	c.Run(5 * time.Second)

	v, _ := driver.Vehicle(car)
	c.equal("the lease, a higher epoch, and the door", []any{true, true, vehicles.Trunk}, []any{v.Local, v.Epoch > before.Epoch, c.ownerOf(car).Get(car).Doors})
	c.equal("who left", []core.PlayerLeft{}, raised[core.PlayerLeft](c))
	c.settle()
}

func TestMaxPlayersCountsOnlyANodesOwnConnections(t *testing.T) {
	c := newCluster(t, func(config *motorpooltest.Config) { config.World.Limits.MaxPlayers = 1 })
	for i, m := range c.members {
		c.join(m, core.PlayerID(i+1), rig.North(-500))
	}
	c.south.Refused(c.south.World.Join(4, motorpool.Spawn{}), core.ErrLimit)
	c.equal("the players in the south", 3, c.south.World.Players().Count())
}

func TestADriverKeepsTheLeaseWhenTheOwnerIsStopped(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-500))
	driver := c.seat(c.far, 1, car, occupancy.Driver)
	c.south.AwaitLease(driver, car)
	c.south.Steer(driver, car, rig.Cruise(rig.North(-500), rig.East(10)))
	passenger := c.seat(c.north, 2, car, 1)
	c.Run(time.Second)
	watchers := []*watcher{newWatcher(driver), newWatcher(passenger)}
	c.OnStep = func() {
		for _, w := range watchers {
			w.look(c, car)
		}
	}
	c.south.process.Node.Stop()
	c.until("the node to stop", c.south.process.Node.Stopped)
	c.Kill(c.south.process)
	c.Run(4 * time.Second)
	for _, w := range watchers {
		w.checkUndisturbed(c)
	}
	c.equal("the holder", core.PlayerID(1), c.ownerOf(car).Get(car).Holder)
}

func TestStatsAndKeysOutliveTheOwner(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-510))
	client := c.join(c.far, 1, rig.North(-500))
	c.ok(c.south.World.Stats().SetArmour(1, 25))
	c.ok(c.south.Cars.SetKey(car, 1, true))
	life := c.south.LifeOf(1)
	c.Run(time.Second)
	c.Kill(c.south.process)
	owner := c.ownerOfPlayer(1)
	c.settle()
	seen, _ := client.Stats(1)
	c.equal("the armour, as the client has it, and the key", []any{25.0, 25.0, true}, []any{owner.StatsOf(1).Armour, seen.Armour, owner.Cars.Tie(car, 1).Key})
	c.equal("whether the life's number has risen", true, owner.LifeOf(1).Number > life.Number)
	c.ok(client.Spend(10))
	c.Run(time.Second)
	c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
}

func TestAViewpointSeesAnotherNodesRegion(t *testing.T) {
	c := newCluster(t)
	car := c.south.Create(readyAt(c.south, "car", vehicles.ModeClient, rig.North(-600)))
	spectator := c.join(c.far, 1, rig.North(3000))
	driver := c.seat(c.south, 2, car, occupancy.Driver)
	c.ok(c.far.World.Players().SetViewpoint(1, motorpool.Viewpoint{Position: rig.North(-600)}))
	c.until("the car to be in view", func() bool { return spectator.Issued(car) })
	c.ok(c.far.World.Players().SetViewpoint(1, motorpool.Viewpoint{Vehicle: car}))
	launch(c, driver, car, vehicles.ModeClient)
	c.until("the car to be far north", func() bool {
		drawn, inView := spectator.Drawn(car)
		if !inView {
			t.Fatal("the spectator has lost sight of the car")
		}
		return drawn.Position.Z > 600
	})
}

func TestAKeyGoesWithItsPlayerWhoIsAGuestOfTheCarsNode(t *testing.T) {
	for _, next := range []string{"nowhere", "south", "north"} {
		t.Run("reconnecting to "+next, func(t *testing.T) {
			c := newCluster(t)
			car := c.south.Car(rig.North(-30))
			c.join(c.far, 1, rig.North(30))
			c.ok(c.south.Cars.SetKey(car, 1, true))
			if home, reconnects := homes[next]; reconnects {
				c.join(home(c), 1, rig.North(30))
			} else {
				c.ok(c.far.Leave(1))
			}
			c.settle()
			c.equal("the key", false, c.south.Cars.Tie(car, 1).Key)
		})
	}
}
