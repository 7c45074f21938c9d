package shots_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// wide is how far, in metres, the shots that should miss are drawn from the target.
const wide = 0.3

// aimer returns the nth point to aim at from an origin, by what a client draws, and the part that is there.
type aimer func(c *motorpooltest.Client, origin geom.Vec, n int) (geom.Vec, part)

func (r *shootingRange) leasedCar(driver core.PlayerID, route rig.Route) (core.VehicleID, *motorpooltest.Client) {
	id := r.Create(r.ReadyMade("car", vehicles.ModeClient, route(0).Position.Sub(rideHeight)))
	c := r.Driver(driver, id)
	r.Steer(c, id, route)
	return id, c
}

func (r *shootingRange) serverCar(driver core.PlayerID, spot geom.Vec, in drive.Input) (core.VehicleID, *motorpooltest.Client) {
	id := r.ServerCar(spot)
	c := r.Client(driver, spot)
	r.OK(c.Enter(id, 0))
	r.Until("the controls", func() bool { return c.Steer(id, in, false) == nil })
	c.OnFrame = func() {
		weaving := in
		weaving.Right += 0.3 * math.Sin(2*r.seconds())
		r.OK(c.Steer(id, weaving, false))
	}
	return id, c
}

func (r *shootingRange) runner(id core.PlayerID, route rig.Route) (*motorpooltest.Client, *geom.Vec) {
	c, feet := r.Client(id, route(0).Position), new(geom.Vec)
	r.run(time.Second)
	start := r.seconds()
	c.OnFrame = func() {
		m := route(r.seconds() - start)
		*feet = m.Position
		r.OK(c.SetPose(people.Pose{Position: m.Position, Velocity: m.Velocity, Heading: geom.YUp.Yaw(m.Rotation)}))
	}
	return c, feet
}

// barge adds a flat deck, 0.8 m below its origin, that the host moves along a route.
func (r *shootingRange) barge(route rig.Route) core.VehicleID {
	deck := physics.Part{Min: geom.V(-4, -0.9, -9), Max: geom.V(4, -0.8, 9), Mass: 9000}
	model, start := rig.Must(physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{deck}}})), r.seconds()
	id := r.Create(vehicles.Definition{Record: "barge", Mode: vehicles.ModeHost, Position: route(0).Position, Physics: model})
	r.everyStep = append(r.everyStep, func(seconds float64) { r.OK(r.Cars.Supply(id, route(seconds-start))) })
	return id
}

// deckhand connects somebody who runs up and down a barge.
func (r *shootingRange) deckhand(id core.PlayerID, route rig.Route) *motorpooltest.Client {
	c := r.Client(id, route(0).Position)
	barge := r.barge(route)
	pose := func(seconds float64) people.Pose {
		return people.Pose{Vehicle: barge, Position: geom.V(0, -0.8, 4*math.Sin(seconds)), Velocity: rig.North(4 * math.Cos(seconds))}
	}
	r.OK(r.World.Players().SetPose(id, pose(0)))
	r.run(time.Second)
	start := r.seconds()
	c.OnFrame = func() { r.OK(c.SetPose(pose(r.seconds() - start))) }
	return c
}

var targets = map[string]func(r *shootingRange, centre geom.Vec) aimer{
	"leased car": func(r *shootingRange, centre geom.Vec) aimer {
		id, _ := r.leasedCar(target, circle(centre.Add(rideHeight), 40, 18))
		return aimAtCar(r, id)
	},
	"server car": func(r *shootingRange, centre geom.Vec) aimer {
		id, _ := r.serverCar(target, centre.Add(geom.V(-30, 0, -20)), drive.Input{Accelerate: 0.6, Right: 0.1})
		return aimAtCar(r, id)
	},
	"host car": func(r *shootingRange, centre geom.Vec) aimer {
		return aimAtCar(r, r.hostCar(circle(centre.Add(rideHeight), 40, 18)))
	},
	"towed car": func(r *shootingRange, centre geom.Vec) aimer {
		lead, _ := r.serverCar(target, centre.Add(geom.V(-30, 0, -20)), drive.Input{Accelerate: 0.5, Right: 0.1})
		id := r.Create(r.ReadyMade("car", vehicles.ModeClient, centre.Add(geom.V(-30, 0, -28))))
		r.OK(r.Cars.Attach(id, vehicles.Attachment{Parent: lead, Hitch: core.Some(rig.North(-4)), Coupler: core.Some(rig.North(4))}))
		r.towing = lead
		return aimAtCar(r, id)
	},
	"carried car": func(r *shootingRange, centre geom.Vec) aimer {
		barge := r.barge(circle(centre.Add(geom.V(0, 0.9, 0)), 50, 15))
		id := r.Create(r.ReadyMade("car", vehicles.ModeHost, r.Get(barge).Position))
		r.everyStep = append(r.everyStep, func(seconds float64) {
			r.OK(r.Cars.SupplyOn(id, barge, rig.Moving(geom.V(0, -0.1, 5*math.Sin(seconds)), rig.North(5*math.Cos(seconds)))))
		})
		return aimAtCar(r, id)
	},
	"runner": func(r *shootingRange, centre geom.Vec) aimer {
		r.runner(target, circle(centre.Add(rig.East(30)), 6, 6))
		return aimAtRunner
	},
	"runner on a deck": func(r *shootingRange, centre geom.Vec) aimer {
		r.deckhand(target, circle(centre.Add(geom.V(0, 0.9, 0)), 50, 15))
		return aimAtRunner
	},
	"seated": func(r *shootingRange, centre geom.Vec) aimer {
		id, _ := r.leasedCar(target, circle(centre.Add(rideHeight), 40, 18))
		return func(c *motorpooltest.Client, origin geom.Vec, n int) (geom.Vec, part) {
			if n%2 == 0 {
				drawn, _ := c.Drawn(id)
				return beside(drawn.Pose, origin, n), part{}
			}
			drawn, _ := c.DrawnPerson(target)
			return drawn.Position.Add(geom.V(0, 0.52, 0)), part{Player: target, BodyPart: stats.Head}
		}
	},
}

