package haulage_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func overLinks(t *testing.T, test func(*testing.T, motorpooltest.Link)) {
	for _, link := range []motorpooltest.Link{{}, usualLink, {Latency: 125 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1}, rig.BadLink} {
		t.Run(fmt.Sprint(2*link.Latency), func(t *testing.T) { test(t, link) })
	}
}

// screen follows what one client draws.
type screen struct {
	*motorpooltest.Client
	paths    map[core.VehicleID]*[2]geom.Vec // the position, and the travel of the last frame
	gap      float64                         // m, of the widest hitch
	onParent map[core.VehicleID]geom.Vec
	swing    float64 // m, the most that a member moved on its parent in a frame
	lurch    float64 // m, the most by which the travel changed from one frame to the next
}

// watch has a client look at the assembly of a vehicle in every frame, after any game that it has.
func watch(c *motorpooltest.Client, id core.VehicleID) *screen {
	s, game := &screen{Client: c, paths: map[core.VehicleID]*[2]geom.Vec{}, onParent: map[core.VehicleID]geom.Vec{}}, c.OnFrame
	c.OnFrame = func() {
		for _, each := range c.Assembly(id) {
			s.see(each)
		}
		if game != nil {
			game()
		}
	}
	return s
}

func (s *screen) see(id core.VehicleID) {
	drawn, _ := s.Drawn(id)
	if a, attached := s.Attachment(id); attached && drawn.On != 0 {
		parent, _ := s.Drawn(a.Parent)
		s.gap = max(s.gap, parent.ToWorld(a.Hitch.Or(geom.Vec{})).Dist(drawn.ToWorld(a.Coupler.Or(geom.Vec{}))))
		local := parent.ToLocal(drawn.Position)
		if before, seen := s.onParent[id]; seen {
			s.swing = max(s.swing, local.Dist(before))
		}
		s.onParent[id] = local
	}
	path := s.paths[id]
	if path == nil {
		s.paths[id] = &[2]geom.Vec{drawn.Position, drawn.Velocity.Scale(physics.StepSeconds)}
		return
	}
	travel := drawn.Position.Sub(path[0])
	s.lurch = max(s.lurch, travel.Dist(path[1]))
	*path = [2]geom.Vec{drawn.Position, travel}
}

func drawnOn(c *motorpooltest.Client, carrier, id core.VehicleID) geom.Vec {
	deck, _ := c.Drawn(carrier)
	drawn, _ := c.Drawn(id)
	return deck.ToLocal(drawn.Position)
}

// predict seats player 1, and waits for the prediction.
func predict(r *rig.Rig, id core.VehicleID) *motorpooltest.Client {
	c := r.Pilot(id)
	r.Until("the prediction", func() bool { _, running := c.Prediction(); return running })
	r.Run(2 * time.Second)
	return c
}

// weave steers from side to side.
func weave(r *rig.Rig, c *motorpooltest.Client, id core.VehicleID) {
	start := r.Clock.Now()
	c.OnFrame = func() {
		r.OK(c.Steer(id, drive.Input{Accelerate: 0.7, Right: math.Round(4*math.Sin(r.Clock.Now().Sub(start).Seconds()/2)) / 16}, false))
	}
}

func TestARoadTrainIsPredictedWhole(t *testing.T) {
	overLinks(t, func(t *testing.T, link motorpooltest.Link) {
		r := newTrain(rig.WithPhysics(t, rig.Tarmac, link), vehicles.ModeServer)
		c := predict(r.Rig, r.semi)
		weave(r.Rig, c, r.semi)
		s := watch(c, r.semi)
		// The server's fold of the trailer, by the step.
		folds, worstFold, widestFold := map[int64]float64{}, 0.0, 0.0
		step := func(at core.Time) int64 { return int64(math.Round(time.Duration(at).Seconds() * physics.StepRate)) }
		r.OnTick = func() {
			fold := r.Get(r.semi).Rotation.AngleTo(r.Get(r.trailer).Rotation)
			if drawn, seen := folds[step(r.Clock.Now())]; seen {
				worstFold, widestFold = max(worstFold, math.Abs(drawn-fold)), max(widestFold, fold)
			}
		}
		look := c.OnFrame
		c.OnFrame = func() {
			look()
			semi, _ := c.Drawn(r.semi)
			trailer, _ := c.Drawn(r.trailer)
			folds[step(semi.At)] = semi.Rotation.AngleTo(trailer.Rotation)
		}
		worst := r.WorstCorrection(c, 15*time.Second)
		t.Logf("correction %.2f mm, gap %.3f mm, lurch %.1f mm, fold error %.4f of %.2f rad", 1000*worst, 1000*s.gap, 1000*s.lurch, worstFold, widestFold)
		r.Within("the worst correction", worst, 0, 0.02)
		r.Within("the widest hitch", s.gap, 0, 0.02)
		r.Within("the worst lurch", s.lurch, 0, 0.005)
		r.Within("the widest fold", widestFold, 0.1, 1)
		r.Within("the error of the drawn fold", worstFold, 0, 0.002)
		r.OK(r.Err())
	})
}

