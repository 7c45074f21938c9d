package frame

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// packLinks adds a root's place on its carrier, and its hitched members, to the record that has just
// been packed. Calls for different roots may run at once.
func (f *Frame) packLinks(table *entity.Table, e *entity.Entity, forms Forms) {
	m := &f.Motion
	var members []hitched
	if a := m.movers[e.Row].assembly; a != nil {
		members = a.hitched
	}
	if forms&Typed != 0 {
		f.packTyped(table, e)
	}
	if !e.Carried && len(members) == 0 {
		return
	}
	if m.Links[e.Row] == nil {
		m.Links[e.Row] = new(batch.Links)
	}
	links := m.Links[e.Row][:0]
	if on := table.Carriage(e.Row); on != nil {
		link := batch.Link{Handle: batch.Handle(f.Catalog.entries[on.Carrier].handle), Carrier: true, Pose: on.Pose, Velocity: on.Velocity}
		links = link.Append(links, len(members) > 0)
	}
	for i, h := range members {
		member := table.At(h.row)
		link := batch.Link{Handle: batch.Handle(m.movers[h.row].handle)}
		link.Rotation = member.Rotation
		if h.onRope {
			link.Position, link.Velocity = member.Position, member.Velocity
		}
		links = link.Append(links, i+1 < len(members))
	}
	m.Near[e.Row].setLinks(len(links))
	if m.FarEvery > 1 {
		m.Far[e.Row].setLinks(len(links))
	}
}

func (r *Record) setLinks(size int) {
	r.Packed.SetLinked()
	r.LinkSize = uint16(size)
}

// packTyped completes a root's motion for direct players, and gives each of its members one.
func (f *Frame) packTyped(table *entity.Table, root *entity.Entity) {
	f.Motion.movers[root.Row].typed.Relative = relativeOf(table, root)
	for _, row := range f.Members(root.Row) {
		mover := &f.Motion.movers[row]
		if mover.typed == nil {
			mover.typed = new(wire.Motion)
		}
		*mover.typed = motionOf(table, table.At(row), mover.epoch)
	}
}

// relativeOf returns a vehicle's motion on its parent or its carrier, if it has either.
func relativeOf(table *entity.Table, e *entity.Entity) vehicles.Relative {
	if e.Parent != entity.None {
		return vehicles.Relative{To: table.At(e.Parent).VehicleID(), Pose: e.Pose, Velocity: e.Velocity, Spin: e.Spin}
	}
	on := table.Carriage(e.Row)
	if on == nil {
		return vehicles.Relative{}
	}
	relative := vehicles.Relative{To: table.At(on.Carrier).VehicleID(), Pose: on.Pose, Velocity: on.Velocity, Spin: on.Spin}
	if on.Follows || !e.Still() {
		return relative
	}
	// The carriage is on the carrier's body, which can rest a little off its pose. A long load would show that.
	if carrier := table.WorldMotion(on.Carrier); carrier.Still() {
		relative.Pose = entity.PoseIn(carrier.Pose, e.Pose)
	}
	return relative
}

// addAttachment adds what a vehicle hangs from. Without a parent, it says that the vehicle was detached.
func (c *Catalog) addAttachment(s *Scratch, to *Messages, e *entity.Entity, initial bool) {
	m := wire.Attachment{Vehicle: e.VehicleID(), Initial: initial}
	if attachment, attached := c.sources.Vehicles.Attachment(e.Row); attached {
		m.Attachment = attachment
	} else {
		m.Reason = c.sources.Vehicles.Reason(e.Row)
	}
	Add(&s.Encoder, to, m)
}

// addRelative adds the exact motion of a member or a carried vehicle. A wire player works out that of fastened cargo.
func (c *Catalog) addRelative(s *Scratch, to *Messages, e *entity.Entity, epoch authority.Epoch) {
	forms := to.Forms
	if attachment, attached := c.sources.Vehicles.Attachment(e.Row); attached && attachment.Kind == physics.FixedJoint {
		to.Forms &^= Encoded
	}
	Add(&s.Encoder, to, motionOf(c.sources.Table, e, epoch))
	to.Forms = forms
}

// addMembers adds the exact motion of a root's members, and their wheels.
func (p *publisher) addMembers(root entity.Row) {
	for _, row := range p.frame.Members(root) {
		p.addMember(row)
	}
}

func (p *publisher) addMember(row entity.Row) {
	f := p.frame
	f.Catalog.addRelative(&p.scratch, &p.messages, p.sources.Table.At(row), f.Motion.movers[row].epoch)
	f.Catalog.AddWheels(&p.scratch, &p.messages, row)
}

// publishMembers is addMembers with a notice for each, as a viewer of the root may not have a new one yet.
func (p *publisher) publishMembers(root, except entity.Row) {
	for _, row := range p.frame.Members(root) {
		n, start := p.notice(row, p.frame.Index.Site(row)), p.open(row)
		n.Except = except
		p.addMember(row)
		p.close(n, start)
	}
}

// addLinkChanges follows a vehicle's other changes with what they mean for its place on another, and for its members.
func (p *publisher) addLinkChanges(e *entity.Entity, changes entity.Changes) {
	f := p.frame
	if !changes.Has(entity.Authority | entity.HolderSecrecy | entity.Assembly) {
		return
	}
	if e.Parent != entity.None || e.Carried {
		f.Catalog.addRelative(&p.scratch, &p.messages, e, f.Motion.movers[e.Row].epoch)
	}
	if rows := f.Assembly(e.Row); rows != nil && !e.Carried && !changes.Has(entity.Authority) {
		p.addWorldPoses(rows[:1])
	}
	switch root := p.sources.Table.Root(e.Row); {
	case changes.Has(entity.Assembly): // each has a notice of its own
	case root == e.Row:
		p.addMembers(root)
	default:
		p.addWorldPoses(f.Assembly(root))
	}
}

// addWorldPoses gives direct players the motion of more of an assembly, so that all their poses of it are of one instant.
func (p *publisher) addWorldPoses(rows []entity.Row) {
	forms := p.messages.Forms
	p.messages.Forms &= Typed
	for _, row := range rows {
		p.frame.Catalog.addRelative(&p.scratch, &p.messages, p.sources.Table.At(row), p.frame.Motion.movers[row].epoch)
	}
	p.messages.Forms = forms
}
