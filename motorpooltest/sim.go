// Package motorpooltest runs a world and its clients in memory, on a manual
// clock, over links that lose, delay and repeat packets. The same seed gives
// the same run, so a game mode can be tested without sockets or waiting.
package motorpooltest

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pace"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/replica"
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
	Clock *core.ManualClock // the true time, which the links go by
	// ServerClock is the world's. Like each [Client.Clock], it reads as Clock does until it is stepped or drifts.
	ServerClock *Clock
	// Stalled stops the server: it neither receives nor ticks, and packets queue up.
	Stalled bool
	// OnEvent and OnUpdate take the world's events and its direct players'
	// updates. While one is nil, what it would get is kept for [Sim.Events] or [Sim.Updates].
	OnEvent  func(core.Event)
	OnUpdate func(motorpool.Update)
	// BeforeTick runs just before each of the world's ticks, which is when a host supplies motion.
	BeforeTick func()
	// OnTick runs straight after each of the world's ticks, before its events are
	// drained. OnPacket sees each of its packets before the link does.
	OnTick   func()
	OnPacket func(motorpool.Packet)

	config   Config
	clients  []*Client
	joins    uint64
	ticker   pace.Pacer
	events   []core.Event
	updates  []motorpool.Update
	failures []error

	everHidden map[core.PlayerID]bool

	cluster *Cluster // nil unless the world is a node of one
	node    *node.Node
}

// New returns a simulation with an empty world, at time 0.
func New(config Config) (*Sim, error) {
	clock := new(core.ManualClock)
	serverClock := NewClock(clock)
	return newSim(config, clock, serverClock, serverClock)
}

func (c Config) resolved() Config {
	c.Step = cmp.Or(c.Step, time.Second/60)
	c.Tick = cmp.Or(c.Tick, time.Second/30)
	return c
}

func newSim(config Config, clock *core.ManualClock, serverClock *Clock, worldClock core.Clock) (*Sim, error) {
	config = config.resolved()
	config.World.Clock = worldClock
	world, err := motorpool.New(config.World)
	err = cmp.Or(err, core.CheckRange("Step in seconds", config.Step.Seconds(), 1e-6, 3600))
	if err != nil {
		return nil, err
	}
	return &Sim{World: world, Clock: clock, ServerClock: serverClock, config: config, everHidden: map[core.PlayerID]bool{}}, nil
}

// Join connects a client. It has the world in view after a round trip.
func (s *Sim) Join(player core.PlayerID, spawn motorpool.Spawn) (*Client, error) {
	clock := NewClock(s.Clock)
	config := s.config.Replica
	config.Clock = clock
	r, err := replica.New(config)
	if err != nil {
		return nil, err
	}
	if err := s.World.Join(player, spawn); err != nil {
		return nil, err
	}
	s.joins++
	seed := s.config.Seed<<24 + 2*s.joins
	c := &Client{Replica: r, ID: player, Clock: clock, Up: NewPipe(s.config.Link, seed), Down: NewPipe(s.config.Link, seed+1)}
	i, _ := s.find(player)
	s.clients = slices.Insert(s.clients, i, c)
	return c, nil
}

// Leave disconnects a client at once. What is on its link is lost.
func (s *Sim) Leave(player core.PlayerID) error {
	if err := s.World.Leave(player); err != nil {
		return err
	}
	s.disconnect(player)
	return nil
}

func (s *Sim) disconnect(player core.PlayerID) {
	if i, found := s.find(player); found {
		s.clients = slices.Delete(s.clients, i, i+1)
	}
}

func (s *Sim) find(player core.PlayerID) (int, bool) {
	return slices.BinarySearchFunc(s.clients, player, func(c *Client, id core.PlayerID) int { return cmp.Compare(c.ID, id) })
}

// Clients returns the connected clients in order of id.
func (s *Sim) Clients() []*Client { return slices.Clone(s.clients) }
