package motorpool_test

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
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestAnyMixOfModesModelsAndTerrainEndsInAgreement(t *testing.T) {
	base := plainRig(t)
	models := []*physics.Model{nil, base.readyModel("car"), base.readyModel("truck"), base.readyModel("helicopter")}
	rapid.Check(t, func(t *rapid.T) {
		r := physicsRig(t, tarmac, motorpooltest.Link{Latency: 40 * ms, Jitter: 10 * ms, Loss: 0.05})
		pick := func(label string, count int) int { return rapid.IntRange(0, count-1).Draw(t, label) }
		spot := func() geom.Vec { return geom.V(float64(6*pick("x", 3)), 1.5, float64(9*pick("z", 3))) }
		clients := []*motorpooltest.Client{r.client(1, geom.Vec{}), r.client(2, geom.Vec{})}
		ids := []core.VehicleID{r.serverCar(geom.Vec{}), r.serverCar(east(6))}
		for range 40 { // many of these calls are refused, which is part of the test
			id, c, bucket := ids[pick("vehicle", len(ids))], clients[pick("client", 2)], core.Bucket(pick("bucket", 2))
			[]func(){
				func() { _ = r.cars.SetMode(id, vehicles.Mode(pick("mode", 3))) },
				func() { _ = r.cars.SetPhysics(id, models[pick("model", len(models))]) },
				func() { r.ok(r.World.Physics().SetTerrain(bucket, []physics.Terrain{tarmac, nil}[pick("terrain", 2)])) },
				func() { _ = r.cars.SetBucket(id, bucket) },
				func() { _ = r.cars.Teleport(id, vehicles.Destination{Position: spot(), Bucket: core.Some(bucket)}) },
				func() { _ = r.cars.Seat(id, c.ID, occupancy.Seat(pick("seat", 2))) },
				func() { _, _ = c.Steer(id, flatOut, true), r.cars.SetInput(id, flatOut) },
				func() { _ = r.cars.ApplyImpulse(id, geom.V(0, 0, 8000), spot()) },
				func() { _, _ = r.World.Physics().Overlaps(bucket, geom.Box{}.Grow(50)) },
				func() { _, ids = r.cars.Remove(id), append(ids, r.serverCar(spot())) },
				func() { _ = c.Exit(id) },
			}[pick("action", 11)]()
			r.Run(time.Duration(pick("wait", 3)) * 70 * ms)
		}
		for _, id := range ids {
			_ = r.cars.Teleport(id, vehicles.Destination{Position: geom.V(float64(10*id), 1.5, 0), Rotation: geom.Identity()})
			_ = r.cars.SetMode(id, vehicles.ModeClient)
		}
		r.Run(time.Second)
		r.ok(r.Compare())
	})
}

func TestQueriesAndImpulsesKeepToTheirBucket(t *testing.T) {
	r := plainRig(t)
	r.ok(r.World.Physics().SetTerrain(1, tarmac))
	car := r.readyMade("car", vehicles.ModeClient, geom.V(0, 0, 10))
	bare := r.create(car)
	car.Bucket = 1
	id := r.create(car)
	hit, err := r.World.Physics().CastRay(1, physics.Ray{Origin: geom.V(0, car.Position.Y, 0), Direction: geom.V(0, 0, 1), Reach: 50})
	r.ok(err)
	r.equal("the vehicle that is hit", id, hit.Vehicle)
	r.within("its distance", hit.Distance, 7.89, 7.91)
	r.refused(r.cars.ApplyImpulse(bare, geom.V(0, 0, 14000), car.Position), core.ErrWrongMode)
	r.ok(r.cars.ApplyImpulse(id, geom.V(0, 0, 14000), car.Position))
	r.awaitRest(id)
	for bucket, want := range []int{1, 0} {
		hits, err := r.World.Physics().Overlaps(core.Bucket(bucket), geom.BoxAround(car.Position, geom.V(1, 1, 1)))
		r.ok(err)
		r.equal("vehicles at the old spot", want, len(hits))
	}
}

func TestATerrainCallbackCannotChangeTheWorld(t *testing.T) {
	r := plainRig(t)
	id, calls := r.serverCar(geom.Vec{}), 0
	voxels, err := physics.NewVoxels(1, func(_, y, _ int) physics.Cell {
		calls++
		r.get(id)
		for _, err := range []error{r.cars.Remove(id), r.cars.SetInput(id, flatOut), r.World.Physics().SetTerrain(0, nil)} {
			r.refused(err, core.ErrInCallback)
		}
		return physics.Cell{Solid: y < 0}
	})
	r.ok(err)
	r.ok(r.World.Physics().SetTerrain(0, voxels))
	r.Run(100 * ms)
	r.equal("the terrain was asked", true, calls > 0)
}

func TestAParallelForChangesNoByteOfASimulation(t *testing.T) {
	backwards := func(n int, do func(int)) {
		for i := n - 1; i >= 0; i-- {
			do(i)
		}
	}
	var sent [2][]byte
	for run, parallelFor := range []func(int, func(int)){nil, backwards} {
		r := newRig(t, motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: tarmac}, ParallelFor: parallelFor}})
		r.bare(1, motorpool.Spawn{})
		car := r.readyMade("car", vehicles.ModeServer, geom.Vec{})
		for i := range 300 {
			car.Position.X, car.Position.Z = float64(i%20*3), float64(i/20*6)
			r.ok(r.cars.SetInput(r.create(car), drive.Input{Accelerate: 1, Right: float64(i%3 - 1)}))
		}
		for range 60 {
			sent[run] = append(sent[run], framed(r.tick(tickTime)[1]...)...)
		}
	}
	if len(sent[0]) < 50_000 || !slices.Equal(sent[0], sent[1]) {
		t.Errorf("got %d and %d bytes, which are too few or differ", len(sent[0]), len(sent[1]))
	}
}

func TestAModelIsSentOnceAndThenForgotten(t *testing.T) {
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	car := r.readyMade("car", vehicles.ModeClient, geom.Vec{})
	models := func() (known []bool) {
		for _, m := range sentOf[*wire.Model](r.tick(tickTime)[1]) {
			known = append(known, m.Physics != nil)
		}
		return known
	}
	first := r.create(car)
	r.equal("with the first vehicle", []bool{true}, models())
	second := r.create(car)
	r.ok(r.cars.Remove(first))
	r.equal("with the second", []bool{}, models())
	r.ok(r.cars.Remove(second))
	r.equal("after the last", []bool{false}, models())
}
