package roster

import (
	"cmp"
	"errors"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// Sight says which vehicles a player has in view.
type Sight interface {
	Sees(player entity.Row, id core.VehicleID) bool
}

// Decks says where a person can stand on a vehicle.
type Decks interface {
	Bears(vehicle entity.Row, point geom.Vec, standIn *physics.Model) bool
}

// Walk takes a client's word for its position, within the walking allowance.
func (r *Roster) Walk(p *Player, report *wire.Walk) error {
	whole := wire.PoseReport{Placement: report.Placement, Tick: report.Tick, Pose: r.poseAt(p, report.Position)}
	return r.ReportPose(p, &whole, nil)
}

// ReportPose is Walk for a whole pose, or for the aim from a seat. It uses sight only for a pose on a vehicle.
func (r *Roster) ReportPose(p *Player, report *wire.PoseReport, sight Sight) error {
	if err := cmp.Or(r.config.Journal.CheckNotFrozen(), report.Validate()); err != nil {
		return err
	}
	now := r.config.Clock.Now().Add(-r.Transit)
	switch {
	case report.Stance == people.Seated:
		return r.reportAim(p, report, now)
	case r.config.WalkSpeed == 0:
		return core.ErrDisabled.Because("WalkSpeed is 0")
	case p.Parent != entity.None || report.Placement != wire.Sequence(p.Placements):
		return core.ErrStaleEpoch
	}
	r.table.CheckCarriage(p.Row)
	changesCarrier := report.Vehicle != p.walker.carrier || report.Vehicle != r.table.LocalPose(p.Row).Vehicle || r.table.WasLeftBehind(p.Row)
	err := r.step(p, report, sight, now)
	if changesCarrier && (errors.Is(err, core.ErrImplausible) || errors.Is(err, core.ErrClockAhead)) { // the client may see the vehicle later than any allowance
		err = core.ErrTooFar.Because("the step on or off the vehicle is out of reach")
	}
	if err != nil && !errors.Is(err, core.ErrStaleTick) { // pull the client back
		r.table.Place(p.Row, r.table.Locate(p.Row), now)
		p.walker.carrier = 0
		p.walker.odometer.Rebase(p.Position)
		p.walker.odometer.Restart(now)
	}
	p.walker.placements = p.Placements
	return err
}

func (r *Roster) reportAim(p *Player, report *wire.PoseReport, now core.Time) error {
	if p.Parent == entity.None || r.table.At(p.Parent).VehicleID() != report.Vehicle {
		return core.ErrStaleEpoch
	}
	if _, isNew := p.walker.aims.Check(report.Tick, now); !isNew {
		return core.ErrStaleTick
	}
	p.walker.aims.Accept(report.Tick)
	r.setPose(p, p.Parent, &report.Pose, now)
	r.setMaxSpeed(p, cmp.Or(r.config.WalkSpeed, authority.MaxVelocity))
	return nil
}

// step checks a report on foot, and applies it.
func (r *Roster) step(p *Player, report *wire.PoseReport, sight Sight, now core.Time) error {
	w, last := &p.walker, r.table.LocalPose(p.Row)
	lostCarrier := w.carrier != last.Vehicle
	if w.placements != p.Placements {
		w.odometer.Place(last.Position, r.table.Posture(p.Row).Date)
		w.carrier = last.Vehicle
	} else if lostCarrier {
		if report.Vehicle == w.carrier { // it has been put elsewhere, or removed
			return core.ErrStaleEpoch
		}
		w.odometer.Rebase(last.Position)
		w.carrier = 0
	}
	carrier := r.table.Support(p.Row)
	if report.Vehicle != w.carrier {
		var err error
		if carrier, err = r.findCarrier(p, report.Vehicle); err != nil || carrier != entity.None && !sight.Sees(p.Row, report.Vehicle) {
			return core.ErrStaleEpoch // any other code would tell of a vehicle out of sight
		}
		kept := *w
		last.Position = r.changeCarrier(p, carrier, &report.Pose)
		r.resetSpeedometer(p, last.Position)
		if err = r.stepInFrame(p, carrier, last.Position, report, now); err != nil {
			*w = kept
		}
		return err
	}
	return r.stepInFrame(p, carrier, last.Position, report, now)
}

// stepInFrame is step once the walker is in the frame of the report.
func (r *Roster) stepInFrame(p *Player, carrier entity.Row, last geom.Vec, report *wire.PoseReport, now core.Time) error {
	w := &p.walker
	if carrier != entity.None && !r.config.Decks.Bears(carrier, report.Position, r.config.StandIn) {
		return core.ErrTooFar.Because("the position %v is off the vehicle", report.Position) // its model may be new
	}
	date, err := w.odometer.Step(report.Position, report.Tick, now)
	if err != nil {
		return err
	}
	w.repay(now)
	date = max(date, r.table.Posture(p.Row).Date)
	pose := report.Pose
	pose.Velocity = believe(pose.Velocity, r.measure(p, last, pose.Position, date), r.config.WalkSpeed)
	r.setPose(p, carrier, &pose, date)
	p.speedometer.revision = r.table.Posture(p.Row).Revision
	r.setMaxSpeed(p, r.config.WalkSpeed)
	return nil
}

// changeCarrier moves a walker to the frame of a pose, and returns the last position in that frame.
func (r *Roster) changeCarrier(p *Player, carrier entity.Row, pose *people.Pose) geom.Vec {
	w := &p.walker
	from := r.standingOn(r.table.Support(p.Row), r.table.LocalPose(p.Row).Position)
	to := r.standingOn(carrier, pose.Position)
	allowance := w.lagAllowance(to.Position.Sub(from.Position), to.Velocity.Sub(from.Velocity))
	last := from.Position.Add(allowance)
	if carrier != entity.None {
		last = r.table.WorldMotion(carrier).ToLocal(last)
	}
	w.advance = w.advance.Add(allowance)
	w.carrier = pose.Vehicle
	w.odometer.Rebase(last)
	return last
}

// standingOn returns the world motion of a point of a carrier, or with None of the ground.
func (r *Roster) standingOn(carrier entity.Row, point geom.Vec) authority.Motion {
	motion := authority.Motion{Pose: geom.Pose{Position: point, Rotation: geom.Identity()}}
	if carrier == entity.None {
		return motion
	}
	frame := r.table.WorldMotion(carrier)
	return entity.ToWorld(&frame, &motion)
}
