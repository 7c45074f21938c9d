package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// island is a body's place among those that touch each other, directly or not.
// They are solved together, and sleep together. Fixed bodies join none.
type island struct {
	neighbours []int32 // slots of the bodies that it may touch, in order of id
	lastPair   int     // of those in which it comes first, counting from 1 in crowd.pairs
	leader     *body   // followed, it leads to the one that stands for the island
	next       *body   // the members make a ring
	memory     memory
	course     geom.Vec     // the velocity for which it last looked for terrain
	arrived    rigid.Motion // before this step's forces
	burden     burden
}

// pair is the contacts between two bodies, of which a is not fixed.
type pair struct {
	a, b    *body
	touches []collide.Touch
	earlier int // a's pair before this one, as island.lastPair
}

// crowd is the bodies that have neighbours in this step.
type crowd struct {
	worker  worker
	bodies  []*body
	pairs   []pair
	members []*body
	loads   [2][]rememberedLoad // of even and odd steps
}

// moveCrowds finishes the step of every body that has neighbours.
func (s *Space) moveCrowds() {
	c := &s.crowd
	w := &c.worker
	w.space, w.touches, w.neighbours, w.impacts = s, w.touches[:0], w.neighbours[:0], w.impacts[:0]
	c.bodies, c.pairs, c.loads[s.steps%2] = c.bodies[:0], c.pairs[:0], c.loads[s.steps%2][:0]
	for _, active := range s.active {
		for _, b := range active.crowded {
			c.join(b)
		}
	}
	for i := 0; i < len(c.bodies); i++ { //nolint:intrange // it grows as sleepers are hit
		s.pairUp(c.bodies[i])
	}
	for _, b := range c.bodies {
		if !b.fixed() && b.island.leader == b {
			s.moveIsland(b)
		}
	}
	for _, b := range c.bodies {
		if b.obstacle {
			b.move()
		}
	}
	s.impacts = append(s.impacts, w.impacts...)
}

func (c *crowd) join(b *body) {
	b.island.leader, b.island.next, b.island.lastPair = b, b, 0
	c.bodies = append(c.bodies, b)
}

// pairUp finds b's contacts with the neighbours that have not already looked for it.
func (s *Space) pairUp(b *body) {
	c := &s.crowd
	w := &c.worker
	b.visit = s.steps
	for _, slot := range b.island.neighbours {
		first, second := b, s.bodies[slot]
		if second.visit == s.steps {
			continue
		}
		if first.fixed() {
			first, second = second, first
		}
		start := len(w.touches)
		if w.touches = touchBody(w.touches, first, second); len(w.touches) == start {
			continue
		}
		touches := w.touches[start:]
		s.rouse(s.bodies[slot])
		if first.fixed() { // it froze on being roused
			continue
		}
		c.pairs = append(c.pairs, pair{first, second, touches, first.island.lastPair})
		first.island.lastPair = len(c.pairs)
		if !second.fixed() {
			merge(first, second)
		}
	}
}

// rouse brings a sleeping body into the step. It stays rested, so that it can
// sleep again with whatever touched it.
func (s *Space) rouse(b *body) {
	if !b.asleep || b.obstacle {
		return
	}
	w := &s.crowd.worker
	b.asleep, b.ground, b.working, b.island.arrived = false, nil, false, b.Motion
	s.roster.note(b)
	s.crowd.join(b)
	if b.frozen = !w.survey(b); !b.frozen {
		w.touchTerrain(b)
	}
	w.findNeighbours(b)
}

func (b *body) leader() *body {
	for b.island.leader != b {
		b.island.leader = b.island.leader.island.leader
		b = b.island.leader
	}
	return b
}

func merge(a, b *body) {
	if a, b = a.leader(), b.leader(); a != b {
		b.island.leader = a
		a.island.next, b.island.next = b.island.next, a.island.next
	}
}

func (s *Space) moveIsland(leader *body) {
	c := &s.crowd
	c.members = append(c.members[:0], leader)
	for b := leader.island.next; b != leader; b = b.island.next {
		c.members = append(c.members, b)
	}
	c.worker.resolve(c.members)
	rested := !s.config.NoSleep
	for _, b := range c.members {
		rested = rested && b.rested == restSteps
	}
	for _, b := range c.members {
		if rested {
			s.putToSleep(b)
		} else {
			s.refile(b)
		}
	}
}
