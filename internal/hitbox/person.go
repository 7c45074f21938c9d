package hitbox

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// Sizes in metres.
const (
	// PersonRadius holds a person in any stance, from the position of the pose.
	PersonRadius = 1.8
	headRadius   = 0.13
)

// Capsule is the points within Radius of the line from Low to High, in metres.
type Capsule struct {
	Low, High geom.Vec
	Radius    float64
}

// figure is a person in one stance, in the body's own frame.
type figure struct {
	body Capsule // from the feet to the shoulders
	head geom.Vec
	hips float64 // the share of the body's axis that is legs
}

func figureOf(stance people.Stance) figure {
	switch stance {
	case people.Crouching:
		return figure{Capsule{geom.V(0, 0.28, 0), geom.V(0, 0.65, 0), 0.28}, geom.V(0, 1.05, 0), 0.6}
	case people.Prone:
		return figure{Capsule{geom.V(0, 0.2, -0.7), geom.V(0, 0.2, 0.45), 0.2}, geom.V(0, 0.25, 0.77), 0.6}
	case people.Seated:
		return figure{Capsule{geom.V(0, -0.05, 0), geom.V(0, 0.18, 0), 0.22}, geom.V(0, 0.52, 0), 0}
	default:
		return figure{Capsule{geom.V(0, 0.25, 0), geom.V(0, 1.25, 0), 0.25}, geom.V(0, 1.64, 0), 0.65}
	}
}

// Head returns the centre of a person's head, in the body's frame.
func Head(stance people.Stance) geom.Vec { return figureOf(stance).head }

// Whole returns one capsule for a person's body and head, in the body's frame.
func Whole(stance people.Stance) Capsule {
	f := figureOf(stance)
	neck := f.head.Sub(f.body.High).Unit()
	f.body.High = f.head.AddScaled(neck, headRadius-f.body.Radius)
	return f.body
}

// castPerson traces a cast that is in the body's frame. So is the hit.
func castPerson(c *physics.Cast, stance people.Stance) (hit shots.Hit, found bool) {
	f := figureOf(stance)
	part, capsule := stats.Head, Capsule{f.head, f.head, headRadius}
	distance := capsule.enter(c)
	if body := f.body.enter(c); body < distance {
		part, capsule, distance = shots.Torso, f.body, body
	}
	if distance > c.Reach {
		return shots.Hit{}, false
	}
	centre := c.Origin.AddScaled(c.Direction, distance)
	share := capsule.share(centre)
	if part == shots.Torso && share < f.hips {
		part = shots.Legs
	}
	normal := centre.Sub(capsule.Low.Lerp(capsule.High, min(max(share, 0), 1))).Unit()
	return shots.Hit{Local: centre.AddScaled(normal, -c.Radius), Normal: normal, Distance: distance, BodyPart: part}, true
}

// share returns how far along the axis a point is: 0 at Low and 1 at High.
func (s *Capsule) share(point geom.Vec) float64 {
	axis := s.High.Sub(s.Low)
	if axis == (geom.Vec{}) {
		return 0
	}
	return point.Sub(s.Low).Dot(axis) / axis.Dot(axis)
}

// enter returns how far a cast goes until it touches the capsule, or infinity.
func (s *Capsule) enter(c *physics.Cast) float64 {
	radius, fromLow := s.Radius+c.Radius, c.Origin.Sub(s.Low)
	distance := enterBall(fromLow, c.Direction, radius)
	if s.Low == s.High {
		return distance
	}
	distance = min(distance, enterBall(c.Origin.Sub(s.High), c.Direction, radius))
	axis := s.High.Sub(s.Low).Unit()
	across := func(v geom.Vec) geom.Vec { return v.AddScaled(axis, -v.Dot(axis)) }
	if side := enterBall(across(fromLow), across(c.Direction), radius); side < distance {
		if share := s.share(c.Origin.AddScaled(c.Direction, side)); share >= 0 && share <= 1 {
			return side
		}
	}
	return distance
}

// enterBall returns how many steps take a point to within a radius of the origin, or infinity.
func enterBall(from, step geom.Vec, radius float64) float64 {
	outside, closing := from.Dot(from)-float64(radius*radius), -from.Dot(step)
	if outside <= 0 {
		return 0
	}
	discriminant := float64(closing*closing) - float64(step.Dot(step)*outside)
	if closing <= 0 || discriminant < 0 {
		return math.Inf(1)
	}
	return outside / (closing + math.Sqrt(discriminant))
}
