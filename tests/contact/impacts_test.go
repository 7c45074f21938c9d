package contact_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func impactsOf(r *rig.Rig) []vehicles.Impact { return motorpooltest.Only[vehicles.Impact](r.Drain()) }

func TestAnImpactNamesBothPartiesAndTheirDrivers(t *testing.T) {
	r := onTarmac(t)
	first, second := r.Client(1, geom.Vec{}), r.Client(2, geom.Vec{})
	car, truck := r.ServerCar(rig.North(15)), launchTruck(r, 20)
	r.OK(r.Cars.Seat(car, first.ID, occupancy.Driver))
	r.OK(r.Cars.Seat(truck, second.ID, occupancy.Driver))
	r.OK(r.Cars.SetInput(truck, rig.FlatOut))
	r.Run(800 * time.Millisecond)
	impacts := impactsOf(r)
	if len(impacts) != 1 {
		t.Fatalf("got %+v", impacts)
	}
	got := impacts[0]
	r.Equal("the parties", vehicles.Impact{Vehicle: car, Driver: 1, Other: truck, OtherDriver: 2},
		vehicles.Impact{Vehicle: got.Vehicle, Driver: got.Driver, Other: got.Other, OtherDriver: got.OtherDriver, Person: got.Person})
	r.Within("the point", got.Point.Z, 12.8, 13.4)
	r.Within("the normal", got.Normal.Z, 0.99, 1)
	r.Within("the car's change of speed", got.SpeedChange, 13, 19)
	masses := r.Get(truck).Physics.Mass() / r.Get(car).Physics.Mass()
	r.Within("the ratio of the changes over that of the masses", got.SpeedChange/got.OtherSpeedChange/masses, 0.99, 1.01)
}

func TestALeaseHolderIsTheDriverOfAnImpact(t *testing.T) {
	r := onTarmac(t)
	victim, pusher := park(r, "car", rig.North(15)), park(r, "car", geom.Vec{})
	r.Steer(r.Driver(7, pusher), pusher, rig.Cruise(r.Get(pusher).Position, rig.North(10)))
	r.Run(1300 * time.Millisecond)
	got := impactsOf(r)[0]
	r.Equal("the parties", []any{victim, pusher, core.PlayerID(7), 0.0}, []any{got.Vehicle, got.Other, got.OtherDriver, got.OtherSpeedChange})
}

func TestBlowsInQuickSuccessionAreFewEvents(t *testing.T) {
	wall := rig.Must(physics.NewBoxes(physics.Solid{Box: geom.Box{Min: geom.V(1, 0, -100), Max: geom.V(2, 3, 100)}}))
	r := rig.WithPhysics(t, physics.Union(rig.Tarmac, wall), motorpooltest.Link{})
	car := r.ServerCar(geom.Vec{})
	r.OnTick = func() {
		v := r.Get(car)
		r.OK(r.Cars.ApplyImpulse(car, rig.East(3*v.Physics.Mass()), v.ToWorld(v.Physics.Center())))
	}
	r.Run(5 * time.Second)
	r.Within("the events of 150 blows", float64(len(impactsOf(r))), 5, 12)
}

func TestAPileUpRaisesTheHardestImpactsWithinTheRate(t *testing.T) {
	config := motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: rig.Tarmac, ImpactRate: 10}}}
	r := rig.New(t, config)
	car := r.ReadyMade("car", vehicles.ModeServer, geom.V(0, 0.1, 0))
	for i := range 100 {
		car.Position.X, car.Velocity.Y = float64(5*i), -30-float64(i)/10
		r.Create(car)
	}
	r.Run(100 * time.Millisecond)
	impacts := impactsOf(r)
	r.Equal("the events", 10, len(impacts))
	for _, impact := range impacts {
		r.Within("the vehicle", float64(impact.Vehicle), 85, 100)
	}
}

func TestAGroupIsCheckedAndSaved(t *testing.T) {
	r := onTarmac(t)
	_, err := r.Cars.Create(vehicles.Definition{Record: "car", Collision: physics.CollisionFilter{Group: 32}})
	r.Refused(err, core.ErrOutOfRange)
	filter := physics.CollisionFilter{Group: 31, Ignores: physics.AllGroups}
	id := r.Create(vehicles.Definition{Record: "car", Collision: filter})
	r.Refused(r.Cars.Update(id, vehicles.Patch{Collision: core.Some(physics.CollisionFilter{Group: 32})}), core.ErrOutOfRange)
	saved, _ := r.Cars.Export(id)
	r.Equal("the saved filter", filter, saved.Collision)
	r.Client(1, geom.Vec{})
	r.Settle()
}

func TestGhostsPassThroughEachOther(t *testing.T) {
	ghost := physics.CollisionFilter{Group: 3, Ignores: physics.Group(3).Mask()}
	for _, bothGhosts := range []bool{true, false} {
		r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
		d := r.ReadyMade("car", vehicles.ModeClient, rig.North(60))
		if bothGhosts {
			d.Collision = ghost
		}
		ahead, own := r.Create(d), r.ServerCar(geom.Vec{})
		c := r.Pilot(own)
		r.OK(r.Cars.Update(own, vehicles.Patch{Collision: core.Some(ghost)}))
		r.Run(time.Second)
		r.OK(c.Steer(own, rig.FlatOut, false))
		worst := r.WorstCorrection(c, 7*time.Second)
		r.Equal("they meet", !bothGhosts, len(impactsOf(r)) > 0)
		seen, _ := c.Vehicle(own)
		r.Equal("the filter that the driver has", ghost, seen.Collision)
		if bothGhosts {
			r.Within("the worst correction", worst, 0, 0.001)
			r.Within("how far it got", r.Get(own).Position.Z, 70, 200)
			r.Equal("the other's position", d.Position, r.Get(ahead).Position)
		}
	}
}
