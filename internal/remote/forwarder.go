package remote

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/wire"
)

const (
	maxQueued = 512 // requests
	// A request that finds no owner is refused after maxWait. A sample, which the next makes up for, is dropped after maxSampleWait.
	maxWait       = 10 * time.Second
	maxSampleWait = 500 * time.Millisecond
)

// forwarder keeps each request of the players who are connected here until an owner has judged it.
type forwarder struct {
	*shared
	people *people
	judge  *judge

	busy     []*queue // that have requests, or have just lost their last
	attempts map[attempt]*queue
	last     attempt
}

// queue holds requests that must be judged in order. Those on their way all went to one node.
type queue struct {
	person   *person
	requests []queued
	sent     int // how many are on their way
	to       Node
	attempt  attempt // or 0
	listed   bool    // among the busy
}

type queued struct {
	request
	subject wire.Answer
}

func isSample(kind core.Request) bool {
	return kind == core.RequestMotion || kind == core.RequestInput || kind == core.RequestWalk
}

// Takes implements [session.Cluster].
func (f *forwarder) Takes(player *roster.Player, id core.VehicleID) bool {
	if player.Guest || f.Journal.Frozen || len(f.people.of(player).own.requests) > 0 {
		return true
	}
	row, exists := f.Table.Vehicle(id)
	return exists && f.Table.At(row).Guest
}

// Forward implements [session.Cluster].
func (f *forwarder) Forward(player *roster.Player, asked session.Request) error {
	p, subject := f.people.of(player), session.Subject(asked)
	q := f.queueFor(p, subject)
	if len(q.requests) == maxQueued {
		return core.ErrLimit.Because("%d requests are waiting for another node", maxQueued)
	}
	body, err := encodeRequest(asked)
	if err != nil {
		return err
	}
	r := request{actor: f.ActorOf(player, session.Named(asked)), opened: p.opened, arrived: f.Clock.Now(), roundTrip: f.people.roundTrip(p), body: body}
	q.requests = append(q.requests, queued{r, subject})
	if !q.listed {
		q.person, q.listed = p, true
		f.busy = append(f.busy, q)
	}
	return nil
}

// queueFor keeps what a player has witnessed apart, so that it holds up no input.
func (f *forwarder) queueFor(p *person, subject wire.Answer) *queue {
	if subject.Request != core.RequestDamage && subject.Request != core.RequestOpening {
		return &p.own
	}
	if row, exists := f.Table.Vehicle(subject.Vehicle); exists && f.Table.Root(row) == f.Table.Root(p.Row) {
		return &p.own
	}
	return &p.witnessed
}

// advance judges or sends whatever can be now.
func (f *forwarder) advance() {
	f.busy = slices.DeleteFunc(f.busy, func(q *queue) bool {
		if f.people.isConnectedHere(q.person) {
			f.advanceQueue(q)
		} else {
			q.requests = nil
		}
		if q.listed = len(q.requests) > 0; !q.listed {
			f.endAttempt(q)
		}
		return !q.listed
	})
}

func (f *forwarder) advanceQueue(q *queue) {
	if q.sent > 0 && !f.isPeer(q.to) && f.judgeOf(q.person, &q.requests[0]) != q.to {
		f.endAttempt(q) // its node has died, and another has taken over
	}
	f.expire(q)
	for q.sent < len(q.requests) {
		next := &q.requests[q.sent]
		to := f.judgeOf(q.person, next)
		switch {
		case q.sent > 0 && to != q.to:
			return
		case to == f.self:
			v, judged := f.judge.try(f.self, &next.request)
			if !judged {
				return
			}
			f.answer(q, 0, v.outcome, v.err())
		case f.isPeer(to):
			f.send(q, next, to)
		default:
			return
		}
	}
}

// judgeOf returns the node that a request goes to, or 0.
func (f *forwarder) judgeOf(p *person, r *queued) Node {
	if judgedByVehicle(r.subject.Request) {
		row, exists := f.Table.Vehicle(r.subject.Vehicle)
		if !exists {
			return f.self // which refuses it
		}
		if f.Table.Root(row) != f.Table.Root(p.Row) {
			return f.ownerOf(row)
		}
	}
	if p.Guest && f.isPeer(p.owner) {
		return p.owner
	}
	return f.ownerOf(p.Row)
}

func (f *forwarder) send(q *queue, r *queued, to Node) {
	if q.attempt == 0 || to != q.to {
		f.endAttempt(q)
		f.last++
		q.attempt, q.to = f.last, to
		f.attempts[q.attempt] = q
	}
	r.attempt = q.attempt
	f.links.send(to, &r.request)
	q.sent++
}

// endAttempt takes back the requests that are on their way. Any later verdict on them is ignored.
func (f *forwarder) endAttempt(q *queue) {
	delete(f.attempts, q.attempt)
	q.attempt, q.sent = 0, 0
}

// expire gives up on the requests that have waited too long to be sent.
func (f *forwarder) expire(q *queue) {
	now := f.Clock.Now()
	for i := q.sent; i < len(q.requests); {
		switch r := &q.requests[i]; {
		case now.Sub(r.arrived) <= maxSampleWait:
			return
		case isSample(r.subject.Request):
			q.requests = slices.Delete(q.requests, i, i+1)
		case now.Sub(r.arrived) > maxWait:
			f.answer(q, i, damage.CutOff, core.ErrFrozen.Because("no node could judge the request within %v", maxWait))
		default:
			i++
		}
	}
}

func (f *forwarder) answer(q *queue, index int, outcome damage.Outcome, refusal error) {
	answer := q.requests[index].subject
	if answer.Request == core.RequestDamage {
		answer.Outcome = outcome
	}
	q.requests = slices.Delete(q.requests, index, index+1)
	_ = f.Answer(q.person.Player, answer, refusal) // which returns the refusal
}

// awaiting returns the queue that waits for a node's word on an attempt, or nil.
func (f *forwarder) awaiting(from Node, a attempt) *queue {
	if q := f.attempts[a]; q != nil && q.to == from && q.sent > 0 && f.people.isConnectedHere(q.person) {
		return q
	}
	return nil
}

func (f *forwarder) receiveVerdict(from Node, v *verdict) {
	if q := f.awaiting(from, v.attempt); q != nil {
		q.sent--
		f.answer(q, 0, v.outcome, v.err())
	}
}

func (f *forwarder) receiveRedirect(from Node, r *redirect) {
	if q := f.awaiting(from, r.attempt); q != nil {
		f.endAttempt(q)
		if p := q.person; q == &p.own && (p.owner == from || p.owner == 0) {
			p.owner = r.owner
		}
	}
}

// restart takes back what was on its way over a link that has started again.
func (f *forwarder) restart(node Node) {
	for _, q := range f.busy {
		if q.to == node {
			f.endAttempt(q)
		}
	}
}
