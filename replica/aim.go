package replica

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/wire"
)

// nearMiss is how far, in metres, the server may have something from where it is drawn, at the same time.
const nearMiss = 1

// aim traces one shot through what is drawn, and picks what to tell the server of. It keeps its memory for the next.
type aim struct {
	trace   hitbox.Trace
	at      core.Time // at which the server takes what it is not told of
	targets []target
	seated  []seated
	cabin   []hitbox.Person
}

// target is a vehicle or a person that the server may find in the way of a shot.
type target struct {
	wire.Drawn
	model   *physics.Model
	radius  float64 // m
	doubt   float64 // m that the server may have it from where it is drawn
	gap     float64 // m between it and the shot
	dead    bool    // it is named only so that the server hits no later life in its place
	inCabin bool    // it is a person in a vehicle that is in view
}

type seated struct {
	vehicle core.VehicleID
	hitbox.Person
}

func (a *aim) begin(ray shots.Ray, at core.Time) {
	clear(a.targets)
	*a = aim{hitbox.Start(ray, 0), at, a.targets[:0], a.seated[:0], a.cabin}
}

// add keeps a target that is near the shot, and reports whether it is.
func (a *aim) add(t target, velocity geom.Vec) bool {
	t.doubt = nearMiss + velocity.Len()*t.Tick.Sub(a.at.Tick()).Abs().Seconds()
	near := a.trace.Clearance(t.Position) <= t.radius+t.doubt
	if near {
		a.targets = append(a.targets, t)
	}
	return near
}

// reachOfCabin returns how far from a vehicle's origin its occupants near the shot are drawn, in metres. One who is getting in is still outside.
func (a *aim) reachOfCabin(vehicle core.VehicleID) (reach float64) {
	for _, s := range a.seated {
		if s.vehicle == vehicle {
			reach = max(reach, s.Position.Len()+hitbox.PersonRadius)
		}
	}
	return reach
}

// finish traces the targets. It leaves those that matter: the one that is hit, and then the nearest misses.
func (a *aim) finish() {
	slices.SortFunc(a.targets, func(s, t target) int {
		return cmp.Or(cmp.Compare(s.Vehicle, t.Vehicle), cmp.Compare(s.Player, t.Player))
	})
	first := -1
	for i := range a.targets {
		before := a.trace.Hit
		a.traceTarget(&a.targets[i])
		if a.trace.Hit != before {
			first = i
		}
	}
	for i := range a.targets {
		t := &a.targets[i]
		t.gap = a.trace.Clearance(t.Position) - t.radius
		switch {
		case i == first || t.Player != 0 && t.Player == a.trace.Hit.Player:
			t.gap = -bounds.MaxCoordinate
		case t.dead || t.inCabin: // after the rest, so that a full bus leaves room for them
			t.gap += t.radius
			t.doubt += t.radius
		}
	}
	a.targets = slices.DeleteFunc(a.targets, func(t target) bool { return t.gap > t.doubt })
	slices.SortStableFunc(a.targets, func(s, t target) int { return cmp.Compare(s.gap, t.gap) })
}

func (a *aim) traceTarget(t *target) {
	if t.dead || t.inCabin { // who is traced with the vehicle
		return
	}
	if t.Vehicle == 0 {
		a.trace.Person(&hitbox.Person{ID: t.Player, Life: t.Life, Stance: t.Stance, Pose: t.Pose})
		return
	}
	a.cabin = a.cabin[:0]
	for _, s := range a.seated {
		if s.vehicle == t.Vehicle {
			a.cabin = append(a.cabin, s.Person)
		}
	}
	a.trace.Vehicle(&hitbox.Vehicle{ID: t.Vehicle, Model: t.model, Pose: t.Pose, Seated: a.cabin})
}