func TestSixteenBodiesArePredictedWithinTheBudget(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, usualLink)
	semi := r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
	trailer := attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
	for i := range vehicles.MaxAssembly - 2 {
		load := fastenedAt(trailer, geom.V(float64(i%3)-1, 1, float64(i/3)*2.5-5.5))
		load.BreakForce = 1e9 // so that each has a body
		attach(r, "motorcycle", load)
	}
	r.AwaitRest(semi)
	c := predict(r, semi)
	weave(r, c, semi)
	s, bytes := watch(c, semi), 0
	r.OnPacket = func(p motorpool.Packet) {
		bytes += len(p.Data)
		if p.Channel == core.Unreliable {
			r.Within("an unreliable packet's length", float64(len(p.Data)), 1, wire.MaxUnreliable)
		}
	}
	worst := r.WorstCorrection(c, 5*time.Second)
	t.Logf("correction %.2f mm, %d bytes a second", 1000*worst, bytes/5)
	r.Equal("the assembly's size", vehicles.MaxAssembly, len(c.Assembly(semi)))
	r.Within("the worst correction", worst, 0, 0.02)
	r.Within("the widest joint", s.gap, 0, 0.02)
	r.Within("bytes a second", float64(bytes)/5, 10_000, 40_000)
	r.OK(r.Err())
}

// bridge is a mesh that rises by 2 m from z = 30, and is down again at z = 100.
func bridge() physics.Terrain {
	var vertices []geom.Vec
	var faces []physics.Face
	for i := range 15 {
		height := 1 - math.Cos(2*math.Pi*float64(i)/14)
		vertices = append(vertices, geom.V(-6, height, float64(30+5*i)), geom.V(6, height, float64(30+5*i)))
		if at := 2 * i; i > 0 {
			faces = append(faces, physics.Face{Corners: [3]int{at - 2, at, at - 1}}, physics.Face{Corners: [3]int{at - 1, at, at + 1}})
		}
	}
	return rig.Must(physics.NewMesh(vertices, faces))
}

// cruise has a client hold a speed, as it sees it, along a line x = 0.
func cruise(r *rig.Rig, c *motorpooltest.Client, id core.VehicleID, speed *float64) {
	c.OnFrame = func() {
		drawn, _ := c.Drawn(id)
		in := drive.Input{Brake: 1, Jump: true}
		if *speed != 0 {
			short := math.Abs(*speed) - math.Abs(drawn.Drivetrain.Speed)
			in = drive.Input{Accelerate: math.Copysign(min(max(short, 0.02), 1), *speed), Brake: min(max(-short-0.3, 0), 1)}
		}
		r.OK(c.Steer(id, in, false))
	}
}

func TestASemiBacksUnderATrailerAndHaulsItOverABridge(t *testing.T) {
	overLinks(t, func(t *testing.T, link motorpooltest.Link) {
		r := rig.WithPhysics(t, physics.Union(rig.Tarmac, bridge()), link)
		semi := r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
		d := r.ReadyMade("semitrailer", vehicles.ModeClient, geom.V(0, 0.2, -14))
		d.Settings.FreeToHitch = true
		trailer := r.Create(d)
		r.AwaitRest(trailer)
		c, speed := predict(r, semi), -1.0
		cruise(r, c, semi, &speed)
		s := watch(c, semi)
		r.Until("the kingpin", func() bool {
			own, _ := c.Drawn(semi)
			other, _ := c.Drawn(trailer)
			return own.ToWorld(r.Get(semi).Physics.Hitch()).Z-other.ToWorld(d.Physics.Coupler()).Z < 0.2
		})
		speed = 0
		r.OK(r.World.As(1).Hitch(trailer))
		hitching := r.WorstCorrection(c, 3*time.Second)
		r.Equal("the assembly", []core.VehicleID{semi, trailer}, c.Assembly(semi))
		speed = 10
		hauling := r.WorstCorrection(c, 22*time.Second)
		t.Logf("corrections %.1f and %.1f mm, gap %.3f mm, lurch %.1f mm", 1000*hitching, 1000*hauling, 1000*s.gap, 1000*s.lurch)
		r.Within("where the trailer is", r.Get(trailer).Position.Z, 110, 220)
		r.Within("the correction while hitching", hitching, 0, 0.1)
		r.Within("the correction while hauling", hauling, 0, 0.02)
		r.Within("the widest hitch", s.gap, 0, 0.02)
		r.Within("the worst lurch", s.lurch, 0, 0.06)
		r.Equal("the impacts", 0, len(motorpooltest.Only[vehicles.Impact](r.Drain())))
	})
}

