package node

import (
	"cmp"
	"maps"
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

const (
	// viewSlack is how many metres beyond their view a node's players have guests, for the time that those take to come.
	viewSlack = 60
	// maxViewSteps is the most cells in each direction that are listed. With a longer view a node wants all.
	maxViewSteps = 12
	// interestLife is how long a cell stays wanted after the reason has gone.
	interestLife = 2 * time.Second
)

// follower asks for the cells around this node's players and entities, and applies what their owners send.
type follower struct {
	*base
	members   *members
	publisher *publisher
	viewSteps int

	viewed    set[cell] // where players look from
	wanted    map[cell]uint64
	version   uint64
	changed   bool // since that version
	nextPrune core.Time

	followed set[border.Feed]
	sources  map[ID]*source
}

// source is how far a node's batches have come.
type source struct {
	session      uint64
	latest       uint64 // the highest number that has come
	next         uint64 // the first that is neither here nor made up for
	nextInterest core.Time
}

func viewStepsFor(viewRange float64) int { return int(math.Ceil((viewRange + viewSlack) / cellSize)) }

// updateInterest tells the other nodes of new cells at once, and of needless ones now and then.
func (f *follower) updateInterest() {
	if f.now() >= f.nextPrune {
		f.nextPrune = f.now().Add(interestLife)
		f.prune()
	}
	for spot := range f.port.Relay.Watched() {
		if c := f.layout.cellAt(spot); !f.viewed[c] {
			f.viewed.add(c)
			f.want(c, f.viewSteps)
		}
	}
	if f.changed {
		f.changed = false
		f.version++
		f.sendInterest(Everyone)
	}
}

// noteOwnFeed wants the neighbours of a cell that this node has something in, for contacts and shots.
func (f *follower) noteOwnFeed(feed border.Feed) { f.want(cellOf(feed), 1) }

func (f *follower) want(centre cell, steps int) {
	cells := set[cell]{}
	addWanted(cells, centre, steps)
	for c := range cells {
		if f.wanted[c] == 0 {
			f.wanted[c] = f.version + 1
			f.changed = true
		}
	}
}

func addWanted(cells set[cell], centre cell, steps int) {
	if steps > maxViewSteps {
		cells.add(everyCell)
	} else if centre != wideCell {
		addAround(cells, centre, steps)
	}
}

func (f *follower) wants(c cell) bool {
	return c == wideCell || c == transitCell || f.wanted[c] != 0 || f.wanted[everyCell] != 0
}

// prune keeps the cells that were needed since the last time.
func (f *follower) prune() {
	needed := set[cell]{}
	for c := range f.viewed {
		addWanted(needed, c, f.viewSteps)
	}
	clear(f.viewed)
	for _, feed := range f.publisher.occupied() {
		addWanted(needed, cellOf(feed), 1)
		f.noteOwnFeed(feed)
	}
	before := len(f.wanted)
	maps.DeleteFunc(f.wanted, func(c cell, _ uint64) bool { return !needed[c] })
	f.changed = f.changed || len(f.wanted) != before
	f.unfollow(func(feed border.Feed) bool { return !f.wants(cellOf(feed)) })
	maps.DeleteFunc(f.sources, func(node ID, _ *source) bool { return !f.members.isLive(node) })
}

func (f *follower) sendInterest(to ID) {
	m := interest{Version: f.version}
	for _, c := range sortedKeys(f.wanted) {
		m.Cells = append(m.Cells, wantedCell{c, f.wanted[c]})
	}
	f.mail.send(to, &m)
}

// setFollowed says whether the guests of a feed stay. Those of other feeds go after a while.
func (f *follower) setFollowed(feed border.Feed, followed bool) {
	switch {
	case followed == f.followed[feed]:
	case followed:
		f.followed.add(feed)
		f.port.Follow(feed)
	default:
		f.followed.remove(feed)
		f.port.Unfollow(feed)
	}
}

func (f *follower) unfollow(matches func(border.Feed) bool) {
	for _, feed := range sortedKeys(f.followed) {
		if matches(feed) {
			f.setFollowed(feed, false)
		}
	}
}

func (f *follower) receiveBatch(from ID, b *batch) (err error) {
	s := f.sourceFor(from, b.Session)
	if b.Session < s.session || b.Number <= s.latest {
		return nil
	}
	s.latest = b.Number
	if b.Covers <= s.next {
		s.next = b.Number + 1
	}
	for _, u := range b.Updates {
		missed, updateErr := f.apply(from, u)
		err = cmp.Or(err, updateErr)
		if missed {
			s.next = min(s.next, b.Number)
		}
	}
	if s.next <= b.Number {
		f.mail.send(from, &resend{s.session, s.next})
	}
	if b.Interest < f.version && f.now() >= s.nextInterest {
		s.nextInterest = f.now().Add(retryInterval)
		f.sendInterest(from)
	}
	f.metrics.Lag = max(f.clock.Now().Sub(b.Sent), 0)
	return err
}

func (f *follower) sourceFor(node ID, session uint64) *source {
	if s := f.sources[node]; s == nil || session > s.session {
		f.sources[node] = &source{session: session, next: 1}
		f.unfollow(func(feed border.Feed) bool { return f.members.owners[regionOf(feed)].node == node })
	}
	return f.sources[node]
}

// apply drops what an earlier owner has sent.
func (f *follower) apply(from ID, u update) (missed bool, err error) {
	if !f.members.noteTerm(from, claim{regionOf(u.Feed), u.Term}) || !f.wants(cellOf(u.Feed)) {
		return false, nil
	}
	f.setFollowed(u.Feed, true)
	return f.port.Apply(u.Feed, u.Data)
}
