package physics

import (
	"math"

	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// The solver stops early once it has converged.
const (
	fullPasses = 24
	// A crowd under power is never going to rest, and makes do with less.
	jostlePasses = 2
	jostleSize   = 4 // bodies
	// swerve is the change of speed, in m/s, after which a body looks again for terrain in its new path.
	swerve     = 2
	maxSwerves = 3
	blowSpeed  = 1 // m/s of approach that makes a contact a blow
)

// parties are the bodies of a contact. With terrain, b is nil.
type parties struct{ a, b *body }

// resolve solves the contacts of one island, and moves its bodies.
func (w *worker) resolve(members []*body) {
	jostling := 2*w.gatherContacts(members) > len(members) && len(members) >= jostleSize
	first, passes := len(w.contacts), fullPasses
	if jostling {
		passes = jostlePasses
	}
	leaning := len(members) > 1 && !jostling
	if leaning {
		w.discountSprings()
		startBurdens(members)
	}
	if len(members) > 1 {
		w.recall()
	}
	rigid.Solve(w.contacts, passes)
	for swerves := 0; swerves < maxSwerves && w.lookAgain(members); swerves++ {
		rigid.Solve(w.contacts, 2*passes)
	}
	rigid.Separate(w.contacts, StepSeconds)
	for _, b := range members {
		b.move()
	}
	// A blow passes through the resting contacts too, and is no guide to their next loads.
	struck := w.anyBlow()
	if len(members) > 1 && (jostling || !struck) {
		w.remember(first)
	}
	if !struck {
		if leaning {
			finishBurdens(members, w.space.steps)
		}
		return
	}
	rigid.Close(w.contacts)
	if jostling {
		rigid.SolveBlows(w.contacts, blowSpeed, passes)
	} else {
		rigid.Solve(w.contacts, passes)
	}
	for _, b := range members {
		b.restrain()
	}
	w.reportImpacts(first)
}

// gatherContacts lists an island's contacts, and returns how many of its bodies have a drive at work.
func (w *worker) gatherContacts(members []*body) (working int) {
	w.contacts, w.parties = w.contacts[:0], w.parties[:0]
	for _, b := range members {
		if b.working {
			working++
		}
		b.island.course = b.Velocity
		w.addContacts(b, nil, b.ground)
		for i := b.island.lastPair; i > 0; i = w.space.crowd.pairs[i-1].earlier {
			p := &w.space.crowd.pairs[i-1]
			w.addContacts(b, p.b, p.touches)
		}
	}
	if len(w.contacts) > 0 {
		for _, b := range members {
			b.weigh()
		}
	}
	return working
}

func (w *worker) addContacts(a, b *body, touches []collide.Touch) {
	if len(touches) == 0 {
		return
	}
	other, friction := &w.terrain, a.model.definition.Body.Friction.Or(defaultFriction)
	if b != nil {
		friction = math.Sqrt(friction * b.model.definition.Body.Friction.Or(defaultFriction))
		if b.obstacle {
			b.weigh()
		}
		if !b.frozen {
			other = &b.Body
		}
	}
	for i := range touches {
		t := &touches[i]
		w.contacts, w.parties = append(w.contacts, rigid.Contact{}), append(w.parties, parties{a, b})
		w.contacts[len(w.contacts)-1].Set(&a.Body, other, t.Point, t.Normal, t.Gap, friction*t.Grip, StepSeconds)
	}
}

// lookAgain adds the terrain in the way of bodies that contacts have sent off
// their course, so that none is knocked through a wall. It reports whether there is any.
func (w *worker) lookAgain(members []*body) bool {
	known := len(w.contacts)
	for _, b := range members {
		if b.Velocity.DistSq(b.island.course) > swerve*swerve {
			b.restrain()
			b.island.course = b.Velocity
			w.survey(b) // if some is unknown, it freezes at the next step
			w.touchTerrain(b)
			w.addContacts(b, nil, b.ground)
		}
	}
	return len(w.contacts) > known
}
