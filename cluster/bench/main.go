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
	verbose     = flag.Bool("v", false, "print each run's timeline")
)

func main() {
	drill.Main()
	flag.Parse()
	if err := errors.Join(printCosts(), printCapacity()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printCosts() (missed error) {
	fmt.Println("| Nodes | Players | Lone server, µs | Nodes, µs | NATS, µs | Ratio | Guests | Messages, B | Logs, B | Appends | Crossing: median, 99% | Round trip: direct, forwarded |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|---|---|")
	for _, nodes := range []int{1, 2, 4} {
		game := course.Even(nodes, *side)
		lone, err := measure(drill.Config{Course: game, Nodes: 1})
		if err != nil {
			return err
		}
		c, err := measure(drill.Config{Course: game, Nodes: nodes, NATSServers: *natsServers})
		if err != nil {
			return err
		}
		ratio := (c.nodes + c.nats) / lone.nodes
		fmt.Printf("| %d | %d | %.0f | %.0f | %.0f | %.2f | %.1f | %.0f | %.0f | %.2f | %v, %v | %v, %v |\n",
			nodes, len(game.Lots), lone.nodes, c.nodes, c.nats, ratio, c.guests, c.sent, c.appended, c.appends,
			c.Crossings.Quantile(0.5), c.Crossings.Quantile(0.99), c.Direct.Mean(), c.Forwarded.Mean())
		if ratio > target {
			missed = errors.Join(missed, fmt.Errorf("with %d nodes a player costs %.2f times as much, and the target is %v", nodes, ratio, target))
		}
	}
	return missed
}
