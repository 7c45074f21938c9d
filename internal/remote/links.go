package remote

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pack"
)

const (
	resendAfter = 80 * time.Millisecond
	packetSize  = 64 << 10 // bytes from which messages go into another packet
	window      = 64       // packets that may be on their way
	maxUnacked  = 1024     // packets, past which a link starts again
)

// link carries messages to and from one other node, in order and once, over a transport that loses, repeats and reorders.
type link struct {
	node Node
	// generation counts the restarts, each of which drops all that was on its way. Both ends go by the higher.
	generation uint64
	liveAt     core.Time // when the node was last among the peers
	lost       bool      // it has been absent for too long, so nothing goes to it or comes from it

	open    []byte   // messages that are in no packet yet
	unacked []packet // in order
	acked   uint64   // the number of unacked[0]

	expected uint64            // the number of the next packet to deliver
	early    map[uint64][]byte // packets that came before it
	owesAck  bool
}

type packet struct {
	messages []byte
	sent     bool
	sentAt   core.Time
}

// header starts each transmission. Messages follow, unless it only acknowledges.
type header struct{ generation, expected, number uint64 }

func (h *header) pack(c *pack.Coder) { pack.Uint(c, &h.generation, &h.expected, &h.number) }

func (l *link) restart(generation uint64) {
	*l = link{node: l.node, generation: generation, liveAt: l.liveAt, lost: l.lost, owesAck: true}
}

// seal closes the open packet.
func (l *link) seal() {
	if len(l.open) > 0 {
		l.unacked = append(l.unacked, packet{messages: slices.Clone(l.open)})
		l.open = l.open[:0]
	}
}

// flush transmits the packets that are new or overdue. It returns scratch, which it writes them in.
func (l *link) flush(now core.Time, scratch []byte, send func(Node, []byte)) []byte {
	transmit := func(number uint64, messages []byte) {
		c := pack.Writer(scratch[:0], 0)
		(&header{l.generation, l.expected, number}).pack(&c)
		scratch = append(c.Bytes, messages...) //nolint:gocritic // the coder wrote in scratch
		send(l.node, scratch)
		l.owesAck = false
	}
	l.seal()
	for i := range min(len(l.unacked), window) {
		if p := &l.unacked[i]; !p.sent || now.Sub(p.sentAt) >= resendAfter {
			p.sent, p.sentAt = true, now
			transmit(l.acked+uint64(i), p.messages)
		}
	}
	if l.owesAck {
		transmit(0, nil)
	}
	return scratch
}

// receive takes a transmission of this generation or an older one, and delivers the packets that are now in order.
func (l *link) receive(h header, messages []byte, deliver func([]byte)) {
	if h.generation < l.generation {
		l.owesAck = true
		return
	}
	if count := h.expected - l.acked; count <= uint64(len(l.unacked)) {
		l.unacked = slices.Delete(l.unacked, 0, int(count))
		l.acked = h.expected
	}
	if len(messages) == 0 {
		return
	}
	l.owesAck = true
	if h.number-l.expected >= window {
		return
	}
	if h.number > l.expected {
		if l.early == nil {
			l.early = map[uint64][]byte{}
		}
		l.early[h.number] = messages
		return
	}
	for ; messages != nil; messages = l.early[l.expected] {
		delete(l.early, l.expected)
		l.expected++
		deliver(messages)
	}
}

// links holds a link to each node that has been heard of.
type links struct {
	clock core.Clock
	all   []*link // in order of node
	coder pack.Coder
}

func (ls *links) search(node Node) (int, bool) {
	return slices.BinarySearchFunc(ls.all, node, func(l *link, n Node) int { return cmp.Compare(l.node, n) })
}

// to returns a node's link, which it makes if there is none. A new one counts as live for a while.
func (ls *links) to(node Node) *link {
	at, exists := ls.search(node)
	if !exists {
		ls.all = slices.Insert(ls.all, at, &link{node: node, liveAt: ls.clock.Now()})
	}
	return ls.all[at]
}

func (ls *links) isLost(node Node) bool {
	at, exists := ls.search(node)
	return exists && ls.all[at].lost
}

// send queues a message for one node.
func (ls *links) send(to Node, m message) {
	l := ls.to(to)
	if l.lost {
		return
	}
	ls.coder = pack.Writer(l.open, 0)
	kind := m.kind()
	pack.Uint(&ls.coder, &kind)
	m.pack(&ls.coder)
	if l.open = ls.coder.Bytes; len(l.open) >= packetSize {
		l.seal()
	}
}

// broadcast queues a message for every node.
func (ls *links) broadcast(m message) {
	for _, l := range ls.all {
		ls.send(l.node, m)
	}
}
