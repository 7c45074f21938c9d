package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Only bodies that touch others remember their contacts' loads. A body on
// its own does not, so that its [State] is all that a replay needs.

// recallWindow bounds the search for a contact's load. Contacts come in much the same order each step.
const recallWindow = 24

// contactKey is what stays the same about one of a body's contacts from step to step.
type contactKey struct {
	other   core.VehicleID // 0 for terrain
	feature uint32
	tangled bool // it is the one contact of a tangled pair
}

type rememberedLoad struct {
	rigid.Load
	key contactKey
}

// memory is what a body's contacts leave for the next step.
type memory struct {
	loads     []rememberedLoad      // part of a buffer that is reused two steps later
	carried   geom.Vec              // m/s of the body that its wheels stand on
	unpushed  core.Option[geom.Vec] // m/s that it had when an obstacle began to push it
	tangled   bool                  // any of them
	disturbed bool                  // the host has just moved it or changed what it meets
	step      uint64                // that it is from
}

// from returns the memory if it is that step's, and otherwise none.
func (m *memory) from(step uint64) memory {
	if m.step != step {
		return memory{}
	}
	return *m
}

// copyAs returns a copy that shares nothing with m, as if it were from a step.
func (m memory) copyAs(step uint64) memory {
	m.loads, m.step = slices.Clone(m.loads), step
	return m
}

// disturb makes a body forget its contacts, after a change that may have left it inside another.
func (s *Space) disturb(b *body) {
	b.memory = memory{disturbed: true, step: s.steps}
}

// recall starts contacts from their loads, and uses those up. Where edges line up, as in a stack of
// like boxes, a point's feature changes with the least move, so its place counts too.
func recall(contacts []rigid.Contact, sources []contactSource, loads []rememberedLoad) {
	for i := 0; i < len(contacts) && len(loads) > 0; i++ {
		c, key := &contacts[i], sources[i].key
		for at := range min(len(loads), recallWindow) {
			if load := &loads[at]; load.key.other == key.other && (load.key == key || c.IsAt(&load.Load)) {
				c.Resume(&load.Load)
				*load = loads[0]
				loads = loads[1:]
				break
			}
		}
	}
}

// appendLoads appends the loads of the contacts that push or are tangled.
func appendLoads(loads []rememberedLoad, contacts []rigid.Contact, sources []contactSource, struck bool) []rememberedLoad {
	for i := range contacts {
		if c := &contacts[i]; c.Impulse > 0 || sources[i].key.tangled {
			loads = append(loads, rememberedLoad{c.Load(struck), sources[i].key})
		}
	}
	return loads
}
