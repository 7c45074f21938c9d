package bots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/replica"
)

const (
	frameTime = time.Second / 30
	// A bot that differs asks again, as cars may still be rolling to a stop.
	auditTries = 5
	auditPause = 2 * time.Second
)

// bot joins a driver to a connection, and audits its view at the end.
type bot struct {
	driver
	conn *transport.Conn
	// clock is the replica's, and moves once a frame. On the system's, a stall in
	// mid-frame would date a position late, and the next would look like a jump.
	clock *core.ManualClock
	lot   lot

	askAt      time.Time // for the next audit; far off while one is awaited
	tries      int
	listed     int   // vehicles in this audit
	difference error // the first in this audit
	finished   bool
}

// run plays until ctx ends, or the connection does.
func (b *bot) run(ctx context.Context) error {
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for last := time.Now(); ctx.Err() == nil; <-ticker.C {
		now := time.Now()
		b.clock.Advance(now.Sub(last))
		if err := b.step(now, min(now.Sub(last).Seconds(), 0.25)); err != nil {
			return err
		}
		last = now
	}
	return nil
}

func (b *bot) step(now time.Time, seconds float64) error {
	ended := b.conn.Err()
	for packet := range b.conn.Received() {
		b.tally.received.Add(int64(len(packet)))
		if err := b.view.Receive(packet); err != nil {
			return err
		}
	}
	b.view.Tick()
	for event := range b.view.Events() {
		if err := b.handle(event, now); err != nil {
			return err
		}
	}
	phase := b.tally.phase.Load()
	if err := cmp.Or(ended, b.frame(seconds, phase >= parking)); err != nil {
		return err
	}
	if phase == auditing && !b.finished && now.After(b.askAt) {
		b.askAt, b.tries, b.listed, b.difference = now.Add(time.Hour), b.tries+1, 0, nil
		if err := b.view.Send(core.Reliable, []byte(tagAudit)); err != nil {
			return err
		}
	}
	defer b.conn.Flush()
	for packet := range b.view.Packets() {
		if err := b.conn.Send(packet.Channel, packet.Data); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) handle(event core.Event, now time.Time) error {
	switch e := event.(type) {
	case replica.Welcomed:
		return b.view.Send(core.Reliable, encode(tagLot, b.lot))
	case replica.Refused:
		b.tally.refused.Add(1)
		b.tally.note(fmt.Errorf("refused: %s %w", e.Request, e.Code))
	case replica.Custom:
		if decode(e.Data, tagCar, &b.car) && b.car == 0 {
			return errors.New("the server lends it no car")
		}
		b.audit(e.Data, now)
	default:
		b.driver.handle(event)
	}
	return nil
}

// audit takes one of the depot's answers.
func (b *bot) audit(message []byte, now time.Time) {
	var server facts
	if decode(message, tagVehicle, &server) {
		ours, _ := b.view.Vehicle(server.ID)
		b.listed, b.difference = b.listed+1, cmp.Or(b.difference, factsOf(&ours.State).compare(server))
	}
	var players core.PlayerID
	if !decode(message, tagPlayers, &players) {
		return
	}
	for range b.view.Vehicles() {
		b.listed--
	}
	if b.listed != 0 || players != sum(b.view.Players()) {
		b.difference = cmp.Or(b.difference, errors.New("it has other vehicles or players in view than the server says"))
	}
	if b.difference != nil && b.tries < auditTries {
		b.askAt = now.Add(auditPause)
		return
	}
	if b.difference == nil {
		b.tally.agreed.Add(1)
	}
	b.tally.note(b.difference)
	b.finish()
}

func (b *bot) finish() {
	if !b.finished {
		b.finished = true
		b.tally.finished.Add(1)
	}
}
