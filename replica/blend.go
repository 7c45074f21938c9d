package replica

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/geom"
)

// blend is the gap from a vehicle's path to where it is drawn, which fades. The zero value is none.
type blend struct {
	offset  geom.Vec
	turn    geom.Vec // an axis times an angle
	retimed bool     // the gap is from going between the past that is drawn and the present that is simulated here
	tooLong bool     // the gap is too long to close gently
}

// absorb adds a jump of the path.
func (b *blend) absorb(before, after geom.Pose) {
	b.offset = b.offset.Add(before.Position.Sub(after.Position))
	b.turn = geom.Turn(b.turn).Mul(before.Rotation).Mul(after.Rotation.Inverse()).Vector()
}

// apply returns where to draw a pose of the path.
func (b *blend) apply(path geom.Pose) geom.Pose {
	return geom.Pose{Position: path.Position.Add(b.offset), Rotation: geom.Turn(b.turn).Mul(path.Rotation)}
}

// fade takes a share off the gap, in a frame in which the path went on by
// travel. A vehicle that is drawn ahead of its path slows down and never goes
// backwards. One that is retimed also speeds up only a little.
func (b *blend) fade(share float64, velocity, travel geom.Vec, elapsed time.Duration) {
	const (
		// The share by which it may go slower or faster grows with the gap, so that a short one does not show.
		leastChange, mostChange = 0.07, 0.5
		closingTime             = 0.4 // s in which a gap shrinks to about a third between those limits
		minSpeed                = 2   // m/s below which the gap closes freely
		longestGap              = 1.5 // s of travel, in any direction, as a turn can bring a gap from the side ahead
	)
	b.turn = b.turn.Scale(1 - share)
	speed, heading := velocity.Len(), velocity.Unit()
	ahead := b.offset.Dot(heading)
	closing := share * math.Abs(ahead)
	speedChange := min(max(math.Abs(ahead)/(closingTime*max(speed, minSpeed)), leastChange), mostChange)
	maxClosing := speedChange * speed * elapsed.Seconds()
	b.retimed = b.retimed && closing > maxClosing && speed > minSpeed
	b.tooLong = b.offset.Len() > longestGap*speed || b.tooLong && closing > maxClosing
	if ahead > 0 {
		maxClosing = speedChange * max(travel.Dot(heading), 0)
	}
	if (ahead > 0 || b.retimed) && !b.tooLong && speed > minSpeed && closing > maxClosing {
		share *= maxClosing / closing
	}
	b.offset = b.offset.Scale(1 - share)
}
