package referee_test

import (
	"errors"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// trickster is a direct player at the wheel of a ready-made car with a referee.
type trickster struct {
	*rig.Rig
	id    core.VehicleID
	epoch authority.Epoch
}

func newTrickster(t rig.Failer, world motorpool.Config) *trickster {
	r := rig.New(t, motorpooltest.Config{World: world, Step: rig.TickTime})
	r.OnUpdate = func(motorpool.Update) {}
	c := &trickster{Rig: r, id: r.Create(rig.Refereed("car", rig.ReadyModel("car"), world.Up.Vec().Scale(0.62)))}
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.Run(time.Second)
	c.getIn()
	return c
}

func (c *trickster) getIn() {
	c.OK(c.Cars.Seat(c.id, 1, occupancy.Driver)) // by the host, or the limit on changing seats would stop the trick first
	c.epoch = rig.Must(c.World.As(1).Lease(c.id))
}

// report lets a tick pass, and says that the car went on at one velocity and has another.
func (c *trickster) report(travel, claimed geom.Vec) error {
	c.Step()
	now := c.Get(c.id)
	motion := authority.Motion{Pose: now.Pose, Velocity: claimed}
	motion.Position = motion.Position.AddScaled(travel, rig.TickTime.Seconds())
	return c.World.As(1).Move(c.id, authority.Sample{Epoch: c.epoch, Tick: c.Clock.Now().Tick(), Motion: motion})
}

func TestGivingUpTheLeaseGainsACheaterNothing(t *testing.T) {
	const seconds = 8
	// The limit is a driver who keeps the lease, and gets all that the referee allows from the first
	// instant, the third of a second that a client's clock may gain in that time included.
	ability, most, pace := rig.ReadyModel("car").Ability(geom.YUp, physics.StandardGravity), 2.0, 1.2
	for range seconds*30 + 10 {
		pace += ability.Push(rig.North(1), pace, geom.Identity()) / 30
		most += pace / 30
	}
	for name, drop := range map[string]func(*trickster){
		"waiting to be caught": func(*trickster) {},
		"getting out":          func(c *trickster) { c.OK(c.World.As(1).Exit(c.id)) },
		"changing seats":       func(c *trickster) { c.OK(c.Cars.Seat(c.id, 1, 1)) },
	} {
		for _, terrain := range []physics.Terrain{nil, physics.Plane{}} {
			for _, every := range []int{1, 2, 5, 15} {
				c := newTrickster(t, motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: terrain}})
				for tick := range seconds * 30 {
					speed := c.Get(c.id).Velocity.Z + 0.5
					if err := c.report(rig.North(speed), rig.North(speed+50)); err != nil {
						c.Refused(err, core.ErrImplausible)
						c.epoch = rig.Must(c.World.As(1).Lease(c.id))
					}
					if tick%every == 0 {
						drop(c)
						c.getIn()
					}
				}
				if got := c.Get(c.id).Position.Z; got > most {
					t.Errorf("%s every %d ticks, on %T: it went %.0f m, want at most %.0f", name, every, terrain, got, most)
				}
			}
		}
	}
}

func TestAFalseVelocityIsNotHandedToTheServersPhysics(t *testing.T) {
	for _, claimed := range []geom.Vec{rig.North(150), rig.East(150), {Y: 150}} {
		c := newTrickster(t, motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}})
		for range 90 {
			c.OK(c.report(geom.Vec{}, claimed))
		}
		start := c.Get(c.id).Position
		c.OK(c.World.Leave(1))
		for range 150 {
			if c.Step(); c.Get(c.id).Position.Dist(start) > 1 {
				t.Fatalf("claiming %v at a standstill sent the car to %v", claimed, c.Get(c.id).Position)
			}
		}
	}
}

