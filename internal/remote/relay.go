// Package remote lets a player's connection be on one node of a cluster, and the person on another.
//
// The node with the connection, the player's home, keeps each request until the owner has judged
// it. The owner sends back what is for that client alone. All nodes share a directory of who is
// connected where. It all goes over links that make a lossy transport reliable.
package remote

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

const (
	lostAfter     = 2 * time.Second // of a node's absence from the peers
	sweepInterval = 500 * time.Millisecond
)

// Node names one run of a process. It is never 0, and never used again.
type Node uint64

// Cluster is what a relay needs of its node.
type Cluster interface {
	Self() Node
	// Peers returns the other live nodes, in order.
	Peers() []Node
	// Owner returns who owns a guest, as best known, or 0.
	Owner(guest entity.Row) Node
	// Meet asks for an own root to be handed to the owner of a guest.
	Meet(own, guest entity.Row)
}

// shared is what all parts of a relay use.
type shared struct {
	*session.Gate
	cluster   Cluster
	self      Node
	links     links
	directory directory
}

func (s *shared) isPeer(node Node) bool {
	_, live := slices.BinarySearch(s.cluster.Peers(), node)
	return live && !s.links.isLost(node)
}

// connectedElsewhere returns the entry of a player whose connection another node has, or nil.
func (s *shared) connectedElsewhere(id core.PlayerID) *entry {
	if e := s.directory.present(id); e != nil && !e.unconnected && e.home != s.self {
		return e
	}
	return nil
}

// ownerOf returns 0 for None, and for a guest whose owner is not known.
func (s *shared) ownerOf(row entity.Row) Node {
	switch {
	case row == entity.None:
		return 0
	case !s.Table.At(row).Guest:
		return s.self
	}
	return s.cluster.Owner(row)
}

// Relay is one node's part.
type Relay struct {
	*shared
	people     people
	presence   presence
	arrivals   arrivals
	locator    locator
	forwarder  forwarder
	judge      judge
	streams    privateStreams
	combat     combat
	viewpoints viewpoints

	changes    *entity.Cursor
	inbox      []transmission
	introduced map[Node]bool
	steppedAt  core.Time
	sweptAt    core.Time
	scratch    []byte
}

type transmission struct {
	from Node
	header
	messages []byte
}

// New returns the relay of a world that has no players yet. [Relay.Start] must follow.
func New(gate *session.Gate) *Relay {
	s := &shared{Gate: gate, links: links{clock: gate.Clock}, directory: directory{map[core.PlayerID]*entry{}, map[core.PlayerID]*entry{}}}
	r := &Relay{shared: s, introduced: map[Node]bool{}, changes: gate.Table.Follow(entity.Placed | entity.Bucket | entity.Ties)}
	r.people = people{shared: s, ledger: stats.Travel(gate.Roster.Stats, &r.combat)}
	r.arrivals = arrivals{shared: s, people: &r.people, publish: r.presence.publish}
	r.presence = presence{shared: s, people: &r.people, arrivals: &r.arrivals}
	r.locator = locator{s, &r.people}
	r.judge = judge{shared: s, people: &r.people, redirected: map[foreignAttempt]core.Time{}}
	r.forwarder = forwarder{shared: s, people: &r.people, judge: &r.judge, attempts: map[attempt]*queue{}}
	r.streams = privateStreams{shared: s, people: &r.people, decoder: wire.Decoder{Sender: wire.FromServer}}
	r.combat = combat{shared: s, people: &r.people, streams: &r.streams}
	r.viewpoints = viewpoints{shared: s, people: &r.people}
	return r
}

// Start makes the world's players part of a cluster.
func (r *Relay) Start(cluster Cluster) {
	r.cluster, r.self = cluster, cluster.Self()
	r.Cluster = struct {
		*presence
		*forwarder
		*privateStreams
		*viewpoints
	}{&r.presence, &r.forwarder, &r.streams, &r.viewpoints}
	r.Roster.OnTransition = r.combat.noteTransition
	r.Tracer.Raise = r.combat.raise
	r.Views.Secrets.Directory = &r.directory
	r.Views.ForwardReadings(r.streams.sendReading)
}

// Stop has seats held for the players who leave from now on, as if the node had died.
func (r *Relay) Stop() { r.presence.stopping = true }

// Watched lists where the players who are connected here look from, or are about to.
func (r *Relay) Watched() iter.Seq[entity.Spot] { return r.locator.watched }

// Receive keeps a copy of another node's transmission for the next [Relay.Step].
func (r *Relay) Receive(from Node, data []byte) error {
	t, c := transmission{from: from}, pack.Reader(data, 0)
	t.pack(&c)
	if c.Err() == nil && from != r.self {
		t.messages = slices.Clone(c.Bytes)
		r.inbox = append(r.inbox, t)
	}
	return c.Err()
}

