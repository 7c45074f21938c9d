package chase_test

import (
	"math"
	"slices"
	"sort"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	frameTime  = time.Second / 60
	carLength  = 4.2 // m, of the ready car
	rideHeight = 0.6 // m, of its origin
)

// usualLink has 100 ms of round trip.
var usualLink = motorpooltest.Link{Latency: 50 * ms, Jitter: 10 * ms, Loss: 0.02}

// mover says who moves a car.
type mover string

const (
	holder      mover = "holder"
	bareHolder  mover = "holder without a model"
	predictor   mover = "predictor"
	bot         mover = "bot"
	host        mover = "host"
	bareHost    mover = "host without a model"
	botsFare    mover = "passenger of a bot"
	holdersFare mover = "passenger of a holder"
)

// road is a world in which cars follow routes, by the seconds on the true clock.
type road struct {
	*rig.Rig
	cars    []*car
	players core.PlayerID
}

// car is a vehicle on a road, and the record of its own simulation.
type car struct {
	id     core.VehicleID
	mover  mover
	route  rig.Route
	client *motorpooltest.Client // of the player whose screen counts, or nil
	truth  []instant
	in     *drive.Input // replaces following the route
}

type instant struct {
	seconds  float64
	position geom.Vec
}

// newRoad has a terrain on the server, and one that may be nil on the clients.
func newRoad(t *testing.T, terrain, clients physics.Terrain, seed uint64) *road {
	config := motorpooltest.Config{Seed: seed, Link: usualLink}
	config.World.Physics.Terrain, config.Replica.Terrain = terrain, clients
	r := &road{Rig: rig.New(t, config)}
	r.OnEvent = func(core.Event) {}
	r.OnTick = func() {
		for _, c := range r.cars {
			if v := r.Get(c.id); v.Mode == vehicles.ModeServer {
				c.truth = append(c.truth, instant{r.seconds(), v.Position})
			}
		}
	}
	return r
}

func (r *road) seconds() float64 { return time.Duration(r.Clock.Now()).Seconds() }

// add puts a car at the start of its route, with its player on a link.
func (r *road) add(who mover, link motorpooltest.Link, route rig.Route) *car {
	start := route(r.seconds())
	d := vehicles.Definition{Record: "car", Position: start.Position, Rotation: start.Rotation, Physics: rig.ReadyModel("car")}
	d.Settings.StreamRadius, d.Settings.KeepElectrics = 2000, true
	switch who {
	case predictor, bot, botsFare:
		d.Mode, d.Velocity = vehicles.ModeServer, start.Velocity
	case host, bareHost:
		d.Mode = vehicles.ModeHost
	default:
		d.Velocity = start.Velocity
	}
	if who == bareHolder || who == bareHost {
		d.Physics, d.Velocity = nil, geom.Vec{}
	}
	c := &car{id: r.Create(d), mover: who, route: route}
	r.cars = append(r.cars, c)
	switch who {
	case holder, bareHolder, predictor, holdersFare:
		c.client = r.seat(c, occupancy.Driver, link)
		driver := c.client
		driver.OnFrame = func() { r.play(c, driver) }
	default:
	}
	if who == botsFare || who == holdersFare {
		c.client = r.seat(c, 1, link)
	}
	return c
}

func (r *road) seat(c *car, seat occupancy.Seat, link motorpooltest.Link) *motorpooltest.Client {
	r.players++
	client := rig.Must(r.Join(r.players, motorpool.Spawn{}))
	client.SetLink(link)
	client.OnEvent = func(core.Event) {}
	r.OK(r.Cars.Seat(c.id, client.ID, seat))
	return client
}

// play is a driver's game. Both calls are refused until the server has given it the car.
func (r *road) play(c *car, driver *motorpooltest.Client) {
	if v, _ := driver.Vehicle(c.id); v.Local {
		motion := c.route(r.seconds())
		if driver.Drive(c.id, motion) == nil {
			c.truth = append(c.truth, instant{r.seconds(), motion.Position})
		}
		return
	}
	drawn, _ := driver.Drawn(c.id)
	shown := r.seconds() + drawn.At.Sub(driver.ServerTime()).Seconds() - driver.Down.Latency.Seconds()
	_ = driver.Steer(c.id, c.follow(&drawn.Motion, shown), false)
}

