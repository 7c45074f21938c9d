package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pace"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

const (
	// walkInterval is the time between reports while the server sends no poses, and only streaming and reach go by them.
	walkInterval = 100 * time.Millisecond
	// A pose that stops changing is sent stopRepeats times more, and reliably after restAfter.
	stopRepeats = 2
	restAfter   = 250 * time.Millisecond
)

// SetPose gives the replica the local player's pose, for a server that accepts it. Call it every frame; it is sent while
// it changes. On a moving vehicle, give the pose in that vehicle's frame as it is drawn. In a seat, give the seat's
// vehicle and [people.Seated]: then only the heading, the pitch and the bits count.
func (r *Replica) SetPose(pose people.Pose) error {
	if err := pose.Validate(); err != nil {
		return err
	}
	seat := r.ledger.place.Vehicle
	switch seated := pose.Stance == people.Seated; {
	case seat != 0 && (!seated || pose.Vehicle != seat):
		return core.ErrSeated
	case seat == 0 && seated:
		return core.ErrNotSeated
	case pose.Vehicle != 0 && r.ledger.byID[pose.Vehicle] == nil:
		return core.ErrUnknownVehicle
	case seated:
		pose.Position, pose.Velocity = geom.Vec{}, geom.Vec{}
	}
	r.walk.update(&pose, true, r.now())
	return nil
}

// walk reports the local player's pose.
type walk struct {
	report   wire.PoseReport
	short    wire.Walk     // the memory of a report that has only a position
	whole    bool          // the game gave more than a position
	current  bool          // the game has given it since it was last placed or seated
	interval time.Duration // between reports once the server is known to send poses, and until then 0

	unsent    bool
	pacer     pace.Pacer
	gap       time.Duration // between the last two poses
	stalled   bool          // the newest pose may be from before a stall of the game
	compared  people.Pose   // as of changedAt
	changedAt core.Time
	sends     int  // since then
	settled   bool // it has gone out reliably

	// A ride that the server missed would look like a jump, so its start and its end go reliably until the server knows of it.
	boarding    wire.PoseReport // the first pose on a vehicle
	boardingDue bool
	unconfirmed bool
}

func (w *walk) update(pose *people.Pose, whole bool, now core.Time) {
	gap := now.Tick().Sub(w.report.Tick)
	w.stalled = gap >= minStall && gap > 3*w.gap
	w.gap = gap
	if !w.current || !entity.SamePose(pose, &w.compared) {
		w.compared, w.changedAt, w.sends, w.settled = *pose, now, 0, false
	}
	boards := pose.Vehicle != 0 && pose.Stance != people.Seated && (!w.current || pose.Vehicle != w.report.Vehicle)
	w.report.Tick, w.report.Pose, w.whole = now.Tick(), *pose, whole
	if boards && w.interval > 0 {
		w.boarding, w.boardingDue, w.unconfirmed = w.report, true, true
	}
	w.unsent, w.current = true, true
}

func (w *walk) tick(out *outbox, now core.Time, elapsed time.Duration) {
	interval, restsQuietly := w.interval, w.whole || w.interval > 0
	if interval == 0 {
		interval = walkInterval
	}
	if w.boardingDue {
		w.boardingDue = false
		out.put(core.Reliable, &w.boarding)
	}
	switch {
	case w.stalled: // wait a frame for a newer position, which would look like a jump from this one
		w.stalled = false
	case !w.current || w.report.Placement == 0 && w.report.Stance != people.Seated:
	case restsQuietly && !w.settled && now.Sub(w.changedAt) >= restAfter:
		w.settled, w.sends = true, stopRepeats+1
		w.send(out, core.Reliable)
	case restsQuietly && w.sends > stopRepeats:
	case w.unsent && w.pacer.Due(now, elapsed, interval):
		w.send(out, core.Unreliable)
	}
}

func (w *walk) send(out *outbox, channel core.Channel) {
	w.unsent = false
	w.sends++
	if w.unconfirmed && w.report.Vehicle == 0 {
		channel = core.Reliable
	}
	if w.whole {
		out.put(channel, &w.report)
		return
	}
	w.short = wire.Walk{Placement: w.report.Placement, Tick: w.report.Tick, Position: w.report.Position}
	out.put(channel, &w.short)
}

// notePose takes what the server says of the local player's pose.
func (w *walk) notePose(m *wire.Person, interval time.Duration) {
	w.interval = interval
	w.unconfirmed = w.unconfirmed && m.Vehicle != w.boarding.Vehicle
	seated := m.Stance == people.Seated
	if seated != (w.report.Stance == people.Seated) || seated && m.Vehicle != w.report.Vehicle {
		w.current = false
	} else if m.Vehicle != w.report.Vehicle { // if the server has lost the carrier, it answers a report with a placement
		w.sends, w.settled = 0, false
	}
}

// overrule replaces what the game has said of the local player's pose, and reports whether it has said any.
func (w *walk) overrule(pose *people.Pose) bool {
	own := w.report.Pose
	switch {
	case !w.current || (own.Stance == people.Seated) != (pose.Stance == people.Seated):
		return false
	case own.Stance == people.Seated:
		own.Position = pose.Position
	}
	own.Heading = entity.WrapHeading(own.Heading)
	*pose = own
	return true
}

func (w *walk) noteDrained(event core.Event) {
	if placed, ok := event.(Placed); ok {
		w.report.Placement = placed.Sequence
		w.current, w.unconfirmed = false, false
	}
}
