package stream

import (
	"github.com/motorpool/motorpool/core"
)

// viewersPerCourier is how many viewers one call of a parallel-for's function takes.
const viewersPerCourier = 128

// serve finishes the tick for every viewer who has, or may get, any output. The others cost nothing.
func (s *Streamer) serve(frame bool) {
	s.drafts.busy.Take(&s.interest.Vehicles.Wanting)
	s.drafts.busy.Take(&s.interest.Players.Wanting)
	s.served = s.drafts.busy.Drain(s.served[:0])
	for i, slot := range s.served {
		if i%viewersAhead == 0 {
			s.prefetchStreamIn(s.served[i:])
		}
		s.serveReliable(&s.viewers[slot])
	}
	if !frame {
		return
	}
	tasks := (len(s.served) + viewersPerCourier - 1) / viewersPerCourier
	for len(s.couriers) < tasks {
		s.couriers = append(s.couriers, &courier{batches: make([][]byte, 0, 8*viewersPerCourier)})
	}
	if s.config.ParallelFor != nil && tasks > 1 {
		s.config.ParallelFor(tasks, s.serveMotionTask)
		return
	}
	for task := range tasks {
		s.serveMotion(task)
	}
}

func (s *Streamer) serveReliable(v *viewer) {
	v.delivery = delivery{}
	if v.phase >= cutOff {
		return
	}
	if v.reliable.recycle(); v.reliable.late() > s.config.MaxBacklog {
		*v = viewer{id: v.id, player: v.player, slot: v.slot, phase: cutOff, traffic: v.traffic, props: v.props}
		s.config.Journal.Record(core.TooSlow{Player: v.player.ID})
		return
	}
	behind := v.reliable.late()
	vehicles, players := s.interest.Vehicles.Waiting(v.slot), s.interest.Players.Waiting(v.slot)
	if v.flooded && !vehicles && !players {
		v.flooded = false
		v.reliable.shrink()
	}
	if vehicles || players || v.placed {
		if v.phase == streaming && !v.paused && behind == 0 {
			s.admit(v)
		} else { // a viewer who is behind is shown nothing new
			s.admitSelf(v)
			s.interest.Vehicles.Hold(v.slot)
			s.interest.Players.Hold(v.slot)
		}
	}
	sent := v.finish() - behind
	if sent > 0 {
		s.charge(v, sent)
	}
	if vehicles || players || sent+behind > 0 || len(v.traffic.slots) > 0 || v.extra != nil && !v.extra.trailing.empty() {
		s.drafts.busy.Add(v.slot)
	}
}

// admit streams in what has come into range, nearest first, on half of the
// viewer's credit. What the viewer cannot do without goes regardless.
func (s *Streamer) admit(v *viewer) {
	p, vehicles, players := v.player, &s.interest.Vehicles, &s.interest.Players
	if vehicles.Waiting(v.slot) && p.Seated && !v.aboard {
		if v.aboard = true; vehicles.AdmitNow(v.slot, p.Vehicle) {
			s.streamIn(v, p.Vehicle)
		}
	}
	s.admitSelf(v)
	credit := s.credit(v)
	for count := 0; count < s.config.StreamInLimit && (count == 0 || v.reliable.size() < credit/3); count++ {
		target, found := vehicles.Admit(v.slot)
		if !found {
			break
		}
		s.streamIn(v, target)
	}
	for count := 0; count < s.config.StreamInLimit && (count == 0 || v.reliable.size() < credit/2); count++ {
		target, found := players.Admit(v.slot)
		if !found {
			break
		}
		s.introduce(v, target)
	}
	v.flooded = v.flooded || vehicles.Waiting(v.slot) || players.Waiting(v.slot)
	s.place(v)
}

// admitSelf streams a viewer's own player in, even if it is held back, as the hits on it cannot wait.
func (s *Streamer) admitSelf(v *viewer) {
	if v.phase == streaming && !v.introduced && s.interest.Players.AdmitNow(v.slot, v.slot) {
		v.introduced = true
		s.introduce(v, v.slot)
	}
}

func (s *Streamer) serveMotion(task int) {
	c := s.couriers[task]
	c.arena.reset()
	c.batches, c.due = c.batches[:0], c.due[:0]
	slots := s.served[task*viewersPerCourier:]
	for _, slot := range slots[:min(len(slots), viewersPerCourier)] {
		if v := &s.viewers[slot]; v.phase == streaming && !v.paused && len(v.traffic.slots) > 0 {
			s.sendMotion(v, c)
		}
	}
}
