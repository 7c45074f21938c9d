package stream

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// publishStats sends what has happened to players' pools and lives to those who see them.
func (s *Streamer) publishStats() {
	s.PublishCombat()
	players := s.config.Roster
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

// PublishCombat sends the hits, deaths and respawns so far. Call it before a
// player is put somewhere else, or the next tick would part the witnesses first.
func (s *Streamer) PublishCombat() {
	s.config.Roster.Sync()
	s.publishHits()
	for _, passage := range s.config.Roster.Passages() {
		p := passage.Player
		if p.Left {
			continue
		}
		life, own := compose(&s.drafts, wire.Life{Player: p.ID, Life: passage.Life}), &s.viewers[p.Slot]
		toldAll := s.tellWitnesses(p, life)
		if s.seesSelf(p) {
			own.tell(life)
		}
		if at, respawn := passage.Respawn.Get(); respawn {
			own.tellLater(compose(&s.drafts, wire.Respawn{Life: passage.Life.Number, Position: at.Position, Heading: at.Heading}))
		}
		if toldAll { // else the tick sends it again, as one who was passed over may be back by then
			own.lifeSent = passage.Life.Revision
		}
	}
}

func (s *Streamer) publishHits() {
	for hit, more := s.config.Roster.Stats.NextHit(); more; hit, more = s.config.Roster.Stats.NextHit() {
		if victim, err := s.config.Roster.Find(hit.Victim); err == nil {
			s.showHit(victim, &hit)
		}
		s.confirmHit(hit.Attacker, wire.HitConfirmed{Victim: hit.Victim, Amount: hit.Amount, BodyPart: hit.BodyPart, Lethal: hit.Lethal})
	}
}

func (s *Streamer) showHit(victim *roster.Player, hit *stats.Damaged) {
	message := wire.Hit{
		Victim: hit.Victim, Attacker: hit.Attacker, Amount: hit.Amount, BodyPart: hit.BodyPart,
		Health: hit.Health, MaxHealth: hit.MaxHealth,
	}
	s.tellWitnesses(victim, compose(&s.drafts, message))
	message.Direction = hit.Direction
	switch v := &s.viewers[victim.Slot]; {
	case s.seesSelf(victim):
		v.tell(compose(&s.drafts, message))
	case s.Greeted(victim): // its own stream-in comes first; before the hello nothing would bound the wait
		v.tellLater(compose(&s.drafts, message))
	}
}

func (s *Streamer) confirmHit(id core.PlayerID, message wire.HitConfirmed) {
	if attacker, err := s.config.Roster.Find(id); err == nil && s.Greeted(attacker) {
		s.viewers[attacker.Slot].tellLater(compose(&s.drafts, message))
	}
}

// tellWitnesses sends a letter to the others who see a player. Between ticks
// the index may still hold some who are now in another bucket, and it reports whether there were none.
func (s *Streamer) tellWitnesses(p *roster.Player, l *letter) bool {
	players, toldAll := s.config.Roster, true
	bucket := players.Locate(p).Bucket
	for _, slot := range s.interest.Players.Viewers(p.Slot) {
		if players.Locate(players.At(slot)).Bucket != bucket {
			toldAll = false
		} else if slot != p.Slot {
			s.viewers[slot].tell(l)
		}
	}
	return toldAll
}

func (s *Streamer) seesSelf(p *roster.Player) bool { return s.interest.Players.Sees(p.Slot, p.Slot) }
