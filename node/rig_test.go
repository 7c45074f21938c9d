package node_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	tick = time.Second / 30
	// width is that of each region, in metres. The first begins at x = 0.
	width = 2000
)

// rig is a row of regions.
type rig struct {
	testing.TB
	*motorpooltest.Cluster
}

func row(regions int) []node.Region {
	return node.Grid(0, geom.V(0, 0, -width), geom.V(float64(regions*width), 0, width), regions, 1)
}

func middle(region int) geom.Vec { return geom.V((float64(region)+0.5)*width, 0, 0) }

func newRig(t testing.TB, regions, nodes int) rig {
	t.Helper()
	r := rig{t, motorpooltest.NewCluster(motorpooltest.ClusterConfig{Config: motorpooltest.Config{Step: tick}, Node: node.Config{Regions: row(regions)}})}
	r.Network = motorpooltest.Link{Latency: 300 * time.Microsecond, Jitter: 200 * time.Microsecond}
	r.LogLink = motorpooltest.Link{Latency: 3 * time.Millisecond}
	t.Cleanup(func() { r.ok(r.Err()) })
	r.start(nodes)
	return r
}

func (r rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// start adds nodes, and waits until the regions have spread.
func (r rig) start(nodes int) {
	r.Helper()
	for range nodes {
		_, err := r.Start()
		r.ok(err)
	}
	r.until("the cluster settles", 10*time.Second, r.Settled)
}

func (r rig) restart() {
	r.Helper()
	nodes := r.Nodes()
	for _, n := range nodes {
		r.Kill(n)
	}
	r.start(len(nodes))
}

func (r rig) until(what string, limit time.Duration, done func() bool) {
	r.Helper()
	if !r.RunUntil(limit, done) {
		r.Fatalf("not within %v: %s", limit, what)
	}
}

// runner returns the node that runs a region.
func (r rig) runner(region int) *motorpooltest.Node {
	r.Helper()
	for _, n := range r.Nodes() {
		if _, owner := n.Node.Owner(0, middle(region)); owner == n.Node.ID() {
			return n
		}
	}
	r.Fatalf("no node runs region %d", region)
	return nil
}

func (r rig) create(n *motorpooltest.Node, d vehicles.Definition) core.VehicleID {
	r.Helper()
	d.Record = "car"
	id, err := n.World.Vehicles().Create(d)
	r.ok(err)
	return id
}

// park makes a vehicle in the middle of a region, and waits for a checkpoint.
func (r rig) park(region int) core.VehicleID {
	r.Helper()
	id := r.create(r.runner(region), vehicles.Definition{Position: middle(region)})
	r.Run(time.Second / 2)
	return id
}

// vehicle returns the owner's state.
func (r rig) vehicle(id core.VehicleID) vehicles.Vehicle {
	r.Helper()
	owner := r.Owner(id)
	if owner == nil {
		r.Fatalf("vehicle %d has no owner", id)
	}
	v, _ := owner.World.Vehicles().Get(id)
	return v
}

func (r rig) move(id core.VehicleID, to geom.Vec) {
	r.Helper()
	r.ok(r.Owner(id).World.Vehicles().Teleport(id, vehicles.Destination{Position: to}))
}

// await makes a call, and runs until it is answered.
func (r rig) await(call func(done func([]byte, error))) (answer string, err error) {
	r.Helper()
	answered := false
	call(func(data []byte, refusal error) { answer, err, answered = string(data), refusal, true })
	r.until("a call is answered", 7*time.Second, func() bool { return answered })
	return answer, err
}

func eventsOf[E node.Event](n *motorpooltest.Node) (events []E) {
	for _, event := range n.NodeEvents() {
		if e, is := event.(E); is {
			events = append(events, e)
		}
	}
	return events
}

func wantRefusal(t testing.TB, err error, code core.Code, text string) {
	t.Helper()
	if !errors.Is(err, code) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %s with %q", err, code, text)
	}
}
