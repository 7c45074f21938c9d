package client

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// localBody is one vehicle in a lease holder's own space.
type localBody struct {
	id      core.VehicleID
	model   *physics.Model
	space   *physics.Space
	reading vehicles.Reading
	damage  damage.State
}

func newLocalBody(space *physics.Space, v replica.Vehicle) (*localBody, error) {
	b := &localBody{id: v.ID, model: v.Physics, space: space, reading: vehicles.Reading{Motion: v.Motion}, damage: v.Damage}
	return b, cmp.Or(space.Add(v.ID, v.Physics, vehicles.BodyMotion(v.Physics, &v.Motion)), space.SetTuning(v.ID, v.Tuning), space.SetFuel(v.ID, v.Fuel))
}

// afterStep reads the body, and applies and reports what the step's blows did to it.
func (b *localBody) afterStep(r *replica.Replica) error {
	if err := b.reading.Read(b.space, b.id, b.model); err != nil {
		return err
	}
	for _, impact := range b.space.Impacts() {
		if impact.Vehicle == b.id {
			b.damage = vehicles.Crashes{}.Apply(b.damage, b.reading.Rotation, &impact)
		}
	}
	return cmp.Or(vehicles.ApplyDamage(b.space, b.id, b.damage), r.ObserveDamage(b.id, b.damage))
}

// wheels returns the wheels as the replica would, which has no suspension for a leased vehicle.
func (b *localBody) wheels() (wheels []replica.Wheel) {
	readings, _ := b.space.AppendWheels(nil, b.id) // the body is there
	for i, probe := range b.model.Wheels() {
		hub := readings[i].Pose
		hub = geom.Pose{Position: b.reading.ToLocal(hub.Position), Rotation: b.reading.Rotation.Inverse().Mul(hub.Rotation)}
		wheels = append(wheels, replica.Wheel{Hub: hub, Radius: probe.Radius})
	}
	return wheels
}