func TestADriverSeesTheCarAtItsPlaceOnTheDeck(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient, vehicles.ModeHost} {
		t.Run(mode.String(), func(t *testing.T) {
			overLinks(t, func(t *testing.T, link motorpooltest.Link) {
				r := rig.WithPhysics(t, sea, link)
				ferry, car := newFerry(r, mode, geom.Vec{}), r.ServerCar(geom.V(2, deckHeight, -15))
				c, speed, worst := predict(r, car), 0.0, 0.0
				cruise(r, c, car, &speed)
				sail(r, ferry)
				r.OnTick = func() { worst = max(worst, drawnOn(c, ferry, car).Dist(placeOn(r, ferry, car))) }
				r.Run(17 * time.Second)
				r.OnTick, speed = nil, 2
				// While it drives, its speed on the drawn deck must be that of its wheels.
				r.Run(3 * time.Second)
				slip, before := 0.0, drawnOn(c, ferry, car)
				for range 3 * physics.StepRate {
					r.Step()
					drawn, _ := c.Drawn(car)
					now := drawnOn(c, ferry, car)
					slip, before = max(slip, math.Abs(now.Dist(before)*physics.StepRate-drawn.Drivetrain.Speed)), now
				}
				speed = 0
				var stopped float64
				r.OnTick = func() { stopped = drawnOn(c, ferry, car).Dist(placeOn(r, ferry, car)) }
				r.Run(3 * time.Second)
				t.Logf("off by %.1f mm while braked, and %.1f mm after a drive; slip %.2f m/s", 1000*worst, 1000*stopped, slip)
				r.Within("its error while braked", worst, 0, 0.05)
				r.Within("its error after the drive", stopped, 0, 0.05)
				r.Within("its slip in m/s", slip, 0, 0.5)
				r.Within("where it has got to", placeOn(r, ferry, car).Z, -6, 0)
				r.Within("the ferry's speed", r.SpeedOf(ferry), 12, 17)
			})
		})
	}
}

func TestARigDrivesOnToAFerryAndOffIt(t *testing.T) {
	quay := func(from, to float64) physics.Solid {
		return physics.Solid{Box: geom.Box{Min: geom.V(-20, -5, from), Max: geom.V(20, deckHeight, to)}}
	}
	terrain := physics.Union(sea, rig.Must(physics.NewBoxes(quay(-100, -20.05), quay(20.05, 200))))
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeHost} {
		t.Run(mode.String(), func(t *testing.T) {
			overLinks(t, func(t *testing.T, link motorpooltest.Link) {
				r := rig.WithPhysics(t, terrain, link)
				ferry, semi := newFerry(r, mode, geom.Vec{}), r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.V(0, deckHeight, -35)))
				trailer := attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
				c, speed := predict(r, semi), 4.0
				cruise(r, c, semi, &speed)
				s, decks := watch(c, semi), []core.VehicleID{0}
				r.OnTick = func() {
					if drawn, _ := c.Drawn(semi); drawn.On != decks[len(decks)-1] {
						decks = append(decks, drawn.On)
					}
				}
				worst := r.WorstCorrection(c, 24*time.Second)
				t.Logf("correction %.1f mm, gap %.3f mm, lurch %.1f mm", 1000*worst, 1000*s.gap, 1000*s.lurch)
				r.Equal("what it is drawn on", []core.VehicleID{0, ferry, 0}, decks)
				r.Within("where the trailer is", r.Get(trailer).Position.Z, 30, 70)
				r.Within("the worst correction", worst, 0, 0.02)
				r.Within("the widest hitch", s.gap, 0, 0.02)
				r.Within("the worst lurch", s.lurch, 0, 0.025)
			})
		})
	}
}
