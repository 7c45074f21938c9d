package cluster_test

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/cluster"
	"github.com/motorpool/motorpool/cluster/internal/drill"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/replica"
)

func TestMain(m *testing.M) {
	drill.Main()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var quiet = slog.New(slog.DiscardHandler)

// strips returns regions side by side, from x = -1,000 to 1,000.
func strips(count int) node.Config {
	return node.Config{Regions: node.Grid(0, geom.V(-1000, 0, -1000), geom.V(1000, 0, 1000), count, 1)}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// host is a running node with a hub.
type host struct {
	*cluster.Node
	t       *testing.T
	loop    *cluster.Runner
	address string
	ended   chan struct{}
	stop    func() error // which returns what Run did
}

// bySubject is a gate that takes each token for its subject.
var bySubject = transport.Config{Authenticate: func(token string) (string, error) { return token, nil }}

func launch(t *testing.T, config cluster.Config, admit transport.Config) *host {
	t.Helper()
	config.Log = quiet
	member, err := cluster.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	gate := must(transport.NewGate(admit))
	listener := must(quic.Listen("127.0.0.1:0", gate))
	players := hub.New(member.World(), gate.Arrivals(), hub.Config{})
	h := &host{Node: member, t: t, address: listener.Addr().String(), ended: make(chan struct{})}
	h.loop = must(cluster.NewRunner(member, runner.Config{Before: players.Receive, OnEvent: players.Handle, After: players.Send}))
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(h.ended)
		err = h.loop.Run(ctx)
	}()
	h.stop = sync.OnceValue(func() error {
		cancel()
		<-h.ended
		players.Close()
		_ = listener.Close()
		member.Close()
		return err
	})
	t.Cleanup(func() { _ = h.stop() })
	return h
}

// start returns a node that is ready.
func start(t *testing.T, config cluster.Config) *host {
	t.Helper()
	return launch(t, config, bySubject).awaitReady()
}

func (h *host) awaitReady() *host {
	t := h.t
	t.Helper()
	select {
	case <-h.loop.Ready():
	case <-h.ended:
		t.Fatal(h.stop())
	case <-time.After(30 * time.Second):
		t.Fatal("the node did not become ready")
	}
	return h
}

// on runs a function on a node's goroutine, and returns its result.
func on[T any](h *host, job func(*motorpool.World) T) (result T) {
	h.t.Helper()
	err := h.loop.Do(h.t.Context(), func(world *motorpool.World) error {
		result = job(world)
		return nil
	})
	if err != nil {
		h.t.Fatal(err)
	}
	return result
}

type client struct {
	*replica.Replica
	conn *transport.Conn
}

// join returns a client that has been welcomed.
func (h *host) join(subject string) client {
	h.t.Helper()
	c := client{must(replica.New(replica.Config{})), must(quic.Dial(h.t.Context(), h.address, subject, nil))}
	h.t.Cleanup(func() { c.conn.Close(nil) })
	eventually(h.t, "a welcome", func() bool {
		if err := c.frame(); err != nil {
			h.t.Fatal(err)
		}
		return c.Self() != 0
	})
	return c
}

func (c client) frame() error {
	for packet := range c.conn.Received() {
		if err := c.Receive(packet); err != nil {
			return err
		}
	}
	c.Tick()
	for packet := range c.Packets() {
		_ = c.conn.Send(packet.Channel, packet.Data) // a failure shows in Err
	}
	c.conn.Flush()
	return c.conn.Err()
}
