package contact_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func onTarmac(t rig.Failer) *rig.Rig { return rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{}) }

func park(r *rig.Rig, name string, spot geom.Vec) core.VehicleID {
	return r.Create(r.ReadyMade(name, vehicles.ModeClient, spot))
}

// launchTruck adds a simulated truck at the origin that rolls north, and does not brake.
func launchTruck(r *rig.Rig, speed float64) core.VehicleID {
	d := r.ReadyMade("truck", vehicles.ModeServer, geom.Vec{})
	d.Velocity = rig.North(speed)
	id := r.Create(d)
	r.OK(r.Cars.SetInput(id, rig.FlatOut))
	return id
}

func TestATruckSendsAParkedMotorcycleFlying(t *testing.T) {
	r := onTarmac(t)
	motorcycle, truck := park(r, "motorcycle", rig.North(20)), launchTruck(r, 25)
	viewer := r.Client(1, geom.Vec{})
	r.Until("the hit", func() bool { return r.Get(motorcycle).Coasting })
	r.Run(100 * time.Millisecond)
	r.Within("the truck's speed", r.SpeedOf(truck), 22, 27)
	r.Within("the truck's health", r.Get(truck).Damage.Health, 0.99, 1)
	r.Within("the motorcycle's speed", r.SpeedOf(motorcycle), 20, 40)
	r.Within("the motorcycle's health", r.Get(motorcycle).Damage.Health, 0, 0.6)
	r.OK(r.Cars.Remove(truck))
	r.AwaitRest(motorcycle)
	r.Settle()
	drawn, _ := viewer.Drawn(motorcycle)
	r.Within("where it is drawn", drawn.Position.Z, 40, 200)
}

func TestALeasedOrHostMovedVehiclePushesAParkedOne(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeHost} {
		r := onTarmac(t)
		victim := park(r, "car", rig.North(15))
		pusher := r.Create(r.ReadyMade("car", mode, geom.Vec{}))
		route := rig.Cruise(r.Get(pusher).Position, rig.North(30))
		if mode == vehicles.ModeClient {
			r.Steer(r.Driver(1, pusher), pusher, route)
		} else {
			r.OnTick = func() { r.OK(r.Cars.Supply(pusher, route(time.Duration(r.Clock.Now()).Seconds()))) }
		}
		r.Run(time.Second)
		r.Within("how far it was pushed", r.Get(victim).Position.Z-15, 10, 15)
		r.Within("its health", r.Get(victim).Damage.Health, 0.7, 0.85)
	}
}

func TestALeasedPushCannotWreckAnOccupiedParkedCar(t *testing.T) {
	r := onTarmac(t)
	victim, pusher := park(r, "car", rig.North(60)), park(r, "car", geom.Vec{})
	r.OK(r.Cars.Seat(victim, r.Client(2, rig.North(60)).ID, 1))
	r.Steer(r.Driver(1, pusher), pusher, rig.Cruise(r.Get(pusher).Position, rig.North(100)))
	r.Run(2 * time.Second)
	r.Within("its health", r.Get(victim).Damage.Health, 0.05, 0.06)
}

func TestAParkedCarFallsAsInServerMode(t *testing.T) {
	const ledge = 10 // m
	type scene struct {
		*rig.Rig
		car  core.VehicleID
		edge *int // the blocks below this height are solid
	}
	for name, act := range map[string]func(s scene){
		"teleported up": func(s scene) { s.OK(s.Cars.Teleport(s.car, vehicles.Destination{Position: geom.V(0, 2*ledge, 0)})) },
		"its ground is dug away": func(s scene) {
			*s.edge = 0
			s.OK(s.World.Physics().TerrainChanged(0, geom.Box{}.Grow(2*ledge)))
		},
		"it gets another terrain":   func(s scene) { s.OK(s.World.Physics().SetTerrain(0, rig.Tarmac)) },
		"it goes to another bucket": func(s scene) { s.OK(s.Cars.SetBucket(s.car, 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			var ends [2]vehicles.Vehicle
			for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
				r, edge := onTarmac(t), ledge
				r.OK(r.World.Physics().SetTerrain(0, rig.Must(physics.NewVoxels(1, func(_, y, _ int) physics.Cell { return physics.Cell{Solid: y < edge} }))))
				car := r.Create(r.ReadyMade("car", mode, geom.V(0, ledge, 0)))
				r.AwaitRest(car)
				act(scene{r, car, &edge})
				r.AwaitRest(car)
				ends[mode] = r.Get(car)
			}
			r := onTarmac(t)
			r.Within("the distance between the two modes", ends[0].Position.Dist(ends[1].Position), 0, 0.05)
			r.Within("its health", ends[0].Damage.Health, ends[1].Damage.Health-0.03, min(ends[1].Damage.Health+0.03, 0.99))
		})
	}
}

