package motorpooltest

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// Run makes as many steps as come nearest to a duration.
func (s *Sim) Run(d time.Duration) { run(s.Step, s.config.Step, d) }

func run(step func(), length, d time.Duration) {
	for range (d + length/2) / length {
		step()
	}
}

// RunUntil steps until done returns true, and reports whether it did within a limit of simulated time.
func (s *Sim) RunUntil(limit time.Duration, done func() bool) bool {
	return runUntil(s.Step, s.Clock, limit, done)
}

func runUntil(step func(), clock core.Clock, limit time.Duration, done func() bool) bool {
	for deadline := clock.Now().Add(limit); !done(); step() {
		if clock.Now() >= deadline {
			return false
		}
	}
	return true
}

// Step advances the clock once, and gives each client a frame and then the server its turn.
func (s *Sim) Step() {
	if s.cluster != nil {
		s.cluster.Step()
		return
	}
	s.Clock.Advance(s.config.Step)
	s.turn(s.Clock.Now())
}

func (s *Sim) turn(now core.Time) {
	for _, c := range s.Clients() {
		s.frame(c, now)
	}
	if !s.Stalled {
		s.serve(now)
	}
}

func (s *Sim) frame(c *Client, now core.Time) {
	for data := c.Down.Receive(now); data != nil; data = c.Down.Receive(now) {
		s.check(c, "the replica", c.Receive(data))
	}
	for event := range c.Replica.Events() {
		deliver(event, c.OnEvent, &c.events)
	}
	if c.OnFrame != nil {
		c.OnFrame()
	}
	c.Tick()
	for packet := range c.Packets() {
		c.Up.Send(now, packet.Channel, packet.Data)
	}
}

func (s *Sim) serve(now core.Time) {
	for _, c := range s.clients {
		for data := c.Up.Receive(now); data != nil; data = c.Up.Receive(now) {
			s.check(c, "the world", s.World.Receive(c.ID, data))
		}
	}
	if s.node != nil {
		s.node.Poll()
		s.drainEvents()
	}
	if !s.ticker.Due(now, s.config.Step, s.config.Tick) {
		return
	}
	if s.BeforeTick != nil {
		s.BeforeTick()
	}
	s.noteHidden()
	s.World.Tick()
	if s.node != nil {
		s.node.Flush()
	}
	if s.OnTick != nil {
		s.OnTick()
	}
	s.drainEvents()
	for packet := range s.World.Packets() {
		if s.OnPacket != nil {
			s.OnPacket(packet)
		}
		if i, found := s.find(packet.To); found {
			s.clients[i].Down.Send(now, packet.Channel, packet.Data)
		}
	}
	for update := range s.World.Updates() {
		if motion, borrowed := update.Message.(*wire.Motion); borrowed && s.OnUpdate == nil {
			kept := *motion
			update.Message = &kept
		}
		if person, borrowed := update.Message.(*wire.Person); borrowed && s.OnUpdate == nil {
			kept := *person
			update.Message = &kept
		}
		deliver(update, s.OnUpdate, &s.updates)
	}
}

func (s *Sim) drainEvents() {
	for event := range s.World.Events() {
		if evicted, is := event.(core.Evicted); is {
			s.disconnect(evicted.Player)
		}
		deliver(event, s.OnEvent, &s.events)
	}
}

func (s *Sim) check(c *Client, receiver string, err error) {
	if err != nil {
		s.fail(fmt.Errorf("at %v, %s refused a packet of player %d: %w", s.Clock.Now(), receiver, c.ID, err))
	}
}

func (s *Sim) fail(err error) {
	const maxFailures = 100
	if len(s.failures) < maxFailures {
		s.failures = append(s.failures, err)
	}
}
