package trace

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/shots"
)

const (
	// footSlack is how much earlier or later than its arrival a walker's shot may have been fired.
	footSlack = 250 * time.Millisecond
	pathStep  = 50 * time.Millisecond
)

// traceToMuzzle refuses an origin that is far from the shooter's path. If a wall or a parked vehicle
// is between the two, it returns the hit on that.
func (r *rewind) traceToMuzzle() (shots.Hit, error) {
	from, to := r.earliest, r.latest
	support := r.Table.Support(r.shooter.Row)
	if support == entity.None { // otherwise the shooter is drawn on a vehicle, which may be in the past
		from, to = r.now.Add(-footSlack), r.now.Add(footSlack)
	}
	jumped := r.history.Jumped(r.shooter.Row)
	if support != entity.None {
		jumped = max(jumped, r.history.Jumped(support))
	}
	at, distance := r.nearestOnPath(max(from, jumped), to)
	switch {
	case distance <= r.config.Muzzle:
	case jumped >= r.earliest:
		return shots.Hit{}, core.ErrStaleEpoch
	default:
		return shots.Hit{}, core.ErrTooFar.Because("the origin is %.1f m from the shooter, and Shots.Muzzle is %v", distance, r.config.Muzzle)
	}
	// This is never extrapolated, as a claimed velocity could carry it through the wall.
	then := r.history.ToWorld(r.history.At(r.shooter.Row, r.ownTime(at)), at)
	head := then.ToWorld(hitbox.Head(then.Stance))
	way := shots.Ray{Origin: head, Direction: r.shot.Origin.Sub(head), Reach: min(r.shot.Origin.Dist(head), shots.MaxReach)}
	if way.Reach < 0.001 {
		return shots.Hit{}, nil
	}
	t := hitbox.Start(way, 0)
	err := r.scene.traceTerrain(&t, r.shooter.Bucket)
	r.stillOnly = true
	r.scene.traceAll(&t, r.shooter.Bucket, r)
	r.stillOnly = false
	t.Hit.Distance = 0
	return t.Hit, err
}

// nearestOnPath returns when the shooter's head was nearest to the shot's origin, and how near in metres.
func (r *rewind) nearestOnPath(from, to core.Time) (nearest core.Time, distance float64) {
	distance = math.Inf(1)
	end, still := r.headAt(to)
	if still {
		return r.now, end.Dist(r.shot.Origin)
	}
	for later := to; ; { // backwards, so that the latest of equals wins
		earlier := max(later.Add(-pathStep), from)
		start, _ := r.headAt(earlier)
		step := end.Sub(start)
		share := nearestShare(r.shot.Origin.Sub(start), step)
		if apart := start.AddScaled(step, share).Dist(r.shot.Origin); apart < distance {
			nearest, distance = earlier.Add(time.Duration(share*float64(later.Sub(earlier)))), apart
		}
		if earlier == from {
			return nearest, distance
		}
		later, end = earlier, start
	}
}

// ownTime returns the time of the shooter's own pose, given the carrier's. A player walks in the present on a deck that is drawn in the past.
func (r *rewind) ownTime(at core.Time) core.Time {
	if r.shooter.Carried {
		return r.now
	}
	return at
}

// headAt returns where the shooter's head was, and whether it has not moved lately.
func (r *rewind) headAt(at core.Time) (head geom.Vec, still bool) {
	then := r.carriedOn(r.shooter, r.ownTime(at))
	head, still = then.ToWorld(hitbox.Head(then.Stance)), r.history.Still(r.shooter.Row)
	for depth := 0; then.On != entity.None && depth < entity.MaxSupports; depth++ {
		still = still && r.history.Still(then.On)
		then = r.carriedOn(r.Table.At(then.On), at)
		head = then.ToWorld(head)
	}
	return head, still
}
