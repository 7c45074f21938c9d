package sim

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	joltRange     = 40  // m between two origins, within which the cause of a jolt is looked for
	joltSuspects  = 16  // the nearest vehicles that are tried
	joltGap       = 0.5 // m between two hulls that a holder may have seen touch
	joltDoubt     = 0.1 // s by which two samples may be on either side of a blow
	maxJoltRising = 0.7 // the sine of the steepest jolt that is no landing
	maxDateGap    = 0.5 // s over which one vehicle is moved on to another's sample
)

// explain returns the impact that a jolt shows, if a vehicle was there to cause it.
// No physics on the server sees a leased vehicle's own side of a blow.
func (is *impacts) explain(jolt entity.Jolt) (impact vehicles.Impact, found bool) {
	bs := is.bodies
	row, exists := bs.Table.Vehicle(jolt.Vehicle)
	speedChange, normal := jolt.Change.Len(), jolt.Change.Unit()
	if !exists || bs.byRow[row].model == nil || math.Abs(normal.Dot(bs.Space.Up.Vec())) > maxJoltRising {
		return impact, false
	}
	v, at := bs.Vehicles.At(row), is.instantOf(row)
	own := physics.Reading{Motion: physics.Motion{Pose: v.Pose}, Model: bs.byRow[row].model}
	near, _ := bs.Finder.Near(v.Bucket, v.Position, joltRange)
	for _, suspect := range near[:min(len(near), joltSuspects)] {
		model := bs.byRow[suspect.Row].model
		if model == nil || is.moveTogether(row, suspect.Row) || !v.Collision.Meets(bs.Vehicles.At(suspect.Row).Collision) {
			continue
		}
		motion := bs.Table.WorldMotion(suspect.Row)
		moveOn(&motion, min(max(at-is.instantOf(suspect.Row), -maxDateGap), maxDateGap))
		other := physics.Reading{Motion: physics.Motion{Pose: motion.Pose}, Model: model}
		if point, met := meet(own, &other, normal.Neg(), joltGap+float64(joltDoubt*speedChange)); met {
			return vehicles.Impact{Vehicle: v.ID, Other: suspect.ID, Point: point, Normal: normal, SpeedChange: speedChange}, true
		}
	}
	return impact, false
}

// instantOf returns when a vehicle's own simulation had the motion that the table has, in seconds.
func (is *impacts) instantOf(row entity.Row) float64 {
	table := is.bodies.Table
	root := table.Root(row)
	return table.At(root).Date.Add(-table.Lag(root, is.bodies.Vehicles.At(root).Holder)).Sub(0).Seconds()
}

// moveTogether reports whether a vehicle is part of a root's assembly, or of what carries it.
func (is *impacts) moveTogether(root, other entity.Row) bool {
	table := is.bodies.Table
	carriage := table.Carriage(root)
	return table.Root(other) == root || carriage != nil && table.Root(carriage.Carrier) == table.Root(other)
}

// meet returns the point of a's bounds that touches b's on the side of a direction, if a moves that way by up to a distance.
func meet(a physics.Reading, b *physics.Reading, direction geom.Vec, distance float64) (point geom.Vec, met bool) {
	nearest := func(body *physics.Reading, to geom.Vec) geom.Vec {
		return body.Pose.ToWorld(body.Model.Bounds().Nearest(body.Pose.ToLocal(to)))
	}
	center := a.Pose.ToWorld(a.Model.Bounds().Center())
	if b.Pose.ToWorld(b.Model.Bounds().Center()).Sub(center).Dot(direction) <= 0 {
		return point, false
	}
	point = nearest(&a, nearest(b, center.AddScaled(direction, a.Model.Bounds().Half().X)))
	const tries = 4
	for range tries + 1 {
		if reaches(&a, b) && reaches(b, &a) {
			return point, true
		}
		a.Pose.Position = a.Pose.Position.AddScaled(direction, distance/tries)
	}
	return point, false
}
