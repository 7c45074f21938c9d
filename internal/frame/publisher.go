package frame

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// publisher composes the notices of a frame.
type publisher struct {
	frame    *Frame
	sources  Sources
	scratch  Scratch
	forms    Forms    // that any player takes
	messages Messages // of all this tick's notices
	distant  []entity.Row
	jumps    map[entity.Row]grid.Site    // where those that have jumped in this tick were before
	reached  map[entity.Row][]entity.Row // the distant viewers that each change of this tick has gone to, former ones included
}

func (p *publisher) begin(forms Forms) {
	clear(p.frame.Notices)
	p.frame.Notices = dense.Emptied(p.frame.Notices)
	p.messages.Reset(0)
	p.forms = forms
	p.distant = p.distant[:0]
	clear(p.jumps)
	clear(p.reached)
}

// publish adds a notice for each change. Removals go first and people last, so
// that a client never has a player in two vehicles, or a seat whose player has gone.
func (p *publisher) publish(changes []change) {
	table := p.sources.Table
	p.frame.Notices = slices.Grow(p.frame.Notices, len(changes))
	for stage := range 3 {
		for i := range changes {
			c := &changes[i]
			if e := table.At(c.notice.Row); stageOf(e) == stage {
				p.publishChange(e, c)
			}
		}
	}
}

func stageOf(e *entity.Entity) int {
	switch {
	case e.Kind == entity.Person:
		return 2
	case e.Removed:
		return 0
	default:
		return 1
	}
}

func (p *publisher) publishChange(e *entity.Entity, c *change) {
	n := &c.notice
	if len(n.Distant) > 0 {
		p.reached[e.Row] = n.Distant
	}
	start := p.open(e.Row)
	switch {
	case e.Removed:
		p.addRemoval(e, c.Changes)
	case e.Kind == entity.Person:
		p.addPersonChanges(e, c.Changes)
	default:
		p.addVehicleChanges(e, c.Changes)
	}
	if c.Has(entity.Simulation) {
		n.Model = p.frame.Catalog.Model(e.Row)
	}
	n.Placed, n.Regrouped = c.Has(entity.Placed), c.Has(entity.Assembly)
	if c.Has(entity.Created) {
		n.From = p.frame.Index.Site(e.Row)
	}
	p.close(*n, start)
}

// open starts the messages of a notice. Those about an entity that nobody has in view are not composed.
func (p *publisher) open(row entity.Row) (start Messages) {
	p.messages.Forms = 0
	if p.sources.Table.Viewers(row) > 0 {
		p.messages.Forms = p.forms
	}
	return p.messages
}

// close adds a notice, with the messages since start, unless it has nothing to say.
func (p *publisher) close(n Notice, start Messages) {
	f := p.frame
	n.Bytes = p.messages.Bytes[len(start.Bytes):]
	n.Typed = p.messages.Typed[len(start.Typed):]
	n.To = f.Index.Site(n.Row)
	p.noteJump(&n)
	n.Recheck = (n.Recheck || n.Jumped) && f.Index.Places[n.Row].Kind != entity.Vacant
	if n.Recheck || !n.Empty() {
		f.Notices = append(f.Notices, n)
	}
}

// noteJump has every notice that follows an entity's jump reach its old viewers too, as they may have jumped with it.
func (p *publisher) noteJump(n *Notice) {
	n.Jumped = !n.From.Near(n.To, p.frame.MaxDrift)
	if n.Jumped {
		p.jumps[n.Row] = n.From
		return
	}
	if len(p.jumps) == 0 {
		return
	}
	for row := n.Row; row != entity.None; row = p.sources.Table.At(row).Parent {
		if from, jumped := p.jumps[row]; jumped {
			n.From, n.Jumped = from, true
			return
		}
	}
}

func (p *publisher) addRemoval(e *entity.Entity, changes entity.Changes) {
	reason := vehicles.ReasonDisconnect
	if e.Kind == entity.Vehicle {
		reason = p.sources.Vehicles.Reason(e.Row)
	}
	// Its viewers see it blow up, unless that happened somewhere else.
	if changes.Has(entity.Explosion) && !changes.Has(entity.Placed|entity.Bucket) {
		p.addVehicleChanges(e, changes&(entity.Trim|entity.Damage|entity.Explosion))
	}
	addRemove(&p.scratch, &p.messages, e, reason)
}

