package people_test

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	walker core.PlayerID = 1
	viewer core.PlayerID = 2
	guard  core.PlayerID = 3

	walkSpeed = 10 // m/s
)

// usualLink has 100 ms of round trip.
var usualLink = motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}

type scene struct {
	*rig.Rig
	players motorpool.Players
}

func newScene(t rig.Failer, link motorpooltest.Link, seed uint64, edits ...func(*motorpool.Config)) scene {
	config := motorpool.Config{Streaming: motorpool.Streaming{People: true}, Limits: motorpool.Limits{WalkSpeed: walkSpeed}}
	for _, edit := range edits {
		edit(&config)
	}
	r := rig.New(t, motorpooltest.Config{World: config, Link: link, Seed: seed})
	return scene{r, r.World.Players()}
}

func (s scene) since(start core.Time) float64 { return s.Clock.Now().Sub(start).Seconds() }

func (s scene) drawn(c *motorpooltest.Client, id core.PlayerID) replica.DrawnPerson {
	s.T.Helper()
	drawn, known := c.DrawnPerson(id)
	if !known {
		s.T.Fatalf("at %v, player %d does not draw player %d", s.Clock.Now(), c.ID, id)
	}
	return drawn
}

func (s scene) atMost(what string, got, most float64) {
	s.T.Helper()
	if !(got <= most) {
		s.T.Errorf("%s is %.3f, want at most %.3f", what, got, most)
	}
}

// poseBytes returns how many bytes of people's poses the server sends in a time.
func (s scene) poseBytes(d time.Duration) (bytes int) {
	decoder := wire.Decoder{Sender: wire.FromServer}
	s.OnPacket = func(p motorpool.Packet) {
		for _, m := range rig.Must(decoder.Decode(p.Data)) {
			switch m.(type) {
			case *wire.Person, *wire.People:
				bytes += len(wire.Append(nil, m))
			}
		}
	}
	s.Run(d)
	s.OnPacket = nil
	return bytes
}

var ferryDeck = rig.Must(physics.Compile(physics.Definition{
	Body: physics.Body{Boxes: []physics.Part{{Min: geom.V(-8, -1, -45), Max: geom.V(8, 0, 45), Mass: 9e4}}},
}))

// ferry adds a vehicle that the host moves along a route, in seconds from now.
func (s scene) ferry(route func(seconds float64) geom.Pose) core.VehicleID {
	const instant = 1e-3 // s
	id := s.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost, Position: route(0).Position, Physics: ferryDeck})
	start := s.Clock.Now()
	s.OnTick = func() {
		now, next := route(s.since(start)), route(s.since(start)+instant)
		motion := rig.Moving(now.Position, next.Position.Sub(now.Position).Scale(1/instant))
		motion.Rotation, motion.Spin = now.Rotation, next.Rotation.Mul(now.Rotation.Inverse()).Vector().Scale(1/instant)
		s.OK(s.Cars.Supply(id, motion))
	}
	return id
}

func circling(speed, radius float64) func(float64) geom.Pose {
	return func(seconds float64) geom.Pose {
		angle := speed * seconds / radius
		return geom.Pose{Position: geom.V(radius*(1-math.Cos(angle)), 0, radius*math.Sin(angle)), Rotation: geom.YUp.Heading(angle)}
	}
}

// course is a pose for every millisecond.
type course []people.Pose

func (c course) at(seconds float64) people.Pose {
	return c[min(max(int(seconds*1000+0.5), 0), len(c)-1)]
}

// newCourse walks, runs, turns sharply, stops and jumps for 12 s, twice, as a game's character does at 40 m/s².
func newCourse() (c course) {
	const step, acceleration, gravity = 1e-3, 40, 15
	legs := []struct{ seconds, speed, turn, turning, jump float64 }{
		{seconds: 1}, {seconds: 1.5, speed: 1.4}, {seconds: 1.5, speed: 7}, {seconds: 1, speed: 7, turning: 3},
		{seconds: 1.2}, {seconds: 0.8, speed: 7}, {seconds: 1, speed: 7, jump: 5}, {seconds: 0.7, speed: 5, turn: math.Pi},
		{seconds: 0.3}, {seconds: 1, speed: 4, turn: 1.5}, {seconds: 1}, {seconds: 1, jump: 5},
	}
	var p people.Pose
	for _, leg := range slices.Concat(legs, legs) {
		p.Heading += leg.turn
		p.Velocity.Y += leg.jump
		for range int(leg.seconds / step) {
			p.Heading += leg.turning * step
			change := geom.V(leg.speed*math.Sin(p.Heading), p.Velocity.Y, leg.speed*math.Cos(p.Heading)).Sub(p.Velocity)
			if change.Len() > acceleration*step {
				change = change.Unit().Scale(acceleration * step)
			}
			p.Velocity = p.Velocity.Add(change).Sub(geom.V(0, gravity*step, 0))
			p.Position = p.Position.AddScaled(p.Velocity, step)
			if p.Position.Y <= 0 {
				p.Position.Y, p.Velocity.Y = 0, 0
			}
			c = append(c, p)
		}
	}
	return c
}

func percentile(values []float64, percent int) float64 {
	slices.Sort(values)
	return values[(len(values)-1)*percent/100]
}
