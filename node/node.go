package node

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// Node joins a world to a cluster. Use [New], and in each tick call:
//
//	node.Poll()
//	world.Tick()
//	node.Flush()
//
// The world's goroutine owns it. No method may be called from inside the world's tick or a callback of the world.
type Node struct {
	base *base
	parts
	observe func(Event)
	claims  []claim

	ready, frozen bool
	stopping      bool
	stopBy        core.Time // when regions that nobody has asked for are released anyway
}

// New returns a node for a new world whose Config.Clock is a [*Clock]. It joins as it is polled,
// and until then the world refuses changes with [core.ErrFrozen].
func New(world *motorpool.World, transport Transport, config Config) (*Node, error) {
	config, err := config.resolved()
	if err != nil {
		return nil, err
	}
	clock, shared := world.Config().Clock.(*Clock)
	if !shared {
		return nil, core.ErrInvalid.Because("the world's Config.Clock must come from node.NewClock")
	}
	if transport == nil {
		return nil, core.ErrInvalid.Because("a node needs a transport")
	}
	layout, err := newLayout(config.Regions, world.Config().Up)
	if err != nil {
		return nil, err
	}
	port, err := motorpool.OpenPort(world)
	if err != nil {
		return nil, err
	}
	port.SetFrozen(true) // until it has joined
	b := &base{clock: clock, timing: timingOf(config.Hold), layout: layout, port: port, transport: transport, mail: mail{transport: transport}}
	return &Node{base: b, parts: assemble(b, &config, world.Vehicles().Find), observe: config.Observe}, nil
}

// Receive takes a message from another node, and keeps its bytes. It arrived at a time of [Clock.Local],
// which the transport should read at once, as the clocks are no more exact than that.
func (n *Node) Receive(data []byte, arrived core.Time) error {
	from, messages, err := unbundle(data, n.base.layout)
	if err != nil || from == n.base.self || n.base.self == 0 || n.base.err != nil {
		return err
	}
	err, n.broken = n.broken, nil
	for _, m := range messages {
		err = cmp.Or(err, n.dispatch(from, m, arrived))
	}
	return err
}

// Poll checks the claims, applies forwarded requests, and calls [Config.Observe] and [Config.Handle].
// Call it right before each tick. Crossings are quicker if it is also called when the transport has brought something.
func (n *Node) Poll() {
	if n.base.err != nil {
		n.holdings.loseAll()
	} else {
		n.registration.poll()
	}
	n.updateFrozen()
	if n.isRunning() {
		n.pollParts()
	}
	for len(n.base.events) > 0 {
		event := n.base.events[0]
		n.base.events = n.base.events[1:]
		if n.observe != nil {
			n.observe(event)
		}
	}
}

func (n *Node) isRunning() bool { return n.base.self != 0 && n.base.err == nil }

func (n *Node) pollParts() {
	n.members.dropSilent()
	n.clockSync.poll()
	n.updateFrozen()
	if n.stopping && (n.base.now() >= n.stopBy || len(n.members.withStatus(statusActive)) == 0) {
		for h := range n.holdings.all() {
			n.holdings.close(h)
		}
	}
	n.announce()
	n.poll()
	n.ready = n.ready || n.base.clock.isRunning() && n.members.allRunning()
	n.send()
}

// Flush sends what the tick has changed, and starts crossings and checkpoints. Call it right after each tick.
func (n *Node) Flush() {
	if !n.isRunning() {
		return
	}
	n.updateFrozen()
	n.flush(n.frozen)
	n.updateFrozen() // it may have released its last region
	n.send()
}

// isRetired reports whether what the world made now could be in no log when the node ends.
func (n *Node) isRetired() bool { return n.stopping && !n.holdings.runsAny() }

func (n *Node) updateFrozen() {
	frozen := n.holdings.hasLapsed() || n.base.err != nil
	n.base.port.SetFrozen(frozen || n.isRetired() || !n.base.clock.isRunning())
	if frozen == n.frozen {
		return
	}
	n.frozen = frozen
	if frozen {
		n.base.raise(Frozen{})
	} else {
		n.base.raise(Thawed{})
	}
}

func (n *Node) announce() {
	s := statusActive
	switch {
	case n.Stopped():
		s = statusStopped
	case n.stopping:
		s = statusStopping
	case n.frozen:
		s = statusFrozen
	case !n.base.clock.isRunning():
		s = statusJoining
	}
	n.claims = n.holdings.appendClaims(n.claims[:0])
	n.members.announce(s, n.claims)
}

