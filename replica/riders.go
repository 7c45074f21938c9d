package replica

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	never = core.Time(math.MaxInt64)

	longestApproach = 20                     // m; a vehicle that is drawn farther from its new place is put there at once
	longestGlide    = 3 * time.Second        // after which a new hitch is shut, however often corrections have opened it
	closedGap       = 0.005                  // m within which a new hitch counts as closed
	spinSmoothing   = 100 * time.Millisecond // as a spin from two rounded rotations is noisy
)

// rider is how a member or a carried vehicle is drawn: in the frame of another, on that one's drawn pose.
type rider struct {
	base  *vehicle // the parent or the carrier; nil until a parent is in view
	track track    // in the base's frame, as are blend and local
	blend blend
	local authority.Motion // as last drawn
	until core.Time        // from which a carried vehicle is off its carrier

	glided   time.Duration // since it was attached
	basePose geom.Pose     // on which it was last drawn
	frame    uint64        // in which it was last drawn

	started   bool // it has been drawn in the base's frame
	snap      bool // it starts with no blend
	held      bool // this client moves it, and the track is its one pose
	predicted bool // it was last drawn from a prediction
	loose     bool // it was last drawn from its own forecast in the world
	closed    bool // its joint is drawn closed, and stays so
}

// riders draws the members and the carried vehicles, after the interpolator has drawn the rest.
type riders struct {
	interpolator *interpolator

	all   []*vehicle // that have a rider, or had one until this frame
	frame uint64
}

// start gives a vehicle a new rider.
func (rs *riders) start(v, base *vehicle, first sample) *rider {
	if !v.amongRiders {
		v.amongRiders = true
		rs.all = append(rs.all, v)
	}
	v.rider = &rider{base: base, track: track{first}, local: first.Motion, until: never}
	return v.rider
}

// stop draws a vehicle by itself again, and blends from where it is drawn.
func (rs *riders) stop(v *vehicle, now core.Time) {
	a := &v.animation
	started := v.rider.started
	v.rider, a.drawn.On = nil, 0
	if started && v.isRemote() {
		rs.interpolator.wake(v, now)
		a.blend = blend{retimed: true}
		a.blend.absorb(a.drawn.Pose, rs.interpolator.path(v).Pose)
	}
}

// hold draws a vehicle that has a rider at a motion of this client's own, in its base's frame.
func (rs *riders) hold(v *vehicle, local *authority.Motion) {
	r := v.rider
	r.track = append(r.track[:0], sample{at: longAgo(v), Motion: *local})
	r.held, r.until = true, never
}

// longAgo returns a date for a sample that any news from the server should come after.
func longAgo(v *vehicle) core.Time { return v.animation.epochStart.Add(-time.Hour) }

// add puts a motion in the base's frame in a rider's track, without moving what is drawn.
func (rs *riders) add(v *vehicle, s *sample) {
	r := v.rider
	i := r.track.after(s.at)
	repeats := i > 0 && r.track[i-1].at == s.at
	if (i == 0 || repeats) && s.kind != exact {
		return
	}
	s.Rotation = s.Rotation.Unit()
	if s.kind != exact {
		s.Spin = spinSince(&r.track[i-1], s)
	}
	before := rs.path(v).Pose
	switch {
	case r.held || r.track[0].at <= longAgo(v) && len(r.track) == 1:
		r.track = append(r.track[:0], *s)
	case repeats:
		r.track[i-1] = *s
	default:
		r.track = slices.Insert(r.track, i, *s).from(v.animation.drawn.At)
	}
	r.held = false
	if r.started && !r.predicted {
		r.blend.absorb(before, rs.path(v).Pose)
	}
}

func spinSince(before, s *sample) geom.Vec {
	gap := s.at.Sub(before.at)
	spin := s.Rotation.Mul(before.Rotation.Inverse()).Vector().Scale(1 / gap.Seconds())
	return before.Spin.Lerp(spin, decay(gap, spinSmoothing))
}

