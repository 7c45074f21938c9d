package simulation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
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

// duet is a server and one driver, each at a rate of its own.
type duet struct {
	*rig.Rig
	driver              *replica.Replica
	up, down            *motorpooltest.Pipe
	frame, tick         time.Duration
	nextFrame, nextTick core.Time
}

func newDuet(t rig.Failer, name string, frameRate, tickRate int, seed uint64) (*duet, core.VehicleID) {
	d := &duet{
		Rig: rig.WithPhysics(t, rig.TerrainFor(name), rig.RoughLink), up: motorpooltest.NewPipe(rig.RoughLink, 2*seed), down: motorpooltest.NewPipe(rig.RoughLink, 2*seed+1),
		frame: time.Second / time.Duration(frameRate), tick: time.Second / time.Duration(tickRate), nextFrame: core.Time(time.Duration(seed) * time.Millisecond),
	}
	definition := d.ReadyMade(name, vehicles.ModeServer, geom.Vec{})
	definition.Flags = vehicles.Invulnerable // a wreck would be easy to predict
	id := d.Create(definition)
	var err error
	d.driver, err = replica.New(replica.Config{Clock: d.Clock, Terrain: rig.TerrainFor(name)})
	d.OK(err)
	d.OK(d.World.Join(1, motorpool.Spawn{}))
	d.OK(d.Cars.Seat(id, 1, occupancy.Driver))
	return d, id
}

// receiveUntilNextFrame runs the server up to the client's next frame, and gives the client what has arrived.
func (d *duet) receiveUntilNextFrame() {
	for ; d.nextTick < d.nextFrame; d.nextTick = d.nextTick.Add(d.tick) {
		d.Clock.Advance(d.nextTick.Sub(d.Clock.Now()))
		for data := d.up.Receive(d.nextTick); data != nil; data = d.up.Receive(d.nextTick) {
			d.OK(d.World.Receive(1, data))
		}
		d.World.Tick()
		for packet := range d.World.Packets() {
			d.down.Send(d.nextTick, packet.Channel, packet.Data)
		}
	}
	now := d.nextFrame
	d.Clock.Advance(now.Sub(d.Clock.Now()))
	for data := d.down.Receive(now); data != nil; data = d.down.Receive(now) {
		d.OK(d.driver.Receive(data))
	}
}

// nextPicture runs the client's next frame.
func (d *duet) nextPicture(game func()) {
	d.receiveUntilNextFrame()
	now := d.nextFrame
	game()
	d.driver.Tick()
	for packet := range d.driver.Packets() {
		d.up.Send(now, packet.Channel, packet.Data)
	}
	d.nextFrame = now.Add(d.frame)
}

// corrections drives with keys that change twice a second, and returns each correction in metres.
func (d *duet) corrections(id core.VehicleID, random *rand.Rand, length time.Duration) (all []float64) {
	var (
		in      drive.Input
		changed core.Time
		checks  int
	)
	key := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
	for d.Clock.Now() < core.Time(length) {
		if now := d.Clock.Now(); now.Sub(changed) >= 500*time.Millisecond {
			changed, in = now, drive.Input{Accelerate: key(1, 1, 1, 0, -1), Right: key(-1, 0, 1), Lift: key(1, 1, 0, -1)}
			if in.Accelerate == 0 {
				in.Brake = math.Abs(in.Right) / 3 // which the wire rounds
			}
		}
		d.nextPicture(func() { _ = d.driver.Steer(id, in, false) }) // refused until the seat is known
		if p, _ := d.driver.Prediction(); p.Checks > checks {
			checks, all = p.Checks, append(all, p.Correction)
		}
	}
	return all
}

func TestNearlyAllCorrectionsAreUnderFiveCentimetres(t *testing.T) {
	t.Parallel()
	for i, name := range physics.ReadyNames() {
		t.Run(name, func(t *testing.T) {
			var all []float64
			seed := uint64(9 * i)
			for _, frameRate := range []int{30, 60, 144} {
				for _, tickRate := range []int{20, 30, 128} {
					seed++
					d, id := newDuet(t, name, frameRate, tickRate, seed)
					got := d.corrections(id, rand.New(rand.NewPCG(seed, 0)), 30*time.Second)
					d.Within("the number of checks", float64(len(got)), 60, 330)
					d.Within("the distance covered", d.Get(id).Position.Len(), 10, 1e4)
					all = append(all, got...)
				}
			}
			slices.Sort(all)
			under, _ := slices.BinarySearch(all, 0.05)
			t.Logf("%d of %d are under 5 cm, and the worst is %.3f m", under, len(all), all[len(all)-1])
			if p99 := all[len(all)*99/100]; p99 >= 0.05 {
				t.Errorf("the 99th percentile is %.3f m", p99)
			}
		})
	}
}

