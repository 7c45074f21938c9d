package motorpool_test

import (
	"errors"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	ms       = time.Millisecond
	tickTime = time.Second / 30
)

var (
	slowLink = motorpooltest.Link{Latency: 100 * ms}
	badLink  = motorpooltest.Link{Latency: 250 * ms, Jitter: 50 * ms, Loss: 0.1, Duplicate: 0.05}
)

// failer is what tests, benchmarks and rapid have in common.
type failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// rig is a simulation whose set-up steps fail the test.
type rig struct {
	*motorpooltest.Sim
	t    failer
	cars motorpool.Vehicles
}

func newRig(t failer, config motorpooltest.Config) *rig {
	t.Helper()
	sim, err := motorpooltest.New(config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &rig{sim, t, sim.World.Vehicles()}
}

func plainRig(t failer) *rig { return newRig(t, motorpooltest.Config{}) }

func limitedRig(t failer, limits motorpool.Limits) *rig {
	return newRig(t, motorpooltest.Config{World: motorpool.Config{Limits: limits}})
}

func east(metres float64) geom.Vec { return geom.V(metres, 0, 0) }

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("at %v: %v", r.Clock.Now(), err)
	}
}

func (r *rig) refused(err error, want core.Code) {
	r.t.Helper()
	if !errors.Is(err, want) {
		r.t.Errorf("got %v, want %v", err, want)
	}
}

func (r *rig) equal(what string, want, got any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(core.Refused{}, "Detail")); diff != "" {
		r.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (r *rig) create(definition vehicles.Definition) core.VehicleID {
	r.t.Helper()
	id, err := r.cars.Create(definition)
	r.ok(err)
	return id
}

func (r *rig) car(position geom.Vec) core.VehicleID {
	r.t.Helper()
	return r.create(vehicles.Definition{Record: "sedan", Position: position})
}

func (r *rig) get(id core.VehicleID) vehicles.Vehicle {
	r.t.Helper()
	vehicle, exists := r.cars.Get(id)
	if !exists {
		r.t.Fatalf("vehicle %d is gone", id)
	}
	return vehicle
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for deadline := r.Clock.Now().Add(20 * time.Second); !done(); r.Step() {
		if r.Clock.Now() > deadline {
			r.t.Fatalf("waited 20 s for %s", what)
		}
	}
}

// client connects a replica, and waits until it has its surroundings.
func (r *rig) client(player core.PlayerID, position geom.Vec) *motorpooltest.Client {
	r.t.Helper()
	c, err := r.Join(player, motorpool.Spawn{Position: position})
	r.ok(err)
	r.until("the first view", func() bool { return len(c.Players()) > 0 })
	return c
}

// driver connects a replica that holds the lease of a car.
func (r *rig) driver(player core.PlayerID, car core.VehicleID) *motorpooltest.Client {
	r.t.Helper()
	c := r.client(player, r.get(car).Position)
	r.takeWheel(c, car)
	return c
}

func (r *rig) takeWheel(c *motorpooltest.Client, car core.VehicleID) {
	r.t.Helper()
	r.ok(c.Enter(car, occupancy.Driver))
	r.until("the lease", func() bool { v, _ := c.Vehicle(car); return v.Local })
}

// route is a vehicle's motion, by the seconds since it set off.
type route func(seconds float64) authority.Motion

func moving(position, velocity geom.Vec) authority.Motion {
	return authority.Motion{Pose: geom.Pose{Position: position, Rotation: geom.Identity()}, Velocity: velocity}
}

func standing(position geom.Vec) authority.Motion { return moving(position, geom.Vec{}) }

func cruise(from, velocity geom.Vec) route {
	return func(seconds float64) authority.Motion { return moving(from.Add(velocity.Scale(seconds)), velocity) }
}

// steer has a client's game drive a route from now on.
func (r *rig) steer(c *motorpooltest.Client, car core.VehicleID, along route) {
	start := r.Clock.Now()
	c.OnFrame = func() { r.ok(c.Drive(car, along(r.Clock.Now().Sub(start).Seconds()))) }
}

// settle lets everything arrive, and compares every replica with the world.
func (r *rig) settle() {
	r.t.Helper()
	r.Run(4 * time.Second)
	r.ok(r.Compare())
}

// drain returns the world's events, including those since the last tick.
func (r *rig) drain() []core.Event { return slices.AppendSeq(r.Events(), r.World.Events()) }

func (r *rig) refusals() []core.Refused { return motorpooltest.Only[core.Refused](r.drain()) }

// epochReasons returns why each epoch among some events began.
func epochReasons(events []core.Event) (reasons []vehicles.Reason) {
	for _, e := range motorpooltest.Only[vehicles.AuthorityChanged](events) {
		reasons = append(reasons, e.Reason)
	}
	return reasons
}
