package node

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

// publisher sends each other node the cells that it wants. It implements [border.Publisher].
type publisher struct {
	*base
	members     *members
	holdings    *holdings
	departures  *departures
	viewRange   float64          // m
	feeds       set[border.Feed] // that have, or lately had, something of this node's
	subscribers []*subscriber    // by id
	sessions    uint64
	buffer      []byte // has the data of all updates that wait
	onNewFeed   func(border.Feed)
}

// subscriber is what one node wants, and has been sent.
type subscriber struct {
	node   ID
	wanted map[cell]uint64        // the version that added each
	sent   map[border.Feed]uint64 // the number of the last batch with each feed; without one it needs the whole feed
	lacks  bool                   // a wanted feed may not be in sent

	batch      batch // the next
	size       int   // of its updates
	sentAt     core.Time
	resentFrom uint64 // the first batch that followed the last resend
	resentAt   core.Time
}

func (s *subscriber) wants(c cell) bool {
	return c == wideCell || s.wanted[c] != 0 || s.wanted[everyCell] != 0
}

func (p *publisher) subscriber(node ID) *subscriber {
	for _, s := range p.subscribers {
		if s.node == node {
			return s
		}
	}
	return nil
}

// syncSubscribers makes one for each live node, and no other.
func (p *publisher) syncSubscribers() {
	p.subscribers = slices.DeleteFunc(p.subscribers, func(s *subscriber) bool { return !p.members.isLive(s.node) })
	for i, node := range p.members.ids {
		if i == len(p.subscribers) || p.subscribers[i].node != node {
			p.sessions++
			s := &subscriber{node: node, sent: map[border.Feed]uint64{}, lacks: true, batch: batch{Session: p.sessions, Number: 1, Covers: 1}}
			p.subscribers = slices.Insert(p.subscribers, i, s)
		}
	}
}

func (p *publisher) receiveInterest(from ID, m *interest) {
	s := p.subscriber(from)
	if s == nil || m.Version <= s.batch.Interest {
		return
	}
	before := s.wanted
	s.wanted = make(map[cell]uint64, len(m.Cells))
	for _, w := range m.Cells {
		s.wanted[w.Cell] = w.Since
	}
	maps.DeleteFunc(s.sent, func(f border.Feed, _ uint64) bool { return s.wanted[cellOf(f)] != before[cellOf(f)] })
	s.batch.Interest = m.Version
	s.lacks = true
}

func (p *publisher) receiveResend(from ID, m *resend) {
	s := p.subscriber(from)
	if s == nil || m.Session != s.batch.Session || m.From <= s.resentFrom && p.now().Sub(s.resentAt) < retryInterval {
		return
	}
	before := len(s.sent)
	maps.DeleteFunc(s.sent, func(_ border.Feed, last uint64) bool { return last >= m.From })
	p.metrics.Resends += uint64(before - len(s.sent))
	s.batch.Covers = min(s.batch.Covers, m.From)
	s.resentFrom, s.resentAt = s.batch.Number, p.now()
	s.lacks = true
}

// File implements [border.Publisher].
func (p *publisher) File(u *border.Unit) border.Feed {
	home := p.departures.noteChange(u)
	if home == nil {
		return transitFeed(p.layout.regionAt(u.Spot))
	}
	feed := p.feedFor(u, home.Region)
	p.open(feed)
	return feed
}

func (p *publisher) feedFor(u *border.Unit, r regionIndex) border.Feed {
	if u.Reach > p.viewRange {
		return feedOf(r, wideCell)
	}
	return feedOf(r, p.layout.cellAt(u.Spot))
}

// open reports whether a feed is new.
func (p *publisher) open(feed border.Feed) bool {
	if p.feeds[feed] {
		return false
	}
	p.feeds.add(feed)
	p.onNewFeed(feed)
	for _, s := range p.subscribers {
		s.lacks = true
	}
	return true
}

// noteAdoption has those who watch the place where a unit has arrived hear of it, even if it is gone by the next flush.
func (p *publisher) noteAdoption(root border.Ref, r regionIndex) {
	u, _ := p.port.Unit(root)
	feed := p.feedFor(&u, r)
	p.port.Await(root, feed)
	if !p.open(feed) {
		return
	}
	for _, s := range p.subscribers {
		if s.wants(cellOf(feed)) {
			s.sent[feed] = s.batch.Number // it is empty, so they lack nothing
		}
	}
}

// Removed implements [border.Publisher].
func (p *publisher) Removed(ref border.Ref, _ border.Feed, stableKey string) {
	p.holdings.noteRemoval(ref, stableKey)
}

// Watched implements [border.Publisher].
func (p *publisher) Watched(feed border.Feed) bool {
	return slices.ContainsFunc(p.subscribers, func(s *subscriber) bool { return s.sent[feed] != 0 })
}

// Send implements [border.Publisher].
func (p *publisher) Send(feed border.Feed, data []byte) {
	start := len(p.buffer)
	p.buffer = append(p.buffer, data...)
	for _, s := range p.subscribers {
		if s.sent[feed] != 0 {
			p.add(s, feed, p.buffer[start:])
		}
	}
}

func (p *publisher) add(s *subscriber, feed border.Feed, data []byte) {
	if s.size > maxBundle {
		p.post(s)
	}
	s.batch.Updates = append(s.batch.Updates, update{feed, p.holdings.byRegion[regionOf(feed)].Term, data})
	s.size += len(data)
	s.sent[feed] = s.batch.Number
}

// publish sends the tick's changes, and then the feeds that a node lacks.
func (p *publisher) publish() {
	p.buffer = p.buffer[:0]
	p.port.Publish(p)
	for _, s := range p.subscribers {
		if s.lacks {
			p.addLacking(s)
		}
		// An empty batch reveals that the last was lost.
		if len(s.batch.Updates) > 0 || p.now().Sub(s.sentAt) >= p.timing.heartbeat || s.batch.Number == 1 {
			p.post(s)
		}
	}
}

func (p *publisher) addLacking(s *subscriber) {
	s.lacks = false
	for _, feed := range sortedKeys(p.feeds) {
		if s.sent[feed] == 0 && s.wants(cellOf(feed)) {
			start := len(p.buffer)
			p.buffer = p.port.AppendFeed(p.buffer, feed)
			p.add(s, feed, p.buffer[start:])
		}
	}
}

func (p *publisher) post(s *subscriber) {
	b := &s.batch
	b.Sent = p.clock.Now()
	p.mail.send(s.node, b)
	b.Number++
	b.Covers, b.Updates = b.Number, b.Updates[:0]
	s.size, s.sentAt = 0, p.now()
}

// occupied returns the feeds that have something, and forgets the empty ones that no node needs to hear of.
func (p *publisher) occupied() (feeds []border.Feed) {
	for _, feed := range sortedKeys(p.feeds) {
		if len(p.port.Units(feed)) > 0 {
			feeds = append(feeds, feed)
		} else if !slices.ContainsFunc(p.subscribers, func(s *subscriber) bool { return s.wants(cellOf(feed)) }) {
			p.feeds.remove(feed)
		}
	}
	return feeds
}

// drop ends a region's feeds, and returns them.
func (p *publisher) drop(r regionIndex) []border.Feed {
	dropped := slices.DeleteFunc(sortedKeys(p.feeds), func(f border.Feed) bool { return regionOf(f) != r })
	p.feeds.remove(dropped...)
	for _, s := range p.subscribers {
		maps.DeleteFunc(s.sent, func(f border.Feed, _ uint64) bool { return regionOf(f) == r })
	}
	return dropped
}
