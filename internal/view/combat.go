package view

import (
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// combat tells viewers of each hit, death and respawn, even if the next follows within the tick.
type combat struct {
	audience *audience
	sources  frame.Sources
	encoder  frame.Encoder
	messages frame.Messages
}

// announce goes through the log's announcements. Those who have a player in view see what happens
// to that player while both are in one bucket.
func (c *combat) announce(forms frame.Forms) {
	for _, a := range c.sources.Table.Announcements() {
		c.messages.Reset(forms)
		switch event := a.Event.(type) {
		case stats.Damaged:
			c.announceHit(a, &event)
		case roster.Transition:
			c.announceTransition(a, &event)
		default:
			if v := c.audience.at(a.Row); v != nil {
				v.bucket = a.Bucket
			}
		}
	}
}

func (c *combat) announceHit(a entity.Announcement, hit *stats.Damaged) {
	message := wire.Hit{
		Victim: hit.Victim, Attacker: hit.Attacker, Amount: hit.Amount, BodyPart: hit.BodyPart,
		Health: hit.Health, MaxHealth: hit.MaxHealth,
	}
	frame.Add(&c.encoder, &c.messages, message)
	c.tellWitnesses(a, false)

	message.Direction = hit.Direction
	switch victim := c.audience.at(a.Row); {
	case victim == nil || victim.phase == awaitingHello: // nothing would bound the wait for a hello
	case victim.introduced:
		frame.Add(&c.encoder, &c.audience.wake(victim).outbox.reliable.Messages, message)
	default: // its own stream-in comes first
		frame.Add(&c.encoder, &c.audience.wake(victim).outbox.trailing, message)
	}
	if attacker := c.audience.at(a.Cause); attacker != nil && attacker.phase != awaitingHello {
		confirmed := wire.HitConfirmed{Victim: hit.Victim, Amount: hit.Amount, BodyPart: hit.BodyPart, Lethal: hit.Lethal}
		frame.Add(&c.encoder, &c.audience.wake(attacker).outbox.trailing, confirmed)
	}
}

func (c *combat) announceTransition(a entity.Announcement, t *roster.Transition) {
	id, own := c.sources.Table.At(a.Row).PlayerID(), c.audience.at(a.Row)
	at, respawns := t.Respawn.Get()
	if respawns && own != nil {
		frame.Add(&c.encoder, &c.audience.wake(own).outbox.trailing, wire.Respawn{Life: t.Life.Number, Position: at.Position, Heading: at.Heading})
	}
	life, _ := c.sources.Roster.Stats.Life(id)
	current := own != nil && life.Revision == t.Life.Revision
	if respawns && current { // the frame tells those who still have the player in view
		return
	}
	frame.Add(&c.encoder, &c.messages, wire.Life{Player: id, Life: t.Life})
	c.tellWitnesses(a, current)
	if own != nil && own.introduced {
		c.audience.wake(own).outbox.reliable.Append(&c.messages)
	}
}

// tellWitnesses sends the messages to the others who saw the announcement. If they are still the player's
// state, they also go to those who were away at the time and are in the player's bucket now.
func (c *combat) tellWitnesses(a entity.Announcement, current bool) {
	table := c.sources.Table
	if table.Viewers(a.Row) == 0 {
		return
	}
	for _, row := range c.audience.viewersOf(a.Row) {
		v := c.audience.byRow[row]
		witnessed := v.watches(v.bucket) == a.Bucket || table.Root(row) == table.Root(a.Row)
		if row != a.Row && (witnessed || current && v.watchesNext(table) == table.At(a.Row).Bucket) {
			c.audience.wake(v).outbox.reliable.Append(&c.messages)
		}
	}
}