func TestOnlyAVehicleThatCouldHavePushedExcusesAGain(t *testing.T) {
	const byAGhost = "by a ghost"
	for name, c := range map[string]struct {
		end, velocity geom.Vec // of the other vehicle
		since         time.Duration
		speed         float64
		want          error
	}{
		"rammed":                        {rig.North(-4), rig.North(25), 0, 25, nil},
		"by one that has since stopped": {rig.North(-4), rig.North(25), time.Second, 25, nil},
		"far faster than the rammer":    {rig.North(-4), rig.North(10), 0, 25, core.ErrImplausible},
		byAGhost:                        {rig.North(-4), rig.North(25), 0, 25, core.ErrImplausible},
		"parked":                        {rig.North(-4), geom.Vec{}, 0, 25, core.ErrImplausible},
		"too far away":                  {rig.East(30), rig.North(25), 0, 25, core.ErrImplausible},
		"too long ago":                  {rig.North(-4), rig.North(25), 3 * time.Second, 25, core.ErrImplausible},
	} {
		car := newTrickster(t, motorpool.Config{})
		along := rig.Cruise(c.end.Sub(c.velocity), c.velocity)
		other := car.Car(along(0).Position)
		if name == byAGhost {
			car.OK(car.Cars.Update(other, vehicles.Patch{Collision: core.Some(physics.CollisionFilter{Ignores: physics.AllGroups})}))
		}
		car.OK(car.World.JoinDirect(2, motorpool.Spawn{Position: along(0).Position}))
		car.Run(300 * time.Millisecond)
		car.OK(car.World.As(2).Enter(other, occupancy.Driver))
		epoch := rig.Must(car.World.As(2).Lease(other))
		for elapsed := time.Duration(0); elapsed < time.Second+c.since; elapsed += rig.TickTime {
			car.OK(car.report(geom.Vec{}, geom.Vec{}))
			motion := rig.Moving(along(min(elapsed.Seconds(), 1)).Position, rig.North(100)) // its claim counts for nothing
			car.OK(car.World.As(2).Move(other, authority.Sample{Epoch: epoch, Tick: car.Clock.Now().Tick(), Motion: motion}))
		}
		var err error
		for tick := 0; tick < 60 && err == nil; tick++ {
			err = car.report(rig.North(c.speed), rig.North(c.speed))
		}
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestTheRefereeGoesByTheWorldsUpAndGravity(t *testing.T) {
	for name, c := range map[string]struct {
		world motorpool.Config
		fall  geom.Vec // m/s²
		want  error
	}{
		"Z up":           {motorpool.Config{Up: geom.ZUp}, geom.Vec{Z: -9.81}, nil},
		"Z up, along Y":  {motorpool.Config{Up: geom.ZUp}, geom.Vec{Y: -9.81}, core.ErrImplausible},
		"a heavy world":  {motorpool.Config{Physics: motorpool.PhysicsConfig{Gravity: core.Some(25.0)}}, geom.Vec{Y: -24}, nil},
		"the same, here": {motorpool.Config{}, geom.Vec{Y: -24}, core.ErrImplausible},
	} {
		car := newTrickster(t, c.world)
		var err error
		for tick := 0.0; tick < 90 && err == nil; tick++ {
			err = car.report(c.fall.Scale(tick/30), c.fall.Scale(tick/30))
		}
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestTheRefereeIsASwitchThatNeedsPhysics(t *testing.T) {
	c := newTrickster(t, motorpool.Config{})
	c.Refused(c.Cars.Configure(c.Car(rig.East(9)), vehicles.Settings{Referee: true}), core.ErrInvalid)
	c.OK(c.Cars.Configure(c.id, vehicles.Settings{}))
	for range 30 {
		c.OK(c.report(rig.North(30), rig.North(30)))
	}
	c.OK(c.Cars.Configure(c.id, vehicles.Settings{Referee: true}))
	for range 30 {
		c.OK(c.report(rig.North(30), rig.North(30)))
	}
	c.Refused(c.report(rig.North(150), rig.North(30)), core.ErrImplausible)
}

func TestAStalledServerCostsARefereedDriverNothing(t *testing.T) {
	for _, stallAt := range []time.Duration{0, 3 * time.Second} { // before the first sample, and later
		r := rig.New(t, motorpooltest.Config{Link: rig.SlowLink})
		honest, _ := rig.BestEfforts()[0].Record(r)
		id := r.Create(rig.Refereed("car", rig.ReadyModel("car"), honest(0).Position))
		r.Steer(r.Driver(1, id), id, honest)
		r.Run(stallAt)
		r.Stalled = true
		r.Run(4 * time.Second)
		r.Stalled = false
		r.Run(3 * time.Second)
		r.Equal("epochs", []vehicles.Reason{vehicles.ReasonRequest}, rig.EpochReasons(r.Drain()))
	}
}
