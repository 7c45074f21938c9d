package main

import (
	"cmp"
	"errors"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// localPhysics stands for a game engine under client authority: it moves the
// leased vehicle in a space of its own, and reports the motion and the damage.
type localPhysics struct {
	id        core.VehicleID
	model     *physics.Model
	space     *physics.Space
	reading   vehicles.Reading
	damage    damage.State
	obstacles []core.VehicleID
}

// newLocalPhysics carries on from the motion that came with the lease.
func newLocalPhysics(terrain physics.Terrain, v replica.Vehicle, lease replica.AuthorityChanged) (*localPhysics, error) {
	space, err := physics.NewSpace(physics.Config{Terrain: terrain})
	if err != nil {
		return nil, err
	}
	motion := authority.Motion{Pose: lease.Pose, Velocity: lease.Velocity, Spin: lease.Spin}
	l := &localPhysics{id: v.ID, model: v.Physics, space: space, damage: v.Damage}
	return l, space.Add(v.ID, v.Physics, vehicles.BodyMotion(v.Physics, &motion))
}

func (l *localPhysics) step(r *replica.Replica, in drive.Input) error {
	if err := cmp.Or(l.placeObstacles(r), l.space.SetInput(l.id, in), l.space.Step(), l.reading.Read(l.space, l.id, l.model)); err != nil {
		return err
	}
	for _, impact := range l.space.Impacts() {
		l.damage = vehicles.Crashes{}.Apply(l.damage, l.reading.Rotation, &impact)
	}
	return cmp.Or(vehicles.ApplyDamage(l.space, l.id, l.damage), r.Drive(l.id, l.reading.Motion), r.ObserveDamage(l.id, l.damage))
}

// placeObstacles puts the other vehicles where they are drawn, to be hit.
func (l *localPhysics) placeObstacles(r *replica.Replica) (err error) {
	for _, id := range l.obstacles {
		err = errors.Join(err, l.space.Remove(id))
	}
	l.obstacles = l.obstacles[:0]
	for v := range r.Vehicles() {
		if drawn, _ := r.Drawn(v.ID); v.ID != l.id && drawn.Position.Dist(l.reading.Position) < 30 {
			err = errors.Join(err, l.space.AddObstacle(v.ID, v.Physics, vehicles.BodyMotion(v.Physics, &drawn.Motion)))
			l.obstacles = append(l.obstacles, v.ID)
		}
	}
	return err
}

// wheels returns the wheels as the replica would, which has no suspension for a leased vehicle.
func (l *localPhysics) wheels() (wheels []replica.Wheel) {
	readings, _ := l.space.AppendWheels(nil, l.id) // the body is there
	for i, probe := range l.model.Wheels() {
		hub := readings[i].Pose
		hub = geom.Pose{Position: l.reading.ToLocal(hub.Position), Rotation: l.reading.Rotation.Inverse().Mul(hub.Rotation)}
		wheels = append(wheels, replica.Wheel{Hub: hub, Radius: probe.Radius})
	}
	return wheels
}
