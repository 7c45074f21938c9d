package view

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/wire"
)

// Send takes a packet as soon as it is built. The data is borrowed until it returns.
type Send func(to core.PlayerID, channel core.Channel, data []byte)

// shared is what every task of the pass reads, and none changes.
type shared struct {
	config Config
	frame  *frame.Frame
	table  *entity.Table
	near   grid.Squared

	secrets *Secrets

	send        Send // or nil, to keep packets for the host
	tick        core.Tick
	byteLimit   rate.Limit // of each viewer
	leastMotion int        // bytes of a beat that motion gets, whatever else is sent
}

// task takes some viewers through one tick. It writes only to them and to itself, so several can run at once.
type task struct {
	*shared
	interest interest
	sender   sender
	redactor redactor
	reliable []byte // lent to each viewer whose output is sent at once, so that it stays in the cache
	// allowance is the work that is left for flooded viewers in this tick. Past it they wait, so that a rush of joins makes no long tick.
	allowance int
	// first is the index of the viewer to serve first: the next after the allowance last ran out, so that none waits for ever.
	first int

	// What the pass leaves for the serial step after it.
	anchored []entity.Row // viewers whose anchor has moved, or that have become or stopped being dormant
	idle     []entity.Row // that need no pass until they are woken
	tooSlow  []entity.Row
}

func newTask(s *shared) *task {
	return &task{shared: s, interest: interest{shared: s}, sender: sender{shared: s}, redactor: redactor{secrets: s.secrets}}
}

func (t *task) begin(allowance int) {
	t.allowance = allowance
	t.anchored, t.idle, t.tooSlow = t.anchored[:0], t.idle[:0], t.tooSlow[:0]
	t.sender.begin()
}

// run takes the viewers of some rows through the tick.
func (t *task) run(rows []entity.Row, byRow []*viewer) {
	// A loop of its own is short enough for the processor to wait for many viewers' memory at once.
	for _, row := range rows {
		if v := byRow[row]; v != nil {
			t.plan(v)
		}
	}
	at := t.first
	t.first = 0
	for range rows {
		if at >= len(rows) {
			at = 0
		}
		v, hadAllowance := byRow[rows[at]], t.allowance > 0
		if v != nil {
			t.serve(v)
		}
		if v == nil || v.dormant && !v.pending {
			t.idle = append(t.idle, rows[at])
		}
		at++
		if hadAllowance && t.allowance <= 0 {
			t.first = at
		}
	}
}

// plan decides whether a viewer looks around in this tick.
func (t *task) plan(v *viewer) {
	x := &t.frame.Index
	v.delivery = delivery{}
	if v.pending {
		v.root = x.Places[v.row].Root
	}
	if v.jumped || t.frame.Turns.Due(v.row) || !v.anchor.Near(v.eye(x).Site, t.frame.MaxDrift) {
		v.looks = true
	}
}

func (t *task) serve(v *viewer) {
	eye, oldAnchor, jumped := v.eye(&t.frame.Index), v.anchor, v.jumped
	switch {
	case !v.looks && !v.pending:
	case t.send != nil && !v.direct && !v.paused:
		t.serveAndSend(v)
	default:
		t.serveMessages(v)
	}
	if t.frame.Motion.Due && v.phase == streaming && !v.paused && v.seesMotion() {
		t.sender.serve(v, eye.Site.Point)
	}
	// Only a viewer who has just looked knows that nothing is on its way.
	dormant := !v.seesMotion() && !eye.Moving && (v.looks || v.dormant && v.anchor == eye.Site)
	if jumped || dormant != v.dormant || v.anchor != oldAnchor {
		t.anchored = append(t.anchored, v.row)
	}
	// One that stirs without looking has missed its own turns, and is no longer woken on those of others.
	v.looks = v.dormant && !dormant && !v.looks
	v.dormant = dormant
}

// serveAndSend is serveMessages for a viewer whose output is sent at once. Any backlog goes first.
func (t *task) serveAndSend(v *viewer) {
	out := &v.outbox
	out.reliable.sendAll(t.send, v.id, core.Reliable)
	own := out.reliable.Bytes // what has been queued since the last tick
	t.reliable = append(t.reliable[:0], own...)
	out.reliable.Bytes = t.reliable
	t.serveMessages(v)
	out.reliable.sendAll(t.send, v.id, core.Reliable)
	out.unreliable.sendAll(t.send, v.id, core.Unreliable)
	t.reliable, out.reliable.Bytes = out.reliable.Bytes, own[:0]
	v.pending = !v.quiet()
}

// serveMessages makes all of a viewer's output but the batches of motion.
func (t *task) serveMessages(v *viewer) {
	out := &v.outbox
	out.reliable.recycle()
	if out.reliable.late() > t.config.MaxBacklog {
		v.phase, *out = cutOff, newOutbox(0)
		t.tooSlow = append(t.tooSlow, v.row)
	}
	behind := out.reliable.late()
	t.interest.viewer = v
	if v.looks {
		t.interest.lookAround(v.eye(&t.frame.Index).Site)
	} else {
		t.interest.readNotices()
	}
	if v.phase == streaming && !v.introduced { // even if it is behind, as the hits on it cannot wait
		v.introduced = t.interest.streamIn(v.row)
	}
	if v.phase == streaming && !v.paused && behind == 0 {
		t.admit(v)
		t.tellPlacement(v)
	} else if v.sight.waiting() {
		v.sight.dropQueues()
	}
	t.interest.tidyLanes()
	if t.redactor.secrets.inUse() {
		t.redactor.redactOutbox(v)
	}
	start := out.reliable.ready
	out.seal(v.phase == streaming)
	if t.interest.indivisible {
		t.interest.indivisible = false
		out.reliable.keepWhole(start)
	}
	if sent := out.reliable.size() + out.unreliable.size() - behind; sent > 0 {
		v.budget.Charge(t.byteLimit, float64(sent), t.frame.Now)
	}
	v.pending = !v.quiet()
}

// admit streams in what has come into range, nearest first, on half of the viewer's credit. Its own vehicle goes regardless.
func (t *task) admit(v *viewer) {
	if !v.sight.waiting() {
		return
	}
	flooded := v.sight.flooded()
	if v.root != v.row {
		t.interest.streamIn(v.root)
	}
	if flooded && t.allowance <= 0 {
		return
	}
	workBefore := t.interest.work
	if v.sight.mustSearch {
		t.interest.search()
	}
	credit := int(v.budget.Tokens(t.byteLimit, t.frame.Now))
	t.admitFrom(v, &v.sight.vehicles, credit/3)
	t.admitFrom(v, &v.sight.people, credit/2)
	if flooded {
		t.allowance -= t.interest.work - workBefore
	}
	if v.sight.shrink() && t.send == nil {
		v.outbox.reliable.shrink()
	}
}

// admitFrom streams in at least one of a queue, and more until the viewer's output has reached a size.
func (t *task) admitFrom(v *viewer, queue *candidates, size int) {
	shown := 0
	for len(queue.keys) > 0 && shown < t.config.PerTick && (shown == 0 || v.outbox.reliable.size() < size) {
		if t.interest.streamIn(queue.takeNearest()) {
			shown++
		}
	}
}

// tellPlacement tells a viewer where it has been put on foot, if it has.
func (t *task) tellPlacement(v *viewer) {
	if v.root != v.row {
		return
	}
	if e := t.table.At(v.row); e.Placements != v.placements {
		v.placements = e.Placements
		frame.Add(&t.interest.scratch.Encoder, &v.outbox.reliable.Messages, wire.Placement{Sequence: wire.Sequence(e.Placements), Position: e.Position})
	}
}
