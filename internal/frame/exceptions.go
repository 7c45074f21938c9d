package frame

import (
	"iter"
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
)

// Exceptions overrule distance for hidden people, and for viewers who look from elsewhere. They
// may change between passes. The zero value has none.
type Exceptions struct {
	hidden dense.Set[entity.Row]
	seenBy map[entity.Row][]entity.Row // by hidden person, in order

	away   dense.Set[entity.Row]       // viewers
	roots  map[entity.Row]entity.Row   // by viewer who is away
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

// Keep has a viewer keep a root in view, with all that rides on it, wherever the viewer looks from.
// It replaces the viewer's last root. With [entity.None] the viewer keeps nothing.
func (e *Exceptions) Keep(viewer, root entity.Row) {
	if e.away.Has(viewer) {
		last := e.roots[viewer]
		e.aboard[last] = dense.Drop(e.aboard[last], slices.Index(e.aboard[last], viewer))
		if len(e.aboard[last]) == 0 {
			delete(e.aboard, last)
		}
		delete(e.roots, viewer)
		e.away.Remove(viewer)
	}
	if root == entity.None {
		return
	}
	if e.roots == nil {
		e.roots, e.aboard = map[entity.Row]entity.Row{}, map[entity.Row][]entity.Row{}
	}
	e.away.Add(viewer)
	e.roots[viewer] = root
	e.aboard[root] = append(e.aboard[root], viewer)
}

func (e *Exceptions) keeps(viewer, root entity.Row) bool {
	return e.away.Has(viewer) && e.roots[viewer] == root
}

// appendKept appends the root that a viewer keeps in view, if any.
func (e *Exceptions) appendKept(rows []entity.Row, viewer entity.Row) []entity.Row {
	if e.away.Has(viewer) {
		return append(rows, e.roots[viewer])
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
