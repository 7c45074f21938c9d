package claims_test

import (
	"fmt"
	"math"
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

// twoSteps is a tick, as a whole number of the simulation's steps.
const twoSteps = 2 * (time.Second / 60)

// claimant is player 1, a direct player with the lease of a ready-made car at the origin.
type claimant struct {
	*rig.Rig
	id    core.VehicleID
	epoch authority.Epoch
	start geom.Pose
}

func newClaimant(t rig.Failer, terrain physics.Terrain) *claimant {
	r := rig.WithPhysics(t, terrain, motorpooltest.Link{Latency: 50 * time.Millisecond})
	r.OnUpdate = func(motorpool.Update) {}
	c := &claimant{Rig: r, id: r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.Vec{}))}
	c.start = r.Get(c.id).Pose
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.OK(r.World.As(1).Enter(c.id, occupancy.Driver))
	c.epoch = rig.Must(r.World.As(1).Lease(c.id))
	return c
}

// target parks a locked car that the server simulates, with a passenger unless that is 0.
func (c *claimant) target(spot geom.Vec, passenger core.PlayerID) core.VehicleID {
	id := c.ServerCar(spot)
	c.OK(c.Cars.SetFlags(id, vehicles.Locked))
	if passenger != 0 {
		c.OK(c.World.JoinDirect(passenger, motorpool.Spawn{}))
		c.OK(c.Cars.Seat(id, passenger, 1))
	}
	return id
}

// follow reports a route, relative to the start, at an interval and for a time.
func (c *claimant) follow(along rig.Route, interval, length time.Duration) {
	began := c.Clock.Now()
	for range length / interval {
		c.Run(interval)
		motion := along(c.Clock.Now().Sub(began).Seconds())
		motion.Position = motion.Position.Add(c.start.Position)
		c.OK(c.World.As(1).Move(c.id, authority.Sample{Epoch: c.epoch, Tick: c.Clock.Now().Tick(), Motion: motion}))
	}
}

func claiming(velocity, spin geom.Vec) rig.Route {
	return func(float64) authority.Motion {
		motion := rig.Moving(geom.Vec{}, velocity)
		motion.Spin = spin
		return motion
	}
}

func TestAStandingLiarMovesNothing(t *testing.T) {
	for _, direction := range []geom.Vec{rig.North(1), rig.North(-1), rig.East(1), geom.V(-0.6, 0, 0.8)} {
		for _, gap := range []float64{4.5, 6, 9} {
			for _, interval := range []time.Duration{twoSteps, 4 * twoSteps, time.Second} {
				for name, lie := range map[string]rig.Route{
					"199 m/s":  claiming(direction.Scale(199), geom.Vec{}),
					"30 m/s":   claiming(direction.Scale(30), geom.Vec{}),
					"50 rad/s": claiming(geom.Vec{}, geom.V(0, 50, 0)),
					"both":     claiming(direction.Scale(199), geom.V(0, -50, 0)),
				} {
					c := newClaimant(t, rig.Tarmac)
					victim := c.target(direction.Scale(gap), 2)
					c.follow(lie, interval, 2*time.Second)
					v := c.Get(victim)
					if moved := v.Position.Dist(direction.Scale(gap).Add(c.start.Position)); moved > 0.1 || v.Damage.Health < 1 {
						t.Errorf("%s every %v, %v m towards %v: moved %.1f m, health %.2f", name, interval, gap, direction, moved, v.Damage.Health)
					}
				}
			}
		}
	}
}

func TestAClaimIsNotHandedOn(t *testing.T) {
	for name, handOver := range map[string]func(*claimant){
		"exit":        func(c *claimant) { c.OK(c.World.As(1).Exit(c.id)) },
		"other seat":  func(c *claimant) { c.OK(c.World.As(1).Enter(c.id, 1)) },
		"disconnect":  func(c *claimant) { c.OK(c.World.Leave(1)) },
		"timeout":     func(*claimant) {},
		"server mode": func(c *claimant) { c.OK(c.Cars.SetMode(c.id, vehicles.ModeServer)) },
		"export": func(c *claimant) {
			saved, _ := c.Cars.Export(c.id)
			c.OK(c.Cars.Remove(c.id))
			c.id = c.Create(saved.Definition)
		},
	} {
		for _, lie := range []rig.Route{claiming(rig.North(199), geom.Vec{}), claiming(geom.V(0, 60, 0), geom.Vec{}), claiming(geom.Vec{}, geom.V(50, 0, 50))} {
			for _, samples := range []time.Duration{1, 2, 30} {
				c := newClaimant(t, rig.Tarmac)
				c.follow(lie, twoSteps, samples*twoSteps)
				handOver(c)
				c.Run(3 * time.Second)
				c.Within(fmt.Sprintf("%s after %d samples: the way that it went", name, samples), c.Get(c.id).Position.Dist(c.start.Position), 0, 0.2)
			}
		}
	}
}

