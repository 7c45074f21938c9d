package replica

import (
	"cmp"
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	maxFrameSteps = 4  // in the longest frame that the lead allows for
	maxLeadError  = 15 // steps beyond which the prediction jumps, instead of running fast or slow
	maxReplay     = 3 * physics.StepRate
	// maxUnchecked is the most steps past the server's last state. It outlasts the wait for a lease that replaces the prediction.
	maxUnchecked = 6 * physics.StepRate

	firstStateWait    = 600 * time.Millisecond
	dashboardDelay    = 3 * time.Second // after sitting down
	dashboardInterval = 100 * time.Millisecond
)

// Prediction says how the prediction of the local driver's vehicle is going.
type Prediction struct {
	Vehicle    core.VehicleID
	Lead       time.Duration // how far it is ahead of the server's last word
	Checks     int           // how often it has been checked against the server
	Correction float64       // m by which the last check moved it; that is blended away
}

// predictor sends the local driver's input for a server-simulated vehicle, and runs that
// vehicle ahead of the server, far enough that input arrives before the step that it is for.
type predictor struct {
	outbox       *outbox
	server       *serverClock
	ledger       *ledger
	interpolator *interpolator
	riders       *riders

	terrain   physics.Terrain // without which input is sent, and nothing is predicted
	vehicle   *vehicle        // nil unless the local player drives one
	hosted    bool            // the host moves it, so input is sent, and nothing is predicted
	inputs    inputs
	dashboard dashboard

	status     Prediction
	body       body
	lead       inputLead
	frameSteps float64   // in a usual frame
	resumed    wire.Step // of the server's newest state
	skipped    float64   // steps by which the server's states have moved the body on since the last frame
	stoppedAt  core.Time
}

type dashboard struct {
	reading drive.Dashboard
	known   bool
	readAt  core.Time // from the body
}

func (p *predictor) running() bool { return p.vehicle != nil && p.vehicle.animation.predicted != nil }

func (p *predictor) predicts() bool { return p.terrain != nil && !p.hosted }

func (p *predictor) justStopped(v *vehicle, now core.Time) bool {
	return p.status.Vehicle == v.ID && p.stoppedAt == now
}

func (p *predictor) stop(now core.Time) {
	if p.running() {
		p.interpolator.setPredicted(p.vehicle, nil, p.body.motion().Pose, now)
		p.body.companions.clear(p.body.space, now)
		p.body.space = nil
		p.stoppedAt = now
	}
}

// followSeat must be called when the local player's seat, or its vehicle's mode, may have changed.
func (p *predictor) followSeat(now core.Time) {
	hosted := p.ledger.driven(vehicles.ModeHost)
	if v := cmp.Or(p.ledger.driven(vehicles.ModeServer), hosted); v != p.vehicle || p.hosted != (hosted != nil) {
		p.stop(now)
		p.hosted = hosted != nil
		p.vehicle = v
		p.inputs.reset()
		p.dashboard = dashboard{}
	}
}

func (p *predictor) steer(v *vehicle, controls drive.Input, horn bool, now core.Time) error {
	if v != p.vehicle {
		if v.Mode == vehicles.ModeClient {
			return v.Mode.Require(vehicles.ModeServer)
		}
		return core.ErrNotDriver
	}
	p.inputs.set(controls, horn, p.body.step, now)
	return nil
}

func (p *predictor) readDashboard(now core.Time) (drive.Dashboard, bool) {
	if p.dashboard.known && now.Sub(p.ledger.placedAt) >= dashboardDelay {
		return p.dashboard.reading, true
	}
	return drive.Dashboard{}, false
}

func (p *predictor) applyDashboard(v *vehicle, m *wire.Dashboard) {
	if v == p.vehicle && !p.running() {
		p.inputs.dropBefore(m.Applied)
		p.dashboard.reading = m.Dashboard
		p.dashboard.known = true
	}
}

func (p *predictor) tick(now core.Time, elapsed time.Duration) {
	if p.vehicle == nil {
		return
	}
	passed := elapsed.Seconds() * physics.StepRate
	p.frameSteps += (min(passed, maxFrameSteps) - p.frameSteps) * decay(elapsed, blendTime)
	var stepped bool
	if p.running() {
		stepped = p.advance(now, elapsed)
		p.draw(false, now)
	} else {
		stepped = p.inputs.pacer.Due(now, elapsed, stepTime)
		if stepped && !p.awaitsFirstState(now) {
			p.inputs.commit(wire.Step(now.Tick())) // the server ignores it, and assignSteps turns it into a step
		}
	}
	if stepped {
		header := wire.Input{Vehicle: p.vehicle.ID, Epoch: p.vehicle.Epoch, Tick: now.Tick(), Predicts: p.predicts(), Timed: p.running()}
		p.inputs.sendIfDue(p.outbox, header, now)
	}
}