func TestAPredictedVehicleAnswersInputOnTheNextStep(t *testing.T) {
	for _, name := range physics.ReadyNames() {
		for _, frameRate := range []int{30, 60, 144} {
			t.Run(fmt.Sprint(name, "/", frameRate), func(t *testing.T) {
				// Two runs are the same until one presses keys.
				var drawn [2]replica.Drawn
				for run, in := range []drive.Input{{}, {Accelerate: 1, Right: 1, Lift: 1}} {
					d, id := newDuet(t, name, frameRate, 30, 1)
					for d.Clock.Now() < core.Time(3*time.Second) {
						d.nextPicture(func() { _ = d.driver.Steer(id, drive.Input{}, false) })
					}
					// The steps may run a tenth slow while the lead settles.
					for end := d.Clock.Now().Add(time.Second / physics.StepRate * 10 / 9); d.Clock.Now() < end; {
						d.nextPicture(func() { d.OK(d.driver.Steer(id, in, false)) })
					}
					drawn[run], _ = d.driver.Drawn(id)
				}
				if drawn[0] == drawn[1] {
					t.Errorf("the keys changed nothing of %+v", drawn[0])
				}
			})
		}
	}
}

func TestPredictionConvergesWithinASecondOfACollision(t *testing.T) {
	for _, name := range physics.ReadyNames() {
		for _, otherMode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(name+" into one in mode "+otherMode.String(), func(t *testing.T) {
				r := rig.WithPhysics(t, rig.TerrainFor(name), rig.RoughLink)
				id := r.Create(r.ReadyMade(name, vehicles.ModeServer, geom.Vec{}))
				c, in := r.Pilot(id), rig.FlatOut
				if name == "helicopter" || name == "plane" || name == "rocket" {
					in = drive.Input{Lift: 1}
				}
				r.Play(c, id, nil, &in)
				r.Until("speed", func() bool { return r.SpeedOf(id) > 6.5 })
				v := r.Get(id)
				other := r.ReadyMade(name, otherMode, geom.Vec{})
				other.Position, other.Rotation = v.Position.AddScaled(v.Velocity.Unit(), v.Physics.Bounds().Half().Len()*2+1), v.Rotation
				struck := r.Create(other)
				r.Until("the crash", func() bool { return r.Get(id).Damage.Health < 1 })
				r.Run(200 * time.Millisecond)
				r.OK(r.Cars.Remove(struck)) // or they would go on colliding
				r.Run(800 * time.Millisecond)
				r.Within("the correction", r.WorstCorrection(c, time.Second), 0, 0.05)
			})
		}
	}
}

func TestAPredictedCarThatLeansOnAParkedOneStaysOutOfIt(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)
	id := r.ServerCar(geom.Vec{})
	r.Create(r.ReadyMade("truck", vehicles.ModeClient, geom.V(0, 0, 7)))
	c := r.Pilot(id)
	r.Play(c, id, nil, &rig.FlatOut)
	r.Run(4 * time.Second)
	r.Within("the correction", r.WorstCorrection(c, time.Second), 0, 0.05)
	drawn, _ := c.Drawn(id)
	r.Within("how far it is drawn from the server's", drawn.Position.Dist(r.Get(id).Position), 0, 0.05)
}

func TestPredictionGivesWayWhenTheServerStopsSimulating(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	id := r.ServerCar(geom.Vec{})
	c := r.Pilot(id)
	r.Play(c, id, nil, &rig.FlatOut)
	r.Run(3 * time.Second)
	r.OK(r.World.Physics().SetTerrain(0, nil))
	r.Run(9 * time.Second)
	drawn, _ := c.Drawn(id)
	r.Within("how far it is drawn from the server's", drawn.Position.Dist(r.Get(id).Position), 0, 0.01)
}
