package stream

import (
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// publishStats sends what has happened to players' pools and lives to those who see them.
func (s *Streamer) publishStats() {
	s.publishHits()
	players := s.config.Roster
	for _, passage := range players.Passages() {
		p := passage.Player
		if p.Left {
			continue
		}
		s.broadcast(s.interest.Players.Viewers(p.Slot), compose(&s.drafts, wire.Life{Player: p.ID, Life: passage.Life}))
		if at, respawn := passage.Respawn.Get(); respawn {
			s.viewers[p.Slot].tellLater(compose(&s.drafts, wire.Respawn{Life: passage.Life.Number, Position: at.Position, Heading: at.Heading}))
		}
		s.viewers[p.Slot].lifeSent = passage.Life.Revision
	}
	for change, more := players.Stats.NextChange(); more; change, more = players.Stats.NextChange() {
		p, _ := players.Find(change.Player) // the ledger reports nobody who has left
		viewers := s.interest.Players.Viewers(p.Slot)
		if state, _ := players.Stats.State(p.ID); change.State {
			s.broadcast(viewers, compose(&s.drafts, wire.Stats{Player: p.ID, State: state}))
		}
		if life, _ := players.Stats.Life(p.ID); change.Life && life.Revision != s.viewers[p.Slot].lifeSent {
			s.broadcast(viewers, compose(&s.drafts, wire.Life{Player: p.ID, Life: life}))
		}
	}
}

func (s *Streamer) publishHits() {
	players := s.config.Roster
	for hit, more := players.Stats.NextHit(); more; hit, more = players.Stats.NextHit() {
		if victim, err := players.Find(hit.Victim); err == nil {
			s.showHit(victim, &hit)
		}
		if attacker, err := players.Find(hit.Attacker); err == nil {
			confirmed := wire.HitConfirmed{Victim: hit.Victim, Amount: hit.Amount, BodyPart: hit.BodyPart, Lethal: hit.Lethal}
			s.viewers[attacker.Slot].tellLater(compose(&s.drafts, confirmed))
		}
	}
}

func (s *Streamer) showHit(victim *roster.Player, hit *stats.Damaged) {
	message := wire.Hit{
		Victim: hit.Victim, Attacker: hit.Attacker, Amount: hit.Amount, BodyPart: hit.BodyPart,
		Health: hit.Health, MaxHealth: hit.MaxHealth,
	}
	s.broadcastExcept(victim.Slot, s.interest.Players.Viewers(victim.Slot), compose(&s.drafts, message))
	message.Direction = hit.Direction
	if v := &s.viewers[victim.Slot]; s.interest.Players.Sees(victim.Slot, victim.Slot) {
		v.tell(compose(&s.drafts, message))
	} else { // its own stream-in comes first
		v.tellLater(compose(&s.drafts, message))
	}
}
