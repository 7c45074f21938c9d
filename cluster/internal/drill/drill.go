// Package drill tries a cluster on loopback: NATS and the nodes in processes of their own, and real clients in this one.
// It causes faults, and checks the cluster's promises from outside.
package drill

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/history"
	"github.com/motorpool/motorpool/cluster/internal/natsfarm"
	"github.com/motorpool/motorpool/core"
)

const (
	// patience is how long a drill waits for anything before it fails.
	patience = 25 * time.Second
	joinGap  = 10 * time.Millisecond
)

// Main returns at once, unless this process was started as a part of a drill. A program that runs one calls it first.
func Main() {
	natsfarm.Main()
	serverRole.Main()
}

// Config sets up a [Drill].
type Config struct {
	Course      course.Course
	Nodes       int
	NATSServers int  // with none, the one node is a lone server
	History     bool // record it, which a [Drill.Verdict] needs
	Timeline    io.Writer
}

// Drill is a running cluster with its clients. Use [Start]. One goroutine directs it.
type Drill struct {
	config  Config
	record  *record
	folder  string
	farm    natsfarm.Farm
	probe   *probe // or nil
	clients []*client
	started int // nodes so far

	mutex sync.Mutex // for other goroutines to read nodes
	nodes []*Node

	parking   atomic.Bool
	disturbed atomic.Bool // by a fault, and not settled since
	stop      context.CancelFunc
	running   sync.WaitGroup
}

// Start returns once every client is in its seat.
func Start(config Config) (*Drill, error) {
	folder, err := os.MkdirTemp("", "motorpool-drill-")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	d := &Drill{config: config, folder: folder, stop: stop}
	d.record = &record{start: time.Now(), timeline: config.Timeline, lastWrite: map[core.VehicleID]history.Instant{}}
	if err := d.start(ctx); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Drill) start(ctx context.Context) (err error) {
	if d.farm, err = natsfarm.Start(d.folder, d.config.NATSServers); err != nil {
		return err
	}
	if d.config.History {
		if d.probe, err = openProbe(ctx, d.farm, d.record); err != nil {
			return err
		}
		d.running.Go(func() { d.probe.run(ctx) })
		d.record.say("NATS is up, with %d servers", len(d.farm))
	}
	if err := d.AddNodes(d.config.Nodes); err != nil {
		return err
	}
	for _, role := range d.config.Course.Roles() {
		c := &client{role: role, drill: d}
		d.clients = append(d.clients, c)
		d.running.Go(func() { c.run(ctx, d.anyNode()) })
		time.Sleep(joinGap)
	}
	return d.Settle()
}

// Close ends every process, and deletes what they stored.
func (d *Drill) Close() {
	d.stop()
	d.running.Wait()
	for _, n := range d.nodes {
		n.kill()
	}
	d.farm.Close()
	_ = os.RemoveAll(d.folder)
}

// Nodes returns those that run, oldest first.
func (d *Drill) Nodes() []*Node {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return slices.Clone(d.nodes)
}

func (d *Drill) setNodes(nodes []*Node) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.nodes = nodes
}

// anyNode picks a node for a client, as a load balancer would.
func (d *Drill) anyNode() *Node {
	nodes := d.Nodes()
	if sound := slices.DeleteFunc(slices.Clone(nodes), (*Node).troubled); len(sound) > 0 {
		nodes = sound
	}
	return nodes[rand.N(len(nodes))]
}

// AddNodes starts some nodes at once, and waits until they are ready.
func (d *Drill) AddNodes(count int) error {
	var fresh []*Node
	var err error
	for range count {
		var n *Node
		if n, err = d.launch(); err != nil {
			break
		}
		fresh = append(fresh, n)
	}
	for _, n := range fresh {
		if err == nil {
			err = n.awaitReady()
		}
	}
	d.setNodes(append(d.Nodes(), fresh...))
	return err
}

func (d *Drill) launch() (n *Node, err error) {
	d.started++
	n = &Node{Name: fmt.Sprint("node-", d.started), record: d.record, ready: make(chan struct{}), census: make(chan census, 1)}
	if n.link, err = d.farm.Link(); err != nil {
		return nil, err
	}
	d.record.say("%s starts", n.Name)
	n.process, err = serverRole.Start(settings{Name: n.Name, URL: n.link.URL(), Course: d.config.Course, Stamp: d.config.History}, n.take)
	if err != nil {
		n.link.Close()
		return nil, err
	}
	return n, nil
}

// Settle waits until every vehicle is run by some node, and every client has been seated for a second.
// From then on no client may lose anything, until the next fault.
func (d *Drill) Settle() error {
	const steady = time.Second
	soundSince := time.Now()
	err := await(func() error {
		if err := d.checkRunning(); err != nil {
			soundSince = time.Now()
			return err
		}
		if time.Since(soundSince) < steady {
			return errors.New("it was sound only for moments")
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("the cluster did not settle: %w", errors.Join(err, d.Failures()))
	}
	d.disturbed.Store(false)
	for _, n := range d.nodes {
		n.faulty.Store(false)
	}
	d.record.say("all vehicles run, and all %d clients are in their seats", len(d.clients))
	return nil
}

func (d *Drill) checkRunning() (err error) {
	lately := history.Now() - history.Instant(time.Second/2)
	if running, all := d.record.writtenSince(lately), len(d.config.Course.Records()); d.config.History && running != all {
		return fmt.Errorf("%d of %d vehicles run", running, all)
	}
	for _, c := range d.clients {
		if err := c.checkPlaying(lately); err != nil {
			return fmt.Errorf("%s %w", c.role.Subject(), err)
		}
	}
	return nil
}

// await tries a check until it passes, and otherwise returns its last error.
func await(check func() error) (err error) {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		if err = check(); err == nil {
			break
		}
	}
	return err
}

// TakeTimings returns what has been measured since the last call.
func (d *Drill) TakeTimings() (timings Timings) {
	d.record.update(func() { timings, d.record.timings = d.record.timings, Timings{} })
	return timings
}

// Metrics returns the sums over all nodes.
func (d *Drill) Metrics() (Metrics, error) {
	all, err := d.takeCensus()
	return all.Metrics, err
}

func (d *Drill) takeCensus() (census, error) {
	all := census{Metrics: Metrics{}}
	for _, n := range d.nodes {
		one, err := n.takeCensus()
		if err != nil {
			return census{}, err
		}
		all.Owned = append(all.Owned, one.Owned...)
		for name, value := range one.Metrics {
			all.Metrics[name] += value
		}
	}
	return all, nil
}

// ProcessIDs returns those of the nodes, and those of NATS.
func (d *Drill) ProcessIDs() (nodes, nats []int) {
	for _, n := range d.nodes {
		nodes = append(nodes, n.process.ID())
	}
	for _, server := range d.farm {
		nats = append(nats, server.ID())
	}
	return nodes, nats
}
