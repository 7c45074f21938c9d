package motorpool_test

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

var (
	tarmac    = physics.Plane{}
	openSea   = physics.Union(physics.Sea{}, physics.Plane{Height: -30})
	roughLink = motorpooltest.Link{Latency: 150 * ms, Jitter: 30 * ms, Loss: 0.05}
	flatOut   = drive.Input{Accelerate: 1}
)

func terrainFor(name string) physics.Terrain {
	if name == "boat" {
		return openSea
	}
	return tarmac
}

// physicsRig has the same terrain on the server and on the clients, which therefore predict.
func physicsRig(t failer, terrain physics.Terrain, link motorpooltest.Link) *rig {
	config := motorpooltest.Config{Link: link}
	config.World.Physics.Terrain, config.Replica.Terrain = terrain, terrain
	return newRig(t, config)
}

func (r *rig) readyModel(name string) *physics.Model {
	r.t.Helper()
	definition, err := physics.Ready(name)
	r.ok(err)
	model, err := physics.Compile(definition)
	r.ok(err)
	return model
}

// readyMade describes a ready-made vehicle that stands, or floats, at a spot of the level 0.
func (r *rig) readyMade(name string, mode vehicles.Mode, spot geom.Vec) vehicles.Definition {
	r.t.Helper()
	model := r.readyModel(name)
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

func (r *rig) serverCar(spot geom.Vec) core.VehicleID {
	r.t.Helper()
	return r.create(r.readyMade("car", vehicles.ModeServer, spot))
}

// pilot connects player 1, whose replica drives a server-simulated vehicle.
func (r *rig) pilot(id core.VehicleID) *motorpooltest.Client {
	r.t.Helper()
	c := r.client(1, r.get(id).Position)
	r.ok(c.Enter(id, occupancy.Driver))
	r.until("the controls", func() bool { return c.Steer(id, drive.Input{Jump: true}, false) == nil })
	return c
}

// play is a game that drives a vehicle in either mode: it steers one that the
// server simulates, and runs package physics itself while it holds the lease.
func (r *rig) play(c *motorpooltest.Client, id core.VehicleID, terrain physics.Terrain, in *drive.Input) {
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
			r.ok(space.Add(id, v.Physics, vehicles.BodyMotion(v.Physics, &v.Motion)))
		}
		r.ok(space.SetInput(id, *in))
		r.ok(space.Step())
		r.ok(reading.Read(space, id, v.Physics))
		r.ok(c.Drive(id, reading.Motion))
	}
}

func (r *rig) speedOf(id core.VehicleID) float64 { return r.get(id).Velocity.Len() }

func (r *rig) within(what string, got, low, high float64) {
	r.t.Helper()
	if !(got >= low && got <= high) {
		r.t.Errorf("%s is %.4g, and should be in %v..%v", what, got, low, high)
	}
}

// awaitRest returns how long a vehicle took to stand still for good.
func (r *rig) awaitRest(id core.VehicleID) time.Duration {
	r.t.Helper()
	start, since := r.Clock.Now(), r.Clock.Now()
	for ; r.Clock.Now().Sub(since) < time.Second; r.Step() {
		if v := r.get(id); !v.Still() || v.Coasting {
			if since = r.Clock.Now(); since.Sub(start) > 3*time.Minute {
				r.t.Fatalf("it is still at %v, moving at %v", v.Position, v.Velocity)
			}
		}
	}
	return since.Sub(start)
}

// lurches finds the most, in metres, by which a vehicle's travel in one frame differs from that in the frame before.
type lurches struct {
	frames         int
	position, step geom.Vec
	worst          float64
}

func (l *lurches) see(position geom.Vec) {
	step := position.Sub(l.position)
	if l.frames++; l.frames > 2 {
		l.worst = max(l.worst, step.Dist(l.step))
	}
	l.position, l.step = position, step
}

// spectator connects a replica that does nothing but look at one vehicle.
func (r *rig) spectator(player core.PlayerID, id core.VehicleID) (*motorpooltest.Client, *lurches) {
	r.t.Helper()
	c, seen := r.client(player, r.get(id).Position), new(lurches)
	r.until("the vehicle", func() bool { return c.Issued(id) })
	c.OnFrame = func() {
		drawn, _ := c.Drawn(id)
		seen.see(drawn.Position)
	}
	return c, seen
}
