package motorpooltest

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

// ClusterConfig sets up a [Cluster]. The zero value works.
type ClusterConfig struct {
	Config             // of each node
	Node   node.Config // its Observe and Handle are replaced by those of each [Node]
}

// Cluster is several worlds as one map, with their clients, and the network and the logs between them. Use [NewCluster].
type Cluster struct {
	Clock *core.ManualClock // the true time
	// Network is the link from one node to another, and LogLink that to the logs and back.
	// A request to the logs that is lost, or whose answer is, fails after a second.
	Network, LogLink Link
	// OnStart is given each node before its first step.
	OnStart func(*Node)
	// OnStep runs after each step.
	OnStep func()
	// Bytes and Messages count what nodes have sent each other, and Stored the bytes that they have appended.
	Bytes, Messages, Stored int

	config  ClusterConfig
	random  *rand.Rand
	nodes   []*Node
	started uint64
	logs    logs
}

// Node is a [Sim] whose world is a node of a [Cluster]. Its steps are those of the whole
// cluster. Stalled pauses its process, and ServerClock is its local clock.
type Node struct {
	*Sim
	Node *node.Node
	// Cut takes the node off the network and the logs. Its clients stay connected.
	Cut bool
	// Observe takes the node's events. While it is nil they are kept for [Node.NodeEvents].
	Observe func(node.Event)
	Handle  func(node.Call) ([]byte, error)

	id     node.ID
	inbox  agenda
	events []node.Event
}

// NewCluster returns a cluster with no node, at time 0.
func NewCluster(config ClusterConfig) *Cluster {
	config.Config = config.resolved()
	return &Cluster{Clock: new(core.ManualClock), config: config, random: rand.New(rand.NewPCG(config.Seed, 1)), logs: logs{byName: map[string][]node.Entry{}}}
}

// Start adds a node, which joins in the next steps.
func (c *Cluster) Start() (*Node, error) { return c.StartWith(c.config) }

// StartWith is [Cluster.Start] for a node that is set up otherwise. The step stays the cluster's.
func (c *Cluster) StartWith(config ClusterConfig) (*Node, error) {
	c.started++
	config.Seed += c.started << 24
	config.Step = c.config.Step
	local := NewClock(c.Clock)
	local.Step(time.Duration(c.random.Int64N(int64(time.Hour))))
	sim, err := newSim(config.Config, c.Clock, local, node.NewClock(local))
	if err != nil {
		return nil, err
	}
	n := &Node{Sim: sim}
	config.Node.Observe = func(event node.Event) { deliver(event, n.Observe, &n.events) }
	config.Node.Handle = n.handle
	if n.Node, err = node.New(sim.World, transport{c, n}, config.Node); err != nil {
		return nil, err
	}
	sim.cluster, sim.node = c, n.Node
	c.nodes = append(c.nodes, n)
	if c.OnStart != nil {
		c.OnStart(n)
	}
	return n, nil
}

// Kill ends a node and its clients' connections at once. What it has sent may still arrive.
func (c *Cluster) Kill(n *Node) {
	c.nodes = slices.DeleteFunc(c.Nodes(), func(other *Node) bool { return other == n })
}

// Nodes returns those that have not been killed, oldest first.
func (c *Cluster) Nodes() []*Node { return slices.Clone(c.nodes) }

// Settled reports whether all nodes are ready and agree on the regions' owners, and the regions are spread evenly.
func (c *Cluster) Settled() bool {
	least, most, owned := 1<<30, 0, 0
	for _, n := range c.nodes {
		m := n.Node.Metrics()
		regions := n.Node.Regions()
		vacant := slices.ContainsFunc(regions, func(r node.RegionStatus) bool { return r.Owner == 0 })
		if !n.Node.Ready() || m.Frozen || m.Nodes != len(c.nodes) || vacant || !slices.Equal(regions, c.nodes[0].Node.Regions()) {
			return false
		}
		least, most, owned = min(least, m.Regions), max(most, m.Regions), owned+m.Regions
	}
	return len(c.nodes) > 0 && most-least <= 1 && owned == len(c.nodes[0].Node.Regions())
}

// Owner returns the node that owns a vehicle and may change it, or nil.
func (c *Cluster) Owner(id core.VehicleID) *Node {
	for _, n := range c.nodes {
		if v, exists := n.World.Vehicles().Get(id); exists && !v.Guest && !n.Stalled && !n.Node.Metrics().Frozen {
			return n
		}
	}
	return nil
}

// Step advances the clock once, and gives each node's clients a frame and then the node its turn.
func (c *Cluster) Step() {
	c.Clock.Advance(c.config.Step)
	now := c.Clock.Now()
	for _, n := range c.nodes {
		c.logs.requests.run(now)
		if !n.Stalled {
			n.inbox.run(now)
			n.drainEvents() // a feed may have evicted a client
		}
		n.turn(now)
	}
	if c.OnStep != nil {
		c.OnStep()
	}
}

// Run is [Sim.Run].
func (c *Cluster) Run(d time.Duration) { run(c.Step, c.config.Step, d) }

// RunUntil is [Sim.RunUntil].
func (c *Cluster) RunUntil(limit time.Duration, done func() bool) bool {
	return runUntil(c.Step, c.Clock, limit, done)
}

// Err returns what the nodes have refused since the last call, and why any has given up.
func (c *Cluster) Err() error {
	var all []error
	for _, n := range c.nodes {
		all = append(all, cmp.Or(n.Node.Err(), n.Err()))
	}
	return errors.Join(all...)
}

// NodeEvents returns the node's events since the last call.
func (n *Node) NodeEvents() []node.Event { return drain(&n.events) }

func (n *Node) handle(call node.Call) ([]byte, error) {
	if n.Handle == nil {
		return nil, core.ErrDisabled.Because("the owner's Node has no Handle")
	}
	return n.Handle(call)
}