// shooters return a client, and where its shots start.
var shooters = map[string]func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec){
	"on foot": func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec) {
		c, feet := r.runner(shooter, circle(geom.Vec{}, 5, 5))
		return c, func() geom.Vec { return feet.Add(head) }
	},
	"on a deck": func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec) {
		c := r.deckhand(shooter, circle(geom.V(0, 0.9, 0), 14, 10))
		return c, func() geom.Vec {
			drawn, _ := c.DrawnPerson(shooter)
			return drawn.Position.Add(head)
		}
	},
	"holding a lease": func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec) {
		return fromWindow(r.leasedCar(shooter, circle(rideHeight, 16, 12)))
	},
	"predicting": func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec) {
		return fromWindow(r.serverCar(shooter, geom.Vec{}, drive.Input{Accelerate: 0.3, Right: -0.7}))
	},
	"as a passenger": func(r *shootingRange) (*motorpooltest.Client, func() geom.Vec) {
		id, _ := r.leasedCar(3, circle(rideHeight, 16, 12))
		c := r.Client(shooter, geom.Vec{})
		r.OK(r.Cars.Seat(id, shooter, 1))
		return fromWindow(id, c)
	},
}

func fromWindow(id core.VehicleID, c *motorpooltest.Client) (*motorpooltest.Client, func() geom.Vec) {
	return c, func() geom.Vec {
		drawn, _ := c.Drawn(id)
		return drawn.ToWorld(geom.V(0, 0.7, 0.2))
	}
}

func aimAtCar(r *shootingRange, id core.VehicleID) aimer {
	wheels := r.ReadyModel("car").Wheels()
	return func(c *motorpooltest.Client, origin geom.Vec, n int) (geom.Vec, part) {
		drawn, _ := c.Drawn(id)
		from := drawn.ToLocal(origin)
		side, end := math.Copysign(1, from.X), math.Copysign(1, from.Z)
		switch {
		case n%2 == 0:
			return beside(drawn.Pose, origin, n), part{}
		case math.Abs(from.X) < math.Abs(from.Z)/2:
			return drawn.ToWorld(geom.V(0, 0, 2.1*end)), part{Vehicle: id, Cell: damage.Cell(0, 2+2*int(end), 1)}
		case n%4 == 1:
			return drawn.ToWorld(geom.V(0.9*side, 0, 0)), part{Vehicle: id, Cell: damage.Cell(0, 2, 1-int(side))}
		}
		wheel := slices.IndexFunc(wheels, func(w car.Probe) bool { return w.Mount.X*side > 0 && w.Mount.Z*end > 0 })
		hub := c.AppendWheels(nil, id)[wheel].Hub.Position
		return drawn.ToWorld(hub.Add(geom.V(0.12*side, 0, 0))), part{Vehicle: id, Wheel: wheel + 1}
	}
}

// beside returns a point that is just wide of the ready-made car, to its left or its right as seen from an origin.
func beside(pose geom.Pose, origin geom.Vec, n int) geom.Vec {
	outwards := func(point geom.Vec) geom.Vec { return point.Sub(origin).Cross(geom.V(0, float64(n&2-1), 0)).Unit() }
	outermost := pose.Position
	for _, corner := range []geom.Vec{{X: 0.9, Z: 2.1}, {X: 0.9, Z: -2.1}, {X: -0.9, Z: 2.1}, {X: -0.9, Z: -2.1}} {
		if corner = pose.ToWorld(corner); corner.Sub(outermost).Dot(outwards(outermost)) > 0 {
			outermost = corner
		}
	}
	return outermost.AddScaled(outwards(outermost), wide)
}

