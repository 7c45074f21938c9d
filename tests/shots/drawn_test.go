package shots_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func slowLink(c *motorpooltest.Config) {
	c.Link = motorpooltest.Link{Latency: 125 * ms}
	c.World.Shots.Rate = 100
}

// duel fires in every frame for a while, and requires that the server finds what was drawn. It returns how many shots hit anything.
func (r *shootingRange) duel(c *motorpooltest.Client, length time.Duration, aim func() shots.Ray) (hits int) {
	r.T.Helper()
	var drawn, traced []part
	c.OnEvent = func(event core.Event) {
		if e, ok := event.(replica.ShotTraced); ok {
			traced = append(traced, part{Player: e.Player, BodyPart: e.BodyPart, Vehicle: e.Vehicle})
		}
	}
	for end := r.Clock.Now().Add(length); r.Clock.Now() < end; r.run(ms) {
		hit := rig.Must(c.Shoot(aim(), "rifle")).Hit
		drawn = append(drawn, part{Player: hit.Player, BodyPart: hit.BodyPart, Vehicle: hit.Vehicle})
		if hit.Player != 0 || hit.Vehicle != 0 {
			hits++
		}
	}
	r.run(500 * ms)
	r.Equal("what the server found", drawn, traced)
	return hits
}

func headOf(c *motorpooltest.Client, id core.PlayerID) geom.Vec {
	drawn, _ := c.DrawnPerson(id)
	if drawn.Stance == people.Seated {
		return drawn.Position.Add(geom.V(0, 0.52, 0))
	}
	return drawn.Position.Add(head)
}

func TestSomebodyWhoGetsInOrOutIsHitWhereDrawn(t *testing.T) {
	r := newRange(t, slowLink)
	car := r.Create(r.ReadyMade("car", vehicles.ModeHost, geom.V(0, 0.63, 20)))
	r.OK(r.World.JoinUnconnected(target, motorpool.Spawn{Position: geom.V(9, 0, 20)}))
	c := r.Client(shooter, geom.Vec{})
	r.run(3 * time.Second)
	for _, change := range []func() error{
		func() error { return r.Cars.Seat(car, target, occupancy.Driver) },
		func() error { return r.Cars.Seat(car, target, occupancy.FrontPassenger) },
		func() error { return r.Cars.Eject(car, target) },
	} {
		r.OK(change())
		r.Equal("hits", 60, min(60, r.duel(c, 1100*ms, func() shots.Ray { return towards(head, headOf(c, target)) })))
	}
}

func TestSomebodyWhoJumpsOutAtSpeedIsHitAfterLateNews(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) { c.World.Shots.Rate = 100 })
	car := r.hostCar(rig.Cruise(geom.V(30, 0.63, -60), rig.North(20)))
	r.OK(r.World.JoinUnconnected(target, motorpool.Spawn{}))
	r.OK(r.Cars.Seat(car, target, occupancy.Driver))
	c := r.Client(shooter, geom.Vec{})
	r.run(2 * time.Second)
	r.OK(r.Cars.Eject(car, target))
	c.Down.Latency = 250 * ms // as if the message were lost once
	r.run(40 * ms)
	c.Down.Latency = 0
	r.Equal("hits", 30, min(30, r.duel(c, 700*ms, func() shots.Ray { return towards(head, headOf(c, target)) })))
}

func TestASeatIsNoTargetAfterATeleportOrForLong(t *testing.T) {
	r := newRange(t, nil)
	car := r.Create(r.ReadyMade("car", vehicles.ModeHost, geom.V(0, 0.63, 20)))
	r.direct(shooter, geom.Vec{})
	r.direct(target, geom.V(3, 0, 20))
	for _, c := range []struct {
		leave func() error
		wait  time.Duration
		hit   core.PlayerID
	}{
		{func() error { return r.Cars.Eject(car, target) }, 100 * ms, target},
		{func() error { return r.Cars.Eject(car, target) }, 500 * ms, 0},
		{func() error { return r.World.Players().Teleport(target, motorpool.Spawn{Position: geom.V(5, 0, 20)}) }, 100 * ms, 0},
	} {
		r.OK(r.Cars.Seat(car, target, occupancy.Driver))
		r.run(2 * time.Second)
		seat := r.WhereIs(target).Position
		r.OK(c.leave())
		r.run(c.wait)
		claim := wire.Drawn{Player: target, Stance: people.Seated, Tick: r.ago(c.wait + 100*ms), Pose: upright(seat)}
		r.Equal("who is hit", c.hit, r.shoot(seat.Add(geom.V(0, 0.52, 0)), c.wait+100*ms, claim).Player)
	}
}

