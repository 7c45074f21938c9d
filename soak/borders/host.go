package main

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

// The players.
const (
	driver    core.PlayerID = 1 + iota // of the leased car; has a client
	passenger                          // likewise
	hopper                             // has none, and is moved from seat to seat
)

// host is the game, which runs on every node, for what that node owns.
type host struct {
	*run
	ledger  *ledger
	calls   *calls
	fleet   []core.VehicleID // that is never removed
	orbits  map[core.VehicleID]orbit
	leased  core.VehicleID
	cargo   core.VehicleID
	extras  []core.VehicleID
	playing bool
	resting bool
}

// orbit is a circle around the middle of the map.
type orbit struct{ radius, speed, phase float64 }

func (o orbit) at(t core.Time) authority.Motion {
	sin, cos := math.Sincos(o.phase + time.Duration(t).Seconds()*o.speed/o.radius)
	return authority.Motion{
		Pose:     geom.Pose{Position: geom.V(sin, 0, cos).Scale(o.radius), Rotation: geom.Identity()},
		Velocity: geom.V(cos, 0, -sin).Scale(o.speed),
	}
}

func newHost(r *run, l *ledger) *host {
	return &host{run: r, ledger: l, calls: &calls{run: r, open: map[*motorpooltest.Node]int{}}, orbits: map[core.VehicleID]orbit{}}
}

func (h *host) create(n *motorpooltest.Node, d vehicles.Definition) core.VehicleID {
	id, err := h.tryCreate(n, d)
	h.ok(err)
	return id
}

func (h *host) tryCreate(n *motorpooltest.Node, d vehicles.Definition) (core.VehicleID, error) {
	d.Record = "car"
	id, err := n.World.Vehicles().Create(d)
	if err == nil {
		h.ledger.noteCreation(id)
	}
	return id, err
}

// populate makes each vehicle on any node, whoever owns its place.
func (h *host) populate() {
	anyNode := func() *motorpooltest.Node { return pick(h.run, h.Nodes()...) }
	for i := range 3 {
		n, o := anyNode(), orbit{30 + 20*float64(i), pick(h.run, -60.0, 30, 60), 7 * h.random.Float64()}
		id := h.create(n, vehicles.Definition{Mode: vehicles.ModeHost, Position: o.at(h.Clock.Now()).Position})
		h.orbits[id] = o
		h.fleet = append(h.fleet, id, h.create(anyNode(), vehicles.Definition{Position: h.somewhere()}))
	}
	definition, err := physics.Ready("car")
	h.ok(err)
	model, err := physics.Compile(definition)
	h.ok(err)
	n := anyNode()
	simulated := h.create(n, vehicles.Definition{Mode: vehicles.ModeServer, Physics: model, Position: geom.V(-20, 1, 100), Velocity: geom.V(0, 0, 10)})
	h.ok(n.World.Vehicles().SetInput(simulated, drive.Input{Accelerate: 0.5, Right: 0.3}))
	h.leased = h.create(n, vehicles.Definition{Position: geom.V(0, 0, -110)})
	trailer := h.create(n, vehicles.Definition{Position: geom.V(0, 0, -116)})
	h.ok(n.World.Vehicles().Attach(trailer, vehicles.Attachment{Parent: h.leased, Kind: physics.FixedJoint}))
	h.cargo = h.create(anyNode(), vehicles.Definition{Position: h.somewhere()})
	h.fleet = append(h.fleet, simulated, h.cargo)
	h.ledger.attached[trailer] = h.leased
	h.ok(anyNode().World.JoinUnconnected(hopper, motorpool.Spawn{Position: h.somewhere()}))
	h.connect(anyNode(), driver)
	h.connect(anyNode(), passenger)
	h.Run(1500 * time.Millisecond)
	h.playing = true
}

// connect joins a player beside the leased car, who then keeps asking for a seat in it.
func (h *host) connect(n *motorpooltest.Node, player core.PlayerID) {
	car, exists := n.World.Vehicles().Get(h.leased)
	if !exists {
		car.Position = geom.V(0, 0, -110)
	}
	client, err := n.Join(player, motorpool.Spawn{Position: car.Position.Add(geom.V(2, 0, 0))})
	if err != nil { // such as on a node that still has the player
		return
	}
	h.logf("player %d connects to node %d", player, n.Node.ID())
	client.OnEvent = func(core.Event) {}
	var nextAsk core.Time
	shuttle := shuttle{run: h.run, client: client, car: h.leased}
	client.OnFrame = func() {
		if _, seated := client.Place(); !seated && h.playing && h.Clock.Now() >= nextAsk {
			nextAsk = h.Clock.Now().Add(time.Second)
			_ = client.Enter(h.leased, occupancy.Seat(player-driver)) // refused while it is out of view
		}
		shuttle.drive(h.playing)
	}
}

// shuttle is a game that drives to and fro over the border at x = 0.
type shuttle struct {
	*run
	client *motorpooltest.Client
	car    core.VehicleID
	epoch  authority.Epoch
	motion authority.Motion
	at     core.Time
}

