package vehicles

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics/drive"
)

const (
	// maxDateLag is the most by which motion is dated early after a change of holder.
	// Motion that carries on into a new epoch keeps its date up to twice that age.
	maxDateLag = 250 * time.Millisecond
	// takeOverWithin is how long after a lease ended in motion the next holder still gets that motion.
	takeOverWithin = time.Second
)

// motions stores the motion of vehicles, whoever moves them, and keeps it smooth across changes of holder.
type motions struct {
	*store
	referees *referees
	decks    deckWatch
	closed   []MemberPose // reused by closeMembers
}

type motionState struct {
	lateUntil   core.Time          // when a holder must have heard that its last attachment has ended
	path        *observedPath      // nil until a holder moves it
	interrupted *interruptedMotion // nil unless its last lease ended in motion
	deck        *deckPlace         // nil unless it is supplied over another vehicle
	burntAt     core.Time          // when a reported throttle last cost fuel
	datesLag    bool               // its motion is dated early, to hide a change of holder
	mayCarry    bool               // it is in deckWatch.carriers
}

// interruptedMotion is the motion that a vehicle had when its holder left.
type interruptedMotion struct {
	authority.Motion
	age time.Duration // of the motion, by then
	at  core.Time
}

// set stores valid motion, unless it is a keep-alive. A held horn is always
// stored, as viewers silence one that is not repeated.
func (m *motions) set(e *entry, motion *authority.Motion, date core.Time) {
	rotation := unitRotation(motion.Rotation, e.Rotation)
	if motion.Still() && !motion.Drivetrain.Horn &&
		e.Motion == (authority.Motion{Pose: geom.Pose{Position: motion.Position, Rotation: rotation}, Drivetrain: motion.Drivetrain}) {
		return
	}
	if m.referees.inUse {
		e.extendTrail(e.Position, motion, date)
	}
	arrived := date
	if e.Physics != nil || e.motion.datesLag {
		date = e.dateByDistance(motion, arrived)
		e.motion.datesLag = date < arrived
	}
	e.Lag = date.Sub(arrived)
	e.Motion = *motion
	e.Rotation = rotation
	e.Date = date
	m.table.Record(e.Row, entity.Moved)
	m.decks.noteMoved(e)
}

// dateByDistance hides the time that a vehicle loses when its simulation changes
// hands: whoever takes over starts late, from an old pose. Motion is dated by
// how far it has come, so that viewers see no pause, until the dates have caught up.
func (e *entry) dateByDistance(motion *authority.Motion, date core.Time) core.Time {
	const slowest = 2    // m/s
	const catchUp = 1.05 // seconds of dates for each second of travel
	speedSq := min(e.Velocity.Dot(e.Velocity), motion.Velocity.Dot(motion.Velocity))
	if speedSq < slowest*slowest {
		return date
	}
	way := motion.Position.Sub(e.Position)
	took := time.Duration(catchUp * math.Sqrt(way.Dot(way)/speedSq) * float64(time.Second))
	return min(date, max(e.Date.Add(took), date.Add(-maxDateLag)))
}

// noteHandOver is called at each new epoch, before a vehicle that nobody moves is stopped.
func (e *entry) noteHandOver(reason Reason, now core.Time) {
	held := e.control.holder != 0
	e.motion.interrupted = nil
	e.motion.datesLag = held && !e.Still()
	distrusted := reason == ReasonTimeout || reason == ReasonImplausible
	if e.Mode == ModeClient && !held && !e.Still() && !distrusted {
		e.motion.interrupted = &interruptedMotion{Motion: e.Motion, age: now.Sub(e.Date), at: now}
	}
}

// resumeMotion gives a vehicle whose holder has just left its motion back, for
// the next holder. It reports whether the vehicle is one of those.
func (e *entry) resumeMotion(now core.Time) bool {
	was := e.motion.interrupted
	if was == nil || now.Sub(was.at) > takeOverWithin {
		return false
	}
	if !e.Coasting && e.Pose == was.Pose {
		e.Motion = was.Motion
		e.Date = now.Add(-was.age)
	}
	return true
}

// hovers reports whether a vehicle with physics may be still and yet not at rest.
func (e *entry) hovers() bool {
	kind := e.Physics.Kind()
	flies := kind != drive.KindWheels && kind != drive.KindBoat && kind != drive.KindNone
	return flies && !e.Drivetrain.OnGround
}

func (e *entry) halt() {
	rest := authority.Drivetrain{WheelPhase: e.Drivetrain.WheelPhase, OnGround: e.Drivetrain.OnGround}
	e.Motion = authority.Motion{Pose: e.Pose, Drivetrain: rest}
}

// unitRotation returns a checked rotation at unit length, or the fallback for the
// zero value. One that is already as near as rounding gets keeps its bits, so
// that saving and loading changes nothing.
func unitRotation(q, fallback geom.Quat) geom.Quat {
	switch excess := q.Dot(q) - 1; {
	case excess == -1:
		return fallback
	case excess > -1e-12 && excess < 1e-12:
		return q
	}
	return q.Unit()
}
