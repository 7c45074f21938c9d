package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

const (
	maxClearance = 4               // m from a vehicle's origin down to the ground that it stands on
	usualSag     = 0.12            // m by which springs let a hull down
	maxFlight    = 4 * time.Second // after which the height that a vehicle took off from says nothing of where it lands
)

// scenery keeps forecasts out of walls and the ground, as news of an impact comes after it is drawn.
type scenery struct {
	up      geom.Up
	terrain physics.Terrain // or nil
	space   *physics.Space  // empty, for casts; nil until it is needed

	gameCast func(physics.Cast) physics.Hit // or nil
}

// footing is how a vehicle last stood on the ground.
type footing struct {
	known     bool
	at        core.Time // the date of that sample
	height    float64   // m, of its origin
	clearance float64   // m from there down to the terrain
}

// CastWith gives the replica the game's own test of a ray or a capsule against its static world, for a game that has
// no [physics.Terrain]. It keeps neighbours out of walls and the ground, and stops shots. A hit needs Terrain, Point,
// Normal and Distance. The function is called from Tick and for a shot, and must not use the replica. With nil, the terrain is used.
func (r *Replica) CastWith(cast func(physics.Cast) physics.Hit) {
	r.interpolator.scenery.gameCast = cast
}

func (s *scenery) set(terrain physics.Terrain, up geom.Up) {
	*s = scenery{up: up, terrain: terrain, gameCast: s.gameCast}
}

func (s *scenery) known() bool { return s.terrain != nil || s.gameCast != nil }

// cast returns what a valid cast meets in the terrain, if there is one.
func (s *scenery) cast(c physics.Cast) (hit physics.Hit) {
	if s.gameCast != nil {
		return s.gameCast(c)
	}
	if s.terrain == nil {
		return hit
	}
	if s.space == nil {
		s.space, _ = physics.NewSpace(physics.Config{Up: s.up, Terrain: s.terrain}) // the decoder has checked the axis
	}
	hit, _ = s.space.Cast(c)
	return hit
}

// measure is cast for a forecast, which learns nothing from a cast that starts inside something or meets unloaded terrain.
func (s *scenery) measure(c physics.Cast) (hit physics.Hit, found bool) {
	c.Only = physics.OnlyTerrain
	hit = s.cast(c)
	return hit, hit.Found() && !hit.Unknown && hit.Distance > 0 && hit.Point.Finite() && hit.Normal.Finite()
}

// confine moves a vehicle that is drawn past its newest sample out of what it would have hit on the way.
func (s *scenery) confine(v *vehicle) {
	a := &v.animation
	newest := a.track.newest()
	if newest.Drivetrain.OnGround && (!a.footing.known || a.footing.at != newest.at) {
		clearance, _ := s.clearanceOf(v, newest.Pose)
		a.footing = footing{known: true, at: newest.at, height: newest.Position.Dot(s.up.Vec()), clearance: clearance}
	}
	if !s.known() {
		s.keepAboveTakeOff(a)
		return
	}
	if s.keepOutOfWalls(v) {
		s.keepOutOfWalls(v) // as in a corner
	}
	s.keepAboveGround(v)
}

// keepAboveTakeOff has a vehicle land at the height that it jumped from, until its samples show lower ground.
func (s *scenery) keepAboveTakeOff(a *animation) {
	newest, up := a.track.newest(), s.up.Vec()
	inJump := a.footing.known && !newest.Drivetrain.OnGround && newest.at.Sub(a.footing.at) < maxFlight
	if inJump && newest.Position.Dot(up) >= a.footing.height {
		a.pushOut(up, a.footing.height-a.drawn.Position.Dot(up))
	}
}

// keepOutOfWalls sweeps a capsule as wide as the hull from the newest sample to the drawn pose. It reports whether that moved the pose.
func (s *scenery) keepOutOfWalls(v *vehicle) bool {
	const skin, maxSize = 0.05, 9 // m
	a := &v.animation
	hull := boundsOf(v)
	from, to := a.track.newest().ToWorld(hull.Center()), a.drawn.ToWorld(hull.Center())
	axes, half := a.drawn.Rotation.Mat3(), hull.Half()
	support := func(direction geom.Vec) float64 { return axes.Unapply(direction).Abs().Dot(half) }
	way := to.Sub(from)
	if way.Len() < skin/10 {
		return false
	}
	radius := min(min(half.X, half.Y, half.Z)/2, maxSize)
	hit, found := s.measure(physics.Cast{
		Ray:    physics.Ray{Origin: from, Direction: way, Reach: way.Len() + support(way.Unit())},
		Radius: radius, HalfAxis: axes.X.Scale(min(max(half.X-radius-skin, 0), maxSize)),
	})
	if !found {
		return false
	}
	normal := hit.Normal
	if support(normal)-from.Sub(hit.Point).Dot(normal) > radius/2 {
		// No wall cuts the sample's hull, so the capsule has grazed an edge, which the hull meets head on.
		normal = way.Unit().Neg()
	}
	room := min(support(normal), from.Sub(hit.Point).Dot(normal)) // a sample is never wrong
	return a.pushOut(normal, room-to.Sub(hit.Point).Dot(normal))
}

func (s *scenery) keepAboveGround(v *vehicle) {
	a := &v.animation
	wanted := a.footing.clearance
	if !a.footing.known && v.Physics != nil {
		wanted = v.Physics.SpawnHeight() - usualSag
	}
	clearance, found := s.clearanceOf(v, a.drawn.Pose)
	if !found || clearance >= wanted {
		return
	}
	if sampled, found := s.clearanceOf(v, a.track.newest().Pose); found {
		wanted = min(wanted, sampled)
	}
	a.pushOut(s.up.Vec(), wanted-clearance)
}

// clearanceOf returns how far a vehicle's origin is above the ground, in metres, if that is near.
func (s *scenery) clearanceOf(v *vehicle, pose geom.Pose) (float64, bool) {
	up, center := s.up.Vec(), pose.ToWorld(boundsOf(v).Center())
	hit, found := s.measure(physics.Cast{Ray: physics.Ray{Origin: center, Direction: up.Neg(), Reach: maxClearance}})
	if !found {
		return 0, false
	}
	return pose.Position.Sub(hit.Point).Dot(up), true
}

// boundsOf returns the box around a vehicle's hull. One without a model counts as a small car that stands on its origin.
func boundsOf(v *vehicle) geom.Box {
	if v.Physics == nil {
		return geom.Box{Min: geom.V(-0.8, 0, -2), Max: geom.V(0.8, 1.2, 2)}
	}
	return v.Physics.Bounds()
}

// pushOut moves what is drawn along a normal, if the depth is positive, and reports that. The move then fades as any gap does.
func (a *animation) pushOut(normal geom.Vec, depth float64) bool {
	if !(depth > 0) {
		return false
	}
	a.drawn.Position = a.drawn.Position.AddScaled(normal, depth)
	a.blend.offset = a.blend.offset.AddScaled(normal, depth)
	return true
}
