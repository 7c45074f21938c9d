package cluster

import (
	"cmp"
	"context"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/runner"
)

// ErrHandOver says that a node stopped without handing its regions over. The others recover them.
const ErrHandOver core.Code = "hand_over_failed"

const handOverTimeout = 10 * time.Second

// Runner is a [runner.Runner] for a node. Use [NewRunner].
type Runner struct {
	node  *Node
	loop  *runner.Runner
	host  runner.Config
	ready chan struct{}

	// These belong to the world's goroutine.
	wanted    context.Context // ends when the node is to stop
	end       context.CancelFunc
	stopBy    time.Time // zero until it is stopping
	announced bool      // ready is closed
	failure   error
}

// NewRunner returns a runner that steps a node around each tick of its world. A node has one runner.
func NewRunner(n *Node, config runner.Config) (r *Runner, err error) {
	r = &Runner{node: n, host: config, ready: make(chan struct{})}
	config.Before, config.After = r.before, r.after
	if r.loop, err = runner.New(n.world, config); err != nil {
		return nil, err
	}
	return r, nil
}

// Ready is closed once the node has joined, and every region has had an owner. Until then a hub keeps clients waiting.
func (r *Runner) Ready() <-chan struct{} { return r.ready }

// Do is [runner.Runner.Do].
func (r *Runner) Do(ctx context.Context, job func(*motorpool.World) error) error {
	return r.loop.Do(ctx, job)
}

// Run joins the cluster and ticks. When ctx ends, it hands the node's regions over, and returns.
// It returns earlier only if the node cannot go on, as with [node.ErrMismatch]. A runner runs once.
func (r *Runner) Run(ctx context.Context) error {
	if r.wanted != nil {
		return core.ErrInvalid.Because("the runner has been started before")
	}
	if err := r.node.ids.checkAlone(r.node.world); err != nil {
		return err
	}
	running, end := context.WithCancel(context.Background())
	defer end()
	r.wanted, r.end = ctx, end
	go r.pollEarly(running)
	err := r.loop.Run(running)
	return cmp.Or(err, r.failure)
}

// pollEarly lets a crossing go on as soon as it is stored, and not only at the next tick.
func (r *Runner) pollEarly(ctx context.Context) {
	for {
		select {
		case <-r.node.transport.stored:
			_ = r.loop.Do(ctx, func(*motorpool.World) error { // it fails only at the end
				r.poll()
				return nil
			})
		case <-ctx.Done():
			return
		}
	}
}

func (r *Runner) poll() {
	r.node.transport.deliver(r.node.protocol)
	r.node.protocol.Poll()
}

func (r *Runner) before() {
	r.poll()
	r.node.ids.issuing = r.takesPlayers()
	if r.host.Before != nil {
		r.host.Before()
	}
}

// takesPlayers reports whether the world would let a player join. Otherwise a hub keeps the client waiting.
func (r *Runner) takesPlayers() bool {
	return r.announced && r.stopBy.IsZero() && !r.node.protocol.Metrics().Frozen
}

func (r *Runner) after() {
	r.node.protocol.Flush()
	if r.host.After != nil {
		r.host.After()
	}
	r.node.metrics.update(r.node.protocol.Metrics(), r.node.transport.traffic())
	r.node.ids.endTick()
	r.followLifecycle()
}

func (r *Runner) followLifecycle() {
	protocol := r.node.protocol
	stopping := !r.stopBy.IsZero()
	switch {
	case protocol.Err() != nil || protocol.Stopped():
		r.failure = protocol.Err()
		r.end()
	case stopping && time.Now().After(r.stopBy):
		r.failure = ErrHandOver.Because("NATS or the other nodes did not answer in %v", handOverTimeout)
		r.end()
	case !stopping && r.wanted.Err() != nil:
		r.stopBy = time.Now().Add(handOverTimeout)
		protocol.Stop()
	case !r.announced && protocol.Ready():
		r.announced = true
		close(r.ready)
	}
}
