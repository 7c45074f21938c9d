package stream

import (
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// trackPlayers tells the index where the players who changed are.
func (s *Streamer) trackPlayers() {
	for p, changes := range s.config.Roster.Changed() {
		if p.Left {
			s.interest.RemovePlayer(p.Slot)
			continue
		}
		if changes&roster.Props != 0 {
			s.restyled = append(s.restyled, p)
		}
		spot := s.eye(p)
		s.interest.MovePlayer(p.Slot, s.site(spot.Bucket, spot.Position), changes&(roster.Placed|roster.Sat) != 0)
		v := &s.viewers[p.Slot]
		if v.eye = spot.Position; changes&(roster.Placed|roster.Sat) != 0 {
			v.placed, v.aboard = !p.Seated, false
			s.drafts.busy.Add(p.Slot)
		}
	}
}

// eye returns where a player sees from. For an occupant that is the vehicle's
// origin, so that the vehicle is in range however far out its seats are.
func (s *Streamer) eye(p *roster.Player) roster.Spot {
	if p.Seated {
		vehicle := s.config.Feed.At(p.Vehicle)
		return roster.Spot{Bucket: vehicle.Bucket, Position: vehicle.Position}
	}
	return s.config.Roster.Locate(p)
}

func (s *Streamer) evictPlayers() {
	for _, pair := range s.interest.Players.Evict() {
		p, reason := s.config.Roster.At(pair.Target), vehicles.ReasonStreamedOut
		if p.Left {
			reason = vehicles.ReasonDisconnect
		}
		s.viewers[pair.Viewer].tell(compose(&s.drafts, wire.PlayerRemove{Player: p.ID, Reason: reason}))
	}
}

func (s *Streamer) publishPlayerProps() {
	for _, p := range s.restyled {
		sent, public := &s.viewers[p.Slot].props, p.Props.Public()
		for prop := range public.Since(*sent) {
			s.broadcast(s.interest.Players.Viewers(p.Slot), compose(&s.drafts, wire.PlayerProp{Player: p.ID, Change: prop}))
		}
		*sent = public
	}
	s.restyled = s.restyled[:0]
}

// place tells a viewer where it has been put on foot, if it has.
func (s *Streamer) place(v *viewer) {
	if v.placed {
		v.placed = false
		v.tell(compose(&s.drafts, wire.Placement{Sequence: v.player.Placement, Position: v.eye}))
	}
}

func (s *Streamer) introduce(v *viewer, target roster.Slot) {
	players := s.config.Roster
	m := wire.PlayerCreate{Player: players.At(target).ID, Props: s.viewers[target].props}
	m.State, m.HasStats = players.Stats.State(m.Player)
	m.Life, _ = players.Stats.Life(m.Player)
	v.tell(compose(&s.drafts, m))
}
