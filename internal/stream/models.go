package stream

import (
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// models numbers the physics models in use, so that a viewer is sent each one once.
type models struct {
	byPhysics map[*physics.Model]*model
	last      wire.ModelNumber
	unused    []*model // that have lost their last vehicle in this tick
}

type model struct {
	wire.Model
	vehicles int
	bytes    []byte // its message, once anyone has needed it
}

func (m *model) number() wire.ModelNumber {
	if m == nil {
		return 0
	}
	return m.Number
}

// swap moves a vehicle from the model that it has to the one for physics, which may be nil.
func (ms *models) swap(has **model, physics *physics.Model) {
	if old := *has; old != nil {
		if old.vehicles--; old.vehicles == 0 {
			ms.unused = append(ms.unused, old)
		}
	}
	if *has = ms.byPhysics[physics]; physics == nil {
		return
	}
	if *has == nil {
		ms.last++
		*has = &model{Model: wire.Model{Number: ms.last, Physics: physics}}
		ms.byPhysics[physics] = *has
	}
	(*has).vehicles++
}

// teach sends a wire player a model, unless that has been done.
func (v *viewer) teach(m *model) {
	if m == nil || v.direct || v.phase >= cutOff || v.models[m.Number] {
		return
	}
	if v.models == nil {
		v.models = map[wire.ModelNumber]bool{}
	}
	if m.bytes == nil {
		m.bytes = wire.Append(nil, &m.Model)
	}
	v.models[m.Number], v.reliable.bytes.items = true, append(v.reliable.bytes.items, m.bytes...)
}

// retireModels tells viewers to forget the models that no vehicle has any more.
func (s *Streamer) retireModels() {
	for _, m := range s.models.unused {
		if m.vehicles > 0 || s.models.byPhysics[m.Physics] == nil {
			continue
		}
		delete(s.models.byPhysics, m.Physics)
		for i := 0; i < len(s.viewers) && m.bytes != nil; i++ {
			if v := &s.viewers[i]; v.models[m.Number] {
				delete(v.models, m.Number)
				v.tell(compose(&s.drafts, wire.Model{Number: m.Number}))
			}
		}
	}
	clear(s.models.unused)
	s.models.unused = s.models.unused[:0]
}