func TestAShooterRunsAcrossAMovingDeck(t *testing.T) {
	r := newRange(t, slowLink)
	deck := physics.Part{Min: geom.V(-40, -1, -5), Max: geom.V(40, 0, 5), Mass: 9000}
	model := rig.Must(physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{deck}}}))
	ferry := r.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost, Physics: model})
	r.everyStep = append(r.everyStep, func(seconds float64) { r.OK(r.Cars.Supply(ferry, rig.Cruise(geom.Vec{}, rig.North(10))(seconds))) })
	r.OK(r.World.JoinUnconnected(target, motorpool.Spawn{Position: geom.V(-40, 0, 30)}))
	c := r.Client(shooter, geom.Vec{})
	r.OK(r.World.Players().SetPose(shooter, people.Pose{Vehicle: ferry}))
	r.run(3 * time.Second)
	start := r.seconds()
	r.Equal("hits", 60, min(60, r.duel(c, 1100*ms, func() shots.Ray {
		r.OK(c.SetPose(people.Pose{Vehicle: ferry, Position: rig.East(9 * (r.seconds() - start))}))
		return towards(headOf(c, shooter), headOf(c, target))
	})))
}

func TestATurningNeighbourWithoutAVelocityIsHit(t *testing.T) {
	r := newRange(t, slowLink)
	route := circle(rideHeight, 34, 14)
	_, c := r.leasedCar(shooter, circle(rideHeight, 8, 5))
	other := r.Car(route(0).Position)
	r.Steer(r.Driver(target, other), other, func(seconds float64) authority.Motion { return authority.Motion{Pose: route(seconds).Pose} })
	r.run(5 * time.Second)
	r.Equal("hits", 60, min(60, r.duel(c, 1100*ms, func() shots.Ray {
		drawn, _ := c.Drawn(other)
		return towards(headOf(c, shooter), drawn.ToWorld(rig.North(1.5)))
	})))
}

func TestAShooterOnFootKnowsWhichWayIsUp(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) {
		c.World.Up, c.World.Physics.Terrain, c.Replica.Terrain = geom.ZUp, physics.Plane{}, physics.Plane{}
	})
	r.OK(r.World.JoinUnconnected(target, motorpool.Spawn{Position: geom.V(0, -20, 0)}))
	r.jog(rig.East(0.01)) // or the replica would ask for the time
	c := r.Client(shooter, geom.V(0, 5, 0))
	r.run(2 * time.Second)
	r.Equal("hits", 1, r.duel(c, ms, func() shots.Ray { return towards(geom.V(0, 5, 1.6), geom.V(0, -20, 1.2)) }))
}

func TestAFalseLifeMakesNobodyTransparent(t *testing.T) {
	r := newRange(t, nil)
	const hostage = 3
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	r.direct(hostage, rig.East(29))
	lie := wire.Drawn{Player: hostage, Life: 99, Tick: r.ago(0), Pose: upright(rig.East(29))}
	r.Equal("the hit", part{}, r.shoot(rig.East(30).Add(chest), 0, lie))
}

func TestSomebodyProneCannotBeTurnedRound(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	r.everyStep = append(r.everyStep, func(seconds float64) {
		r.OK(r.World.Players().SetPose(target, people.Pose{Position: geom.V(30, 0, seconds/100), Stance: people.Prone}))
	})
	r.run(time.Second)
	lie := wire.Drawn{Player: target, Stance: people.Prone, Tick: r.ago(0), Pose: geom.Pose{Position: rig.East(30), Rotation: geom.YUp.Heading(math.Pi)}}
	r.Equal("a shot at the feet", part{}, r.shoot(geom.V(30, 0.25, -0.77), 0, lie))
}

func TestADistantPersonMayBeDrawnFurtherFromTheHistory(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(200))
	r.jog(rig.North(0.01))
	r.run(time.Second)
	for off, want := range map[float64]part{0.9: inTheChest, 1.1: {}} {
		drawn := geom.V(200, off, 0)
		r.Equal("the hit", want, r.shoot(drawn.Add(chest), 0, r.claim(drawn, 0)))
	}
}
