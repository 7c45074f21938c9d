package rig

import (
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

var (
	// Tarmac is flat ground at height 0.
	Tarmac  = physics.Plane{}
	openSea = physics.Union(physics.Sea{}, physics.Plane{Height: -30})
	// RoughLink is a poor link that prediction must still do well on.
	RoughLink = motorpooltest.Link{Latency: 150 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05}
	// FlatOut is full throttle, straight ahead.
	FlatOut = drive.Input{Accelerate: 1}
)

// TerrainFor returns what a ready-made vehicle can move on.
func TerrainFor(name string) physics.Terrain {
	if name == "boat" {
		return openSea
	}
	return Tarmac
}

// WithPhysics has the same terrain on the server and on the clients, which therefore predict.
func WithPhysics(t Failer, terrain physics.Terrain, link motorpooltest.Link) *Rig {
	config := motorpooltest.Config{Link: link}
	config.World.Physics.Terrain, config.Replica.Terrain = terrain, terrain
	return New(t, config)
}

// ReadyModel compiles a ready-made vehicle.
func (r *Rig) ReadyModel(name string) *physics.Model {
	r.T.Helper()
	definition, err := physics.Ready(name)
	r.OK(err)
	model, err := physics.Compile(definition)
	r.OK(err)
	return model
}

// ReadyMade describes a ready-made vehicle that stands, or floats, at a spot of the level 0.
func (r *Rig) ReadyMade(name string, mode vehicles.Mode, spot geom.Vec) vehicles.Definition {
	r.T.Helper()
	model := r.ReadyModel(name)
	height := -model.Bounds().Min.Y
	for _, wheel := range model.Wheels() {
		height = max(height, wheel.Reach+wheel.Radius-wheel.Mount.Y-0.07)
	}
	if name == "boat" {
		height = 0
	}
	return vehicles.Definition{
		Record: name, Mode: mode, Physics: model, Position: spot.Add(geom.V(0, height, 0)), Settings: vehicles.Settings{StreamRadius: 5000},
	}
}

// ServerCar adds a ready-made car that the server simulates.
func (r *Rig) ServerCar(spot geom.Vec) core.VehicleID {
	r.T.Helper()
	return r.Create(r.ReadyMade("car", vehicles.ModeServer, spot))
}

// Pilot connects player 1, whose replica drives a server-simulated vehicle.
func (r *Rig) Pilot(id core.VehicleID) *motorpooltest.Client {
	r.T.Helper()
	c := r.Client(1, r.Get(id).Position)
	r.OK(c.Enter(id, occupancy.Driver))
	r.Until("the controls", func() bool { return c.Steer(id, drive.Input{Jump: true}, false) == nil })
	return c
}

// Play is a game that drives a vehicle in either mode: it steers one that the
// server simulates, and runs package physics itself while it holds the lease.
func (r *Rig) Play(c *motorpooltest.Client, id core.VehicleID, terrain physics.Terrain, in *drive.Input) {
	var (
		space   *physics.Space
		running vehicles.State
		reading vehicles.Reading
	)
	c.OnFrame = func() {
		v, _ := c.Vehicle(id)
		if !v.Local {
			_ = c.Steer(id, *in, false) // refused while the client is neither driver nor holder
			return
		}
		if space == nil || running.Epoch != v.Epoch {
			space, _ = physics.NewSpace(physics.Config{Terrain: terrain})
			running = v.State
			r.OK(space.Add(id, v.Physics, vehicles.BodyMotion(v.Physics, &v.Motion)))
			r.OK(space.SetFuel(id, v.Fuel))
		}
		r.OK(space.SetTuning(id, v.Tuning))
		if v.Fuel != running.Fuel {
			running.Fuel = v.Fuel
			r.OK(space.SetFuel(id, v.Fuel))
		}
		r.OK(space.SetInput(id, *in))
		r.OK(space.Step())
		r.OK(reading.Read(space, id, v.Physics))
		r.OK(c.Drive(id, reading.Motion))
	}
}

// SpeedOf returns a vehicle's speed in m/s.
func (r *Rig) SpeedOf(id core.VehicleID) float64 { return r.Get(id).Velocity.Len() }

// Within fails the test unless a number is in a range, ends included.
func (r *Rig) Within(what string, got, low, high float64) {
	r.T.Helper()
	if !(got >= low && got <= high) {
		r.T.Errorf("%s is %.4g, and should be in %v..%v", what, got, low, high)
	}
}

// AwaitRest returns how long a vehicle took to stand still for good.
func (r *Rig) AwaitRest(id core.VehicleID) time.Duration {
	r.T.Helper()
	start, since := r.Clock.Now(), r.Clock.Now()
	for ; r.Clock.Now().Sub(since) < time.Second; r.Step() {
		if v := r.Get(id); !v.Still() || v.Coasting {
			if since = r.Clock.Now(); since.Sub(start) > 3*time.Minute {
				r.T.Fatalf("it is still at %v, moving at %v", v.Position, v.Velocity)
			}
		}
	}
	return since.Sub(start)
}

// Lurches finds the most, in metres, by which a vehicle's travel in one frame differs from that in the frame before.
type Lurches struct {
	frames         int
	position, step geom.Vec
	Worst          float64
}

func (l *Lurches) see(position geom.Vec) {
	step := position.Sub(l.position)
	if l.frames++; l.frames > 2 {
		l.Worst = max(l.Worst, step.Dist(l.step))
	}
	l.position, l.step = position, step
}

// Spectator connects a replica that does nothing but look at one vehicle.
func (r *Rig) Spectator(player core.PlayerID, id core.VehicleID) (*motorpooltest.Client, *Lurches) {
	r.T.Helper()
	c, seen := r.Client(player, r.Get(id).Position), new(Lurches)
	r.Until("the vehicle", func() bool { return c.Issued(id) })
	c.OnFrame = func() {
		drawn, _ := c.Drawn(id)
		seen.see(drawn.Position)
	}
	return c, seen
}

// GroundedConfig returns a config with flat ground on the server.
func GroundedConfig() motorpooltest.Config {
	return motorpooltest.Config{World: motorpool.Config{
		Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}, Vehicles: vehicles.Rules{SeatGrace: SeatGrace},
	}}
}

// ReadyAtOrigin adds a ready-made vehicle above the origin.
func (r *Rig) ReadyAtOrigin(name string, mode vehicles.Mode, height float64) core.VehicleID {
	model := Must(physics.Compile(Must(physics.Ready(name))))
	return r.Create(vehicles.Definition{Record: name, Mode: mode, Physics: model, Position: geom.V(0, model.SpawnHeight()+height, 0)})
}

// WorstCorrection runs for a while, and returns the largest correction in metres.
func (r *Rig) WorstCorrection(c *motorpooltest.Client, length time.Duration) (worst float64) {
	r.T.Helper()
	before, _ := c.Prediction()
	checks := before.Checks
	for end := r.Clock.Now().Add(length); r.Clock.Now() < end; r.Step() {
		if p, _ := c.Prediction(); p.Checks != checks {
			checks, worst = p.Checks, max(worst, p.Correction)
		}
	}
	if checks == before.Checks {
		r.T.Errorf("the prediction was not checked in %v", length)
	}
	return worst
}