func (s *shuttle) drive(playing bool) {
	seconds := s.since(s.at).Seconds()
	s.at = s.Clock.Now()
	v, _ := s.client.Vehicle(s.car)
	if !v.Local {
		return
	}
	m := &s.motion
	if v.Epoch != s.epoch {
		s.epoch, *m = v.Epoch, authority.Motion{Pose: v.Pose}
	}
	m.Velocity.X = min(max(m.Velocity.X-math.Copysign(40, m.Position.X)*seconds, -60), 60)
	if math.Abs(m.Position.X) < 25 && math.Abs(m.Velocity.X) < 40 {
		m.Velocity.X += math.Copysign(90, m.Velocity.X) * seconds
	}
	if !playing {
		m.Velocity = geom.Vec{}
	}
	m.Position.X += m.Velocity.X * seconds
	s.ok(s.client.Drive(s.car, *m))
}

func (h *host) tick(n *motorpooltest.Node) {
	if !isActing(n) {
		return
	}
	cars := n.World.Vehicles()
	for _, v := range slices.Collect(cars.Owned()) {
		if o, orbits := h.orbits[v.ID]; orbits && h.playing {
			h.ok(cars.Supply(v.ID, o.at(h.Clock.Now())))
		}
		if h.playing {
			h.ok(cars.SetProp(v.ID, props.Prop{Key: countKey, Value: strconv.Itoa(countOf(&v) + 1)}))
		} else if v.Mode != vehicles.ModeClient && h.resting {
			h.ok(cars.SetMode(v.ID, vehicles.ModeClient))
			h.ok(cars.Teleport(v.ID, vehicles.Destination{Position: v.Position}))
		}
	}
	if h.playing && h.random.IntN(8) == 0 {
		h.act(n)
	}
}

// act does one thing that an owner's rules may refuse, as they do for guests.
func (h *host) act(n *motorpooltest.Node) {
	cars, target := n.World.Vehicles(), pick(h.run, h.fleet...)
	var err error
	kind := pick(h.run, "seat", "seat", "load", "unload", "teleport", "create", "remove", "call", "key", "key", "connect")
	switch kind {
	case "seat":
		err = cars.Seat(target, hopper, 1)
	case "load":
		err = cars.Attach(h.cargo, vehicles.Attachment{Parent: target, Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 3, 0))})
	case "unload":
		err = cars.Detach(h.cargo)
	case "teleport":
		err = cars.Teleport(h.fleet[1], vehicles.Destination{Position: h.somewhere().Scale(pick(h.run, 1.0, 20)), Bucket: core.Some(pick[core.Bucket](h.run, 0, 0, 5))})
	case "create":
		h.extras = append(h.extras, h.create(n, vehicles.Definition{Position: h.somewhere().Add(geom.V(0, 50, 0))}))
	case "remove":
		err = h.removeExtra(n)
	case "call":
		h.calls.call(n, target)
	case "key":
		h.toggleKeyed(n, pick(h.run, stableKeys...))
	default:
		h.reconnect(n)
	}
	if err == nil {
		h.logf("node %d: %s, %d", n.Node.ID(), kind, target)
		h.tally.counts["act: "+kind]++
	}
}

func (h *host) removeExtra(n *motorpooltest.Node) error {
	if len(h.extras) == 0 {
		return core.ErrUnknownVehicle
	}
	return h.remove(n, pick(h.run, h.extras...))
}

func (h *host) remove(n *motorpooltest.Node, id core.VehicleID) error {
	err := n.World.Vehicles().Remove(id)
	if err == nil {
		h.ledger.noteRemoval(n, id)
	}
	return err
}

// reconnect brings back the players who have no client.
func (h *host) reconnect(n *motorpooltest.Node) {
	for _, player := range []core.PlayerID{driver, passenger} {
		connected := slices.ContainsFunc(h.Nodes(), func(n *motorpooltest.Node) bool {
			return slices.ContainsFunc(n.Clients(), func(c *motorpooltest.Client) bool { return c.ID == player })
		})
		if !connected {
			h.connect(n, player)
		}
	}
}

// rest stops everything, and waits until that has got around and all calls are over.
func (h *host) rest() {
	h.playing, h.resting = false, true
	h.Run(4 * time.Second)
	if h.ledger.hasStayWithoutPerson() {
		h.tally.counts["connections whose person was in no checkpoint"]++
		h.await("an eviction", 25*time.Second, func() bool { return !h.ledger.hasStayWithoutPerson() })
		h.Run(2 * time.Second)
	}
	h.await("all to rest", time.Minute, func() bool { return !slices.ContainsFunc(h.Nodes(), hasCoasting) })
	h.Run(time.Second)
	h.await("the calls", 3*time.Second, h.calls.areOver)
}

func hasCoasting(n *motorpooltest.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.World.Vehicles().Owned()), func(v vehicles.Vehicle) bool { return v.Coasting })
}
