package cluster_test

import (
	"context"
	"fmt"
	"os"

	"github.com/motorpool/motorpool/cluster"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/metrics"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/node"
)

// The host kit's server, as a node.
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	folder := must(os.MkdirTemp("", "nats"))
	defer func() { _ = os.RemoveAll(folder) }()
	natsURL, counters := "", metrics.New()

	member := must(cluster.Open(ctx, cluster.Config{
		URL:    natsURL, // or "" for a server of its own, which stores in Folder
		Folder: folder,
		Node:   node.Config{Regions: node.Grid(0, geom.V(-4000, 0, -4000), geom.V(4000, 0, 4000), 2, 2)},
	}))
	defer member.Close()
	counters.Registry.MustRegister(member.Metrics())

	gate := must(transport.NewGate(transport.Config{}))
	listener := must(quic.Listen("127.0.0.1:0", gate))
	players := hub.New(member.World(), gate.Arrivals(), hub.Config{})
	loop := must(cluster.NewRunner(member, runner.Config{Before: players.Receive, OnEvent: players.Handle, After: players.Send}))

	go func() {
		<-loop.Ready()
		stop()
	}()
	err := loop.Run(ctx) // until ctx ends, and the regions are handed over
	players.Close()
	fmt.Println(err, listener.Close(), len(member.Protocol().Regions()))
	// Output: <nil> <nil> 4
}
