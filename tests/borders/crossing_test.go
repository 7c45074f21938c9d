package borders_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// watcher notes how a client draws some vehicles, and the people in them.
type watcher struct {
	client *motorpooltest.Client
	last   map[core.VehicleID]replica.Drawn
	// worstJump is the most, in metres, that a vehicle was drawn from where its velocity in the frame before led.
	worstJump float64
}

func newWatcher(client *motorpooltest.Client) *watcher {
	client.Events()
	return &watcher{client: client, last: map[core.VehicleID]replica.Drawn{}}
}

func (w *watcher) look(c *cluster, ids ...core.VehicleID) {
	c.Helper()
	for _, id := range ids {
		drawn, inView := w.client.Drawn(id)
		if !inView {
			c.Fatalf("player %d has lost sight of vehicle %d", w.client.ID, id)
		}
		if last, seen := w.last[id]; seen {
			w.worstJump = max(w.worstJump, drawn.Position.Dist(last.Position.Add(last.Velocity.Scale(frame.Seconds()))))
		}
		w.last[id] = drawn
	}
}

// checkAboard checks that some players are drawn in a car.
func (w *watcher) checkAboard(c *cluster, car core.VehicleID, players ...core.PlayerID) {
	c.Helper()
	for _, id := range players {
		if person, inView := w.client.DrawnPerson(id); id != w.client.ID && (!inView || person.Local.Vehicle != car || person.Position.Dist(w.last[car].Position) > 2) {
			c.Fatalf("player %d draws player %d at %v, and the car at %v", w.client.ID, id, person.Position, w.last[car].Position)
		}
	}
}

// checkUndisturbed checks that the client has seen no jump, and has been told of no change of what is in view, a seat or a lease.
func (w *watcher) checkUndisturbed(c *cluster) {
	c.Helper()
	c.Logf("player %d: the worst jump is %.1f cm", w.client.ID, 100*w.worstJump)
	c.south.Within("the worst jump", w.worstJump, 0, 0.1)
	for _, event := range w.client.Events() {
		switch event.(type) {
		case replica.Removed, replica.Created, replica.SeatsChanged, replica.AuthorityChanged, replica.Placed, replica.Refused:
			c.Errorf("player %d was told %T %+v", w.client.ID, event, event)
		}
	}
}

func readyAt(m *member, name string, mode vehicles.Mode, at geom.Vec) vehicles.Definition {
	d := m.ReadyMade(name, mode, at)
	d.Settings = vehicles.Settings{}
	return d
}

// launch gets a driver's car to 60 m/s northwards, and keeps it there.
func launch(c *cluster, driver *motorpooltest.Client, car core.VehicleID, mode vehicles.Mode) {
	const speed, acceleration = 60, 30
	if mode == vehicles.ModeServer {
		driver.OnFrame = func() { _ = driver.Steer(car, rig.FlatOut, false) } // refused until the seat has arrived
		return
	}
	c.south.AwaitLease(driver, car)
	motion := rig.Standing(c.ownerOf(car).Get(car).Position)
	driver.OnFrame = func() {
		motion.Velocity.Z = min(motion.Velocity.Z+acceleration*frame.Seconds(), speed)
		motion.Position.Z += motion.Velocity.Z * frame.Seconds()
		c.ok(driver.Drive(car, motion))
	}
}

// racer returns a car that can keep up 60 m/s with a trailer.
func racer(m *member, mode vehicles.Mode, at geom.Vec) vehicles.Definition {
	d := readyAt(m, "car", mode, at)
	d.Tuning = physics.Tuning{TorqueScale: core.Some(5.0), GripScale: core.Some(3.0), TopSpeedScale: core.Some(61 / d.Physics.TopSpeed())}
	return d
}

func TestACarCrossesAt60MetresASecondWithATrailerAndAPassenger(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
		t.Run(mode.String(), func(t *testing.T) {
			fromEachHome(t, func(c *cluster, home *member) { crossAtSpeed(c, home, mode) })
		})
		t.Run(mode.String()+" with slow logs and lost messages", func(t *testing.T) {
			c := newCluster(t)
			c.LogLink.Latency, c.Network.Loss = 25*time.Millisecond, 0.02
			crossAtSpeed(c, c.far, mode)
		})
	}
}

// crossAtSpeed has a bystander on each node, who is passed as the car is handed over.
func crossAtSpeed(c *cluster, home *member, mode vehicles.Mode) {
	car := c.south.Create(racer(c.south, mode, rig.North(-330)))
	trailer := c.south.Create(readyAt(c.south, "trailer", vehicles.ModeClient, rig.North(-340)))
	c.ok(c.south.Cars.Attach(trailer, vehicles.Attachment{Parent: car}))
	driver := c.seat(home, 1, car, occupancy.Driver)
	clients := []*motorpooltest.Client{driver, c.seat(c.south, 2, car, 1)}
	for i, m := range c.members {
		clients = append(clients, c.join(m, core.PlayerID(3+i), geom.V(20, 0, 20*float64(i))))
	}
	launch(c, driver, car, mode)
	c.until("the approach", func() bool { return c.south.Get(car).Position.Z > -50 })
	before := c.south.Get(car)
	var watchers []*watcher
	for _, client := range clients {
		watchers = append(watchers, newWatcher(client))
	}
	var speed float64
	for range 2 * time.Second / frame {
		c.Step()
		for _, w := range watchers {
			w.look(c, car, trailer)
			w.checkAboard(c, car, 1, 2)
		}
		if v := c.south.Get(car); !v.Guest {
			speed = v.Velocity.Z
		}
	}

	c.south.Within("the speed at the hand-over", speed, 59.5, 70)
	after := c.north.Get(car)
	c.equal("the crossings", []vehicles.Arrived{{Vehicle: car}, {Vehicle: trailer}}, raised[vehicles.Arrived](c))
	c.equal("whether it is a guest in the north", false, after.Guest)
	c.equal("the seats, the holder and the epoch", []any{before.Occupants, before.Holder, before.Epoch}, []any{after.Occupants, after.Holder, after.Epoch})
	c.equal("the assembly", []core.VehicleID{car, trailer}, c.north.Cars.Assembly(car))
	c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
	for _, w := range watchers {
		w.checkUndisturbed(c)
	}
}

