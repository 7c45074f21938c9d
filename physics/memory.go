package physics

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Only bodies that rest on each other remember their contacts' loads. A body on
// its own does not, so that its [State] is all that a replay needs.

// recallWindow bounds the search for a contact's load. Contacts come in much the same order each step.
const recallWindow = 16

// memory is the loads on a body's contacts.
type memory struct {
	loads []rememberedLoad // part of a buffer that is reused two steps later
	step  uint64           // that they were carried in
}

type rememberedLoad struct {
	rigid.Load
	other core.VehicleID // 0 for terrain
}

// from returns the loads if they are that step's.
func (m *memory) from(step uint64) []rememberedLoad {
	if m.step != step {
		return nil
	}
	return m.loads
}

func (p parties) other() core.VehicleID {
	if p.b == nil {
		return 0
	}
	return p.b.id
}

// recall starts each contact from its load in the last step.
func (w *worker) recall() {
	for i := range w.contacts {
		between := w.parties[i]
		m := &between.a.island.memory
		loads := m.from(w.space.steps - 1)
		for at := range min(len(loads), recallWindow) {
			if loads[at].other == between.other() && w.contacts[i].Resume(&loads[at].Load) {
				loads[at], m.loads = loads[0], loads[1:]
				break
			}
		}
	}
}

// remember keeps the loads of the first contacts, which come body by body.
func (w *worker) remember(count int) {
	buffer, start := &w.space.crowd.loads[w.space.steps%2], 0
	for i := range count {
		between := w.parties[i]
		if i == 0 || w.parties[i-1].a != between.a {
			start = len(*buffer)
		}
		if c := &w.contacts[i]; c.Impulse > 0 && c.Approach < blowSpeed {
			*buffer = append(*buffer, rememberedLoad{c.Load(), between.other()})
			between.a.island.memory = memory{(*buffer)[start:], w.space.steps}
		}
	}
}
