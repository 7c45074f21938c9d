// Package client is the game that runs in a tab. It knows the world only through its replica, and does no I/O.
package client

import (
	"encoding/json"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
)

const (
	// StepTime is one step of the game, which is one of its physics.
	StepTime = time.Second / physics.StepRate

	maxCatchUp = 250 * time.Millisecond // that is played after a stall; the rest is skipped
)

// Client steps a player's game, and carries its packets. Use [New].
type Client struct {
	player *player
	// clock moves by whole steps, so that what the replica draws keeps pace with the game's own physics.
	clock   core.ManualClock
	inbox   [][]byte
	up      *motorpooltest.Pipe
	send    func(packet []byte)
	traffic traffic
}

// New returns a client at time 0, which gives its packets for the server to send.
func New(scene *shared.Scene, send func(packet []byte)) (*Client, error) {
	land, err := shared.NewLand(scene.Map)
	if err != nil {
		return nil, err
	}
	c := &Client{up: shared.NewPipe(0), send: send}
	r, err := replica.New(replica.Config{Clock: &c.clock, Terrain: land.Terrain}) // with a terrain, drivers predict
	if err != nil {
		return nil, err
	}
	c.player = &player{Replica: r, scene: scene, land: land, clock: &c.clock}
	return c, nil
}

// Receive keeps a packet for the next step. Call [Client.Advance] first, or the packet seems to have come sooner than it did.
func (c *Client) Receive(packet []byte) {
	c.inbox = append(c.inbox, packet)
	c.traffic.bytes[down] += len(packet)
}

// Advance plays the steps that are due by now. An error means that the server cannot be understood.
func (c *Client) Advance(now core.Time) error {
	c.clock.Advance(now.Sub(c.clock.Now()) - maxCatchUp)
	for now.Sub(c.clock.Now()) >= StepTime {
		c.clock.Advance(StepTime)
		if err := c.step(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) step() error {
	p, now := c.player, c.clock.Now()
	for _, packet := range c.inbox {
		if err := p.Receive(packet); err != nil {
			return err
		}
	}
	c.inbox = c.inbox[:0]
	for event := range p.Events() {
		p.report(p.handle(event))
	}
	p.report(p.play())
	p.Tick()
	for packet := range p.Packets() {
		c.up.Send(now, packet.Channel, packet.Data)
		c.traffic.bytes[up] += len(packet.Data)
	}
	for packet := c.up.Receive(now); packet != nil; packet = c.up.Receive(now) {
		c.send(packet)
	}
	c.traffic.measure(now)
	return nil
}

// Hold gives all the keys that are down.
func (c *Client) Hold(keys []string) { c.player.keys.hold(keys) }

// SetHidden says whether the tab is out of sight. The game goes on meanwhile, with the handbrake on.
func (c *Client) SetHidden(hidden bool) {
	if c.player.keys.hidden && !hidden {
		c.player.say("The game went on while this tab was hidden, with no keys down and any handbrake on")
	}
	c.player.keys = keyboard{hidden: hidden}
}

// Command sends a use of the panel to the server. Its vehicle is the one that the player is in or beside.
func (c *Client) Command(command shared.Command) {
	if command.Do == shared.SetLink {
		_ = command.Link.Apply(c.up) // the server says what is wrong with it
	}
	command.Vehicle = c.player.subject().ID
	message, err := json.Marshal(command)
	if err == nil {
		err = c.player.Send(core.Reliable, message)
	}
	c.player.report(err)
}

// Frame returns what to draw as of the last step, or nil until the player is in the world.
func (c *Client) Frame() *Frame {
	if !c.player.isIn() {
		return nil
	}
	f := c.player.frame()
	f.Rates = c.traffic.rates
	return f
}

const down, up = 0, 1 // the directions of traffic

// traffic measures a link over about a second at a time.
type traffic struct {
	since        core.Time
	bytes, rates [2]int
}

func (t *traffic) measure(now core.Time) {
	elapsed := now.Sub(t.since)
	if elapsed < time.Second {
		return
	}
	for direction, bytes := range t.bytes {
		t.rates[direction] = int(float64(bytes) / elapsed.Seconds())
	}
	t.since, t.bytes = now, [2]int{}
}