func aimAtRunner(c *motorpooltest.Client, origin geom.Vec, n int) (geom.Vec, part) {
	const radius = 0.25 // m
	drawn, _ := c.DrawnPerson(target)
	if n%2 == 0 {
		outwards := drawn.Position.Sub(origin).Cross(geom.V(0, float64(n&2-1), 0)).Unit()
		return drawn.Position.Add(chest).AddScaled(outwards, radius+wide), part{}
	}
	i := n / 2 % 3
	return drawn.Position.Add([]geom.Vec{head, chest, knee}[i]), part{Player: target, BodyPart: []stats.BodyPart{stats.Head, shots.Torso, shots.Legs}[i]}
}

type score struct{ aimed, hit, wide, wideHit, unlikePreview int }

func (s *score) add(other score) {
	*s = score{s.aimed + other.aimed, s.hit + other.hit, s.wide + other.wide, s.wideHit + other.wideHit, s.unlikePreview + other.unlikePreview}
}

// practise fires 20 shots a second for 10 s, in turn at a part of the target and just wide of it.
func (r *shootingRange) practise(c *motorpooltest.Client, origin func() geom.Vec, aim aimer) (s score) {
	var wanted, previewed []part
	r.run(3 * time.Second)
	for n := range 200 {
		r.run(40 * time.Millisecond)
		point, want := aim(c, origin(), n)
		shot, err := c.Shoot(towards(origin(), point), stats.Weapon(strconv.Itoa(n)))
		r.OK(err)
		wanted, previewed = append(wanted, want), append(previewed, partOf(shot.Hit))
	}
	r.run(time.Second)
	got := make([]part, len(wanted))
	for _, fired := range motorpooltest.Only[shots.Fired](r.Events()) {
		got[rig.Must(strconv.Atoi(string(fired.Weapon)))] = partOf(fired.Hit)
	}
	count := func(n *int, is bool) {
		if is {
			*n++
		}
	}
	for i, want := range wanted {
		count(&s.unlikePreview, got[i] != previewed[i])
		if r.towing != 0 && previewed[i].Vehicle == r.towing {
			continue
		}
		count(&s.aimed, want != part{})
		count(&s.hit, want != part{} && got[i] == want)
		count(&s.wide, want == part{})
		count(&s.wideHit, want == part{} && got[i] != want)
	}
	r.Equal("refusals", []replica.Refused{}, motorpooltest.Only[replica.Refused](c.Events()))
	return s
}

func TestShotsHitWhatTheShooterSaw(t *testing.T) {
	const ms = time.Millisecond
	links := []motorpooltest.Link{{}, {Latency: 50 * ms, Jitter: 10 * ms, Loss: 0.05}, {Latency: 125 * ms, Jitter: 25 * ms, Loss: 0.05}}
	var total score
	var seed uint64
	for _, targetName := range slices.Sorted(maps.Keys(targets)) {
		for _, shooterName := range slices.Sorted(maps.Keys(shooters)) {
			t.Run(targetName+"/"+shooterName, func(t *testing.T) {
				var sum score
				var each []string
				for _, link := range links {
					for _, distance := range []float64{0, 220} {
						seed++
						r := newRange(t, func(c *motorpooltest.Config) { c.Link, c.Seed, c.World.RunOver.Harmless = link, seed, true })
						c, origin := shooters[shooterName](r)
						s := r.practise(c, origin, targets[targetName](r, rig.East(distance)))
						sum.add(s)
						each = append(each, fmt.Sprintf("\n%v, %v m: %+v", 2*link.Latency, distance, s))
					}
				}
				if total.add(sum); 100*sum.hit < 99*sum.aimed || sum.wideHit > 0 || 100*sum.unlikePreview > sum.aimed {
					t.Errorf("%+v%s", sum, each)
				}
			})
		}
	}
	t.Logf("%+v", total)
}

func TestAWallStopsAShotAtWhatIsDrawnBehindIt(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) {
		c.Link, c.World.Physics.Terrain = rig.SlowLink, wall(geom.V(20, 0, -200), geom.V(20.1, 5, 200)) // which the client lacks
	})
	c, id := r.Client(shooter, geom.Vec{}), r.hostCar(rig.Cruise(rig.East(40).Add(rideHeight), rig.North(10)))
	r.run(time.Second)
	drawn, _ := c.Drawn(id)
	shot, err := c.Shoot(towards(head, drawn.Position), "rifle")
	r.OK(err)
	r.run(time.Second)
	r.Equal("what the client drew", id, shot.Hit.Vehicle)
	fired, traced := motorpooltest.Only[shots.Fired](r.Events()), motorpooltest.Only[replica.ShotTraced](c.Events())
	if len(fired) != 1 || len(traced) != 1 {
		t.Fatalf("one shot gave %+v and %+v", fired, traced)
	}
	r.Equal("the server's hit", part{Wall: true}, partOf(fired[0].Hit))
	r.Equal("the answer", replica.ShotTraced{Sequence: shot.Sequence, Terrain: true, Point: traced[0].Point}, traced[0])
	r.Within("the point's x", traced[0].Point.X, 19.999, 20.001)
}