// awaitsFirstState reports whether the first input has gone out and the server's first state is about due.
// A change waits for that: it could not show any sooner, and sent without a step it would be mispredicted.
func (p *predictor) awaitsFirstState(now core.Time) bool {
	in := &p.inputs
	return p.predicts() && in.sentAt >= in.startedAt && now != in.startedAt && now.Sub(in.startedAt) < firstStateWait
}

// stepsBehind returns how many steps the body should run to have the right lead.
func (p *predictor) stepsBehind(now core.Time) float64 {
	margin := changeCopies * max(p.frameSteps, 1) // so that a change is still in time if its first copy is lost
	return p.lead.arrival(now, p.body.step) + margin - p.body.fraction
}

// advance runs the steps of this frame, and reports whether there were any.
func (p *predictor) advance(now core.Time, elapsed time.Duration) bool {
	b := &p.body
	passed := elapsed.Seconds() * physics.StepRate
	passed = max(passed-p.skipped, min(passed, maxFrameSteps)) // what a state has covered of a long frame must not run twice
	p.skipped = 0
	b.fraction += passed
	slew := p.stepsBehind(now) * decay(elapsed, slewTime)
	limit := passed / slewDivisor(p.vehicle.animation.drawn.Velocity)
	b.fraction += min(max(slew, -limit), limit)
	steps := int(b.fraction)
	if steps > maxUnchecked-b.step.Sub(p.resumed) { // the server has gone quiet, or no longer simulates it
		p.stop(now)
		return false
	}
	if steps == 0 {
		return false
	}
	b.fraction -= float64(steps)
	p.inputs.commit(b.step)
	b.runTo(b.step+wire.Step(steps), &p.inputs)
	if !p.dashboard.known || now.Sub(p.dashboard.readAt) >= dashboardInterval-stepTime/2 {
		reading, _ := b.space.Dashboard(b.id)
		p.dashboard = dashboard{reading, true, now}
	}
	return true
}

// applyResume goes back to the server's state, and runs the input since then again.
func (p *predictor) applyResume(v *vehicle, m *wire.Resume, now core.Time) {
	starting := !p.running()
	stale := m.Epoch != v.Epoch || !starting && m.Step.Sub(p.resumed) <= 0
	if v != p.vehicle || stale || !p.predicts() || !p.load(v, m, now) {
		return
	}
	if starting {
		p.lead = inputLead{}
	}
	p.lead.observe(m.EchoTick, m.EchoStep, now)
	p.inputs.dropBefore(m.Applied)

	b := &p.body
	predicted := b.after.Position
	drawn := p.interpolator.path(v).Pose
	reached := b.step
	until := reached
	if starting || math.Abs(p.stepsBehind(now)) > maxLeadError {
		b.step, b.fraction = m.Step, 0
		until = m.Step + wire.Step(min(max(p.stepsBehind(now), 1), maxReplay))
	}
	if until.Sub(m.Step) < 1 {
		until = m.Step + 1
	}
	p.skipped += float64(max(until.Sub(reached), 0))
	if starting {
		p.skipped = math.Inf(1) // it starts in the present
		p.inputs.assignSteps(m, until)
	}
	p.resumed = m.Step
	b.step, b.applied = m.Step, m.Applied
	b.runTo(until, &p.inputs)
	p.status.Lead = time.Duration(until.Sub(m.Step)) * stepTime
	if !starting {
		p.status.Checks++
		p.status.Correction = predicted.Dist(b.after.Position)
	}
	p.interpolator.setPredicted(v, &b.lastStep, drawn, now)
	p.draw(true, now)
	b.companions.draw(now)
}

// draw passes on how far the prediction has got, to its members and to its place on a deck.
func (p *predictor) draw(corrected bool, now core.Time) {
	if b := &p.body; p.running() {
		b.companions.setFraction(b.fraction)
		b.onDeck.draw(p.vehicle, p.ledger.byID[b.onDeck.deck], p.riders, b.fraction, corrected, now)
	}
}

// load gives the body the server's state, and reports whether that fits the vehicle's model.
func (p *predictor) load(v *vehicle, m *wire.Resume, now core.Time) bool {
	b := &p.body
	if v.Physics == nil { // the server named a model that it has not sent
		return false
	}
	if !p.running() {
		p.status = Prediction{Vehicle: v.ID}
		if !b.create(v, m, p.terrain) {
			return false
		}
	}
	if model := b.companions.plan(v); model != b.model && b.space.SetModel(v.ID, model) == nil {
		b.model = model
	}
	_ = b.space.SetTuning(v.ID, v.Tuning) // the decoder has checked it
	_ = b.space.SetCollisionFilter(v.ID, v.Collision)
	at := p.server.timeOf(m.Step, now)
	b.companions.choose(b.space, p.ledger.byID, m, now)
	b.neighbours.standIn = p.interpolator.config.StandIn
	b.neighbours.choose(b.space, p.ledger.byID, v, &m.State.Motion, &b.companions)
	b.neighbours.place(b.space, at, p.interpolator.config.MaxExtrapolation)
	b.companions.place(b.space)
	return b.space.SetState(v.ID, &m.State) == nil
}