// Ready reports whether the node has joined, and every region has had an owner. Let players in from then on.
func (n *Node) Ready() bool { return n.ready && n.base.err == nil }

// Err returns why the node has given up, such as [ErrMismatch], or nil.
func (n *Node) Err() error { return n.base.err }

// Stop has the node hand its regions over, or leave them in their logs if no other node takes them.
// Go on ticking until [Node.Stopped], which waits for as long as the logs are out of reach.
// Once it has no region, the world refuses changes with [core.ErrFrozen].
func (n *Node) Stop() {
	if !n.stopping {
		n.stopping = true
		n.base.port.Relay.Stop()
		n.stopBy = n.base.now().Add(2 * n.base.timing.hold)
	}
}

// Stopped reports whether the process can end without losing anything.
func (n *Node) Stopped() bool {
	holds := slices.ContainsFunc(n.holdings.byRegion, func(h *holding) bool { return h != nil })
	strays := len(n.exchange.strays.pending) > 0 && n.base.now() < n.stopBy
	return n.base.err != nil || n.stopping && !holds && !strays && !n.candidates.isClaiming()
}

// ID returns the node's id, or 0 before it has one.
func (n *Node) ID() ID { return n.base.self }

// Nodes returns the live nodes in order, this one among them, or none before it has an id.
func (n *Node) Nodes() []ID {
	if n.base.self == 0 {
		return nil
	}
	return slices.Sorted(slices.Values(slices.Concat(n.members.ids, []ID{n.base.self})))
}

// Owner returns the region that a position is in, and the node that runs it, or 0.
func (n *Node) Owner(bucket core.Bucket, position geom.Vec) (region string, owner ID) {
	r := n.base.layout.regionAt(entity.Spot{Bucket: bucket, Position: position})
	return n.base.layout.name(r), n.members.runner(r)
}

// Regions returns the state of each of [Config.Regions].
func (n *Node) Regions() []RegionStatus {
	regions := make([]RegionStatus, len(n.members.owners))
	for i, o := range n.members.owners {
		regions[i] = RegionStatus{n.base.layout.name(regionIndex(i)), n.members.runner(regionIndex(i)), o.term}
	}
	return regions
}

// Metrics returns the node's figures.
func (n *Node) Metrics() Metrics {
	m := n.base.metrics
	m.Nodes, m.Guests, m.Frozen = len(n.members.ids)+1, n.base.port.Guests(), n.frozen
	m.Retired = n.isRetired()
	for h := range n.holdings.all() {
		if !h.released {
			m.Regions++
		}
	}
	return m
}

// CallVehicle runs [Config.Handle] at most once, on the node that owns a vehicle, wherever that is and also if
// it is this one. The call follows a crossing, and waits for a recovery. In a later Poll, done, unless nil, gets the
// handler's answer, or [ErrUnavailable] after 6 s. It gets the code and the text of an error. Data and answer may have 64 KiB.
func (n *Node) CallVehicle(id core.VehicleID, data []byte, done func([]byte, error)) {
	n.caller.call(target{Ref: border.VehicleRef(id)}, checkID("vehicle", id), data, done)
}

// CallPlayer is [Node.CallVehicle] for the node that owns a player's person, which need not have the connection.
func (n *Node) CallPlayer(id core.PlayerID, data []byte, done func([]byte, error)) {
	n.caller.call(target{Ref: border.PlayerRef(id)}, checkID("player", id), data, done)
}

// CallKey is [Node.CallVehicle] for the node that keeps a stable key, which alone can create a vehicle with it, at any
// position. On other nodes Create fails with [ErrElsewhere]. [Call.Existing] is the vehicle that has it, wherever that is.
// A key is free again a few ticks after its vehicle's removal.
func (n *Node) CallKey(stableKey string, data []byte, done func([]byte, error)) {
	n.caller.call(target{Key: stableKey}, bounds.CheckText("stable key", stableKey, 1, maxKeyLength), data, done)
}

// CallNode is [Node.CallVehicle] for one of [Node.Nodes]. Call each for what concerns the whole map, such as closing an owner.
func (n *Node) CallNode(id ID, data []byte, done func([]byte, error)) {
	n.caller.call(target{Node: id}, checkID("node", id), data, done)
}

func checkID[T ~uint64](name string, id T) error {
	if id == 0 {
		return core.ErrInvalid.Because("no %s has the id 0", name)
	}
	return nil
}
