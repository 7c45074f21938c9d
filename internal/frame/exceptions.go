package frame

import (
	"iter"
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
)

// Exceptions overrule distance for hidden people, and for viewers who look from elsewhere. They
// may change between passes. The zero value has none.
type Exceptions struct {
	hidden dense.Set[entity.Row]
	seenBy map[entity.Row][]entity.Row // by hidden person, in order

	away   dense.Set[entity.Row]       // viewers
	roots  map[entity.Row][]entity.Row // by viewer who is away: its own, and then those that carry it
	aboard map[entity.Row][]entity.Row // the same viewers, by root
}

// Hide keeps a person out of the view of all but some viewers, who are in order.
func (e *Exceptions) Hide(person entity.Row, seenBy []entity.Row) {
	if e.seenBy == nil {
		e.seenBy = map[entity.Row][]entity.Row{}
	}
	e.hidden.Add(person)
	e.seenBy[person] = seenBy
}

// Show undoes [Exceptions.Hide].
func (e *Exceptions) Show(person entity.Row) {
	e.hidden.Remove(person)
	delete(e.seenBy, person)
}

// Hides reports whether a row is a person who is hidden from a viewer.
func (e *Exceptions) Hides(row, viewer entity.Row) bool {
	if !e.hidden.Has(row) || row == viewer {
		return false
	}
	_, allowed := slices.BinarySearch(e.seenBy[row], viewer)
	return !allowed
}

// Keep has a viewer keep some roots in view, wherever the viewer looks from: its own with all that rides
// on it, and then the vehicles of those that carry it. It borrows the slice. Notices of its last roots still reach it until [Exceptions.Release].
func (e *Exceptions) Keep(viewer entity.Row, roots []entity.Row) {
	if e.away.Has(viewer) {
		delete(e.roots, viewer)
		e.away.Remove(viewer)
	}
	if len(roots) == 0 {
		return
	}
	if e.roots == nil {
		e.roots, e.aboard = map[entity.Row][]entity.Row{}, map[entity.Row][]entity.Row{}
	}
	e.away.Add(viewer)
	e.roots[viewer] = roots
	for _, root := range roots {
		e.aboard[root] = append(e.aboard[root], viewer)
	}
}

// Release stops the notices of a root that a viewer no longer keeps.
func (e *Exceptions) Release(viewer, root entity.Row) {
	e.aboard[root] = dense.Drop(e.aboard[root], slices.Index(e.aboard[root], viewer))
	if len(e.aboard[root]) == 0 {
		delete(e.aboard, root)
	}
}

// keeps reports whether a viewer who is away keeps a row in view. Standing on a vehicle does not undo its hiding.
func (x *Index) keeps(viewer, row entity.Row) bool {
	place := &x.Places[row]
	at := slices.Index(x.Exceptions.roots[viewer], place.Root)
	return at == 0 || at > 0 && place.Kind == entity.Vehicle && x.overrides.byPair[pair{viewer, row}] != vehicles.Never
}

// appendKept appends the roots that a viewer keeps in view.
func (e *Exceptions) appendKept(rows []entity.Row, viewer entity.Row) []entity.Row {
	if e.away.Has(viewer) {
		return append(rows, e.roots[viewer]...)
	}
	return rows
}

// Changed lists the entities that the last frame had some kinds of change to, each with all of its changes.
func (b *Builder) Changed(wanted entity.Changes) iter.Seq2[entity.Row, entity.Changes] {
	return func(yield func(entity.Row, entity.Changes) bool) {
		for i := range b.changes {
			if c := &b.changes[i]; c.Has(wanted) && !yield(c.notice.Row, c.Changes) {
				return
			}
		}
	}
}
