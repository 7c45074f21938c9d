package main

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/wire"
)

// secrets is who is hidden from whom, by the host's own count.
type secrets struct {
	seenBy map[core.PlayerID][]core.PlayerID // by hidden player, also after they have left
	ever   [256]bool                         // by the low byte of an id, so that it does not grow
	shown  []core.PlayerID                   // who have been hidden since the last tick, and are no longer
}

func (s *secrets) hide(id core.PlayerID, except []core.PlayerID) {
	s.seenBy[id], s.ever[uint8(id)] = except, true
}

func (s *secrets) show(id core.PlayerID) {
	if s.isHidden(id) {
		delete(s.seenBy, id)
		s.shown = append(s.shown, id)
	}
}

// leave takes a player off every list of exceptions.
func (s *secrets) leave(id core.PlayerID) {
	for hidden, except := range s.seenBy {
		s.seenBy[hidden] = slices.DeleteFunc(except, func(viewer core.PlayerID) bool { return viewer == id })
	}
}

func (s *secrets) isHidden(id core.PlayerID) bool {
	_, hidden := s.seenBy[id]
	return hidden
}

func (s *secrets) hides(id, viewer core.PlayerID) bool {
	return s.isHidden(id) && id != viewer && !slices.Contains(s.seenBy[id], viewer)
}

// countPublic returns how many occupants have not been hidden since the last tick.
func (s *secrets) countPublic(occupants []occupancy.Occupant) (count int) {
	for _, o := range occupants {
		if !s.isHidden(o.Player) && !slices.Contains(s.shown, o.Player) {
			count++
		}
	}
	return count
}

// noteHidden lists those whom this tick's output must not name. A backlog may name who was hidden after it began.
func (p *player) noteHidden() {
	s := &p.run.secrets
	if p.backlogged {
		p.unnamed = slices.DeleteFunc(p.unnamed, func(id core.PlayerID) bool { return !s.hides(id, p.id) })
		return
	}
	p.unnamed = p.unnamed[:0]
	for id := range maps.Keys(s.seenBy) {
		if s.hides(id, p.id) {
			p.unnamed = append(p.unnamed, id)
		}
	}
}

// checkNames requires a message to name nobody who is hidden from the player.
func (p *player) checkNames(message wire.Message) {
	if len(p.unnamed) == 0 {
		return
	}
	for _, id := range namesIn(message) {
		if slices.Contains(p.unnamed, id) {
			p.run.fail("%v was told of the hidden player %d by %T %+v", p, id, message, message)
		}
	}
}

func namesIn(message wire.Message) []core.PlayerID {
	switch m := message.(type) {
	case *wire.Create:
		return append(playersOf(m.Occupants), m.Holder)
	case *wire.Seats:
		return playersOf(m.Occupants)
	case *wire.Authority:
		return []core.PlayerID{m.Holder}
	case *wire.PlayerCreate:
		return []core.PlayerID{m.Player, m.State.LastHit.Attacker, m.Life.Death.Killer}
	case *wire.Stats:
		return []core.PlayerID{m.Player, m.State.LastHit.Attacker}
	case *wire.Life:
		return []core.PlayerID{m.Player, m.Life.Death.Killer}
	case *wire.Hit:
		return []core.PlayerID{m.Victim, m.Attacker}
	case *wire.HitConfirmed:
		return []core.PlayerID{m.Victim}
	case *wire.PlayerProp:
		return []core.PlayerID{m.Player}
	case *wire.Person:
		return []core.PlayerID{m.Player}
	case *wire.Viewpoint:
		return []core.PlayerID{m.Player}
	case *wire.ShotResult:
		return []core.PlayerID{m.Player}
	}
	return nil
}

func playersOf(occupants []occupancy.Occupant) (ids []core.PlayerID) {
	for _, o := range occupants {
		ids = append(ids, o.Player)
	}
	return ids
}
