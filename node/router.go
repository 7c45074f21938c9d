package node

import (
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
)

const (
	// contactZone is how far beyond the margin, in metres, a region keeps bodies for the sake of their contacts.
	contactZone = 50
	// contactHorizon is the time in seconds within which two bodies count as about to touch. It lasts for a crossing and more.
	contactHorizon = 0.5
	contactGap     = 2  // m between two bodies' bounds that counts as touching
	maxClosing     = 70 // m/s of another body that is looked for
	maxHull        = 15 // m of its radius, likewise
	restingSpeed   = 0.2
	// pinTime is how long something that has come to meet another stays for that.
	pinTime = time.Second
)

// router decides which region an assembly should be in.
type router struct {
	*base
	margin   float64
	meetings map[border.Ref]regionIndex // by root: where it has been asked to go
	pinned   map[border.Ref]core.Time   // until when
	partners []border.Unit              // that the last unit routed is about to touch
}

// route is where something should go.
type route struct {
	to     regionIndex
	pinned bool // not for its position
}

func (r *router) pin(ref border.Ref) { r.pinned[ref] = r.now().Add(pinTime) }

func (r *router) expirePins() {
	now := r.now()
	maps.DeleteFunc(r.pinned, func(_ border.Ref, until core.Time) bool { return now >= until })
}

// isSettled reports whether a unit can be left where it is without a closer look.
func (r *router) isSettled(u *border.Unit, home regionIndex) bool {
	return u.Carrier == border.Ref{} && r.layout.isInterior(home, u.Spot, r.margin+contactZone)
}

// route goes by a party's lowest unit. final says that the answer holds until the unit changes.
func (r *router) route(u *border.Unit, party []border.Ref, home regionIndex) (_ route, final bool) {
	r.partners = r.partners[:0]
	for _, root := range party {
		if to, asked := r.meetings[root]; asked {
			return route{to, true}, false
		}
	}
	if carrier, exists := r.port.Unit(u.Carrier); exists && carrier.Guest {
		return route{regionOf(carrier.Feed), true}, false
	}
	if r.findPartners(u, party); len(r.partners) > 0 {
		r.pin(u.Root)
		return route{r.contactRegion(u, home), true}, false
	}
	if _, pinned := r.pinned[u.Root]; pinned {
		return route{to: home}, false
	}
	if r.layout.overshoot(home, u.Spot) > r.margin {
		return route{to: r.layout.regionAt(u.Spot)}, true
	}
	return route{to: home}, true
}

func (r *router) findPartners(u *border.Unit, party []border.Ref) {
	if u.Root.Kind != entity.Vehicle {
		return
	}
	for _, other := range r.port.Near(u.Spot, u.Radius+maxHull+float64((u.Velocity.Len()+maxClosing)*contactHorizon)) {
		if !slices.Contains(party, other.Root) && mayTouch(u, &other) {
			r.partners = append(r.partners, other)
		}
	}
}

// contactRegion returns where a unit meets its partners, in a way that each owner comes to by itself. What rests goes to what
// moves, so that passing parked cars takes a driver nowhere, and those that move meet in the earliest of their regions.
func (r *router) contactRegion(u *border.Unit, home regionIndex) regionIndex {
	var candidates []regionIndex
	hasGuest := slices.ContainsFunc(r.partners, func(p border.Unit) bool { return p.Guest })
	if !hasGuest || isMoving(u) {
		candidates = append(candidates, home)
	}
	for i := range r.partners {
		if p := &r.partners[i]; hasGuest && isMoving(p) && p.Feed != 0 {
			candidates = append(candidates, regionOf(p.Feed))
		}
	}
	slices.Sort(candidates)
	for _, region := range candidates {
		if r.mayKeep(region, u.Spot) && !slices.ContainsFunc(r.partners, func(p border.Unit) bool { return !r.mayKeep(region, p.Spot) }) {
			return region
		}
	}
	return r.layout.regionAt(u.Spot)
}

// mayKeep reports whether a region may have a body at a spot for the sake of its contacts.
func (r *router) mayKeep(region regionIndex, at entity.Spot) bool {
	return r.layout.has(region) && r.layout.overshoot(region, at) < r.margin+contactZone
}

func isMoving(u *border.Unit) bool { return u.Velocity.Len() >= restingSpeed }

// mayTouch reports whether the server's physics would soon have a contact to solve, if both kept their velocity.
func mayTouch(a, b *border.Unit) bool {
	if !a.Dynamic && !b.Dynamic || !isMoving(a) && !isMoving(b) {
		return false
	}
	apart, closing := b.Position.Sub(a.Position), a.Velocity.Sub(b.Velocity)
	nearestIn := 0.0
	if speedSq := closing.Dot(closing); speedSq > 0 {
		nearestIn = min(max(apart.Dot(closing)/speedSq, 0), contactHorizon)
	}
	return apart.AddScaled(closing, -nearestIn).Len() < a.Radius+b.Radius+contactGap
}
