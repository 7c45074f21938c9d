package vehicles

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

// Hitch puts a vehicle on the nearest free hitch of the assembly that a player drives, with a ball joint.
// The vehicle must be within [Rules.HitchReach], have nobody aboard, and be [Settings.FreeToHitch] or one that the player has a key to.
func (r *Registry) Hitch(actor Actor, id core.VehicleID) error {
	e, err := r.beginOn(id, r.journal.CheckRoom())
	if err != nil {
		return err
	}
	root, err := r.seats.drivenBy(actor.ID)
	if err := cmp.Or(err, actor.checkSameBucket(e), e.checkHitchable(actor)); err != nil {
		return err
	}
	parent, a, reach := r.assemblies.nearestHitch(root, e)
	if err := checkDistance(reach, r.rules.HitchReach); err != nil {
		return err
	}
	if err := cmp.Or(e.checkFits(parent), a.Validate()); err != nil {
		return err
	}
	if err := r.askHitchVetoes(actor.ID, e, parent, r.rules.AllowHitch, func(o *owner) HitchVeto { return o.allowHitch }); err != nil {
		return err
	}
	r.assemblies.attach(e, parent, &a, actor.ID)
	return nil
}

// Unhitch detaches a member of the assembly that a player drives. Cargo, and whatever hangs from cargo, is for its owner to detach.
func (r *Registry) Unhitch(player core.PlayerID, id core.VehicleID) error {
	e, err := r.beginOn(id, r.journal.CheckRoom())
	if err != nil {
		return err
	}
	root, err := r.seats.drivenBy(player)
	switch {
	case err != nil:
		return err
	case e.link == nil:
		return core.ErrNotAttached
	case e.root() != root:
		return core.ErrNotDriver
	case e.isCargo():
		return core.ErrNotHitchable.Because("it is carried as cargo")
	}
	if err := r.askUnhitchVetoes(player, e); err != nil {
		return err
	}
	r.assemblies.detach(e, ReasonRequest, player)
	return nil
}

// ReportBreak detaches a member whose joint the game of the root's lease holder has broken. The joint must have a BreakForce.
func (r *Registry) ReportBreak(player core.PlayerID, id core.VehicleID) error {
	e, err := r.beginOn(id, r.journal.CheckRoom())
	switch {
	case err != nil:
		return err
	case player == 0 || e.root().control.holder != player:
		return core.ErrNotHolder
	case e.link == nil:
		return core.ErrNotAttached
	case e.link.BreakForce == 0:
		return core.ErrNotHitchable.Because("its joint has no BreakForce")
	}
	r.assemblies.detach(e, ReasonBroken, player)
	return nil
}

// checkMayTakeWheel refuses a member's driver's seat to a player who may not detach it that way.
func (s *store) checkMayTakeWheel(player core.PlayerID, e *entry) error {
	root := e.root()
	user := cmp.Or(root.cabin.driver(), root.control.holder)
	inUse := user != 0 || root.checkNotHeld(occupancy.Driver) != nil
	if inUse && user != player && !e.tie(player).Key {
		return core.ErrAttached.Because("vehicle %d moves with vehicle %d, which another player drives", e.ID, root.ID)
	}
	return s.askUnhitchVetoes(player, e)
}

// HitchVeto says whether a driver may hitch a vehicle to a parent, or unhitch it.
type HitchVeto func(driver core.PlayerID, vehicle, parent core.VehicleID) bool

// SetHitchVetoes lets this owner refuse drivers' requests in which the vehicle or the parent is its own,
// as [Rules.AllowHitch] and AllowUnhitch do for all. Either may be nil. They go when the owner closes or is reset.
func (o Owner) SetHitchVetoes(allowHitch, allowUnhitch HitchVeto) error {
	err := cmp.Or(o.owner.refusal, o.registry.journal.CheckNotInCallback())
	if err == nil {
		o.owner.allowHitch, o.owner.allowUnhitch = allowHitch, allowUnhitch
	}
	return err
}

// askHitchVetoes asks the rules, the vehicle's owner and then the parent's, until one refuses.
func (s *store) askHitchVetoes(driver core.PlayerID, e, parent *entry, ofRules HitchVeto, of func(*owner) HitchVeto) error {
	vetoes := [3]HitchVeto{ofRules, of(e.owner)}
	if parent.owner != e.owner {
		vetoes[2] = of(parent.owner)
	}
	for _, allow := range vetoes {
		if allow != nil && s.askVeto(func() bool { return allow(driver, e.ID, parent.ID) }) != nil {
			return core.ErrVetoed
		}
	}
	return nil
}

func (s *store) askUnhitchVetoes(player core.PlayerID, member *entry) error {
	return s.askHitchVetoes(player, member, member.link.parent, s.rules.AllowUnhitch, func(o *owner) HitchVeto { return o.allowUnhitch })
}

// drivenBy returns the root whose driver a player is.
func (s *seats) drivenBy(player core.PlayerID) (*entry, error) {
	if place, seated := s.ledger.PlaceOf(player); seated {
		if e := s.get(place.Vehicle); e.activeDriver() == player {
			return s.findOwned(e.ID)
		}
	}
	return nil, core.ErrNotDriver
}

func (e *entry) checkHitchable(actor Actor) error {
	if actor.Unaware {
		return core.ErrNotViewer
	}
	if err := cmp.Or(e.checkNotHidden(actor.ID), e.checkRoot()); err != nil {
		return err
	}
	switch {
	case e.cabin.has(actor.ID):
		return core.ErrCycle.Because("vehicle %d would hang from itself", e.ID)
	case !e.Settings.FreeToHitch && !e.tie(actor.ID).Key:
		return core.ErrNotHitchable.Because("it is not free to hitch, and the player has no key")
	case e.inUse():
		return core.ErrOccupied
	case e.control.holder != 0 && e.control.holder != actor.ID:
		return core.ErrOccupied.Because("another player holds its lease")
	}
	return nil
}

// isCargo reports whether a vehicle, or any above it, is fastened.
func (e *entry) isCargo() bool {
	return e.link != nil && (e.link.fastened() || e.link.parent.isCargo())
}

// nearestHitch returns the free hitch under a root that is nearest to a vehicle's coupler. With none, reach is infinite.
func (as *assemblies) nearestHitch(root, e *entry) (parent *entry, nearest Attachment, reach float64) {
	reach = math.Inf(1)
	for candidate := range root.subtree {
		a, _ := as.withDefaults(Attachment{Parent: candidate.ID}, e, candidate) // the caller validates the nearest
		taken := slices.ContainsFunc(candidate.members, func(member *entry) bool { return !member.link.fastened() })
		if distance := e.reach(candidate, &a); distance < reach && !taken && !candidate.isCargo() {
			parent, nearest, reach = candidate, a, distance
		}
	}
	return parent, nearest, reach
}
