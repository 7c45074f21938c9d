// Package hitbox is the geometry of a shot, which the server and the replica share.
package hitbox

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// A shot that enters a hull this far above a seat, in metres, has come through a window, and goes on so far inside.
const (
	windowSill = 0.15
	cabinDepth = 3
)

// Person is somebody to trace.
type Person struct {
	ID     core.PlayerID
	Life   stats.LifeNumber
	Stance people.Stance
	geom.Pose
}

// Vehicle is one to trace.
type Vehicle struct {
	ID    core.VehicleID
	Model *physics.Model
	geom.Pose
	Seated []Person // in its frame
}

// Trace finds the first of the things that it is shown along a ray.
type Trace struct {
	Cast physics.Cast // with a direction of length 1; each hit shortens its reach
	Hit  shots.Hit
}

// Start begins the trace of a valid ray, or of a sphere along it.
func Start(ray shots.Ray, radius float64) Trace {
	line := physics.Ray{Origin: ray.Origin, Direction: ray.Direction.Unit(), Reach: ray.Reach}
	return Trace{Cast: physics.Cast{Ray: line, Radius: radius, Only: physics.OnlyTerrain}}
}

// Clearance returns how far from a point the cast passes, in metres, as far as it has not been stopped.
func (t *Trace) Clearance(point geom.Vec) float64 {
	c := &t.Cast
	along := min(max(point.Sub(c.Origin).Dot(c.Direction), 0), c.Reach)
	return point.Dist(c.Origin.AddScaled(c.Direction, along)) - c.Radius
}

// Terrain takes what the Cast met in the terrain.
func (t *Trace) Terrain(ground physics.Hit) {
	if ground.Terrain {
		t.Hit = shots.Hit{Point: ground.Point, Normal: ground.Normal, Distance: ground.Distance, Terrain: true, Surface: ground.Surface}
		t.Cast.Reach = ground.Distance
	}
}

// Person shows the trace somebody on foot.
func (t *Trace) Person(p *Person) {
	if t.Clearance(p.Position) > PersonRadius {
		return
	}
	if hit, found := p.cast(&t.Cast); found {
		t.stop(&hit)
	}
}

// Vehicle shows the trace a vehicle, and those who sit in it.
func (t *Trace) Vehicle(v *Vehicle) {
	if len(v.Seated) == 0 && t.Clearance(v.Position) > v.Model.Radius() {
		return
	}
	local := within(v.Pose, &t.Cast)
	var hit shots.Hit
	hull, onHull := v.Model.Cast(local)
	if onHull {
		hit = shots.Hit{
			Point: hull.Point, Normal: hull.Normal, Distance: hull.Distance, Local: hull.Point,
			Vehicle: v.ID, Cell: cellAt(v.Model.Bounds(), hull.Point), OnWheel: hull.OnWheel, Wheel: hull.Wheel,
		}
	}
	for i := range v.Seated {
		occupant, found := v.Seated[i].cast(&local)
		inside := onHull && hull.Distance < occupant.Distance
		throughWindow := !hull.OnWheel && hull.Point.Y >= v.Seated[i].Position.Y+windowSill && occupant.Distance-hull.Distance <= cabinDepth
		if !found || inside && !throughWindow {
			continue
		}
		hit, local.Reach = occupant, occupant.Distance
		if inside {
			hit.Through = v.ID
		}
	}
	if hit.Found() {
		hit.Point, hit.Normal = v.ToWorld(hit.Point), v.Rotation.Rotate(hit.Normal)
		t.stop(&hit)
	}
}

func (t *Trace) stop(hit *shots.Hit) { t.Hit, t.Cast.Reach = *hit, hit.Distance }

// cast traces a cast that is in the same frame as the person's pose. So is the hit.
func (p *Person) cast(c *physics.Cast) (shots.Hit, bool) {
	local := within(p.Pose, c)
	hit, found := castPerson(&local, p.Stance)
	hit.Point, hit.Normal = p.ToWorld(hit.Local), p.Rotation.Rotate(hit.Normal)
	hit.Player, hit.Life = p.ID, p.Life
	return hit, found
}

// within returns a cast in the frame of a pose.
func within(pose geom.Pose, c *physics.Cast) physics.Cast {
	local := *c
	local.Origin, local.Direction = pose.ToLocal(c.Origin), pose.Rotation.Inverse().Rotate(c.Direction)
	return local
}

// cellAt returns the body cell of a point, for a grid that fills the hull's bounds.
func cellAt(hull geom.Box, point geom.Vec) int {
	size := hull.Size()
	index := func(offset, length float64, count int) int {
		return min(max(int(offset/length*float64(count)), 0), count-1)
	}
	return damage.Cell(
		index(point.Y-hull.Min.Y, size.Y, damage.Layers),
		index(point.Z-hull.Min.Z, size.Z, damage.Rows),
		index(hull.Max.X-point.X, size.X, damage.Columns), // +X is left
	)
}
