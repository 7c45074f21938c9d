// Package motorpooltest runs a world and its clients in memory, on a manual
// clock, over links that lose, delay and repeat packets. The same seed gives
// the same run, so a game mode can be tested without sockets or waiting.
package motorpooltest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

// Config sets up a [Sim]. The zero value works.
type Config struct {
	World   motorpool.Config // its clock is replaced
	Replica replica.Config   // likewise; without a terrain, clients do not predict
	Link    Link             // of each new client, in each direction
	Seed    uint64
	Step    time.Duration // of the clock, and so one frame of the clients; default 1/60 s
	Tick    time.Duration // between the world's ticks; default 1/30 s
}

// Sim is a world and its clients. Use [New].
type Sim struct {
	World *motorpool.World
	Clock *core.ManualClock
	// Stalled stops the server: it neither receives nor ticks, and packets queue up.
	Stalled bool
	// OnEvent and OnUpdate take the world's events and its direct players'
	// updates. While one is nil, what it would get is kept for [Sim.Events] or [Sim.Updates].
	OnEvent  func(core.Event)
	OnUpdate func(motorpool.Update)
	// OnTick runs straight after each of the world's ticks, before its events are
	// drained. OnPacket sees each of its packets before the link does.
	OnTick   func()
	OnPacket func(motorpool.Packet)

	config   Config
	clients  []*Client
	joins    uint64
	ticker   core.Pacer
	events   []core.Event
	updates  []motorpool.Update
	failures []error
}

// Client is a replica at the far end of a link.
type Client struct {
	*replica.Replica
	ID       core.PlayerID
	Up, Down *Pipe // to the server, and from it
	// OnEvent takes the replica's events. While it is nil they are kept for [Client.Events].
	OnEvent func(core.Event)
	// OnFrame is the client's game. It runs every step, after the events.
	OnFrame func()

	events []core.Event
}

// New returns a simulation with an empty world, at time 0.
func New(config Config) (*Sim, error) {
	clock := new(core.ManualClock)
	config.World.Clock, config.Replica.Clock = clock, clock
	config.Step, config.Tick = cmp.Or(config.Step, time.Second/60), cmp.Or(config.Tick, time.Second/30)
	world, err := motorpool.New(config.World)
	if err = cmp.Or(err, core.CheckRange("Step in seconds", config.Step.Seconds(), 1e-6, 3600)); err != nil {
		return nil, err
	}
	return &Sim{World: world, Clock: clock, config: config}, nil
}

// Join connects a client. It has the world in view after a round trip.
func (s *Sim) Join(player core.PlayerID, spawn motorpool.Spawn) (*Client, error) {
	r, err := replica.New(s.config.Replica)
	if err != nil {
		return nil, err
	}
	if err := s.World.Join(player, spawn); err != nil {
		return nil, err
	}
	s.joins++
	seed := s.config.Seed<<24 + 2*s.joins
	c := &Client{Replica: r, ID: player, Up: NewPipe(s.config.Link, seed), Down: NewPipe(s.config.Link, seed+1)}
	i, _ := s.find(player)
	s.clients = slices.Insert(s.clients, i, c)
	return c, nil
}

// Leave disconnects a client at once. What is on its link is lost.
func (s *Sim) Leave(player core.PlayerID) error {
	if err := s.World.Leave(player); err != nil {
		return err
	}
	if i, found := s.find(player); found {
		s.clients = slices.Delete(s.clients, i, i+1)
	}
	return nil
}

func (s *Sim) find(player core.PlayerID) (int, bool) {
	return slices.BinarySearchFunc(s.clients, player, func(c *Client, id core.PlayerID) int { return cmp.Compare(c.ID, id) })
}

// Clients returns the connected clients in order of id.
func (s *Sim) Clients() []*Client { return slices.Clone(s.clients) }

// Run makes as many steps as come nearest to a duration.
func (s *Sim) Run(d time.Duration) {
	for range (d + s.config.Step/2) / s.config.Step {
		s.Step()
	}
}

// Step advances the clock once, and gives each client a frame and then the server its turn.
func (s *Sim) Step() {
	s.Clock.Advance(s.config.Step)
	now := s.Clock.Now()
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
	if !s.ticker.Due(now, s.config.Step, s.config.Tick) {
		return
	}
	if s.World.Tick(); s.OnTick != nil {
		s.OnTick()
	}
	for event := range s.World.Events() {
		deliver(event, s.OnEvent, &s.events)
	}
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
		deliver(update, s.OnUpdate, &s.updates)
	}
}

func (s *Sim) check(c *Client, receiver string, err error) {
	const enough = 100
	if err != nil && len(s.failures) < enough {
		s.failures = append(s.failures, fmt.Errorf("at %v, %s refused a packet of player %d: %w", s.Clock.Now(), receiver, c.ID, err))
	}
}

// Err returns the errors that either side's Receive has given since the last call, or nil.
func (s *Sim) Err() error { return errors.Join(drain(&s.failures)...) }

// Events returns the world's events since the last call, up to the last tick.
func (s *Sim) Events() []core.Event { return drain(&s.events) }

// Updates returns the direct players' updates since the last call.
func (s *Sim) Updates() []motorpool.Update { return drain(&s.updates) }

// Events returns the replica's events since the last call.
func (c *Client) Events() []core.Event { return drain(&c.events) }

// SetLink changes the link in both directions.
func (c *Client) SetLink(link Link) { c.Up.Link, c.Down.Link = link, link }

// Only returns the events of one type.
func Only[E core.Event](events []core.Event) (matching []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			matching = append(matching, e)
		}
	}
	return matching
}

func deliver[T any](item T, handle func(T), kept *[]T) {
	if handle != nil {
		handle(item)
	} else {
		*kept = append(*kept, item)
	}
}

func drain[T any](kept *[]T) []T {
	items := *kept
	*kept = nil
	return items
}