func TestDrivingAlongTheBorderDoesNotFlap(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-1))
	driver := c.seat(c.far, 1, car, occupancy.Driver)
	c.south.AwaitLease(driver, car)
	var seconds float64
	driver.OnFrame = func() {
		seconds += frame.Seconds()
		sin, cos := math.Sincos(2 * seconds)
		c.ok(driver.Drive(car, rig.Moving(geom.V(30*seconds, 0, 7*sin-1), geom.V(30, 0, 14*cos))))
	}
	c.Run(10 * time.Second)
	c.south.Within("the distance driven", c.south.Get(car).Position.X, 290, 300)
	c.equal("the crossings", []vehicles.Arrived{}, raised[vehicles.Arrived](c))
}

func TestCarsSideBySideAlongTheBorderDoNotFlap(t *testing.T) {
	c := newCluster(t)
	east := rig.East(1)
	cars := []core.VehicleID{c.addCar(vehicles.ModeServer, rig.North(-2), east, geom.Vec{}), c.addCar(vehicles.ModeServer, rig.North(2), east, geom.Vec{})}
	drivers := []*motorpooltest.Client{c.seat(c.far, 1, cars[0], occupancy.Driver), c.seat(c.far, 2, cars[1], occupancy.Driver)}
	c.forgetEvents()
	for i, driver := range drivers {
		launch(c, driver, cars[i], vehicles.ModeServer)
	}
	c.until("300 m", func() bool { return c.ownerOf(cars[1]).Get(cars[1]).Position.X > 300 })
	c.equal("the crossings", []vehicles.Arrived{{Vehicle: cars[1]}}, raised[vehicles.Arrived](c))
}

func TestDrivingPastCarsThatAreParkedOnBothSidesDoesNotFlap(t *testing.T) {
	c := newCluster(t)
	for i := range 12 {
		c.addCar(vehicles.ModeServer, geom.V(float64(30+25*i), 0, float64(i%2*8-4)), rig.East(1), geom.Vec{})
	}
	car := c.addCar(vehicles.ModeServer, rig.North(0.1), rig.East(1), geom.Vec{})
	launch(c, c.seat(c.far, 1, car, occupancy.Driver), car, vehicles.ModeServer)
	c.forgetEvents()
	c.until("the end of the street", func() bool { return c.ownerOf(car).Get(car).Position.X > 350 })
	crossed := map[core.VehicleID]bool{}
	for _, arrived := range raised[vehicles.Arrived](c) {
		if arrived.Vehicle == car || crossed[arrived.Vehicle] {
			t.Errorf("vehicle %d crossed again, or is the one that is driven", arrived.Vehicle)
		}
		crossed[arrived.Vehicle] = true
	}
}

func TestDenseTrafficInBothDirectionsDoesNotFlap(t *testing.T) {
	c := newCluster(t)
	var cars []core.VehicleID
	for i := range 4 {
		back := float64(70 + 12*i)
		cars = append(cars, c.addCar(vehicles.ModeServer, geom.V(2, 0, -back), rig.North(1), geom.Vec{}), c.addCar(vehicles.ModeServer, geom.V(-2, 0, back), rig.North(-1), geom.Vec{}))
	}
	var drivers []*motorpooltest.Client
	for i, car := range cars {
		drivers = append(drivers, c.seat(c.far, core.PlayerID(1+i), car, occupancy.Driver))
	}
	c.forgetEvents()
	for i, driver := range drivers {
		launch(c, driver, cars[i], vehicles.ModeServer)
	}
	last := cars[len(cars)-1]
	c.until("the last to pass", func() bool { return c.ownerOf(last).Get(last).Position.Z < -100 })
	crossings := map[core.VehicleID]int{}
	for _, arrived := range raised[vehicles.Arrived](c) {
		crossings[arrived.Vehicle]++
	}
	for _, car := range cars {
		c.equal("a car's crossings", 1, crossings[car])
	}
	c.equal("the impacts", []vehicles.Impact{}, raised[vehicles.Impact](c))
}

func TestAWalkerCrossesWithoutBeingPulledBack(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		at := rig.North(-5)
		walker := c.join(home, 1, at)
		walker.Events()
		walker.OnFrame = func() {
			at.Z += 7 * frame.Seconds()
			c.ok(walker.Walk(at))
		}
		c.Run(4 * time.Second)
		walker.OnFrame = func() { c.ok(walker.Walk(at)) }
		c.settle()
		c.equal("the owner is the north", true, c.ownerOfPlayer(1) == c.north)
		c.south.Within("the distance from the game's position", c.north.WhereIs(1).Position.Dist(at), 0, 0.02)
		c.equal("placements", []replica.Placed{}, motorpooltest.Only[replica.Placed](walker.Events()))
	})
}
