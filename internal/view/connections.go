package view

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/wire"
)

// Connections opens and closes each player's stream, and queues the messages that are for one player alone.
type Connections struct {
	audience   *audience
	table      *entity.Table
	maxBacklog int
	encoder    frame.Encoder
	byForm     [frame.Typed + 1]int // how many players take each
	rows       []entity.Row
}

// Open starts a new player's stream. A direct one needs no hello.
func (c *Connections) Open(player *entity.Entity, direct bool) {
	v := &viewer{id: player.PlayerID(), row: player.Row, bucket: player.Bucket, direct: direct, jumped: true}
	if direct {
		v.phase = streaming
	}
	v.outbox = newOutbox(v.form())
	c.byForm[v.form()]++
	c.audience.add(v)
}

// Close drops what was not yet sent to a player, so that none of it reaches a later connection.
func (c *Connections) Close(player entity.Row) {
	v := c.audience.byRow[player]
	c.rows = v.sight.seen.appendRows(c.rows[:0])
	c.table.AddViewers(c.rows, -1)
	c.byForm[v.form()]--
	c.audience.remove(v)
}

// forms returns those that any player takes.
func (c *Connections) forms() (forms frame.Forms) {
	for form, players := range c.byForm {
		if players > 0 {
			forms |= frame.Forms(form)
		}
	}
	return forms
}

// Greet accepts a player's hello, and starts the stream. A later hello asks for the time.
func (c *Connections) Greet(player entity.Row, welcome wire.Welcome) {
	v := c.wake(player)
	if v.phase != awaitingHello {
		c.sendTime(player, welcome.Tick)
		return
	}
	v.phase = streaming
	c.audience.arrived = append(c.audience.arrived, player)
	frame.Add(&c.encoder, &v.outbox.reliable.Messages, welcome)
}

// sendTime sends an empty batch, which is a reading of the server's clock.
func (c *Connections) sendTime(player entity.Row, tick core.Tick) {
	if v := c.wake(player); v.phase == streaming && !v.direct && !v.paused {
		frame.Add(&c.encoder, &v.outbox.unreliable.Messages, wire.Batch{Tick: tick})
	}
}

// Greeted reports whether a player is past the hello.
func (c *Connections) Greeted(player entity.Row) bool {
	return c.audience.byRow[player].phase != awaitingHello
}

// SetPaused holds a player's output back, or lets it flow again.
func (c *Connections) SetPaused(player entity.Row, paused bool) { c.wake(player).paused = paused }

// Answer queues an answer behind the changes that its request made.
func (c *Connections) Answer(player entity.Row, answer wire.Answer) {
	v := c.wake(player)
	to := &v.outbox.trailing
	if v.phase == awaitingHello {
		to = &v.outbox.reliable.Messages
	}
	frame.Add(&c.encoder, to, answer)
}

// Send queues a message of the host's own, behind the changes made so far.
func (c *Connections) Send(player entity.Row, channel core.Channel, data []byte) error {
	if err := wire.CheckCustom(channel, data); err != nil {
		return err
	}
	v := c.wake(player)
	to, waiting := &v.outbox.trailing, sizeOf(&v.outbox.trailing)
	if channel != core.Reliable {
		to, waiting = &v.outbox.unreliable.Messages, v.outbox.unreliable.size()
	}
	if v.phase == cutOff {
		return core.ErrTooSlow
	}
	if waiting+len(data) > c.maxBacklog {
		return core.ErrLimit.Because("%d bytes are waiting, and MaxBacklog is %d", waiting, c.maxBacklog)
	}
	frame.Add(&c.encoder, to, wire.Custom{Data: data})
	return nil
}

// retire tells viewers to forget the models that no vehicle has any more.
func (c *Connections) retire(models []wire.ModelNumber) {
	for _, number := range models {
		for row := range c.audience.anchors.All() {
			if v := c.audience.byRow[row]; v.models[number] {
				delete(v.models, number)
				frame.Add(&c.encoder, &c.wake(row).outbox.trailing, wire.Model{Number: number})
			}
		}
	}
}

func (c *Connections) wake(player entity.Row) *viewer {
	return c.audience.wake(c.audience.byRow[player])
}
