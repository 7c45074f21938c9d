package frame

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
)

// Exposed is a second pose, in the world's frame, of those who sit in or stand on a vehicle that some of their
// viewers lack. Those viewers get it in place of the usual one. It is empty in most worlds.
type Exposed struct {
	Crowd
	Near, Far []Record // by row

	has   dense.Set[entity.Row]
	rows  []entity.Row // the same
	asked []entity.Row
}

// Has reports whether a row has an exposed pose. It keeps one for as long as it is on a vehicle.
func (x *Exposed) Has(row entity.Row) bool { return x.has.Has(row) }

// Ask has the next frame expose some people. No pass may be running.
func (x *Exposed) Ask(rows []entity.Row) { x.asked = append(x.asked, rows...) }

// exposer keeps the exposed poses up to date.
type exposer struct {
	crowdPublisher
	exposed *Exposed
	members *[]entity.Row // scratch
}

func (b *Builder) exposer() exposer {
	x := &b.Frame.Exposed
	return exposer{crowdPublisher{&b.publisher, &x.Crowd}, x, &b.members}
}

// publish comes after the usual poses, whose handles it must avoid.
func (p exposer) publish(changes []change) {
	x := p.exposed
	x.rows = slices.DeleteFunc(x.rows, p.update)
	if len(p.frame.Index.overrides.byVehicle) > 0 {
		for i := range changes {
			if changes[i].Has(overriding | entity.Attached) {
				p.askForWithheld(changes[i].notice.Row)
			}
		}
	}
	for _, row := range x.asked {
		if e := p.sources.Table.At(row); p.onVehicle(e) && !x.Has(row) {
			p.add(e)
		}
	}
	x.asked = x.asked[:0]
}

func (p exposer) onVehicle(e *entity.Entity) bool {
	_, stands := p.frame.Decks.Under(e.Row)
	return e.Kind == entity.Person && !e.Removed && (stands || e.Parent != entity.None)
}

// askForWithheld asks for all who are aboard an entity's assembly if that is withheld, so that no message names it first.
func (p exposer) askForWithheld(row entity.Row) {
	table := p.sources.Table
	if root := table.Root(row); p.frame.Index.withheld(root) {
		*p.members = table.AppendAssembly((*p.members)[:0], root)
		for _, member := range *p.members {
			p.exposed.Ask(table.Children(member))
		}
	}
}

func (p exposer) add(e *entity.Entity) {
	x := p.exposed
	x.has.Add(e.Row)
	x.rows = append(x.rows, e.Row)
	dense.At(&x.Near, e.Row)
	dense.At(&x.Far, e.Row)
	sent := dense.At(&x.byRow, e.Row)
	*sent = sentPose{handle: sent.handle, typed: sent.typed, changedAt: p.frame.Now, unpacked: true}
	sent.Pose, sent.date = p.worldPose(e)
	p.renew(e, false)
	p.update(e.Row)
}

// update follows an exposed person, and reports whether they have left the vehicle.
func (p exposer) update(row entity.Row) (left bool) {
	e, x := p.sources.Table.At(row), &p.frame.Index
	if !p.onVehicle(e) {
		p.exposed.has.Remove(row)
		return true
	}
	x.Places[row].Site = x.Site(row) // which chooses its lane
	pose, date := p.worldPose(e)
	p.send(e, &pose, date)
	return false
}

func (p exposer) worldPose(e *entity.Entity) (people.Pose, core.Time) {
	table := p.sources.Table
	pose, root := table.WorldPose(e.Row), table.At(table.Root(e.Row))
	if p.frame.Index.Places[root.Row].Moving {
		return pose, root.Date
	}
	pose.Velocity = geom.Vec{}
	return pose, max(root.Date, table.Posture(e.Row).Date)
}

// CrowdOf returns the exposed poses, or else the usual ones.
func (f *Frame) CrowdOf(exposed bool) *Crowd {
	if exposed {
		return &f.Exposed.Crowd
	}
	return &f.Crowd
}

// records returns a person's records in one of the crowds.
func (f *Frame) records(c *Crowd, row entity.Row) (near, far *Record) {
	if c.exposed {
		return &f.Exposed.Near[row], &f.Exposed.Far[row]
	}
	return &f.Motion.Near[row], &f.Motion.Far[row]
}
