package simulation_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestAnyMixOfModesModelsAndTerrainEndsInAgreement(t *testing.T) {
	t.Parallel()
	base := rig.Plain(t)
	models := []*physics.Model{nil, base.ReadyModel("car"), base.ReadyModel("truck"), base.ReadyModel("helicopter")}
	rapid.Check(t, func(t *rapid.T) {
		r := rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{Latency: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05})
		pick := func(label string, count int) int { return rapid.IntRange(0, count-1).Draw(t, label) }
		spot := func() geom.Vec { return geom.V(float64(6*pick("x", 3)), 1.5, float64(9*pick("z", 3))) }
		clients := []*motorpooltest.Client{r.Client(1, geom.Vec{}), r.Client(2, geom.Vec{})}
		ids := []core.VehicleID{r.ServerCar(geom.Vec{}), r.ServerCar(rig.East(6))}
		for range 40 { // many of these calls are refused, which is part of the test
			id, c, bucket := ids[pick("vehicle", len(ids))], clients[pick("client", 2)], core.Bucket(pick("bucket", 2))
			[]func(){
				func() { _ = r.Cars.SetMode(id, vehicles.Mode(pick("mode", 3))) },
				func() { _ = r.Cars.SetPhysics(id, models[pick("model", len(models))]) },
				func() {
					r.OK(r.World.Physics().SetTerrain(bucket, []physics.Terrain{rig.Tarmac, nil}[pick("terrain", 2)]))
				},
				func() { _ = r.Cars.SetBucket(id, bucket) },
				func() { _ = r.Cars.Teleport(id, vehicles.Destination{Position: spot(), Bucket: core.Some(bucket)}) },
				func() { _ = r.Cars.Seat(id, c.ID, occupancy.Seat(pick("seat", 2))) },
				func() { _, _ = c.Steer(id, rig.FlatOut, true), r.Cars.SetInput(id, rig.FlatOut) },
				func() { _ = r.Cars.ApplyImpulse(id, geom.V(0, 0, 8000), spot()) },
				func() { _, _ = r.World.Physics().Overlaps(bucket, geom.Box{}.Grow(50)) },
				func() { _, ids = r.Cars.Remove(id), append(ids, r.ServerCar(spot())) },
				func() { _ = c.Exit(id) },
			}[pick("action", 11)]()
			r.Run(time.Duration(pick("wait", 3)) * 70 * time.Millisecond)
		}
		for _, id := range ids {
			_ = r.Cars.Teleport(id, vehicles.Destination{Position: geom.V(float64(10*id), 1.5, 0), Rotation: geom.Identity()})
			_ = r.Cars.SetMode(id, vehicles.ModeClient)
		}
		r.Run(4 * time.Second) // they drop to the ground
		for _, id := range ids {
			if v, ok := r.Cars.Get(id); ok && v.Holder != 0 && !v.Still() {
				r.AwaitRest(id) // no game drives here, so it hangs in the air until its lease has run out
			}
		}
		r.OK(r.Compare())
	})
}

func TestQueriesAndImpulsesKeepToTheirBucket(t *testing.T) {
	r := rig.Plain(t)
	r.OK(r.World.Physics().SetTerrain(1, rig.Tarmac))
	car := r.ReadyMade("car", vehicles.ModeClient, geom.V(0, 0, 10))
	bare := r.Create(car)
	car.Bucket = 1
	id := r.Create(car)
	hit, err := r.World.Physics().CastRay(1, physics.Ray{Origin: geom.V(0, car.Position.Y, 0), Direction: geom.V(0, 0, 1), Reach: 50})
	r.OK(err)
	r.Equal("the vehicle that is hit", id, hit.Vehicle)
	r.Within("its distance", hit.Distance, 7.89, 7.91)
	r.Refused(r.Cars.ApplyImpulse(bare, geom.V(0, 0, 14000), car.Position), core.ErrWrongMode)
	r.OK(r.Cars.ApplyImpulse(id, geom.V(0, 0, 14000), car.Position))
	r.AwaitRest(id)
	for bucket, want := range []int{1, 0} {
		hits, err := r.World.Physics().Overlaps(core.Bucket(bucket), geom.BoxAround(car.Position, geom.V(1, 1, 1)))
		r.OK(err)
		r.Equal("vehicles at the old spot", want, len(hits))
	}
}

func TestATerrainCallbackCannotChangeTheWorld(t *testing.T) {
	r := rig.Plain(t)
	id, calls := r.ServerCar(geom.Vec{}), 0
	voxels, err := physics.NewVoxels(1, func(_, y, _ int) physics.Cell {
		calls++
		r.Get(id)
		for _, err := range []error{r.Cars.Remove(id), r.Cars.SetInput(id, rig.FlatOut), r.World.Physics().SetTerrain(0, nil)} {
			r.Refused(err, core.ErrInCallback)
		}
		return physics.Cell{Solid: y < 0}
	})
	r.OK(err)
	r.OK(r.World.Physics().SetTerrain(0, voxels))
	r.Run(100 * time.Millisecond)
	r.Equal("the terrain was asked", true, calls > 0)
}

func TestAParallelForChangesNoByteOfASimulation(t *testing.T) {
	backwards := func(n int, do func(int)) {
		for i := n - 1; i >= 0; i-- {
			do(i)
		}
	}
	var sent [2][]byte
	for run, parallelFor := range []func(int, func(int)){nil, backwards} {
		r := rig.New(t, motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: rig.Tarmac}, ParallelFor: parallelFor}})
		r.Bare(1, motorpool.Spawn{})
		car := r.ReadyMade("car", vehicles.ModeServer, geom.Vec{})
		for i := range 300 {
			car.Position.X, car.Position.Z = float64(i%20*3), float64(i/20*6)
			r.OK(r.Cars.SetInput(r.Create(car), drive.Input{Accelerate: 1, Right: float64(i%3 - 1)}))
		}
		for range 60 {
			sent[run] = append(sent[run], rig.Framed(r.Tick(rig.TickTime)[1]...)...)
		}
	}
	if len(sent[0]) < 50_000 || !slices.Equal(sent[0], sent[1]) {
		t.Errorf("got %d and %d bytes, which are too few or differ", len(sent[0]), len(sent[1]))
	}
}

func TestAModelIsSentOnceAndThenForgotten(t *testing.T) {
	r := rig.Plain(t)
	r.Bare(1, motorpool.Spawn{})
	car := r.ReadyMade("car", vehicles.ModeClient, geom.Vec{})
	models := func() (known []bool) {
		for _, m := range rig.SentOf[*wire.Model](r.Tick(rig.TickTime)[1]) {
			known = append(known, m.Physics != nil)
		}
		return known
	}
	first := r.Create(car)
	r.Equal("with the first vehicle", []bool{true}, models())
	second := r.Create(car)
	r.OK(r.Cars.Remove(first))
	r.Equal("with the second", []bool{}, models())
	r.OK(r.Cars.Remove(second))
	r.Equal("after the last", []bool{false}, models())
}
