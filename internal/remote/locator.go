package remote

import (
	"github.com/motorpool/motorpool/internal/entity"
)

// locator lets the node with a player's connection follow the person, however far that is put and whoever owns it.
type locator struct {
	*shared
	people *people
}

// tell says where an own person is.
func (l *locator) tell(p *person) {
	if p.Remote && !p.Unconnected && p.home != l.self {
		l.links.send(p.home, &location{p.ID, l.Table.Locate(p.Row)})
	}
}

// tellAboard is tell for everyone who rides on an entity, and for that itself.
func (l *locator) tellAboard(row entity.Row) {
	if l.Table.At(row).Kind == entity.Person {
		l.tell(l.people.byRow[row])
	}
	for _, child := range l.Table.Children(row) {
		l.tellAboard(child)
	}
}

// receive corrects an owner that has the person of a connection which is over, as it may after a recovery.
func (l *locator) receive(from Node, m *location) {
	p := l.people.find(m.player)
	if p != nil && p.Guest {
		p.owner, p.located, p.locatedAt = from, m.spot, l.Clock.Now()
	}
	if e := l.directory.entries[m.player]; e != nil && (p == nil || !l.people.isConnectedHere(p)) {
		l.links.send(from, e)
	}
}

func (l *locator) watched(yield func(entity.Spot) bool) {
	for p := range l.people.all {
		if !l.people.isConnectedHere(p) {
			continue
		}
		at := l.Table.Locate(p.Row)
		viewpoint, _, away := l.Views.Viewpoints.Get(p.Row)
		lags := p.Guest && (p.located.Bucket != at.Bucket || p.located.Position.Dist(at.Position) > meetRange)
		if !yield(at) || away && !yield(viewpoint) || lags && !yield(p.located) {
			return
		}
	}
}