func TestANewVehicleSleepsOnlyIfItStands(t *testing.T) {
	for _, c := range []struct {
		name   string
		height float64
		sleeps bool
	}{
		{"car", 0, true}, {"truck", 0, true}, {"motorcycle", 0, true}, {"helicopter", 0, true},
		{"car", 0.5, false}, {"helicopter", 5, false}, {"boat", 2, false},
	} {
		r := rig.WithPhysics(t, rig.TerrainFor(c.name), motorpooltest.Link{})
		id := park(r, c.name, geom.V(0, c.height, 0))
		start := r.Get(id).Pose
		r.AwaitRest(id)
		r.Equal(c.name+" keeps its pose", c.sleeps, r.Get(id).Pose == start)
		r.Within(c.name+"'s drop", start.Position.Y-r.Get(id).Position.Y, c.height-0.3, c.height+0.3)

		loaded := rig.WithPhysics(t, rig.TerrainFor(c.name), motorpooltest.Link{})
		saved, _ := r.Cars.Export(id)
		again := loaded.Create(saved.Definition)
		loaded.Run(time.Second)
		r.Equal(c.name+"'s pose after a load", r.Get(id).Pose, loaded.Get(again).Pose)
	}
}

func TestAPinnedVehicleStaysUntilItIsUnpinned(t *testing.T) {
	r := onTarmac(t)
	shown := r.ReadyMade("motorcycle", vehicles.ModeClient, geom.V(0, 0.5, 20))
	shown.Flags = vehicles.Pinned
	motorcycle, truck := r.Create(shown), launchTruck(r, 25)
	r.Run(2 * time.Second)
	r.Equal("its position", shown.Position, r.Get(motorcycle).Position)
	r.Within("the truck's health", r.Get(truck).Damage.Health, 0, 0.9)
	r.OK(r.Cars.Remove(truck))
	r.OK(r.Cars.ClearFlags(motorcycle, vehicles.Pinned))
	r.AwaitRest(motorcycle)
	r.Within("its drop", shown.Position.Y-r.Get(motorcycle).Position.Y, 0.4, 1.2)
}

func TestGroundThatNobodyGaveMovesNoParkedVehicle(t *testing.T) {
	r := rig.New(t, motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Fallback: rig.Tarmac}}})
	high, ahead := park(r, "car", geom.V(50, 18, 0)), park(r, "car", rig.North(15))
	before := [2]geom.Pose{r.Get(high).Pose, r.Get(ahead).Pose}
	launchTruck(r, 15)
	r.Run(3 * time.Second)
	r.Equal("their poses", before, [2]geom.Pose{r.Get(high).Pose, r.Get(ahead).Pose})
}

func TestAParkedCarThatFallsOffTheMapStopsOnce(t *testing.T) {
	r := rig.WithPhysics(t, physics.Union(), motorpooltest.Link{})
	car := park(r, "car", geom.Vec{})
	r.Run(time.Minute)
	r.Equal("the falls", 1, len(motorpooltest.Only[vehicles.Fell](r.Drain())))
	r.Within("its height", r.Get(car).Position.Y, -1010, -1000)
	r.Equal("fallen", true, r.Get(car).Fallen)
}

func TestSleepingCarsAskNothingOfTheTerrain(t *testing.T) {
	r, asked := onTarmac(t), 0
	r.OK(r.World.Physics().SetTerrain(0, rig.Must(physics.NewVoxels(1, func(_, y, z int) physics.Cell {
		if z < 5 {
			asked++
		}
		return physics.Cell{Solid: y < 0}
	}))))
	for i := range 20 {
		park(r, "car", rig.East(float64(2*i)))
	}
	mover := r.Create(r.ReadyMade("car", vehicles.ModeHost, rig.North(10)))
	r.Run(100 * time.Millisecond)
	asked = 0
	r.OnTick = func() { r.OK(r.Cars.Supply(mover, rig.Moving(r.Get(mover).Position.Add(rig.East(1)), rig.East(30)))) }
	r.Run(time.Second)
	r.Equal("questions", 0, asked)
}
