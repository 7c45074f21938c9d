package replica_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	ms    = time.Millisecond
	frame = time.Second / 60
)

var (
	slow  = motorpooltest.Link{Latency: 100 * ms}
	rough = motorpooltest.Link{Latency: 100 * ms, Jitter: 20 * ms, Loss: 0.05}
	awful = motorpooltest.Link{Latency: 250 * ms, Jitter: 50 * ms, Loss: 0.1, Duplicate: 0.1}
)

// scene is one car at the origin, with a driver who holds its lease and a viewer beside it.
type scene struct {
	*motorpooltest.Sim
	*testing.T
	car            core.VehicleID
	driver, viewer *motorpooltest.Client
}

func over(t *testing.T, link motorpooltest.Link) *scene {
	return newScene(t, motorpooltest.Config{Link: link})
}

func newScene(t *testing.T, config motorpooltest.Config) *scene {
	t.Helper()
	sim, err := motorpooltest.New(config)
	s := &scene{Sim: sim, T: t}
	s.is(nil, err)
	s.car = s.park(geom.Vec{})
	s.driver, s.viewer = s.arrive(1), s.arrive(2)
	s.is(nil, s.driver.Enter(s.car, occupancy.Driver))
	s.await(func() bool { return s.seenBy(s.driver).Local && s.seenBy(s.viewer).Holder == 1 })
	s.driver.Events()
	s.viewer.Events()
	return s
}

// is stops the test unless got is the wanted error, or nil for nil.
func (s *scene) is(want, got error) {
	if s.Helper(); !errors.Is(got, want) {
		s.Fatalf("got %v, want %v", got, want)
	}
}

func (s *scene) same(want, got any) {
	if s.Helper(); !cmp.Equal(want, got, cmpopts.EquateEmpty()) {
		s.Errorf("at %v:\n got %+v\nwant %+v", s.Clock.Now(), got, want)
	}
}

func (s *scene) within(what string, got, low, high float64) {
	if s.Helper(); !(got >= low && got <= high) {
		s.Fatalf("at %v, %s is %.4g, want %.4g..%.4g", s.Clock.Now(), what, got, low, high)
	}
}

func (s *scene) wait(d time.Duration) { s.Sim.Run(d) }

func (s *scene) await(done func() bool) {
	s.Helper()
	for frames := 0; !done(); frames++ {
		s.within("the wait in frames", float64(frames), 0, 1200)
		s.Step()
	}
}

func (s *scene) park(position geom.Vec) core.VehicleID {
	id, err := s.World.Vehicles().Create(vehicles.Definition{Record: "coupe", Position: position})
	s.is(nil, err)
	return id
}

func (s *scene) arrive(player core.PlayerID) *motorpooltest.Client {
	c, err := s.Join(player, motorpool.Spawn{})
	s.is(nil, err)
	s.await(func() bool { return c.Issued(s.car) })
	return c
}

func (s *scene) seenBy(c *motorpooltest.Client) replica.Vehicle {
	v, _ := c.Vehicle(s.car)
	return v
}

func (s *scene) truth(id core.VehicleID) vehicles.Vehicle {
	v, _ := s.World.Vehicles().Get(id)
	return v
}

func (s *scene) drawn() replica.Drawn {
	drawn, _ := s.viewer.Drawn(s.car)
	return drawn
}

// delay returns how far in the past the viewer draws the car, in milliseconds.
func (s *scene) delay() float64 { return 1000 * s.viewer.ServerTime().Sub(s.drawn().At).Seconds() }

// drive has the driver's game follow a path, by the seconds from now.
func (s *scene) drive(path func(seconds float64) authority.Motion) {
	began, driver := s.Clock.Now(), s.driver
	driver.OnFrame = func() { s.is(nil, driver.Drive(s.car, path(s.Clock.Now().Sub(began).Seconds()))) }
}

// straight is 20 m/s along +Z.
func straight(seconds float64) authority.Motion {
	return authority.Motion{
		Pose:     geom.Pose{Position: geom.V(0, 0, 20*seconds), Rotation: geom.Identity()},
		Velocity: geom.V(0, 0, 20), Drivetrain: authority.Drivetrain{Speed: 20, Gear: 1},
	}
}

// straightWith is straight, with a drivetrain that changes.
func straightWith(set func(seconds float64, d *authority.Drivetrain)) func(float64) authority.Motion {
	return func(seconds float64) authority.Motion {
		m := straight(seconds)
		set(seconds, &m.Drivetrain)
		return m
	}
}

// watch runs for a time, and shows a check each frame that the viewer draws, and the one before.
func (s *scene) watch(d time.Duration, check func(before, now replica.Drawn)) {
	for range d / frame {
		before := s.drawn()
		s.Step()
		check(before, s.drawn())
	}
}

func heard[E core.Event](c *motorpooltest.Client) []E { return motorpooltest.Only[E](c.Events()) }
