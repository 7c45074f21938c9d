package replica

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/pace"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	keepAlives = 8                     // in one lease duration, so that losing several in a row costs nothing
	stillSpeed = 0.5                   // m/s below which a vehicle that the game has stopped reporting stands still
	minStall   = 50 * time.Millisecond // between two reports, from which the second may be of an earlier moment
	leaseRetry = time.Second           // after a lease request that got no grant
	maxPause   = 2 * time.Second       // beyond a lease's duration, after which a game that does not drive is ignoring the lease
)

// leases asks for the driver's lease, and reports the motion of the vehicles whose lease this client holds.
type leases struct {
	welcome *wire.Welcome
	outbox  *outbox
	ledger  *ledger

	held    []*vehicle
	pacer   pace.Pacer     // one for all, so that a tow goes in its truck's packets and gets the same dates
	exiting core.VehicleID // whose exit the server has not answered yet
	askAt   core.Time      // the earliest time of the next request
	ignored core.VehicleID // whose last lease the game left unused, so that another would only stop it coasting
}

// lease is the motion to report for one vehicle.
type lease struct {
	vehicle   *vehicle
	assembly  wire.AssemblyMotion // the memory of a report with members
	latest    wire.Motion         // also the hand-off pose
	unsent    bool
	repeats   bool // the game draws more often than its physics steps
	sentAt    core.Time
	sentTick  core.Tick
	updatedAt core.Tick     // when the game gave the latest
	unused    time.Duration // of frames since then
}

func (ls *leases) startEpoch(v *vehicle, now core.Time) {
	if v.lease != nil && v.ID == ls.ledger.place.Vehicle {
		ls.ignored = 0
		if v.lease.unused > ls.welcome.LeaseDuration+maxPause {
			ls.ignored = v.ID
		}
	}
	ls.release(v)
	if v.Holder == ls.welcome.Player {
		start := authority.Sample{Epoch: v.Epoch, Tick: now.Tick(), Motion: v.Motion}
		v.lease = &lease{vehicle: v, latest: wire.Motion{Vehicle: v.ID, Sample: start}, sentAt: now, updatedAt: now.Tick(), sentTick: now.Tick() - 1}
		if len(ls.held) == 0 {
			ls.pacer = pace.Pacer{}
		}
		ls.held = append(ls.held, v)
	}
	if v.ID == ls.ledger.place.Vehicle {
		ls.askAt = now
	}
}

func (ls *leases) release(v *vehicle) {
	if v.lease != nil {
		v.lease = nil
		v.animation.drawn.Drivetrain.Horn = false
		ls.held = slices.DeleteFunc(ls.held, func(other *vehicle) bool { return other == v })
	}
}

func (ls *leases) exit(id core.VehicleID, now core.Time) {
	if id == ls.ledger.place.Vehicle {
		ls.sendFinalPose(now)
	}
	ls.exiting = id
	ls.stopIgnoring(id)
	ls.outbox.put(core.Reliable, &wire.Exit{Vehicle: id})
}

func (ls *leases) isExiting(v *vehicle) bool {
	return ls.exiting == v.ID && ls.ledger.place.Vehicle == v.ID
}

// sendFinalPose reliably sends the last pose of the vehicle that the player drives, so that it is not lost with the lease.
func (ls *leases) sendFinalPose(now core.Time) {
	if v := ls.ledger.byID[ls.ledger.place.Vehicle]; v != nil && v.lease != nil && !ls.isExiting(v) {
		v.lease.send(ls.outbox, core.Reliable, now)
	}
}

func (ls *leases) applyAnswer(m *wire.Answer) {
	if m.Request == core.RequestExit && m.Vehicle == ls.exiting || m.Request == core.RequestPacket {
		ls.exiting = 0
	}
}

// wantsLease reports whether to ask for the lease of the vehicle that the player drives.
func (ls *leases) wantsLease(v *vehicle) bool {
	coasts := v.ID == ls.ignored && v.Velocity.Len() >= stillSpeed
	return v.lease == nil && !ls.isExiting(v) && !coasts
}