// follow returns the input that keeps a car on its route.
func (c *car) follow(m *authority.Motion, seconds float64) drive.Input {
	if c.in != nil {
		return *c.in
	}
	const lookAhead = 1 // s
	wanted, aim := c.route(seconds), m.ToLocal(c.route(seconds+lookAhead).Position)
	late := m.ToLocal(wanted.Position).Z
	clamp := func(x float64) float64 { return min(max(x, -1), 1) }
	return drive.Input{
		Accelerate: max(clamp(0.4+0.1*late+0.4*(wanted.Velocity.Len()-m.Velocity.Len())), 0),
		Right:      clamp(-(20 + 2*m.Velocity.Len()) * aim.X / max(aim.Dot(aim), 1)),
	}
}

// step moves the cars that the host does, and makes one frame.
func (r *road) step() {
	next := r.seconds() + frameTime.Seconds()
	for _, c := range r.cars {
		switch c.mover {
		case host, bareHost:
			c.truth = append(c.truth, instant{r.seconds(), c.route(r.seconds()).Position})
			r.OK(r.Cars.Supply(c.id, c.route(r.seconds())))
		case bot, botsFare, predictor:
			v := r.Get(c.id)
			_ = r.Cars.SetInput(c.id, c.follow(&v.Motion, next)) // refused once a driver has sent input
		default:
		}
	}
	r.Step()
}

// view is one frame of a screen.
type view struct {
	seconds    float64
	own, other replica.Drawn
}

// watch runs for a while, and returns each car's screen. It has none for a car without a player.
func (r *road) watch(length time.Duration, a, b *car) (ofA, ofB []view) {
	look := func(views []view, own, other *car) []view {
		if own.client == nil {
			return nil
		}
		v := view{seconds: r.seconds()}
		v.own, _ = own.client.Drawn(own.id)
		v.other, _ = own.client.Drawn(other.id)
		return append(views, v)
	}
	for range length / frameTime {
		r.step()
		ofA, ofB = look(ofA, a, b), look(ofB, b, a)
	}
	return ofA, ofB
}

func (r *road) run(length time.Duration) {
	for range length / frameTime {
		r.step()
	}
}

// at returns where a car's own simulation had it at an instant.
func (c *car) at(seconds float64) geom.Vec {
	i := sort.Search(len(c.truth)-2, func(i int) bool { return c.truth[i+1].seconds >= seconds })
	a, b := c.truth[i], c.truth[i+1]
	return a.position.Lerp(b.position, (seconds-a.seconds)/(b.seconds-a.seconds))
}

// instantOf returns when a moving car's own simulation had it where a screen shows it.
func (c *car) instantOf(v view) float64 {
	seconds := v.seconds
	for range 4 {
		seconds += v.own.Position.Sub(c.at(seconds)).Dot(v.own.Velocity) / v.own.Velocity.Dot(v.own.Velocity)
	}
	return seconds
}

// gapError returns the 99th percentile, in metres, of the difference between the drawn gap and the true one.
func gapError(views []view, own, other *car) float64 {
	var errors []float64
	for _, v := range views {
		seconds := own.instantOf(v)
		errors = append(errors, v.other.Position.Sub(v.own.Position).Dist(other.at(seconds).Sub(own.at(seconds))))
	}
	slices.Sort(errors)
	return errors[len(errors)*99/100]
}

// unevenness returns the extremes of the other car's speed in a frame, as shares of the speed that it is drawn with, and the
// most in metres by which its travel in a frame differs from that in the frame before.
func unevenness(views []view) (slowest, fastest, lurch float64) {
	slowest = math.Inf(1)
	for i := 2; i < len(views); i++ {
		travel, before := views[i].other.Position.Sub(views[i-1].other.Position), views[i-1].other.Position.Sub(views[i-2].other.Position)
		share := travel.Len() / frameTime.Seconds() / views[i].other.Velocity.Len()
		slowest, fastest, lurch = min(slowest, share), max(fastest, share), max(lurch, travel.Dist(before))
	}
	return slowest, fastest, lurch
}

// lane returns a route that heads north from a spot at a steady speed, and bends left by a curvature in 1/m about the same centre as the other lanes.
func lane(left, ahead, speed, curvature float64) rig.Route {
	return func(seconds float64) authority.Motion {
		along := ahead + speed*seconds
		m := rig.Moving(geom.V(left, rideHeight, along), rig.North(speed))
		m.Drivetrain.OnGround = true
		if curvature != 0 {
			m.Rotation = geom.YUp.Heading(along * curvature)
			m.Position = geom.V(1/curvature, rideHeight, 0).Add(m.Rotation.Rotate(rig.East(left - 1/curvature)))
			m.Velocity = m.Forward().Scale(speed * (1 - left*curvature))
			m.Spin.Y = speed * curvature
		}
		if speed < 0 {
			m.Rotation = geom.YUp.Heading(math.Pi)
		}
		return m
	}
}
