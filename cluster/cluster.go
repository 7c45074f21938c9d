// Package cluster runs one map on many machines, joined by NATS.
//
// [Open] connects a [Node], which has a world. Give that world to a hub as on a lone server, and use
// [NewRunner] in place of runner.New. The protocol itself is in package node, and docs/cluster.md is the manual.
package cluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/cluster/internal/broker"
	"github.com/motorpool/motorpool/cluster/internal/embedded"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

// Why a node cannot use NATS. Nodes that disagree get [node.ErrMismatch].
const (
	ErrUnreachable  core.Code = broker.ErrUnreachable  // a wrong address, a TLS failure, or a server that is down
	ErrUnauthorized core.Code = broker.ErrUnauthorized // wrong credentials, or too few permissions
	ErrNoJetStream  core.Code = broker.ErrNoJetStream  // it is off, or too few of its servers are up
	ErrStream       core.Code = broker.ErrStream       // one of the cluster's streams cannot be made, or could lose entries
)

// maxPayload is the embedded server's limit on a message, and the most that NATS recommends.
const maxPayload = 8 << 20

// Node is one process of a cluster. Use [Open].
type Node struct {
	world     *motorpool.World
	protocol  *node.Node
	transport *transport
	ids       *playerIDs
	metrics   *metrics
	log       *slog.Logger
	url       string
	server    *embedded.Server // or nil
}

// Open connects to NATS, and makes the node's world. The node joins the cluster once it runs.
func Open(ctx context.Context, config Config) (*Node, error) {
	config = config.withDefaults()
	if err := config.validate(); err != nil {
		return nil, err
	}
	n, err := assemble(config)
	if err != nil {
		return nil, err
	}
	if err := n.connect(ctx, config); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

// assemble makes all that needs no I/O, so that a wrong config leaves nothing behind.
func assemble(config Config) (n *Node, err error) {
	clock := node.NewClock(nil)
	config.World.Clock = clock
	n = &Node{transport: newTransport(config.Name, clock, config.Log), metrics: newMetrics(), log: config.Log, url: config.URL}
	if n.world, err = motorpool.New(config.World); err != nil {
		return nil, err
	}
	observe := config.Node.Observe
	config.Node.Observe = func(event node.Event) {
		logEvent(n.log, event)
		n.metrics.observe(event)
		if observe != nil {
			observe(event)
		}
	}
	if n.protocol, err = node.New(n.world, n.transport, config.Node); err != nil {
		return nil, err
	}
	n.ids = newPlayerIDs(n.transport)
	n.world.Provide(n.ids)
	return n, nil
}

func (n *Node) connect(ctx context.Context, config Config) (err error) {
	if n.url == "" {
		token := rand.Text()
		n.server, err = embedded.Start(config.Folder, server.Options{Authorization: token, MaxPayload: maxPayload}, n.log)
		if err != nil {
			return fmt.Errorf("cannot start the embedded NATS server: %w", err)
		}
		n.url = "nats://" + token + "@" + n.server.Addr()
	}
	return n.transport.open(ctx, broker.Config{URL: n.url, Options: config.Options, Cluster: config.Name, Replicas: config.Replicas, Log: n.log})
}

// World returns the node's world.
func (n *Node) World() *motorpool.World { return n.world }

// Protocol returns the node's state machine, to ask who owns what and to make calls that run on an owner.
// It belongs to the world's goroutine, and this package steps it.
func (n *Node) Protocol() *node.Node { return n.protocol }

// Metrics returns the node's figures, to add to a registry such as that of the host kit's metrics.
func (n *Node) Metrics() prometheus.Collector { return n.metrics.registry }

// URL returns the [Config.URL] for another node. That of an embedded server has a secret token, and holds until Close.
func (n *Node) URL() string { return n.url }

// Close disconnects, and stops an embedded server. Call it when the node does not run.
func (n *Node) Close() {
	n.transport.close()
	if n.server != nil {
		n.server.Close()
	}
}
