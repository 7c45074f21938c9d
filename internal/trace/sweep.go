package trace

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/physics"
)

const (
	longestTurn = 0.2  // rad in one straight piece of a sweep
	footing     = 0.25 // m from the feet within which a vehicle is what a person stands on
)

// sweep is one move of a vehicle.
type sweep struct {
	model   *physics.Model
	from    geom.Pose
	to      authority.Motion
	seconds float64
}

// touch is where a vehicle first meets a person.
type touch struct {
	point, normal geom.Vec // in the world, and out of the vehicle
	speed         float64  // m/s at which the vehicle closes on the person
	overlapped    bool     // from the start
}

func (s *sweep) at(share float64) geom.Pose {
	return geom.Pose{Position: s.from.Position.Lerp(s.to.Position, share), Rotation: s.from.Rotation.Slerp(s.to.Rotation, share)}
}

// touch casts the person's capsule along its path in the vehicle's frame, so no speed is too high.
func (s *sweep) touch(person *entity.Entity, body hitbox.Capsule) (touch, bool) {
	centre, halfAxis := person.ToWorld(body.Low.Lerp(body.High, 0.5)), person.Rotation.Rotate(body.High.Sub(body.Low).Scale(0.5))
	centreAt := func(share float64) geom.Vec {
		return s.at(share).ToLocal(centre.AddScaled(person.Velocity, (share-1)*s.seconds))
	}
	pieces := int(math.Ceil(s.from.Rotation.AngleTo(s.to.Rotation)/longestTurn + 1e-9))
	for i := range pieces {
		start, end := float64(i)/float64(pieces), float64(i+1)/float64(pieces)
		origin := centreAt(start)
		way := centreAt(end).Sub(origin)
		hit, found := s.model.Cast(physics.Cast{
			Ray:    physics.Ray{Origin: origin, Direction: cmp.Or(way, geom.V(0, 1, 0)), Reach: way.Len()},
			Radius: body.Radius, HalfAxis: s.at(start).Rotation.Inverse().Rotate(halfAxis),
		})
		if !found {
			continue
		}
		pose := s.at(start + float64((end-start)*hit.Distance/cmp.Or(way.Len(), 1)))
		t := touch{point: pose.ToWorld(hit.Point), normal: pose.Rotation.Rotate(hit.Normal), overlapped: i == 0 && hit.Distance == 0}
		// Running away softens the blow, and running into a vehicle is not being run over.
		t.speed = s.velocityAt(hit.Point).Dot(t.normal) - max(person.Velocity.Dot(t.normal), 0)
		return t, true
	}
	return touch{}, false
}

// velocityAt returns the velocity of a point of the vehicle. A mover need not report one.
func (s *sweep) velocityAt(local geom.Vec) geom.Vec {
	if s.to.Still() && s.seconds > 0 {
		return s.to.ToWorld(local).Sub(s.from.ToWorld(local)).Scale(1 / s.seconds)
	}
	return s.to.Velocity.Add(s.to.Spin.Cross(s.to.Rotation.Rotate(local)))
}

// supports reports whether a person stands on the vehicle, at either end of its move.
func (s *sweep) supports(person *entity.Entity, up geom.Up) bool {
	for _, pose := range [...]geom.Pose{s.from, s.to.Pose} {
		down := physics.Ray{
			Origin: pose.ToLocal(person.Position.AddScaled(up.Vec(), footing)), Direction: pose.Rotation.Inverse().Rotate(up.Vec().Neg()), Reach: 2 * footing,
		}
		if hit, found := s.model.Cast(physics.Cast{Ray: down}); found && hit.Distance > 0 {
			return true
		}
	}
	return false
}
