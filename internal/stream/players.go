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
		if v := &s.viewers[p.Slot]; changes&(roster.Placed|roster.Sat) != 0 {
			v.placed = !p.Seated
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

func (s *Streamer) admitPlayers(slot roster.Slot, v *viewer) {
	if s.interest.Players.Waiting(slot) {
		if s.interest.Players.AdmitNow(slot, slot) {
			s.introduce(v, slot)
		}
		for _, target := range s.interest.Players.Admit(slot, s.config.StreamInLimit) {
			s.introduce(v, target)
		}
	}
	if v.placed {
		v.placed = false
		v.tell(compose(&s.drafts, wire.Placement{Sequence: v.player.Placement, Position: s.eye(v.player).Position}))
	}
}

func (s *Streamer) introduce(v *viewer, target roster.Slot) {
	players := s.config.Roster
	m := wire.PlayerCreate{Player: players.At(target).ID, Props: s.viewers[target].props}
	m.State, m.HasStats = players.Stats.State(m.Player)
	m.Life, _ = players.Stats.Life(m.Player)
	v.tell(compose(&s.drafts, m))
}
