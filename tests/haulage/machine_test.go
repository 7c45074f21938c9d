package haulage_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestBodiesFollowAnyMixOfAttachmentsModesAndModels(t *testing.T) {
	t.Parallel()
	base := onTarmac(t)
	models := []*physics.Model{base.ReadyModel("car"), base.ReadyModel("trailer"), nil}
	rapid.Check(t, func(t *rapid.T) {
		r := rig.WithPhysics(t, rig.Tarmac, usualLink)
		pick := func(label string, count int) int { return rapid.IntRange(0, count-1).Draw(t, label) }
		c, made := r.Client(1, geom.Vec{}), 0
		spot := func() geom.Vec { made++; return rig.East(float64(20 * made)) }
		create := func() core.VehicleID { return r.Create(r.ReadyMade("car", vehicles.Mode(pick("mode", 2)), spot())) }
		ids := []core.VehicleID{create(), create(), create(), create()}
		for range 25 { // many of these calls are refused, which is part of the test
			at, other, bucket := pick("vehicle", len(ids)), ids[pick("other", len(ids))], core.Bucket(pick("bucket", 2))
			id := ids[at]
			[]func(){
				func() { _ = r.Cars.Attach(id, vehicles.Attachment{Parent: other}) },
				func() {
					load := fastenedAt(other, geom.V(0, float64(2+2*at), 0))
					load.BreakForce = []float64{0, 1e9, 100}[pick("force", 3)]
					_ = r.Cars.Attach(id, load)
				},
				func() { _ = r.Cars.Detach(id) },
				func() { _ = r.Cars.SetMode(id, vehicles.Mode(pick("mode", 3))) },
				func() { _ = r.Cars.SetPhysics(id, models[pick("model", len(models))]) },
				func() { _ = r.Cars.SetBucket(id, bucket) },
				func() { _ = r.Cars.Teleport(id, vehicles.Destination{Position: spot().Add(geom.V(0, 1, 0))}) },
				func() {
					r.OK(r.World.Physics().SetTerrain(bucket, []physics.Terrain{rig.Tarmac, nil}[pick("terrain", 2)]))
				},
				func() {
					_ = r.Cars.Update(id, vehicles.Patch{Flags: core.Some(vehicles.Pinned * vehicles.Flags(pick("pin", 2)))})
				},
				func() { _ = r.Cars.Seat(id, c.ID, occupancy.Driver) },
				func() { _, _ = c.Steer(id, rig.FlatOut, false), r.Cars.SetInput(id, rig.FlatOut) },
				func() { _ = r.Cars.ApplyImpulse(id, rig.North(3000), r.Get(id).Position) },
				func() { _, ids[at] = r.Cars.Remove(id), create() },
			}[pick("action", 13)]()
			r.Run(time.Duration(pick("wait", 3)) * 70 * time.Millisecond)
			for i := 0; i < len(ids) && pick("look", 3) == 0; i++ {
				checkBody(r, "after a change", ids[i], 0.3) // a joint in a crash may be open in the physics, and is stored closed
			}
		}
		r.OK(r.Err())
	})
}
