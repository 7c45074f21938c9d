package stream

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// phase is how far a viewer's connection has got. From cutOff on, it is sent nothing.
type phase uint8

const (
	awaitingHello phase = iota
	streaming
	cutOff
	vacant
)

// viewer is the sending side of one player.
type viewer struct {
	player *roster.Player
	phase  phase
	direct bool
	paused bool
	placed bool // it must be told where it is on foot

	props    props.Bag                 // of its own player, as others have them
	models   map[wire.ModelNumber]bool // that it has been sent
	lifeSent core.Revision             // of its own life, as last sent for a death or a respawn

	moving  []vehicles.Slot // the vehicles that it sees in motion
	batches [][]byte        // this tick's motion
	due     []vehicles.Slot // the same, for a direct player
	taken   int             // of batches or due

	reliable   outbox
	trailing   outbox // goes out reliably after the next tick's changes
	unreliable outbox // the host's own messages
}

// Join sets a new player up. A direct one needs no hello.
func (s *Streamer) Join(p *roster.Player) {
	v := dense.At(&s.viewers, p.Slot)
	if *v = (viewer{player: p, direct: p.Direct}); p.Direct {
		v.phase = streaming
		s.directViewers++
	}
}

// Leave drops what was not yet sent to a player, so that none of it reaches a later connection.
func (s *Streamer) Leave(p *roster.Player) {
	s.PublishCombat() // while the ids in them still mean the same players
	if s.viewers[p.Slot] = (viewer{phase: vacant}); p.Direct {
		s.directViewers--
	}
}

// Greet accepts a player's hello, and starts the stream.
func (s *Streamer) Greet(p *roster.Player, welcome wire.Welcome) {
	if v := &s.viewers[p.Slot]; v.phase == awaitingHello {
		v.phase = streaming
		v.tell(compose(&s.drafts, welcome))
	}
}

// Greeted reports whether a player is past the hello.
func (s *Streamer) Greeted(p *roster.Player) bool { return s.viewers[p.Slot].phase != awaitingHello }

// SetPaused holds a player's output back, or lets it flow again.
func (s *Streamer) SetPaused(p *roster.Player, paused bool) { s.viewers[p.Slot].paused = paused }

// Answer queues an answer behind the changes that its request made.
func (s *Streamer) Answer(p *roster.Player, answer wire.Answer) {
	v := &s.viewers[p.Slot]
	if l := compose(&s.drafts, answer); v.phase == awaitingHello {
		v.tell(l)
	} else {
		v.tellLater(l)
	}
}

// Send queues a message of the host's own, behind the changes made so far.
func (s *Streamer) Send(p *roster.Player, channel core.Channel, data []byte) error {
	if err := wire.CheckCustom(channel, data); err != nil {
		return err
	}
	v := &s.viewers[p.Slot]
	box := &v.trailing
	if channel != core.Reliable {
		box = &v.unreliable
	}
	if v.phase == cutOff {
		return core.ErrTooSlow
	}
	if box.size()+len(data) > s.config.MaxBacklog {
		return core.ErrLimit.Because("%d bytes are waiting, and MaxBacklog is %d", box.size(), s.config.MaxBacklog)
	}
	compose(&s.drafts, wire.Custom{Data: data}).putIn(v, box)
	return nil
}

// reclaim takes back the memory that the host borrowed, and cuts off a viewer who is too far behind.
func (s *Streamer) reclaim(v *viewer) {
	v.batches, v.due, v.taken = v.batches[:0], v.due[:0], 0
	if !v.unreliable.empty() {
		v.unreliable.skip()
		v.unreliable.recycle()
	}
	if v.reliable.recycle(); v.reliable.late() > s.config.MaxBacklog {
		*v = viewer{player: v.player, phase: cutOff, moving: v.moving, props: v.props}
		s.config.Journal.Record(core.TooSlow{Player: v.player.ID})
	}
}

// finish makes this tick's output available to the host.
func (v *viewer) finish() {
	if v.phase == streaming && !v.trailing.empty() {
		v.reliable.absorb(&v.trailing)
	}
	v.reliable.seal()
	if v.unreliable.seal(); v.phase != streaming {
		v.unreliable.skip()
	}
}
