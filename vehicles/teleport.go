package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

// Destination is where a teleport puts a vehicle, and how it arrives. By default that is at rest.
type Destination struct {
	Position geom.Vec                 // m
	Rotation geom.Quat                // by default the one it has
	Bucket   core.Option[core.Bucket] // by default the one it is in

	Velocity     geom.Vec // m/s, in the world
	Spin         geom.Vec // rad/s, likewise
	KeepVelocity bool     // in place of those two, it keeps its own, which turn as it is turned
}

func (d *Destination) validate() error {
	if d.KeepVelocity && (d.Velocity != geom.Vec{} || d.Spin != geom.Vec{}) {
		return core.ErrInvalid.Because("KeepVelocity takes the place of Velocity and Spin")
	}
	return cmp.Or(
		checkPlacement(d.Position, d.Rotation),
		core.CheckVec("velocity", d.Velocity, authority.MaxVelocity), core.CheckVec("spin", d.Spin, authority.MaxSpin),
	)
}

// Teleport puts a vehicle somewhere else, with its whole assembly and everyone aboard. It ends the lease,
// advances the epoch even if there was none, and makes viewers snap. The editor must own the root too.
// If it arrives in motion, its driver has the next lease without asking. Without a driver it
// coasts, or stops if the server cannot simulate it.
func (ed Editor) Teleport(id core.VehicleID, to Destination) error {
	named, e, err := ed.editAssembly(id)
	if err := cmp.Or(err, to.validate()); err != nil {
		return err
	}
	r := ed.registry
	pose := named.rootPoseFor(geom.Pose{Position: to.Position, Rotation: unitRotation(to.Rotation, named.worldPose().Rotation)})
	if to.KeepVelocity {
		turn := pose.Rotation.Mul(e.Rotation.Inverse())
		to.Velocity = clampVec(turn.Rotate(e.Velocity), authority.MaxVelocity)
		to.Spin = clampVec(turn.Rotate(e.Spin), authority.MaxSpin)
	}
	r.revise(e, entity.Trim)
	r.recordAll(e, entity.Placed)
	r.setBucket(e, to.Bucket.Or(e.Bucket))
	r.haltAssembly(e)
	e.Fallen = false
	e.Pose = pose
	e.Velocity = to.Velocity
	e.Spin = to.Spin
	e.Date = r.clock.Now()
	r.leases.resetOdometer(e)
	if e.Still() {
		r.leases.end(e, ReasonTeleport)
	} else {
		r.leases.handToDriver(e, ReasonTeleport)
	}
	e.damage.blame = blame{}
	return nil
}
