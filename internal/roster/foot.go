package roster

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// maxMoveSpeed, in m/s, is the most that counts as a path. A faster move by the host is a jump, and leaves no velocity.
	maxMoveSpeed = 200
	// maxOnVehicle bounds a position in a vehicle's frame, in metres on each axis.
	maxOnVehicle = 1000
)

// Move takes the host's word for where a player on foot has got to.
func (r *Roster) Move(id core.PlayerID, position geom.Vec) error {
	p, err := r.FindOwn(id)
	if err := cmp.Or(err, bounds.CheckPosition("position", position)); err != nil {
		return err
	}
	if p.Parent != entity.None {
		return core.ErrSeated
	}
	now := r.config.Clock.Now()
	r.table.CheckCarriage(p.Row)
	velocity := r.measure(p, p.Position, position, now)
	if !velocity.Within(maxMoveSpeed) {
		velocity = geom.Vec{}
	}
	moved := position != p.Position || p.Carried
	if moved {
		p.walker.placements = 0 // the next report starts from here
	}
	if moved || velocity != p.Velocity {
		r.table.MovePerson(p.Row, position, velocity, now)
		r.setMaxSpeed(p, 0)
	}
	p.speedometer.revision = r.table.Posture(p.Row).Revision
	return nil
}

// SetPose takes the host's word for a player's pose.
func (r *Roster) SetPose(id core.PlayerID, pose *people.Pose) error {
	p, err := r.FindOwn(id)
	if err := cmp.Or(err, pose.Validate()); err != nil {
		return err
	}
	support := p.Parent
	switch seated := pose.Stance == people.Seated; {
	case support != entity.None && (!seated || pose.Vehicle != r.table.At(support).VehicleID()):
		return core.ErrSeated.Because("a pose for a seated player must have the stance Seated, and the seat's vehicle")
	case support != entity.None:
	case seated:
		return core.ErrNotSeated
	case pose.Vehicle != 0:
		support, err = r.findCarrier(p, pose.Vehicle)
		if err := cmp.Or(err, core.CheckVec("position on the vehicle", pose.Position, maxOnVehicle)); err != nil {
			return err
		}
	}
	last := r.table.LocalPose(p.Row)
	if pose.Position != last.Position || pose.Vehicle != last.Vehicle {
		p.walker.placements = 0 // the next report starts from here
	}
	if r.setPose(p, support, pose, r.config.Clock.Now()) {
		r.setMaxSpeed(p, 0)
	}
	return nil
}

func (r *Roster) setMaxSpeed(p *Player, speed float64) {
	if speed != p.MaxSpeed {
		p.MaxSpeed = speed
		r.table.Record(p.Row, entity.Ties)
	}
}

// findCarrier returns the row of a vehicle that a player can stand on, or None for id 0.
func (r *Roster) findCarrier(p *Player, id core.VehicleID) (entity.Row, error) {
	if id == 0 {
		return entity.None, nil
	}
	row, exists := r.table.Vehicle(id)
	switch {
	case !exists:
		return entity.None, core.ErrUnknownVehicle
	case r.table.At(row).Bucket != p.Bucket:
		return entity.None, core.ErrWrongBucket
	case r.table.At(row).Guest:
		return entity.None, core.ErrGuest.Because("another node owns vehicle %d", id)
	case !r.table.MayCarry(row, p.Row):
		return entity.None, core.ErrLimit.Because("the vehicle stands on too many others")
	}
	return row, nil
}

// poseAt returns a player's pose on foot at another point of the world, with no velocity.
func (r *Roster) poseAt(p *Player, position geom.Vec) people.Pose {
	r.table.CheckCarriage(p.Row)
	pose := r.table.WorldPose(p.Row)
	pose.Position, pose.Velocity = position, geom.Vec{}
	if pose.Stance == people.Seated {
		pose.Stance = people.Standing
	}
	return pose
}

// setPose reports whether the pose differs from the last.
func (r *Roster) setPose(p *Player, support entity.Row, pose *people.Pose, date core.Time) bool {
	last := r.table.LocalPose(p.Row)
	if support == p.Parent && support != entity.None {
		last.Position, last.Velocity = pose.Position, pose.Velocity
	}
	if last.Heading == entity.WrapHeading(pose.Heading) {
		last.Heading = pose.Heading
	}
	if last == *pose {
		return false
	}
	r.table.SetPose(p.Row, support, pose, date)
	return true
}

// measure returns a player's velocity over a step.
func (r *Roster) measure(p *Player, last, next geom.Vec, date core.Time) geom.Vec {
	if p.speedometer.revision != r.table.Posture(p.Row).Revision {
		r.resetSpeedometer(p, last)
	}
	return p.speedometer.measure(last, next, date)
}

func (r *Roster) resetSpeedometer(p *Player, position geom.Vec) {
	posture := r.table.Posture(p.Row)
	p.speedometer = speedometer{from: position, since: posture.Date, revision: posture.Revision}
}

// Teleport puts a player somewhere on foot, out of any seat.
func (r *Roster) Teleport(id core.PlayerID, spot entity.Spot) error {
	p, err := r.FindOwn(id)
	if err := cmp.Or(err, bounds.CheckPosition("position", spot.Position)); err != nil {
		return err
	}
	if err := r.config.Vehicles.Release(id, vehicles.ReasonMoved); err != nil {
		return err
	}
	r.put(p, spot)
	return nil
}

// put places a player so that viewers see no path there.
func (r *Roster) put(p *Player, spot entity.Spot) {
	p.Snaps++
	r.table.Place(p.Row, spot, r.config.Clock.Now())
}

// SetBucket moves a player alone to another bucket, out of any seat.
func (r *Roster) SetBucket(id core.PlayerID, bucket core.Bucket) error {
	p, err := r.FindOwn(id)
	if err != nil || p.Bucket == bucket {
		return err
	}
	if err := r.config.Vehicles.Release(id, vehicles.ReasonMoved); err != nil {
		return err
	}
	r.table.SetBucket(p.Row, bucket)
	return nil
}