func relativeSample(at core.Time, relative *vehicles.Relative) sample {
	return sample{at, authority.Motion{Pose: relative.Pose, Velocity: relative.Velocity, Spin: relative.Spin}, exact}
}

// path returns a rider's motion in its base's frame at the time that is drawn, before any blending.
func (rs *riders) path(v *vehicle) authority.Motion {
	r, root := v.rider, &v.root().animation
	m := r.track.newest().Motion
	if r.loose {
		world := v.animation.track.forecast(v.animation.drawn.At, rs.interpolator.extrapolation(root))
		m = entity.ToLocal(&r.base.animation.drawn.Motion, &world)
	} else if !r.held && root.listed { // the time of a root that is at rest stands still
		m = r.track.motion(v.animation.drawn.At, rs.interpolator.extrapolation(root))
	}
	if v.isMember() {
		v.attachment.close(&m)
	}
	return m
}

// isLoose reports whether a member is on a neighbour's rope. It does not swing round with its parent, so it is forecast by itself.
func (v *vehicle) isLoose() bool {
	root := v.root()
	forecast := root.animation.timing.shifted && root.animation.listed && root.isRemote() && root.animation.predicted == nil && root.rider == nil
	return v.attachment.Kind == physics.RopeJoint && forecast
}

// addWorld gives a member its newest motion in the world, without moving what is drawn.
func (rs *riders) addWorld(v *vehicle, s *sample) {
	r, a := v.rider, &v.animation
	var before geom.Pose
	if r.loose {
		before = rs.path(v).Pose
	}
	a.track = append(a.track[:a.track.after(s.at-1)], *s)
	if !r.loose {
		a.track = a.track.from(a.drawn.At)
		return
	}
	a.track = a.track.from(min(a.drawn.At, a.track.trendStart()))
	r.blend.absorb(before, rs.path(v).Pose)
}

func (rs *riders) tick(now core.Time, elapsed time.Duration) {
	rs.frame++
	kept := rs.all[:0]
	for _, v := range rs.all {
		v.amongRiders = v.rider != nil && !v.removed
		if v.amongRiders {
			rs.draw(v, now, elapsed)
			kept = append(kept, v)
		}
	}
	clear(rs.all[len(kept):])
	rs.all = kept
}

// draw draws a vehicle that has a rider, after its base.
func (rs *riders) draw(v *vehicle, now core.Time, elapsed time.Duration) {
	r, a := v.rider, &v.animation
	if r.frame == rs.frame || r.base == nil {
		return
	}
	if !v.isMember() && v.restsOnItself() {
		rs.stop(v, now)
		return
	}
	r.frame = rs.frame
	if r.base.rider != nil && !r.base.removed {
		rs.draw(r.base, now, elapsed)
	}
	base := &r.base.animation.drawn
	baseMoves := !base.Still() || r.started && base.Pose != r.basePose
	if v.isMember() {
		a.drawn.At = base.At
	}
	switch {
	case v.lease != nil:
	case baseMoves || r.blend != blend{}:
		rs.interpolator.wake(v, now)
	case r.started && !a.listed && !r.base.removed:
		return
	}
	if v.isMember() {
		rs.drawMember(v, now, elapsed)
	} else {
		rs.drawCarried(v, now, elapsed)
	}
}

// restsOnItself reports whether a rider's bases lead back to it, as when two vehicles have changed places and one's news is late.
func (v *vehicle) restsOnItself() bool {
	const longestChain = 32
	base := v.rider.base
	for range longestChain {
		if base == v || base == nil || base.rider == nil {
			break
		}
		base = base.rider.base
	}
	return base == v
}

// follow draws a rider on its base, at a motion in the base's frame less what is left of any gap.
func (r *rider) follow(drawn *Drawn, path *authority.Motion, elapsed time.Duration) {
	base := &r.base.animation.drawn
	if !r.started && !r.snap {
		r.blend.absorb(entity.ToLocal(&base.Motion, &drawn.Motion).Pose, path.Pose)
		if r.blend.offset.Len() > longestApproach {
			r.blend = blend{}
		}
	}
	r.started = true
	r.fade(elapsed)
	r.local = *path
	if r.blend != (blend{}) {
		r.local.Pose = r.blend.apply(path.Pose)
	}
	r.track = r.track.from(drawn.At)
}

