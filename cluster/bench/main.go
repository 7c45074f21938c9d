// Bench measures what a cluster costs beside a lone server, with the same players and area for each node, and what
// its stream can take. It runs on Linux, needs a quiet machine, and exits with 0 only if every cost is within the target.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/drill"
)

// target is the most processor time for a player, NATS included, in times that of a lone server.
const target = 1.5

var (
	side        = flag.Int("side", 7, "each node has side × side players, 100 m apart")
	natsServers = flag.Int("nats", 3, "how many NATS servers")
	length      = flag.Duration("for", 15*time.Second, "how long to measure each run")
)

func main() {
	drill.Main()
	flag.Parse()
	if err := errors.Join(printCosts(), printCapacity()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// row is the costs of one number of nodes.
type row struct {
	nodes   int
	cluster cost
	apart   float64 // µs on as many lone servers, each with one node's players and area
	whole   float64 // µs on one lone server with all of them
}

func measureRow(nodes int) (r row, err error) {
	r.nodes = nodes
	if r.apart, err = retry(func() (float64, error) { return measureLone(course.Even(1, *side), nodes) }); err != nil {
		return r, err
	}
	game := course.Even(nodes, *side)
	config := drill.Config{Course: game, Nodes: nodes, NATSServers: *natsServers}
	if r.cluster, err = retry(func() (cost, error) { return measure(config) }); err != nil {
		return r, err
	}
	r.whole, err = retry(func() (float64, error) { return measureLone(game, 1) })
	return r, err
}

func printCosts() (missed error) {
	var rows []row
	fmt.Println("| Nodes | Nodes' µs | NATS's µs | Lone servers' µs | Ratio | One server's µs for all | Ratio |\n|---|---|---|---|---|---|---|")
	for _, nodes := range []int{1, 2, 4} {
		r, err := measureRow(nodes)
		if err != nil {
			missed = errors.Join(missed, fmt.Errorf("with %d nodes: %w", nodes, err))
			continue
		}
		rows = append(rows, r)
		total := r.cluster.nodes + r.cluster.nats
		ratio := total / r.apart
		fmt.Printf("| %d | %.0f | %.0f | %.0f | %.2f | %.0f | %.2f |\n", nodes, r.cluster.nodes, r.cluster.nats, r.apart, ratio, r.whole, total/r.whole)
		if ratio > target {
			missed = errors.Join(missed, fmt.Errorf("with %d nodes a player costs %.2f times as much, and the target is %v", nodes, ratio, target))
		}
	}
	printTraffic(rows)
	return missed
}

func printTraffic(rows []row) {
	fmt.Println("\n| Nodes | Guests | Messages, B/s | Logs, B/s | Appends a second | Crossing: median, 99% | Mean round trip: direct, forwarded |\n|---|---|---|---|---|---|---|")
	for _, r := range rows {
		c := r.cluster
		fmt.Printf("| %d | %.1f | %.0f | %.0f | %.2f | %v, %v | %v, %v |\n", r.nodes, c.guests, c.sent, c.appended, c.appends,
			c.Crossings.Quantile(0.5), c.Crossings.Quantile(0.99), c.Direct.Mean(), c.Forwarded.Mean())
	}
}
