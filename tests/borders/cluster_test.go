// Package borders_test plays on a map of three regions, each with a node of its own, with real clients.
package borders_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

const frame = time.Second / 60

var (
	lan        = motorpooltest.Link{Latency: time.Millisecond}
	syncedDisk = motorpooltest.Link{Latency: 5 * time.Millisecond}
	// lossyLAN is far worse than what NATS does between nodes.
	lossyLAN = motorpooltest.Link{Latency: 15 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.1, Duplicate: 0.05}
	internet = motorpooltest.Link{Latency: 30 * time.Millisecond}
)

// cluster has a border at z = 0, between south and north. The region of far starts at z = 2000.
type cluster struct {
	testing.TB
	*motorpooltest.Cluster
	south, north, far *member
	members           []*member
}

// member is one node, and the clients that are connected to it.
type member struct {
	*rig.Rig
	process *motorpooltest.Node
	events  []core.Event // all that its world has raised
}

func newCluster(t *testing.T, adjust ...func(*motorpooltest.Config)) *cluster {
	t.Helper()
	config := motorpooltest.Config{
		World: motorpool.Config{
			Physics: motorpool.PhysicsConfig{Terrain: rig.Tarmac}, Streaming: motorpool.Streaming{People: true}, Limits: motorpool.Limits{WalkSpeed: 8},
			Shots: shots.Config{On: true}, RunOver: shots.RunOver{LeasedBudget: 1000},
		},
		Replica: replica.Config{Terrain: rig.Tarmac}, Link: internet,
	}
	for _, change := range adjust {
		change(&config)
	}
	regions := node.Grid(0, geom.V(-4000, 0, -2000), geom.V(4000, 0, 4000), 1, 3)
	c := &cluster{TB: t, Cluster: motorpooltest.NewCluster(motorpooltest.ClusterConfig{Config: config, Node: node.Config{Regions: regions}})}
	c.Network, c.LogLink = lan, syncedDisk
	for range 3 {
		c.start()
	}
	c.until("a region on each node", c.Settled)
	c.Run(time.Second)
	c.south, c.north, c.far = c.ownerAt(-1), c.ownerAt(1), c.ownerAt(3000)
	return c
}

func (c *cluster) start() {
	process := rig.Must(c.Start())
	m := &member{Rig: &rig.Rig{Sim: process.Sim, T: c.TB, Cars: process.World.Vehicles()}, process: process}
	m.OnEvent = func(event core.Event) { m.events = append(m.events, event) }
	c.members = append(c.members, m)
}

// ownerAt returns the live node that says that it owns the region at a z, or nil.
func (c *cluster) ownerAt(z float64) *member {
	for _, m := range c.live() {
		if _, owner := m.process.Node.Owner(0, rig.North(z)); owner != 0 && owner == m.process.Node.ID() {
			return m
		}
	}
	return nil
}

func (c *cluster) live() []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return !slices.Contains(c.Nodes(), m.process) })
}

// homes names the nodes that a client near the border can be connected to.
var homes = map[string]func(*cluster) *member{
	"south": func(c *cluster) *member { return c.south },
	"north": func(c *cluster) *member { return c.north },
	"far":   func(c *cluster) *member { return c.far },
}

// fromEachHome runs a test with its client on each node.
func fromEachHome(t *testing.T, test func(c *cluster, home *member)) {
	for name, home := range homes {
		t.Run("connected to "+name, func(t *testing.T) {
			c := newCluster(t)
			test(c, home(c))
		})
	}
}

func (c *cluster) until(what string, done func() bool) {
	c.Helper()
	if !c.RunUntil(30*time.Second, done) {
		c.Fatalf("waited 30 s for %s", what)
	}
}

func (c *cluster) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *cluster) equal(what string, want, got any) {
	c.Helper()
	c.south.Equal(what, want, got)
}

// join connects a client, and waits until the owner of its place has the person.
func (c *cluster) join(home *member, id core.PlayerID, at geom.Vec) *motorpooltest.Client {
	c.Helper()
	client := rig.Must(home.Join(id, motorpool.Spawn{Position: at}))
	c.Run(time.Second)
	return client
}

// seat connects a client beside a vehicle, and has it ask for a seat.
func (c *cluster) seat(home *member, id core.PlayerID, car core.VehicleID, seat occupancy.Seat) *motorpooltest.Client {
	c.Helper()
	client := c.join(home, id, c.ownerOf(car).Get(car).Position.Add(rig.East(3)))
	c.ok(client.Enter(car, seat))
	c.until("the seat", func() bool { _, seated := client.Place(); return seated })
	return client
}

// ownerOf returns the one node that owns a vehicle, and waits out a crossing.
func (c *cluster) ownerOf(id core.VehicleID) *member {
	c.Helper()
	return c.soleOwner("vehicle", func(m *member) bool { v, exists := m.Cars.Get(id); return exists && !v.Guest })
}

func (c *cluster) ownerOfPlayer(id core.PlayerID) *member {
	c.Helper()
	return c.soleOwner("player", func(m *member) bool { p, exists := m.World.Players().Get(id); return exists && !p.Guest })
}

func (c *cluster) soleOwner(what string, owns func(*member) bool) *member {
	c.Helper()
	var owners []*member
	c.until("an owner of the "+what, func() bool {
		owners = slices.DeleteFunc(c.live(), func(m *member) bool { return !owns(m) })
		return len(owners) > 0
	})
	if len(owners) > 1 {
		c.Fatalf("the %s has %d owners", what, len(owners))
	}
	return owners[0]
}

// raised returns the events of one type that any node has raised.
func raised[E core.Event](c *cluster) (events []E) {
	for _, m := range c.members {
		events = append(events, motorpooltest.Only[E](m.events)...)
	}
	return events
}

func (c *cluster) forgetEvents() {
	for _, m := range c.members {
		m.events = nil
	}
}

// settle lets everything arrive, and compares each client with its node.
func (c *cluster) settle() {
	c.Helper()
	c.Run(2 * time.Second)
	for _, m := range c.live() {
		differences := m.Err()
		for _, client := range m.Clients() {
			differences = errors.Join(differences, motorpooltest.Compare(m.World, client.Replica))
		}
		c.ok(differences)
	}
}
