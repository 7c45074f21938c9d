package physics

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// roster lists the bodies that are awake. Keeping it in order of id makes a
// step's result depend on the bodies' states, and not on their history.
type roster struct {
	awake []*body // by id
	woken []*body // not yet merged into awake
	spare []*body
	stale bool // some of them have fallen asleep or been removed
}

func byID(a, b *body) int { return cmp.Compare(a.id, b.id) }

// update brings awake up to date.
func (r *roster) update() {
	if r.stale {
		r.awake, r.woken, r.stale = slices.DeleteFunc(r.awake, unlist), slices.DeleteFunc(r.woken, unlist), false
	}
	if len(r.woken) == 0 {
		return
	}
	slices.SortFunc(r.woken, byID)
	merged, rest := r.spare[:0], r.awake
	for _, b := range r.woken {
		before, _ := slices.BinarySearchFunc(rest, b, byID)
		merged, rest = append(append(merged, rest[:before]...), b), rest[before:]
	}
	merged = append(merged, rest...)
	r.awake, r.spare, r.woken = merged, r.awake, r.woken[:0]
}

func unlist(b *body) bool {
	b.listed = !b.asleep
	return b.asleep
}

// note records that a body is awake, or asleep.
func (r *roster) note(b *body) {
	switch {
	case b.asleep:
		r.stale = r.stale || b.listed
	case !b.listed:
		b.listed, r.woken = true, append(r.woken, b)
	}
}

// enter files a body whose pose, model or sleep has been set.
func (s *Space) enter(b *body) {
	b.frozen, b.support = false, nil
	s.disturb(b)
	s.reserved.note(b.model)
	s.roster.note(b)
	b.sweep()
	if b.obstacle {
		b.weigh() // now, since several islands may read it at once
	}
	s.grid.Put(b.slot, b.bounds(&b.model.reach).Grow(contactSkin))
}

// refile gives the grid a body's bounds as it stands.
func (s *Space) refile(b *body) {
	if bounds := b.bounds(&b.model.reach).Grow(contactSkin); s.grid.Slide(b.slot, bounds.Min, bounds.Max) {
		s.grid.Put(b.slot, bounds)
	}
}

func (s *Space) wake(b *body) {
	if !b.obstacle {
		b.asleep, b.rested = false, 0
		s.roster.note(b)
	}
}

// wakeAround wakes the sleeping bodies that may touch b, or are joined to it.
func (s *Space) wakeAround(b *body) {
	for _, j := range b.joints {
		if other := j.other(b); other.asleep {
			s.wake(other)
		}
	}
	s.nearby = s.grid.Search(s.nearby[:0], b.bounds(&b.model.reach).Grow(contactSkin))
	for _, slot := range s.nearby {
		if other := s.bodies[slot]; other != b && other.asleep {
			s.wake(other)
		}
	}
}

func (s *Space) putToSleep(b *body) {
	b.asleep, b.Motion = true, rigid.Motion{}
	if b.wheels.Rig != nil && !b.engineOff() {
		b.wheels.State.RPM = car.IdleRPM // it only ever nears that, and the dashboard would keep the rest
	}
	s.roster.note(b)
	s.refile(b)
	b.sweep()
	s.settled = append(s.settled, b)
}

// Wake wakes a body. Input, a hit, an edit and a change of terrain do so by themselves.
func (s *Space) Wake(id core.VehicleID) error {
	b, err := s.change(id)
	if err == nil {
		s.wake(b)
	}
	return err
}

// AppendAwake appends the bodies that are awake, moving obstacles included, in
// order of id. It does not visit those that sleep.
func (s *Space) AppendAwake(ids []core.VehicleID) []core.VehicleID {
	if !s.stepping {
		s.roster.update()
	}
	for _, b := range s.roster.awake {
		ids = append(ids, b.id)
	}
	return ids
}

// AppendMoved appends, once each, the bodies other than obstacles that the last
// Step or Advance may have moved: those that are awake in order of id, then those that fell asleep in it.
func (s *Space) AppendMoved(ids []core.VehicleID) []core.VehicleID {
	if s.stepping {
		return ids
	}
	s.roster.update()
	s.marks++
	for _, list := range [...][]*body{s.roster.awake, s.settled} {
		for _, b := range list {
			if b.id != 0 && !b.obstacle && b.mark != s.marks {
				b.mark, ids = s.marks, append(ids, b.id)
			}
		}
	}
	return ids
}
