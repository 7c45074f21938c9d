package sim

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// touchMargin is the gap, in metres, within which two hulls count as touching.
const touchMargin = 0.1

// searchInterval is the least time between two searches around one leased vehicle.
// A touch that is over sooner is an impact, or too light to matter.
const searchInterval = 100 * time.Millisecond

// pushes finds the simulated bodies that other vehicles have pushed in a tick.
type pushes struct {
	bodies *bodies
	leased []entity.Row // obstacles that their holders have moved
	hits   []physics.Hit
}

// listPushers notes the leased obstacles of a space whose surroundings are due to be searched.
func (p *pushes) listPushers(sp *space, now core.Time) {
	for _, row := range sp.stale {
		b := &p.bodies.byRow[row]
		if now.Sub(b.searchedAt).Abs() >= searchInterval && b.leased {
			b.searchedAt = now
			p.leased = append(p.leased, row)
		}
	}
}

// report tells the registry who touched whom. A steady shove raises no
// impact, so the surroundings of leased vehicles are searched too.
func (p *pushes) report(impacts []physics.Impact) {
	for _, row := range p.leased {
		p.reportTouched(row)
	}
	p.leased = p.leased[:0]
	for i := range impacts {
		impact := &impacts[i]
		if by, isVehicle := p.bodies.Table.Vehicle(impact.Other); isVehicle {
			row, _ := p.bodies.Table.Vehicle(impact.Vehicle)
			pushed, _ := p.bodies.byRow[row].space.Read(impact.Vehicle)
			p.note(row, by, pushed.Velocity)
		}
	}
}

func (p *pushes) note(row, by entity.Row, velocity geom.Vec) {
	p.bodies.Vehicles.Pushed(row, by, velocity)
	if p.bodies.byRow[by].leased {
		p.bodies.noteShove(row)
	}
}

func (p *pushes) reportTouched(by entity.Row) {
	b := &p.bodies.byRow[by]
	pusher, _ := b.space.Read(b.id)
	region := boundsIn(geom.Pose{Rotation: geom.Identity()}, &pusher).Grow(touchMargin)
	p.hits, _ = b.space.AppendOverlaps(p.hits[:0], region)
	for i := range p.hits {
		row, _ := p.bodies.Table.Vehicle(p.hits[i].Vehicle)
		other, _ := b.space.Read(p.bodies.holderOf(row).id)
		if !other.Obstacle && pusher.Filter.Meets(other.Filter) && reaches(&pusher, &other) && reaches(&other, &pusher) {
			p.note(row, by, other.Velocity)
		}
	}
}

// reaches reports whether none of the faces of a's bounds separates it from b's.
func reaches(a, b *physics.Reading) bool {
	return a.Model.Bounds().Grow(touchMargin).Overlaps(boundsIn(a.Pose, b))
}

// boundsIn returns the box around a body, along the axes of a frame.
func boundsIn(frame geom.Pose, body *physics.Reading) geom.Box {
	bounds := body.Model.Bounds()
	axes := frame.Rotation.Inverse().Mul(body.Pose.Rotation).Mat3()
	center := frame.ToLocal(body.Pose.ToWorld(bounds.Center()))
	return geom.BoxAround(center, axes.Reach(bounds.Half()))
}