func TestViewersDrawNoClaim(t *testing.T) {
	for _, away := range []float64{10, 200} {
		c := newClaimant(t, nil)
		viewer := c.Client(2, rig.East(away))
		viewer.OnFrame = func() {
			if drawn, known := viewer.Drawn(c.id); known {
				c.Within("the drawn car's drift and speed", drawn.Position.Dist(c.start.Position)+drawn.Velocity.Len()+drawn.Spin.Len(), 0, 0.05)
			}
		}
		c.follow(claiming(rig.East(199), geom.V(0, 50, 0)), twoSteps, time.Second)
		c.Run(time.Second)
	}
}

func TestASlowClockOrABurstBuysNoSpeed(t *testing.T) {
	const step = 0.199 // m, which is 199 m/s in each millisecond of the sender's
	for _, burst := range []int{1, 5} {
		c := newClaimant(t, nil)
		tick, position := core.Tick(0), c.start.Position
		for range 60 {
			c.Run(twoSteps)
			for range burst {
				tick, position = tick+1, position.Add(rig.North(step))
				c.OK(c.World.As(1).Move(c.id, authority.Sample{Epoch: c.epoch, Tick: tick, Motion: rig.Moving(position, rig.North(199))}))
				c.Within("the speed, over the true one", c.SpeedOf(c.id)/(step*30*float64(burst)), 0, 3)
			}
		}
		c.Within("the last speed, over the true one", c.SpeedOf(c.id)/(step*30*float64(burst)), 0, 3)
	}
}

func TestASpinThatStoppedCannotBeKeptUp(t *testing.T) {
	const spin = 2 * math.Pi / (4 * 1.0 / 30) // one turn in four ticks
	c := newClaimant(t, nil)
	turning := func(seconds float64) authority.Motion {
		return authority.Motion{Pose: geom.Pose{Rotation: geom.Turn(geom.V(0, spin*seconds, 0))}, Spin: geom.V(0, spin, 0)}
	}
	c.follow(turning, twoSteps, 12*twoSteps)
	c.Within("the real spin", c.Get(c.id).Spin.Y, spin, spin)
	c.follow(claiming(geom.Vec{}, geom.V(0, spin, 0)), 4*twoSteps, 12*twoSteps)
	c.Within("the claimed spin", c.Get(c.id).Spin.Len(), 0, 1)
}

func TestHonestVelocityAndSpinAreKept(t *testing.T) {
	for _, link := range []motorpooltest.Link{{}, {Latency: 50 * time.Millisecond}, rig.RoughLink, rig.BadLink} {
		for _, spin := range []float64{0.2, 3, 20} {
			r := rig.New(t, motorpooltest.Config{Link: link})
			car := r.Car(rig.East(40))
			r.Steer(r.Driver(1, car), car, func(seconds float64) authority.Motion { // a circle at 20 m/s
				sin, cos := math.Sincos(seconds / 2)
				pose := geom.Pose{Position: geom.V(40*cos, 0, 40*sin), Rotation: geom.Turn(geom.V(0, spin*seconds, 0))}
				return authority.Motion{Pose: pose, Velocity: geom.V(-20*sin, 0, 20*cos), Spin: geom.V(0, spin, 0)}
			})
			r.Run(2 * time.Second)
			changed := 0
			for range 600 {
				r.Step()
				if v := r.Get(car); math.Abs(v.Velocity.Len()-20) > 0.01 || math.Abs(v.Spin.Y-spin) > 0.01 {
					changed++
				}
			}
			r.Within(fmt.Sprintf("frames with other motion at %v rad/s over %+v", spin, link), float64(changed), 0, 3)
		}
	}
}

