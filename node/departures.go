package node

import (
	"slices"

	"github.com/motorpool/motorpool/internal/border"
)

// departures gives new entities a region, and starts the crossings of those that are in the wrong one.
type departures struct {
	*base
	members   *members
	holdings  *holdings
	router    *router
	strays    *outbox
	unsettled set[border.Ref] // the roots that need a closer look
}

// noteChange takes a unit of this world that is new or has changed, and returns its region's holding, if it has one.
func (d *departures) noteChange(u *border.Unit) *holding {
	hs := d.holdings
	members := d.port.Members(u.Root)
	home := d.homeFor(u, members)
	if home == nil {
		d.unsettled.add(u.Root)
		return nil
	}
	settled := d.router.isSettled(u, home.Region)
	for _, member := range members {
		h := hs.homes[member]
		if h == nil {
			h = home
			hs.settle(member, h)
		}
		h.dirty.push(member)
		settled = settled && h == home
	}
	if !settled {
		d.unsettled.add(u.Root)
	}
	return home
}

// homeFor returns the home of a unit's root or else of a member. For one that is all new, that is where it stands.
func (d *departures) homeFor(u *border.Unit, members []border.Ref) *holding {
	if h := d.holdings.homes[u.Root]; h != nil {
		return h
	}
	for _, member := range members {
		if h := d.holdings.homes[member]; h != nil {
			return h
		}
	}
	if h := d.holdings.byRegion[d.layout.regionAt(u.Spot)]; h != nil && !h.released {
		return h
	}
	return nil
}

// meet has an own unit go to a region.
func (d *departures) meet(root border.Ref, to regionIndex) {
	d.router.meetings[root] = to
	d.unsettled.add(root)
}

// start begins the crossings whose source can append at once, so that nothing waits longer than it must.
// It reports whether each assembly is in a single region.
func (d *departures) start() (whole bool) {
	d.router.expirePins()
	whole = true
	for _, root := range sortedRefs(d.unsettled) {
		u, exists := d.port.Unit(root)
		switch {
		case !d.unsettled[root]: // it was dealt with as a part of a party
		case !exists || u.Guest || u.Root != root:
			d.finish(root)
		case d.holdings.homes[root] == nil:
			d.sendStray(&u)
		default:
			whole = d.review(root) && whole
		}
	}
	return whole
}

func (d *departures) finish(roots ...border.Ref) {
	for _, root := range roots {
		d.unsettled.remove(root)
		delete(d.router.meetings, root)
	}
}

// sendStray hands over a unit that was made outside this node's regions.
func (d *departures) sendStray(u *border.Unit) {
	to, asked := d.router.meetings[u.Root]
	if !asked {
		to = d.layout.regionAt(u.Spot)
	}
	roots := []border.Ref{u.Root}
	d.strays.add(d.pack(route{to, asked}, roots, d.membersOf(roots)))
	d.strays.commit(0)
	d.port.Release(transitFeed(to), roots...)
	d.finish(u.Root)
}

// review moves a unit's party on if it should go, and reports whether all of it was in one region.
func (d *departures) review(root border.Ref) (whole bool) {
	party := slices.Clone(d.port.Party(root))
	members := d.membersOf(party)
	home := d.holdings.homes[party[0]]
	if home == nil || !d.gather(party, members, home) {
		return false
	}
	lowest, _ := d.port.Unit(party[0])
	way, final := d.router.route(&lowest, party, home.Region)
	if way.to == home.Region {
		d.warnPartners()
		if final {
			d.finish(party...)
		}
		delete(d.router.meetings, root)
	} else if d.mayLeave(home, way.to) {
		d.takePartners(way)
		d.cross(home, way, party, members)
		d.finish(party...)
	}
	return true
}

// gather moves a party's members to one region, and reports whether they were all there.
func (d *departures) gather(party, members []border.Ref, home *holding) bool {
	hs := d.holdings
	if !slices.ContainsFunc(members, func(ref border.Ref) bool { return hs.homes[ref] != home || hs.moving[ref] }) {
		return true
	}
	for h := range hs.all() {
		others := slices.DeleteFunc(slices.Clone(members), func(ref border.Ref) bool { return !h.entities[ref] })
		if h != home && len(others) > 0 && !h.log.isBusy() {
			d.cross(h, route{to: home.Region}, party, others)
		}
	}
	return false
}

func (d *departures) mayLeave(home *holding, to regionIndex) bool {
	if home.log.isBusy() || home.outbox.uncommittedBytes() > maxRecord || !d.layout.has(to) {
		return false
	}
	if h := d.holdings.byRegion[to]; h != nil {
		return !h.released && !d.holdings.isAnyClosing() // a release waits for such crossings
	}
	return d.members.runner(to) != 0
}

// takePartners has those that a leaving unit is about to touch follow it.
func (d *departures) takePartners(way route) {
	for _, partner := range d.router.partners {
		if !partner.Guest && d.router.mayKeep(way.to, partner.Spot) {
			d.meet(partner.Root, way.to)
		}
	}
}

// warnPartners tells the owners of the resting guests that a unit is about to touch, as they route only what changes.
func (d *departures) warnPartners() {
	for i := range d.router.partners {
		partner := &d.router.partners[i]
		if !partner.Guest || isMoving(partner) || !d.layout.has(regionOf(partner.Feed)) {
			continue
		}
		if owner := d.members.runner(regionOf(partner.Feed)); owner != 0 && owner != d.self {
			d.mail.send(owner, &approach{partner.Root})
		}
	}
}

// cross starts a crossing of some members of a party. Only all of them can leave this node.
func (d *departures) cross(from *holding, way route, party, members []border.Ref) {
	hs := d.holdings
	x := d.pack(way, party, members)
	to := hs.byRegion[way.to]
	x.local = to != nil
	from.outbox.add(x)
	for _, member := range members {
		hs.forget(member)
		if x.local {
			hs.homes[member] = to
			hs.moving.add(member)
		}
	}
	if !x.local {
		d.port.Release(transitFeed(way.to), party...)
		return
	}
	for _, root := range party {
		d.port.Refile(root)
	}
}

func (d *departures) pack(way route, roots, members []border.Ref) crossing {
	d.metrics.CrossingsOut++
	return crossing{To: way.to, Time: d.clock.Now(), Pinned: way.pinned, parcel: parcel{members, d.port.Pack(nil, roots...)}}
}

func (d *departures) membersOf(roots []border.Ref) (members []border.Ref) {
	for _, root := range roots {
		members = append(members, d.port.Members(root)...)
	}
	return members
}
