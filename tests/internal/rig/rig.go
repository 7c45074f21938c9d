// Package rig is what the scenarios share: a simulated world whose steps fail the test, and things to do in it.
package rig

import (
	"errors"
	"fmt"
	"slices"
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
	"github.com/motorpool/motorpool/vehicles"
)

// TickTime is the usual time between two ticks.
const TickTime = time.Second / 30

var (
	// SlowLink only delays.
	SlowLink = motorpooltest.Link{Latency: 100 * time.Millisecond}
	// BadLink is the worst link that an honest player must get by on.
	BadLink = motorpooltest.Link{Latency: 250 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.1, Duplicate: 0.05}
)

// Failer is what tests, benchmarks and rapid have in common.
type Failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Rig is a simulation whose set-up steps fail the test.
type Rig struct {
	*motorpooltest.Sim
	T    Failer
	Cars motorpool.Vehicles
}

// New returns a rig with no players.
func New(t Failer, config motorpooltest.Config) *Rig {
	t.Helper()
	sim, err := motorpooltest.New(config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &Rig{sim, t, sim.World.Vehicles()}
}

// Plain returns a rig with the default config, and perfect links.
func Plain(t Failer) *Rig { return New(t, motorpooltest.Config{}) }

// Limited returns a plain rig with other limits.
func Limited(t Failer, limits motorpool.Limits) *Rig {
	return New(t, motorpooltest.Config{World: motorpool.Config{Limits: limits}})
}

// East returns a point on the X axis.
func East(metres float64) geom.Vec { return geom.V(metres, 0, 0) }

// OK ends the test on an error.
func (r *Rig) OK(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatalf("at %v: %v", r.Clock.Now(), err)
	}
}

// Refused fails the test unless an error has a code.
func (r *Rig) Refused(err error, want core.Code) {
	r.T.Helper()
	if !errors.Is(err, want) {
		r.T.Errorf("got %v, want %v", err, want)
	}
}

// Equal fails the test on a difference, other than in the text of a refusal.
func (r *Rig) Equal(what string, want, got any) {
	r.T.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(core.Refused{}, "Detail")); diff != "" {
		r.T.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Create adds a vehicle.
func (r *Rig) Create(definition vehicles.Definition) core.VehicleID {
	r.T.Helper()
	id, err := r.Cars.Create(definition)
	r.OK(err)
	return id
}

// Car adds a vehicle with no physics.
func (r *Rig) Car(position geom.Vec) core.VehicleID {
	r.T.Helper()
	return r.Create(vehicles.Definition{Record: "sedan", Position: position})
}

// Get returns a vehicle that must exist.
func (r *Rig) Get(id core.VehicleID) vehicles.Vehicle {
	r.T.Helper()
	vehicle, exists := r.Cars.Get(id)
	if !exists {
		r.T.Fatalf("vehicle %d is gone", id)
	}
	return vehicle
}

// Until steps until something is so, for at most 20 s.
func (r *Rig) Until(what string, done func() bool) {
	r.T.Helper()
	if !r.RunUntil(20*time.Second, done) {
		r.T.Fatalf("waited 20 s for %s", what)
	}
}

// Client connects a replica, and waits until it has its surroundings.
func (r *Rig) Client(player core.PlayerID, position geom.Vec) *motorpooltest.Client {
	r.T.Helper()
	c, err := r.Join(player, motorpool.Spawn{Position: position})
	r.OK(err)
	r.Until("the first view", func() bool { return len(c.Players()) > 0 })
	return c
}

// Driver connects a replica that holds the lease of a car.
func (r *Rig) Driver(player core.PlayerID, car core.VehicleID) *motorpooltest.Client {
	r.T.Helper()
	c := r.Client(player, r.Get(car).Position)
	r.TakeWheel(c, car)
	return c
}

// TakeWheel has a client enter as the driver, and waits for its lease.
func (r *Rig) TakeWheel(c *motorpooltest.Client, car core.VehicleID) {
	r.T.Helper()
	r.OK(c.Enter(car, occupancy.Driver))
	r.AwaitLease(c, car)
}

// Route is a vehicle's motion, by the seconds since it set off.
type Route func(seconds float64) authority.Motion

// Moving returns upright motion without spin.
func Moving(position, velocity geom.Vec) authority.Motion {
	return authority.Motion{Pose: geom.Pose{Position: position, Rotation: geom.Identity()}, Velocity: velocity}
}

// Standing returns upright motion at rest.
func Standing(position geom.Vec) authority.Motion { return Moving(position, geom.Vec{}) }

// Cruise returns a straight route at a steady speed.
func Cruise(from, velocity geom.Vec) Route {
	return func(seconds float64) authority.Motion { return Moving(from.Add(velocity.Scale(seconds)), velocity) }
}

// Steer has a client's game drive a route from now on.
func (r *Rig) Steer(c *motorpooltest.Client, car core.VehicleID, along Route) {
	start := r.Clock.Now()
	c.OnFrame = func() { r.OK(c.Drive(car, along(r.Clock.Now().Sub(start).Seconds()))) }
}

// Settle lets everything arrive, and compares every replica with the world.
func (r *Rig) Settle() {
	r.T.Helper()
	r.Run(4 * time.Second)
	r.OK(r.Compare())
}

// Drain returns the world's events, including those since the last tick.
func (r *Rig) Drain() []core.Event { return slices.AppendSeq(r.Events(), r.World.Events()) }

// Refusals drains the world's events, and returns the refusals among them.
func (r *Rig) Refusals() []core.Refused { return motorpooltest.Only[core.Refused](r.Drain()) }

// EpochReasons returns why each epoch among some events began.
func EpochReasons(events []core.Event) (reasons []vehicles.Reason) {
	for _, e := range motorpooltest.Only[vehicles.AuthorityChanged](events) {
		reasons = append(reasons, e.Reason)
	}
	return reasons
}

// OverLinks runs a test on a perfect link, and on a bad one with several seeds.
func OverLinks(t *testing.T, name string, test func(*Rig)) {
	t.Run(name+"/perfect", func(t *testing.T) { test(Plain(t)) })
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(name, "/bad seed ", seed), func(t *testing.T) { test(New(t, motorpooltest.Config{Link: BadLink, Seed: seed})) })
	}
}

// WithRules returns a plain rig with other rules for vehicles.
func WithRules(t Failer, rules vehicles.Rules) *Rig {
	return New(t, motorpooltest.Config{Link: SlowLink, World: motorpool.Config{Vehicles: rules}})
}

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// North returns a point on the Z axis.
func North(metres float64) geom.Vec { return geom.V(0, 0, metres) }