func TestARealRamObeysTheWitnessLimits(t *testing.T) {
	for _, speed := range []float64{15, 60, 199} {
		for _, letsGo := range []bool{false, true} {
			c := newClaimant(t, rig.Tarmac)
			const runUp = 10 * twoSteps
			ahead := speed*runUp.Seconds() + 6
			first, second := c.target(rig.North(ahead), 2), c.target(rig.North(ahead+7), 3)
			c.Create(vehicles.Definition{Record: "wall", Position: geom.V(0, 0.5, ahead+40)})
			if letsGo {
				c.follow(rig.Cruise(geom.Vec{}, rig.North(speed)), twoSteps, runUp)
				c.OK(c.World.As(1).Exit(c.id))
			} else {
				c.follow(rig.Cruise(geom.Vec{}, rig.North(speed)), twoSteps, runUp+6*twoSteps)
			}
			c.Run(20 * time.Second)
			what := fmt.Sprintf("at %v m/s, letting go %v: ", speed, letsGo)
			c.Within(what+"the first car's health", c.Get(first).Damage.Health, 0.05, 0.97)
			c.Within(what+"the second car's health", c.Get(second).Damage.Health, 0.05, 1)
			c.Within(what+"how far the first was pushed", c.Get(first).Position.Dist(rig.North(ahead)), 1.5, math.Inf(1))
		}
	}
}

func TestSpeedThatIsNoLongerMadePushesNothing(t *testing.T) {
	for name, eachTick := range map[string]func(*claimant){
		"keeping quiet": func(*claimant) {},
		"swapping seats": func(c *claimant) {
			c.OK(c.Cars.Seat(c.id, 1, 1))
			c.OK(c.Cars.Seat(c.id, 1, occupancy.Driver))
			rig.Must(c.World.As(1).Lease(c.id))
		},
	} {
		for _, simulating := range []bool{false, true} {
			c := newClaimant(t, rig.Tarmac)
			if simulating {
				c.ServerCar(rig.East(100))
			}
			c.follow(rig.Cruise(geom.Vec{}, rig.North(199)), twoSteps, 10*twoSteps)
			var victim core.VehicleID
			ahead := c.Get(c.id).Position.Z + 6
			for tick := range 50 {
				if tick == 20 {
					victim = c.target(rig.North(ahead), 2)
				}
				eachTick(c)
				c.Run(twoSteps)
			}
			c.Within(name+": how far the car ahead was pushed", c.Get(victim).Position.Z-ahead, -0.1, 0.1)
		}
	}
}

func TestRammingSpendsTheWitnessBudget(t *testing.T) {
	c := newClaimant(t, rig.Tarmac)
	var row []core.VehicleID
	for i := range 12 {
		row = append(row, c.target(geom.V(float64(i%2)*2.4-1.2, 0, 20+10*float64(i)), 0))
	}
	c.follow(rig.Cruise(geom.Vec{}, rig.North(150)), twoSteps, time.Second)
	c.Run(time.Second)
	taken := 0.0
	for _, id := range row {
		taken += 1 - c.Get(id).Damage.Health
	}
	c.Within("the health taken", taken, 2.9, 3.2)
}

func TestAGentleShoveOffACliffIsBlamedToo(t *testing.T) {
	c := newClaimant(t, physics.Plane{Height: -400})
	for _, z := range []float64{4, 8} {
		slab := physics.Part{Min: geom.V(-5, -1, -4), Max: geom.V(5, 0, 2), Mass: 1000}
		c.Create(vehicles.Definition{Record: "ledge", Flags: vehicles.Pinned, Position: rig.North(z), Physics: rig.Must(physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{slab}}}))})
	}
	victim := c.target(rig.North(5), 2)
	c.follow(rig.Cruise(geom.Vec{}, rig.North(0.8)), twoSteps, 12*time.Second)
	c.Run(20 * time.Second)
	c.Within("the height", c.Get(victim).Position.Y, -401, -390)
	c.Within("the health", c.Get(victim).Damage.Health, 0.05, 1)
}

func TestBlameWearsOff(t *testing.T) {
	c := newClaimant(t, rig.Tarmac)
	victim := c.target(rig.North(6), 2)
	c.follow(rig.Cruise(geom.Vec{}, rig.North(4)), twoSteps, time.Second)
	c.OK(c.Cars.Remove(c.id))
	c.Run(10 * time.Second)
	at := c.Get(victim).Position
	c.Create(vehicles.Definition{Record: "wall", Position: at.Add(rig.North(8))})
	c.OK(c.Cars.ApplyImpulse(victim, rig.North(80*c.Get(victim).Physics.Mass()), c.Get(victim).ToWorld(c.Get(victim).Physics.Center())))
	c.Run(time.Second)
	c.Within("the health after a crash of its own", c.Get(victim).Damage.Health, 0, 0)
}
