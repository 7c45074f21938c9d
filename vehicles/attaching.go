package vehicles

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/timesync"
)

// Attached says that a vehicle was hitched or fastened to another, or that its attachment was changed.
type Attached struct {
	Vehicle, Parent core.VehicleID
	Player          core.PlayerID // who asked for it, or 0
}

// Detached says that a vehicle no longer hangs from its parent.
type Detached struct {
	Vehicle, Parent core.VehicleID
	Player          core.PlayerID // who asked for it, reported the break or took the wheel, or 0
	Reason          Reason        // [ReasonBroken] if the joint broke
}

// EventName returns "vehicle_attached".
func (Attached) EventName() string { return "vehicle_attached" }

// EventName returns "vehicle_detached".
func (Detached) EventName() string { return "vehicle_detached" }

// TowPoints are where a vehicle tows from and where it is towed by, in metres in its own frame.
type TowPoints struct{ Hitch, Coupler geom.Vec }

// assemblies attaches and detaches vehicles.
type assemblies struct {
	*store
	saving *saving
	timers *timers
	leases *leases
}

// Attach hitches or fastens a vehicle, with all that hangs from it, to a parent, in place of any attachment
// that it has. The editor must own both. The parent never moves: a vehicle within [Rules.HitchReach] of
// closing the joint is pulled on to it, and any other is put there, lined up. A driver stays seated, without control.
func (ed Editor) Attach(id core.VehicleID, a Attachment) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, a.Validate()); err != nil {
		return err
	}
	parent, err := ed.edit(a.Parent)
	if err != nil {
		return err
	}
	if err := e.checkFits(parent); err != nil {
		return err
	}
	as := &ed.registry.assemblies
	a, err = as.withDefaults(a, e, parent)
	if err == nil {
		as.attach(e, parent, &a, 0)
	}
	return err
}

// Detach lets a member go, with all that hangs from it, where it is and at its speed.
// The editor must own it or its parent.
func (ed Editor) Detach(id core.VehicleID) error { return ed.detach(id, ReasonOwner) }

// Break is [Editor.Detach] with [ReasonBroken], as when the host's own physics has broken the joint.
func (ed Editor) Break(id core.VehicleID) error { return ed.detach(id, ReasonBroken) }

func (ed Editor) detach(id core.VehicleID, reason Reason) error {
	e, err := ed.editEvenIfFull(id)
	if member := ed.registry.get(id); core.CodeOf(err) == core.ErrNotOwner && member.link != nil && member.link.parent.owner == ed.owner {
		e, err = member, nil
	}
	switch {
	case err != nil:
		return err
	case e.link == nil:
		return core.ErrNotAttached
	}
	ed.registry.assemblies.detach(e, reason, 0)
	return nil
}

// checkFits refuses a parent that a vehicle cannot hang from.
func (e *entry) checkFits(parent *entry) error {
	switch {
	case parent.hangsFrom(e):
		return core.ErrCycle.Because("vehicle %d would hang from itself", e.ID)
	case parent.Flags.Has(Destroyed):
		return core.ErrDestroyed.Because("nothing can hang from a wreck")
	}
	var size, depth int
	for vehicle := range e.subtree {
		size++
		depth = max(depth, parent.depth()+1+vehicle.depth()-e.depth())
	}
	for vehicle := range parent.root().subtree {
		if !vehicle.hangsFrom(e) {
			size++
		}
	}
	return cmp.Or(checkSameBucket(e.Bucket, parent.Bucket), checkAssemblySize(size, depth))
}

func checkSameBucket(member, parent core.Bucket) error {
	if member != parent {
		return core.ErrWrongBucket.Because("the vehicle is in bucket %d, and its parent in %d", member, parent)
	}
	return nil
}

func checkAssemblySize(size, depth int) error {
	switch {
	case size > MaxAssembly:
		return core.ErrLimit.Because("the assembly would have %d vehicles, and the most is %d", size, MaxAssembly)
	case depth > MaxDepth:
		return core.ErrLimit.Because("the assembly would be %d deep, and the most is %d", depth, MaxDepth)
	}
	return nil
}

func (as *assemblies) towPoints(e *entry) TowPoints {
	const halfCar = 2.5 // m
	if points, given := as.rules.RecordTowPoints[e.Record]; given {
		return points
	}
	if e.Physics != nil {
		return TowPoints{e.Physics.Hitch(), e.Physics.Coupler()}
	}
	return TowPoints{Hitch: geom.Vec{Z: -halfCar}, Coupler: geom.Vec{Z: halfCar}}
}

