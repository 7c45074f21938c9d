package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics/drive"
)

const (
	minBlame = 2 * time.Second
	// blamePerSpeed is added for each m/s: the time to lose that speed again at 2 m/s².
	blamePerSpeed = 500 * time.Millisecond
)

// blame says whose reports gave a vehicle its motion. While it lasts, the
// vehicle's simulated crashes are held to that player's limits.
type blame struct {
	player core.PlayerID
	drove  bool // the vehicle, and did not push it with another
	until  core.Time
	before geom.Vec // m/s, its velocity when the pushing began
}

func blameFor(speed float64) time.Duration {
	return minBlame + time.Duration(speed*float64(blamePerSpeed))
}

// culpritAt returns who is to blame for a crash now, if anyone is.
func (b *blame) culpritAt(now core.Time) culprit {
	if now >= b.until {
		return culprit{}
	}
	return culprit{player: b.player, drives: b.drove, near: true}
}

// blameHolder notes, as a lease ends, that the vehicle has its motion from the holder.
func (e *entry) blameHolder(now core.Time) {
	e.damage.blame = blame{player: e.control.holder, drove: true, until: now.Add(blameFor(e.Velocity.Len()))}
}

// movedBy returns the player whose reports gave a root its motion, or 0.
func (e *entry) movedBy(now core.Time) core.PlayerID {
	return cmp.Or(e.control.holder, e.damage.blame.culpritAt(now).player)
}

// inheritBlame notes that a vehicle which has just been detached has its motion from a root.
func (e *entry) inheritBlame(root *entry, now core.Time) {
	e.damage.blame = blame{player: root.movedBy(now), until: now.Add(blameFor(e.Velocity.Len()))}
}

// crashCulprit returns who is to blame for a crash now. The root's driver is only a witness to a member's.
func (e *entry) crashCulprit(now core.Time) culprit {
	by := e.root().damage.blame.culpritAt(now)
	by.drives = by.drives && e.link == nil
	return by
}

// prolongBlame keeps the blame on a vehicle with wheels for as long as it is in the air.
func (e *entry) prolongBlame(now core.Time) {
	if now < e.damage.blame.until && !e.Drivetrain.OnGround && e.Physics.Kind() == drive.KindWheels {
		e.damage.blame.until = max(e.damage.blame.until, now.Add(minBlame))
	}
}

// Pushed says that one vehicle has touched a simulated one, which now has this
// velocity. Call it before Simulated and Crash. If a lease holder
// moved the first, the crashes of the second obey that player's limits for a while.
func (s rows) Pushed(row, by entity.Row, velocity geom.Vec) {
	now := s.registry.clock.Now()
	e := s.registry.byRow[row].root()
	pusher := s.registry.byRow[by].root()
	player := pusher.movedBy(now)
	if player == 0 || e == pusher {
		return
	}
	if e.damage.blame.culpritAt(now).player != player {
		e.damage.blame = blame{player: player, until: now, before: e.Velocity}
	}
	until := now.Add(blameFor(velocity.Dist(e.damage.blame.before)))
	if pusher.control.holder == 0 {
		until = min(until, pusher.damage.blame.until) // or two vehicles could pass it to and fro for good
	}
	e.damage.blame.until = max(e.damage.blame.until, until)
}