// Step acts on what has been received, and on the time. It comes before the world's tick.
// It returns the first message that was broken, whose packet was dropped from there on.
func (r *Relay) Step() (broken error) {
	now := r.Clock.Now()
	r.followPeers(now)
	for _, t := range r.inbox {
		l := r.links.to(t.from)
		if l.lost {
			continue
		}
		if t.generation > l.generation {
			r.restart(l, t.generation)
		}
		l.receive(t.header, t.messages, func(messages []byte) { broken = cmp.Or(broken, r.deliver(t.from, messages)) })
	}
	clear(r.inbox)
	r.inbox = r.inbox[:0]
	r.presence.endOver()
	if !r.Journal.Frozen {
		r.arrivals.step()
	}
	r.forwarder.advance()
	r.combat.step()
	r.viewpoints.step()
	if now.Sub(r.sweptAt) >= sweepInterval {
		r.sweep(now)
	}
	return broken
}

// followPeers notices the nodes that have come and gone. Time in which this one was frozen or paused is no other's absence.
func (r *Relay) followPeers(now core.Time) {
	excused := r.Journal.Frozen || now.Sub(r.steppedAt) > lostAfter/2
	r.steppedAt = now
	for _, node := range r.cluster.Peers() {
		l := r.links.to(node)
		l.liveAt, l.lost = now, false
		if len(l.unacked) > maxUnacked {
			r.restart(l, l.generation+1)
		}
		if !r.introduced[node] {
			r.introduced[node] = true
			r.presence.introduce(node)
		}
	}
	for _, l := range r.links.all {
		switch {
		case l.lost:
		case excused:
			l.liveAt = now
		case now.Sub(l.liveAt) > lostAfter:
			l.lost = true
			r.restart(l, l.generation+1)
			r.presence.noteLostNode(l.node)
		}
	}
}

func (r *Relay) restart(l *link, generation uint64) {
	l.restart(generation)
	r.forwarder.restart(l.node)
	delete(r.introduced, l.node)
}

func (r *Relay) deliver(from Node, messages []byte) error {
	c := pack.Reader(messages, 0)
	for len(c.Bytes) > 0 {
		var kind messageKind
		pack.Uint(&c, &kind)
		switch kind {
		case kindEntry:
			read(&c, func(m *entry) { r.presence.learn(m) })
		case kindRequest:
			read(&c, func(m *request) { r.judge.receive(from, m) })
		case kindVerdict:
			read(&c, func(m *verdict) { r.forwarder.receiveVerdict(from, m) })
		case kindRedirect:
			read(&c, func(m *redirect) { r.forwarder.receiveRedirect(from, m) })
		case kindLocation:
			read(&c, func(m *location) { r.locator.receive(from, m) })
		case kindPrivate:
			read(&c, func(m *private) { c.Check(r.streams.receive(m)) })
		case kindShot:
			read(&c, r.combat.receive)
		case kindViewpoint:
			read(&c, r.viewpoints.receive)
		default:
			c.Check(core.ErrMalformed.Because("node %d sent a message of the unknown kind %d", from, kind))
		}
	}
	return c.Err()
}

// read handles the next message, unless it is broken.
func read[M any, Pointer interface {
	*M
	message
}](c *pack.Coder, handle func(Pointer)) {
	m := Pointer(new(M))
	if m.pack(c); c.Err() == nil {
		handle(m)
	}
}

// sweep does what need not be done in each tick.
func (r *Relay) sweep(now core.Time) {
	if now/core.Time(time.Minute) != r.sweptAt/core.Time(time.Minute) {
		r.forget(now)
	}
	r.sweptAt = now
	r.presence.evictUnowned(now)
	if r.Journal.Frozen {
		return
	}
	for p := range r.people.all {
		if !p.Guest {
			r.locator.tell(p)
		}
	}
	for news := range r.arrivals.news {
		r.presence.publish(news)
	}
}

func (r *Relay) forget(now core.Time) {
	r.judge.forgetAttempts(now)
	r.presence.forgetDeparted(now)
	r.links.all = slices.DeleteFunc(r.links.all, func(l *link) bool { return l.lost && now.Sub(l.liveAt) > 2*forgetAfter })
}

// Flush sends what is due to the other nodes. The bytes are borrowed until send returns.
func (r *Relay) Flush(send func(to Node, data []byte)) {
	for row, changes := range r.changes.Read() {
		e := r.Table.At(row)
		if e.Kind == entity.Vacant || e.Removed || e.Guest {
			continue
		}
		if e.Kind == entity.Person {
			r.presence.noteTeam(r.people.byRow[row])
		}
		if changes.Has(entity.Placed | entity.Bucket) {
			r.locator.tellAboard(row)
		}
	}
	r.forwarder.advance()
	for _, l := range r.links.all {
		if !l.lost {
			r.scratch = l.flush(r.Clock.Now(), r.scratch, send)
		}
	}
}