// withDefaults fills in a valid attachment's anchors, and refuses any that come out too long.
func (as *assemblies) withDefaults(a Attachment, e, parent *entry) (Attachment, error) {
	points := TowPoints{as.towPoints(parent).Hitch, as.towPoints(e).Coupler}
	if a.fastened() {
		pose := entity.PoseIn(parent.worldPose(), e.worldPose())
		points = TowPoints{Hitch: pose.ToWorld(a.coupler())}
		if _, placed := a.Hitch.Get(); !placed {
			a.Rotation = cmp.Or(a.Rotation, pose.Rotation)
		}
	}
	a.Hitch = core.Some(a.Hitch.Or(points.Hitch))
	a.Coupler = core.Some(a.Coupler.Or(points.Coupler))
	a.Rotation = a.rest()
	if !a.hitch().Within(maxAnchor) || !a.coupler().Within(maxAnchor) {
		return a, core.ErrTooFar.Because("the joint would be over %d m from a vehicle's origin; give Hitch and Coupler", maxAnchor)
	}
	return a, nil
}

// reach returns how far a vehicle's coupler is from where an attachment allows it, in metres.
func (e *entry) reach(parent *entry, a *Attachment) float64 {
	coupler := parent.worldPose().ToLocal(e.worldPose().ToWorld(a.coupler()))
	return coupler.Dist(a.nearestCouplerTo(coupler))
}

// attach takes an attachment that fits and has its defaults.
func (as *assemblies) attach(e, parent *entry, a *Attachment, by core.PlayerID) {
	pose := a.Close(entity.PoseIn(parent.worldPose(), e.worldPose()))
	if e.reach(parent, a) > as.rules.HitchReach {
		pose = a.restPose()
		as.recordAll(e, entity.Placed)
	}
	if e.link != nil {
		if e.link.parent != parent {
			as.journal.Record(Detached{e.ID, e.link.parent.ID, by, ReasonAttached})
		}
		as.unlink(e)
	}
	as.link(e, parent, a, pose)
	as.leases.end(e, ReasonAttached)
	as.revise(e, entity.Trim) // the trim carries the new revision
	as.journal.Record(Attached{e.ID, parent.ID, by})
}

// link makes a root a member, at a pose in the parent's frame.
func (as *assemblies) link(e, parent *entry, a *Attachment, pose geom.Pose) {
	as.table.Attach(e.Row, parent.Row, pose.Position)
	e.Pose = pose
	as.haltAssembly(e)
	e.Date = parent.root().Date
	e.Coasting, e.Fallen = false, false
	e.link = &link{Attachment: *a, parent: parent, posedAt: e.Date}
	parent.members = append(parent.members, e)
	slices.SortFunc(parent.members, func(a, b *entry) int { return cmp.Compare(a.ID, b.ID) }) // so that a load gives the same order
	as.noteChange(e)
}

func (as *assemblies) unlink(e *entry) {
	parent := e.link.parent
	parent.members = slices.DeleteFunc(parent.members, func(member *entry) bool { return member == e })
	as.table.Detach(e.Row)
	e.link = nil
	e.motion.lateUntil = as.clock.Now().Add(timesync.LateFor)
	as.noteChange(parent)
	as.noteChange(e)
}

// detach makes a member a root, which moves as its own mode says.
func (as *assemblies) detach(e *entry, reason Reason, by core.PlayerID) {
	parent := e.link.parent
	mover := parent.root()
	as.saving.noteDetaching(e, reason)
	as.unlink(e)
	as.leases.resetOdometer(e)
	as.leases.handToDriver(e, reason)
	e.inheritBlame(mover, as.clock.Now())
	as.revise(e, entity.Trim)
	as.journal.Record(Detached{e.ID, parent.ID, by, reason})
}

// detachMembers lets go of all that hangs directly from a vehicle.
func (as *assemblies) detachMembers(e *entry, reason Reason) {
	for len(e.members) > 0 {
		as.detach(e.members[0], reason, 0)
	}
}

// dropOut takes a vehicle that is being removed off its parent.
func (as *assemblies) dropOut(e *entry, reason Reason) {
	if e.link != nil {
		as.saving.noteDetaching(e, reason)
		as.journal.Record(Detached{e.ID, e.link.parent.ID, 0, reason})
		as.unlink(e)
	}
}

// noteChange is for a vehicle whose assembly has gained or lost some.
func (as *assemblies) noteChange(e *entry) {
	as.recordAll(e.root(), entity.Assembly)
	e.root().checkModels()
	as.timers.noteUse(e)
}

// recordAll logs changes to a vehicle and all that hangs from it.
func (s *store) recordAll(e *entry, changes entity.Changes) {
	for vehicle := range e.subtree {
		s.table.Record(vehicle.Row, changes)
		if changes.Has(entity.Placed) {
			vehicle.Placements++
		}
	}
}
