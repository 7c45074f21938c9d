package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/physics/drive"
)

const (
	// Terrain is found along a body's velocity. Once that has changed by sweepTolerance m/s, it is found again.
	sweepTolerance = 2
	maxSweeps      = 3
)

// stepAlone steps a body that has no other near it. Most need only one pass over their wheels.
func (w *worker) stepAlone(b *body) {
	w.members.list, w.touches = w.members.list[:0], w.touches[:0]
	m := w.members.add(b, nil)
	w.sense(m)
	if b.frozen {
		return
	}
	if len(b.ground) > 0 {
		w.solveIsland(false)
		return
	}
	w.drive(m)
	w.members.begin(m)
	if m.rolling {
		for m.again {
			m.again = m.solver.Pass(&b.Body)
		}
	}
	if m.bottomedAt(w.gentle()) || b.leftSweep() {
		m.left = m.Motion
		w.gather()
		w.resolve(false)
		return
	}
	b.move()
	m.finish()
	w.rest()
}

// stepIsland steps the island that starts with a body.
func (w *worker) stepIsland(first *body) {
	if first.island.next == nil && first.island.pairs == nil && len(first.joints) == 0 {
		w.stepAlone(first)
		return
	}
	w.members.list, w.touches, w.waters = w.members.list[:0], w.touches[:0], w.waters[:0]
	frozen := false
	for b := first; b != nil; b = b.island.next {
		m := w.members.add(b, b.island.pairs)
		w.sense(m)
		start := len(w.waters)
		w.waters = append(w.waters, w.patch.water.boxes...)
		m.water, frozen = w.waters[start:], frozen || b.frozen
	}
	if frozen {
		w.members.freezeTogether()
	}
	w.solveIsland(true)
}

// sense finds the terrain that a member's wheels and hull meet.
func (w *worker) sense(m *member) {
	b := m.body
	b.ground, b.working, b.support = nil, false, nil
	b.frozen = !w.survey(b)
	if b.frozen {
		return
	}
	m.midAir = b.placed && b.model.flight != drive.KindNone && w.inMidAir(b)
	if b.model.rig != nil {
		w.grounds = m.footing.Grounds
		m.footing.Grounds = w.findGrounds(b)
	}
	w.touchTerrain(b)
}

// solveIsland takes the members through the step. If they are several, or touch an obstacle, they remember their loads.
func (w *worker) solveIsland(shared bool) {
	c, list := &w.constraints, w.members.list
	w.gather()
	for i := range list {
		if m := &list[i]; !m.frozen {
			if shared {
				w.patch.water.boxes = append(w.patch.water.boxes[:0], m.water...)
			}
			w.drive(m)
		}
	}
	for i := range list {
		w.members.begin(&list[i])
	}
	for i := range list {
		m := &list[i]
		if shared {
			recall(c.Contacts[m.first:m.end], c.sources[m.first:m.end], m.memory.from(w.space.steps-1).loads)
		}
		for _, j := range m.joints {
			if !m.frozen && (j.a == m.body || j.a.obstacle) {
				c.addJoint(j)
			}
		}
	}
	w.resolve(shared)
}

// resolve solves the constraints, and moves the members.
func (w *worker) resolve(shared bool) {
	c, list := &w.constraints, w.members.list
	c.Solve(&w.members)
	for sweeps := 0; sweeps < maxSweeps && w.sweepAgain(); sweeps++ {
		c.Solve(&w.members)
	}
	c.Separate(StepSeconds)
	for i := range list {
		if m := &list[i]; !m.frozen {
			m.move()
		}
	}
	struck := w.anyBlow()
	if shared {
		w.remember(struck)
		w.findSupports()
	}
	if struck {
		w.finishBlows()
	}
	for i := range list {
		list[i].finish()
		if len(c.Contacts) > 0 || list[i].leftSweep() {
			w.solved = append(w.solved, list[i].body)
		}
	}
	for i := range c.Joints {
		if c.Joints[i].Overcome {
			w.broken = append(w.broken, c.joints[i])
		}
	}
	w.rest()
}

// leftSweep reports whether the body's velocity is no longer the one that its contacts with the terrain were found for.
func (b *body) leftSweep() bool {
	return b.Velocity.DistSq(b.swept.Travel.Scale(StepRate)) > sweepTolerance*sweepTolerance
}

// sweepAgain adds the terrain in the new path of bodies that were sent off their old one,
// so that none is knocked through a wall. It reports whether there is any.
func (w *worker) sweepAgain() bool {
	c := &w.constraints
	known := len(c.Contacts)
	for i := range w.members.list {
		if m := &w.members.list[i]; !m.frozen && m.leftSweep() {
			m.restrain()
			m.sweep()
			w.survey(m.body) // if some is unknown, it freezes at the next step
			w.touchTerrain(m.body)
			c.addContacts(m.terrain, reduce(m.ground), false)
		}
	}
	return len(c.Contacts) > known
}

// remember keeps the loads for the next step to start from.
func (w *worker) remember(struck bool) {
	c, step := &w.constraints, w.space.steps
	buffer := &w.loads[step%2]
	for i := range w.members.list {
		m, start := &w.members.list[i], len(*buffer)
		*buffer = appendLoads(*buffer, c.Contacts[m.first:m.end], c.sources[m.first:m.end], struck)
		m.memory = memory{loads: (*buffer)[start:], carried: m.carried(), step: step}
		for p := m.pairs; p != nil; p = p.next {
			m.memory.tangled = m.memory.tangled || p.tangled
			m.memory.unpushed = cmp.Or(m.memory.unpushed, p.unpushed)
		}
	}
	for i, j := range c.joints {
		j.load = c.Joints[i].Load
	}
}

// finishBlows stops what is still closing after the move, lets it rebound, and reports the impacts.
func (w *worker) finishBlows() {
	c, list := &w.constraints, w.members.list
	c.Close()
	for i := range list {
		if m := &list[i]; m.bottomedAt(w.gentle()) {
			m.solver.Close(&m.Body)
			m.again = true
		}
	}
	c.Solve(&w.members)
	for i := range list {
		list[i].restrain()
	}
	w.reportImpacts()
}

func (m *member) finish() {
	if m.rolling && m.solver.End() {
		m.working, m.rested = true, 0
	}
}

// rest lists the members for sleep, if all have been still for long enough.
func (w *worker) rest() {
	for i := range w.members.list {
		if m := &w.members.list[i]; m.rested < restSteps || m.frozen || w.space.config.NoSleep {
			return
		}
	}
	for i := range w.members.list {
		w.readyToSleep = append(w.readyToSleep, w.members.list[i].body)
	}
}
