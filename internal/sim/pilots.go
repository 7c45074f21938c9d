package sim

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	maxLead   = 2 * physics.StepRate // steps that a change may wait for its turn
	maxQueued = 2 * maxLead
)

// pilots holds the input of the server-simulated vehicles that have a driver, or that their owner drives,
// and of the vehicles in host mode whose driver has sent any.
type pilots struct {
	steps   *stepCounter
	timeout time.Duration // of silence
	all     []*pilot
	byRow   []*pilot
}

type pilot struct {
	row    entity.Row
	index  int           // in pilots.all
	driver core.PlayerID // or 0
	hosted bool          // the host reads the input

	input         drive.Input // its Shift is the presses that no step has had yet
	horn          bool
	publishedHorn bool
	pending       bool // the body has not had the input yet

	hasSent  bool // the driver has sent input
	timedOut bool // and then none for too long
	heardAt  core.Time

	queue    []queuedInput
	received wire.Sequence
	applied  wire.Sequence
	presses  int8
	order    timesync.Order // of its packets

	predicts          bool
	echo              arrival // the slowest since the driver was last told
	echoed            bool
	mispredictedUntil int64 // the step from which the driver's prediction should be right again
}

type queuedInput struct {
	sequence wire.Sequence
	step     wire.Step
	input    drive.Input
	horn     bool
}

// arrival says which step was next when input of a client's tick came.
type arrival struct {
	tick core.Tick
	step wire.Step
}

func (a arrival) slowerThan(b arrival) bool {
	return time.Duration(a.step.Sub(b.step))*time.Second/physics.StepRate > a.tick.Sub(b.tick)
}

// idleInput is the input of a driver who is not heard from: only the handbrake.
func idleInput() drive.Input { return drive.Input{Jump: true} }

// of returns nil for a row without a pilot.
func (ps *pilots) of(row entity.Row) *pilot {
	if int(row) >= len(ps.byRow) {
		return nil
	}
	return ps.byRow[row]
}

// update starts afresh whenever the driver changes. In host mode, only input makes a pilot.
func (ps *pilots) update(row entity.Row, v *vehicles.Vehicle, changes entity.Changes) {
	newlyHosted := v.Mode == vehicles.ModeHost && changes.Has(entity.Simulation)
	if v.Mode == vehicles.ModeClient || newlyHosted || changes.Has(entity.Controller) {
		ps.drop(row)
	}
	if v.Mode == vehicles.ModeServer && ps.of(row) == nil && v.Driver() != 0 {
		ps.add(row, v.Driver())
	}
}

func (ps *pilots) add(row entity.Row, driver core.PlayerID) {
	p := &pilot{row: row, index: len(ps.all), driver: driver, input: idleInput(), pending: true}
	ps.all = append(ps.all, p)
	*dense.At(&ps.byRow, row) = p
}

func (ps *pilots) drop(row entity.Row) {
	if p := ps.of(row); p != nil {
		ps.all[len(ps.all)-1].index = p.index
		ps.all = dense.Drop(ps.all, p.index)
		ps.byRow[row] = nil
	}
}

// noteMisprediction notes that something has happened to a body that its driver could not foresee.
func (ps *pilots) noteMisprediction(row entity.Row) {
	if p := ps.of(row); p != nil {
		p.mispredictedUntil = ps.steps.next + physics.StepRate
	}
}

// receive queues the changes of a packet that the pilot has not had yet. Its body will run missed steps before the next one.
func (ps *pilots) receive(p *pilot, m *wire.Input, missed int64, now core.Time) error {
	if _, isNew := p.order.Check(m.Tick, now); !isNew && m.Tick != p.order.Newest() {
		return core.ErrStaleTick // whatever it has, the newer one repeated
	}
	p.order.Accept(m.Tick)
	p.noteHeard(now)
	p.predicts = m.Predicts && !p.hosted
	if p.received == 0 {
		p.presses = m.Changes[0].Presses
	}
	next := wire.Step(ps.steps.next)
	if came := (arrival{m.Tick, next}); p.received == 0 || p.echoed || came.slowerThan(p.echo) {
		p.echo = came
		p.echoed = false
	}
	for i := range m.Changes {
		change := &m.Changes[i]
		sequence := m.First + wire.Sequence(i)
		if sequence <= p.received || len(p.queue) == maxQueued {
			continue
		}
		step := next
		if m.Timed && !p.hosted {
			step += wire.Step(min(max(int64(change.Step.Sub(next)), -missed), maxLead))
		}
		if step != change.Step {
			ps.noteMisprediction(p.row)
		}
		in, _ := change.Since(p.presses).Clamp() // the wire carries only finite values
		p.queue = append(p.queue, queuedInput{sequence, step, in, change.Horn})
		p.received = sequence
		p.presses = change.Presses
	}
	return nil
}

// timeOut idles the input of drivers who are not heard from, unless the server has stalled.
func (ps *pilots) timeOut(now core.Time, stalled bool) {
	for _, p := range ps.all {
		if stalled {
			p.heardAt = now
		} else if p.hasSent && !p.timedOut && now.Sub(p.heardAt) >= ps.timeout {
			p.timedOut = true
			p.pending = true
			p.horn = false
		}
		if p.timedOut {
			ps.noteMisprediction(p.row)
		}
	}
}

func (p *pilot) noteHeard(now core.Time) {
	p.pending = p.pending || p.timedOut
	p.hasSent = true
	p.timedOut = false
	p.heardAt = now
}

func (p *pilot) set(in drive.Input, horn bool) {
	in.Shift = min(max(in.Shift+p.input.Shift, -drive.MaxShift), drive.MaxShift)
	p.input = in
	p.horn = horn
	p.pending = true
}

// dequeue sets the queued input that is due by a step.
func (p *pilot) dequeue(step wire.Step) {
	due := 0
	for ; due < len(p.queue) && p.queue[due].step.Sub(step) <= 0; due++ {
		p.set(p.queue[due].input, p.queue[due].horn && !p.timedOut)
		p.applied = p.queue[due].sequence
	}
	p.queue = slices.Delete(p.queue, 0, due)
}

// takeInput returns the input for the body, and uses up its gear presses.
func (p *pilot) takeInput() drive.Input {
	in := p.input
	p.pending = false
	p.input.Shift = 0
	if p.timedOut {
		return idleInput()
	}
	return in
}

func (ps *pilots) anyHosted() bool {
	return slices.ContainsFunc(ps.all, func(p *pilot) bool { return p.hosted })
}
