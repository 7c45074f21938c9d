package motorpooltest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

const logTimeout = time.Second

var errTimeout = errors.New("the logs did not answer")

// agenda is what is to happen, in order of time.
type agenda []task

type task struct {
	due core.Time
	do  func()
}

func (a *agenda) add(due core.Time, do func()) {
	i, _ := slices.BinarySearchFunc(*a, due+1, func(t task, at core.Time) int { return cmp.Compare(t.due, at) })
	*a = slices.Insert(*a, i, task{due, do})
}

func (a *agenda) run(now core.Time) {
	for len(*a) > 0 && (*a)[0].due <= now {
		next := (*a)[0]
		*a = (*a)[1:]
		next.do()
	}
}

// logs stores as a replicated service would, which never loses what it has confirmed.
type logs struct {
	byName   map[string][]node.Entry
	last     node.Sequence // of all logs
	requests agenda
}

func (l *logs) append(name string, after node.Sequence, data []byte) (node.Sequence, error) {
	entries := l.byName[name]
	if len(entries) > 0 && entries[len(entries)-1].Sequence != after || len(entries) == 0 && after != 0 {
		return 0, node.ErrConflict
	}
	l.last++
	l.byName[name] = append(entries, node.Entry{Sequence: l.last, Data: data})
	return l.last, nil
}

func (l *logs) after(name string, sequence node.Sequence) []node.Entry {
	return slices.DeleteFunc(slices.Clone(l.byName[name]), func(e node.Entry) bool { return e.Sequence <= sequence })
}

// Log returns the entries that a log has now.
func (c *Cluster) Log(name string) []node.Entry { return c.logs.after(name, 0) }

// transport is one node's [node.Transport].
type transport struct {
	cluster *Cluster
	owner   *Node
}

func (t transport) Listen(self node.ID) { t.owner.id = self }

// cross returns when something that is sent over a link arrives, and whether it does.
func (t transport) cross(link Link, sent core.Time) (core.Time, bool) {
	pipe := Pipe{Link: link, random: t.cluster.random}
	return sent.Add(pipe.delay()), !link.Cut && !t.owner.Cut && !pipe.chance(link.Loss)
}

func (t transport) Send(to node.ID, data []byte) {
	c := t.cluster
	c.Bytes += len(data)
	c.Messages++
	for _, n := range c.nodes {
		if n == t.owner || n.id == 0 || n.Cut || to != node.Everyone && to != n.id {
			continue
		}
		t.sendCopy(n, data)
		if c.Network.Duplicate > 0 && c.random.Float64() < c.Network.Duplicate {
			t.sendCopy(n, data)
		}
	}
}

func (t transport) sendCopy(to *Node, data []byte) {
	clock := t.cluster.Clock
	arrives, delivered := t.cross(t.cluster.Network, clock.Now())
	if !delivered {
		return
	}
	data = slices.Clone(data)
	to.inbox.add(arrives, func() {
		if err := to.Node.Receive(data, to.ServerClock.Now().Add(arrives.Sub(clock.Now()))); err != nil {
			to.fail(fmt.Errorf("at %v, node %d refused a message of node %d: %w", clock.Now(), to.id, t.owner.id, err))
		}
	})
}

// request runs serve at the logs, and then on the node either what that returns or fail.
func (t transport) request(serve func() (answer func()), fail func()) {
	c := t.cluster
	deadline := c.Clock.Now().Add(logTimeout)
	arrives, delivered := t.cross(c.LogLink, c.Clock.Now())
	returns, answered := t.cross(c.LogLink, arrives)
	answered = answered && delivered && returns < deadline
	if !answered {
		t.owner.inbox.add(deadline, fail)
	}
	if delivered {
		c.logs.requests.add(arrives, func() {
			if answer := serve(); answered {
				t.owner.inbox.add(returns, answer)
			}
		})
	}
}

func (t transport) Append(log string, after node.Sequence, data []byte, done func(node.Sequence, error)) {
	t.cluster.Stored += len(data)
	data = slices.Clone(data)
	t.request(func() func() {
		sequence, err := t.cluster.logs.append(log, after, data)
		return func() { done(sequence, err) }
	}, func() { done(0, errTimeout) })
}

// Read is stale as often as the link loses something.
func (t transport) Read(log string, after node.Sequence, done func([]node.Entry, error)) {
	c := t.cluster
	t.request(func() func() {
		entries := c.logs.after(log, after)
		if c.random.Float64() < c.LogLink.Loss {
			entries = entries[:c.random.IntN(len(entries)+1)]
		}
		return func() { done(entries, nil) }
	}, func() { done(nil, errTimeout) })
}

func (t transport) Trim(log string, before node.Sequence) {
	l := &t.cluster.logs
	t.request(func() func() {
		l.byName[log] = l.after(log, max(before, 1)-1)
		return func() {}
	}, func() {})
}
