package vehicles

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

const (
	deckSearchInterval = 500 * time.Millisecond
	deckSettleTime     = 200 * time.Millisecond // for which a vehicle must keep its place on a deck before it is carried
	maxSupplyGap       = 250 * time.Millisecond // after which the host has stopped supplying a vehicle
	maxDeckSpeed       = 5                      // m/s over a deck; a faster vehicle is only passing
	deckTolerance      = 0.001                  // m within which two places on a deck are the same
	minDeckHeight      = 0.5                    // m above a carrier's origin
	maxDeckClearance   = 1.5                    // m above its hull
)

// deckWatch notices the vehicles that the host supplies on top of one that a lease holder or the server moves.
// It searches around the carriers, so supplied traffic causes no search.
type deckWatch struct {
	*store
	supplied bool // anything was, since the last search
	listing  bool // carriers, for the next search
	searchAt core.Time
	carriers []*entry // roots that have moved since the last search
	loads    []*entry // that have a deckPlace
}

// deckPlace is where a supplied vehicle last was over another.
type deckPlace struct {
	carrier         *entry
	position        geom.Vec // in the carrier's frame
	at, steadySince core.Time
}

// noteMoved lists a root for the next search.
func (w *deckWatch) noteMoved(e *entry) {
	if w.listing && e.Mode != ModeHost && !e.motion.mayCarry {
		e.motion.mayCarry = true
		w.carriers = append(w.carriers, e)
	}
}

// noteSupplied puts a vehicle that has just been supplied on its carrier, or on none.
func (w *deckWatch) noteSupplied(e *entry, now core.Time) {
	w.supplied = true
	if len(w.loads) == 0 || e.motion.deck == nil || !w.keepOnDeck(e, now) { // the first spares traffic a cache miss
		w.table.EndCarriage(e.Row)
	}
}

// keepOnDeck goes by the carrier's pose as the host reads it, which has no lag behind the supplied one.
func (w *deckWatch) keepOnDeck(e *entry, now core.Time) bool {
	last := e.motion.deck
	pose, above := e.poseAbove(last.carrier)
	if !above {
		return false
	}
	seconds, shift := now.Sub(last.at).Seconds(), pose.Position.Sub(last.position)
	showsSpeed := e.Carried || now.Sub(last.at) <= maxSupplyGap // across a stall of the host, any vehicle looks slow
	last.position, last.at = pose.Position, now
	on := entity.Carriage{Carrier: last.carrier.Row, Pose: pose, Noticed: true}
	switch distance := shift.Len(); {
	case distance <= deckTolerance:
	case showsSpeed && distance <= maxDeckSpeed*seconds:
		on.Velocity = shift.Scale(1 / seconds)
	default:
		last.steadySince = now
	}
	return now.Sub(last.steadySince) >= deckSettleTime && w.table.SetCarriage(e.Row, on)
}

func (w *deckWatch) tick(now core.Time) {
	w.loads = slices.DeleteFunc(w.loads, func(e *entry) bool { return w.dropIfLeft(e, now) })
	w.listing = w.listing || w.supplied
	if now < w.searchAt {
		return
	}
	for _, root := range w.carriers {
		root.motion.mayCarry = false
		if !root.removed {
			for carrier := range root.subtree {
				w.searchAbove(carrier, now)
			}
		}
	}
	clear(w.carriers)
	w.carriers = w.carriers[:0]
	w.listing, w.supplied = w.supplied, false
	w.searchAt = now.Add(deckSearchInterval)
}

func (w *deckWatch) searchAbove(carrier *entry, now core.Time) {
	space := carrier.deckSpace()
	reach := space.Min.Abs().Max(space.Max.Abs()).Len()
	near, _ := w.index.Near(carrier.Bucket, carrier.worldPose().Position, reach) // refused only at the edge of the world
	for _, found := range near {
		e := w.byRow[found.Row]
		if e.Mode != ModeHost || e.Guest || e.link != nil || e.Carried || e.motion.deck != nil {
			continue
		}
		if pose, above := e.poseAbove(carrier); above {
			e.motion.deck = &deckPlace{carrier, pose.Position, now, now}
			w.loads = append(w.loads, e)
		}
	}
}

// resume watches the place that an adopted vehicle had on a deck, if it had one and the carrier is here.
func (w *deckWatch) resume(e *entry, place *deckPlace) {
	if place == nil {
		return
	}
	place.carrier = w.get(place.carrier.ID)
	if place.carrier == nil {
		return
	}
	if e.motion.deck == nil {
		w.loads = append(w.loads, e)
	}
	e.motion.deck = place
}

// dropIfLeft forgets the place of a vehicle that is no longer supplied there, unless its carrier has not moved since.
func (w *deckWatch) dropIfLeft(e *entry, now core.Time) bool {
	last := e.motion.deck
	if !e.removed && e.Mode == ModeHost && !e.Guest {
		if now.Sub(last.at) <= maxSupplyGap {
			return false
		}
		if on := w.table.Carriage(e.Row); on != nil && on.Noticed {
			if pose, above := e.poseAbove(last.carrier); above && pose.Position.Dist(last.position) <= deckTolerance {
				on.Velocity = geom.Vec{}
				return false
			}
			w.table.EndCarriage(e.Row)
		}
	}
	e.motion.deck = nil
	return true
}

// poseAbove returns a root's pose in a carrier's frame, and whether it could stand there.
func (e *entry) poseAbove(carrier *entry) (geom.Pose, bool) {
	if carrier.removed || carrier.root().Mode == ModeHost {
		return geom.Pose{}, false
	}
	pose := entity.PoseIn(carrier.worldPose(), e.Pose)
	point := pose.Position
	return pose, carrier.deckSpace().Contains(point) && (point.Y >= minDeckHeight || carrier.isUnder(point))
}

// deckSpace returns the box, in a vehicle's frame, that holds the origin of whatever stands on it.
func (e *entry) deckSpace() geom.Box {
	hull := geom.Box{Min: geom.V(-1.5, 0, -8), Max: geom.V(1.5, 1.5, 8)} // a long truck
	if e.Physics != nil {
		hull = e.Physics.Bounds()
	}
	hull.Max.Y += maxDeckClearance
	return hull
}