// addVehicleChanges puts the trim first, so that the electrics are off before the epoch that ends a lease.
func (p *publisher) addVehicleChanges(e *entity.Entity, changes entity.Changes) {
	if p.messages.Forms == 0 && !changes.Has(entity.Created|entity.Props) {
		return
	}
	v, catalog := p.sources.Vehicles.At(e.Row), &p.frame.Catalog
	encoder, to := &p.scratch.Encoder, &p.messages
	if changes.Has(entity.Created | entity.Props) {
		public := v.Props.Public()
		for prop := range public.Since(catalog.props[e.Row]) {
			Add(encoder, to, wire.VehicleProp{Vehicle: v.ID, Change: prop})
		}
		catalog.props[e.Row] = public
	}
	if changes.Has(entity.Trim) {
		Add(encoder, to, wire.Trim{Vehicle: v.ID, Revision: v.Revision, Trim: v.Trim})
	}
	if changes.Has(entity.Tuning) {
		Add(encoder, to, wire.Tuning{Vehicle: v.ID, Tuning: v.Tuning})
	}
	if changes.Has(entity.Gauge) {
		Add(encoder, to, wire.Fuel{Vehicle: v.ID, Fuel: v.Fuel})
	}
	if changes.Has(entity.Appearance) {
		Add(encoder, to, wire.Appearance{Vehicle: v.ID, Appearance: v.Appearance})
	}
	if changes.Has(entity.Damage) {
		Add(encoder, to, wire.Damage{Vehicle: v.ID, Revision: v.Revision, Stamp: v.DamageStamp, State: v.Damage})
	}
	if changes.Has(entity.Explosion) {
		Add(encoder, to, wire.Explosion{Vehicle: v.ID})
	}
	if changes.Has(entity.Simulation) {
		Add(encoder, to, wire.Simulation{Vehicle: v.ID, Mode: v.Mode, Seats: v.Seats, Model: catalog.Model(e.Row).number(), Physics: v.Physics})
	}
	if changes.Has(entity.Seats | entity.Secrecy) {
		Add(encoder, to, wire.Seats{Vehicle: v.ID, Revision: v.Revision, Occupants: v.Occupants})
	}
	if changes.Has(entity.Attached) {
		catalog.addAttachment(&p.scratch, to, e, false)
	}
	if changes.Has(entity.Authority | entity.HolderSecrecy) {
		Add(encoder, to, wire.Authority{
			Vehicle: v.ID, Holder: v.Holder, Reason: p.sources.Vehicles.Reason(e.Row), Snap: changes.Has(entity.Placed),
			Handle: catalog.entries[e.Row].handle, Sample: sampleOf(p.sources.Table, e, v.Epoch),
		})
	}
	p.addLinkChanges(e, changes)
}

func (p *publisher) addPersonChanges(e *entity.Entity, changes entity.Changes) {
	player, ledger, catalog := p.sources.Roster.At(e.Row), p.sources.Roster.Stats, &p.frame.Catalog
	encoder, to := &p.scratch.Encoder, &p.messages
	if changes.Has(entity.Props) {
		public := player.Props.Public()
		for prop := range public.Since(catalog.props[e.Row]) {
			Add(encoder, to, wire.PlayerProp{Player: player.ID, Change: prop})
		}
		catalog.props[e.Row] = public
	}
	if changes.Has(entity.Stats) {
		state, _ := ledger.State(player.ID)
		Add(encoder, to, wire.Stats{Player: player.ID, State: state})
	}
	if !changes.Has(entity.Life) {
		return
	}
	if life, _ := ledger.Life(player.ID); life.Revision != player.AnnouncedLife {
		Add(encoder, to, wire.Life{Player: player.ID, Life: life})
	}
}

// publishJump adds the notice of a moving entity that has come a long way in one tick.
func (p *publisher) publishJump(row entity.Row, from grid.Site) {
	p.close(p.notice(row, from), p.open(row))
}

// publishRest sends a vehicle's final pose reliably, as its last record may have been lost.
func (p *publisher) publishRest(row entity.Row) {
	f, e := p.frame, p.sources.Table.At(row)
	n, start := p.notice(row, f.Index.Site(row)), p.open(row)
	mover := &f.Motion.movers[row]
	unsent := e.Kind == entity.Vehicle && !mover.final
	regrouped := mover.assembly != nil && mover.assembly.since == f.Now
	if unsent {
		Add(&p.scratch.Encoder, &p.messages, motionOf(p.sources.Table, e, mover.epoch))
		f.Catalog.AddWheels(&p.scratch, &p.messages, row)
		if !regrouped {
			p.addMembers(row)
		}
		n.Except = f.Motion.Near[row].Holder
	}
	if e.Kind == entity.Person {
		p.sources.Table.Settle(row)
	}
	p.close(n, start)
	if unsent && regrouped {
		p.publishMembers(row, n.Except)
	}
}

func (p *publisher) notice(row entity.Row, from grid.Site) Notice {
	x, firstDistant := &p.frame.Index, len(p.distant)
	p.distant = x.AppendDistantViewers(p.distant, row)
	// One who has just ceased to be a distant viewer may also have come near, and so keep it in view.
	for above := row; above != entity.None && len(p.reached) > 0; above = p.sources.Table.At(above).Parent {
		p.distant = append(p.distant, p.reached[above]...)
	}
	return Notice{Row: row, Except: entity.None, Recheck: true, From: from, Reach: x.Reach(row), Distant: p.distant[firstDistant:]}
}