// stopIgnoring notes that the game wants to move a vehicle, or has left it.
func (ls *leases) stopIgnoring(id core.VehicleID) {
	if id == ls.ignored {
		ls.ignored = 0
	}
}

func (ls *leases) tick(now core.Time, elapsed time.Duration) {
	if v := ls.ledger.driven(vehicles.ModeClient); v != nil && ls.wantsLease(v) && now >= ls.askAt {
		ls.askAt = now.Add(leaseRetry)
		ls.outbox.put(core.Reliable, &wire.LeaseRequest{Vehicle: v.ID})
	}
	hasNews := slices.ContainsFunc(ls.held, func(v *vehicle) bool { return v.lease.unsent && !ls.isExiting(v) })
	due := hasNews && ls.pacer.Due(now, elapsed, ls.welcome.MotionInterval)
	for _, v := range ls.held {
		v.lease.unused += min(elapsed, minStall) // a stalled game had no chance to drive
		switch l := v.lease; {
		case ls.isExiting(v):
		case l.unsent:
			if due {
				l.send(ls.outbox, core.Unreliable, now)
			}
		case now.Sub(l.sentAt) >= ls.welcome.LeaseDuration/keepAlives && l.latest.Velocity.Len() < stillSpeed:
			l.latest.Tick = now.Tick()
			l.latest.Velocity, l.latest.Spin = geom.Vec{}, geom.Vec{}
			l.latest.Drivetrain.Horn = false
			l.send(ls.outbox, core.Unreliable, now)
		}
	}
}

func (l *lease) update(motion *authority.Motion, now core.Tick) {
	l.unused = 0
	// A game that draws more often than its physics steps repeats a pose, which is no newer for that.
	if *motion == l.latest.Motion && motion.Velocity.Len() >= stillSpeed && now.Sub(l.latest.Tick) < minStall {
		l.repeats, l.updatedAt = true, now
		return
	}
	if *motion != l.latest.Motion || !motion.Still() || motion.Drivetrain.Horn {
		l.unsent = true
	}
	l.latest.Tick = l.date(motion, now)
	l.latest.Motion = *motion
	l.updatedAt = now
}

// date returns when the vehicle had a motion that is given now. A game that
// stalls between simulating and reporting gives an old pose late, and makes up
// the distance in its next frame, which would look like a jump. So a pose that
// has come much less far than its speed says is dated by how far it has come,
// though no earlier than the report before it, or a step of the clock would never be made up.
// So is a pose from a physics step that fell between two short frames.
func (l *lease) date(motion *authority.Motion, now core.Tick) core.Tick {
	const tolerance = 1.5
	gap := now.Sub(l.latest.Tick)
	speed := min(motion.Velocity.Len(), l.latest.Velocity.Len())
	stalled, betweenFrames := gap >= minStall, l.repeats && now.Sub(l.updatedAt) < time.Second/physics.StepRate
	if speed < stillSpeed || !stalled && !betweenFrames {
		return now
	}
	seconds := motion.Position.Dist(l.latest.Position) / speed
	if stalled {
		seconds *= tolerance
	}
	seconds = min(seconds, gap.Seconds())
	seconds = max(seconds, l.updatedAt.Sub(l.latest.Tick).Seconds())
	return l.latest.Tick + core.Tick(math.Round(seconds*1000))
}

func (l *lease) send(out *outbox, channel core.Channel, now core.Time) {
	if l.unsent && l.latest.Tick.Sub(l.sentTick) <= 0 { // a change within the millisecond of the last sample
		l.latest.Tick = l.sentTick + 1
	}
	l.unsent = false
	l.sentAt, l.sentTick = now, l.latest.Tick
	a := &l.assembly
	a.Members = appendTowed(a.Members[:0], l.vehicle, geom.Pose{Position: l.latest.Position, Rotation: l.latest.Rotation.Unit()})
	if len(a.Members) == 0 {
		out.put(channel, &l.latest)
		return
	}
	a.Root = l.latest
	out.put(channel, a)
}