// show writes where in the world a rider is drawn.
func (r *rider) show(drawn *Drawn) {
	r.local.Drivetrain = drawn.Drivetrain
	r.basePose = r.base.animation.drawn.Pose
	drawn.Motion = entity.ToWorld(&r.base.animation.drawn.Motion, &r.local)
}

// fade shrinks the gap, at a speed that looks like driving beside the base's own.
func (r *rider) fade(elapsed time.Duration) {
	const (
		slowest, fastest = 0.2, 3 // m/s, unless the base is fast
		longGapTime      = 0.5    // s in which a long gap shrinks to about a third, however fast that is
		unseenTurn       = 1e-5   // rad
	)
	share := decay(elapsed, blendTime)
	r.blend.turn = r.blend.turn.Scale(1 - share)
	if r.blend.turn.Dot(r.blend.turn) < unseenTurn*unseenTurn {
		r.blend.turn = geom.Vec{}
	}
	if gap := r.blend.offset.Len(); gap > 0 {
		limit := max(fastest, r.base.animation.drawn.Velocity.Len()/2, gap/longGapTime)
		step := min(max(share*gap, slowest*elapsed.Seconds()), limit*elapsed.Seconds(), gap)
		r.blend.offset = r.blend.offset.Scale(1 - step/gap)
	}
}

// drawMember draws a member at its root's time.
func (rs *riders) drawMember(v *vehicle, now core.Time, elapsed time.Duration) {
	r, a := v.rider, &v.animation
	parent := &r.base.animation.drawn
	a.drawn.At = parent.At
	wasLoose := r.loose
	r.loose = v.isLoose()
	path := rs.path(v)
	predicted := a.predicted != nil
	if predicted { // the interpolator has drawn it, with its own corrections
		path = entity.ToLocal(&parent.Motion, &a.drawn.Motion)
		v.attachment.close(&path)
	}
	if (predicted != r.predicted || r.loose != wasLoose) && r.started {
		r.blend = blend{}
		r.blend.absorb(r.local.Pose, path.Pose)
	}
	r.predicted = predicted
	r.follow(&a.drawn, &path, elapsed)
	r.glided += elapsed
	if closed := v.attachment.Close(r.local.Pose); r.closed || r.glided > longestGlide || isSamePose(closed, r.local.Pose) {
		r.local.Pose, r.closed = closed, true
		a.drawn.On = r.base.ID
	}
	r.show(&a.drawn)
	if !predicted {
		drivetrain := v.attachment.drivetrain(&parent.Drivetrain)
		rs.interpolator.advanceDrivetrain(v, &drivetrain, decay(elapsed, smoothTime), elapsed)
		a.resting = now.Sub(a.changedAt) > settleTime
	}
}

func isSamePose(a, b geom.Pose) bool {
	const longestArm = 10 // m at which a turn is judged
	return a.Position.Dist(b.Position) < closedGap && a.Rotation.AngleTo(b.Rotation) < closedGap/longestArm
}

// drawCarried draws a carried vehicle at its own time, which the interpolator has advanced.
func (rs *riders) drawCarried(v *vehicle, now core.Time, elapsed time.Duration) {
	r, a := v.rider, &v.animation
	path := rs.path(v)
	r.follow(&a.drawn, &path, elapsed)
	r.show(&a.drawn)
	a.drawn.On = r.base.ID
	if r.base.removed { // and so is still where it was a frame ago
		a.drawn.Position = a.drawn.Position.AddScaled(a.drawn.Velocity, elapsed.Seconds())
	}
	if a.drawn.At >= r.until || r.base.removed || a.predicted != nil && !r.held {
		rs.stop(v, now)
	}
}
