package replica

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
)

// Drawn is a vehicle as the game should show it in this frame.
type Drawn struct {
	authority.Motion
	// At is the moment that is shown, on the dates of the vehicle's samples, and comparable with
	// [Replica.ServerTime]. A neighbour's or a predicted vehicle's may be ahead of that, and of its newest sample.
	At core.Time
	// On is the parent or the carrier that it is drawn on, or 0. A vehicle that has just been
	// attached is drawn gliding to its hitch, and has 0 until that is closed.
	On core.VehicleID
}

// animation is how one vehicle is drawn.
type animation struct {
	track         track
	predicted     *lastStep // replaces the track while the vehicle is predicted
	jitter        jitter
	timing        timing
	footing       footing
	longLoad      *vehicle // the last long assembly that was sent as standing on this one
	hull          hullBoxes
	drawn         Drawn
	blend         blend
	epochStart    core.Time
	detachedAt    core.Option[core.Time] // the drawn time at which it last left an assembly
	sampledAt     core.Time              // local time of the newest sample
	changedAt     core.Time              // local time of the last change
	snappedAt     core.Time              // local time at which it last streamed in or was teleported
	hasWheelPhase bool                   // from this epoch's sender
	listed        bool                   // in interpolator.moving
	resting       bool                   // its last frame has been drawn
}

// snap draws this motion at once.
func (a *animation) snap(motion authority.Motion) {
	a.drawn.Motion = motion
	a.drawn.Drivetrain.Horn = false
	a.blend = blend{}
}

// decay returns the share of a gap that closes in a frame, for this time constant.
func decay(elapsed, constant time.Duration) float64 {
	return float64(elapsed) / float64(elapsed+constant)
}

// easeDrivetrain moves a drivetrain a share of the way to a target, but for the horn and the wheel phase.
func easeDrivetrain(d, target *authority.Drivetrain, share float64) {
	ease := func(from, to float64) float64 { return to + (from-to)*(1-share) }
	d.Steering = ease(d.Steering, target.Steering)
	d.Throttle = ease(d.Throttle, target.Throttle)
	d.Brake = ease(d.Brake, target.Brake)
	d.RPM = ease(d.RPM, target.RPM)
	d.Speed = ease(d.Speed, target.Speed)
	d.LongitudinalLoad = ease(d.LongitudinalLoad, target.LongitudinalLoad)
	d.LateralLoad = ease(d.LateralLoad, target.LateralLoad)
	d.MaxRPM, d.Gear = target.MaxRPM, target.Gear
	d.Burnout, d.Reversing, d.OnGround = target.Burnout, target.Reversing, target.OnGround
}
