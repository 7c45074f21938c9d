// Bench measures what a cluster costs beside a lone server, with the same players and area for each node.
// Clients connect to any node, so most of them are served through another. It runs on Linux.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/prometheus/procfs"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/drill"
)

const warmUp = 5 * time.Second // for the cars to reach their speed, and the regions their nodes

var (
	side        = flag.Int("side", 7, "each node has side × side players, 100 m apart")
	natsServers = flag.Int("nats", 3, "how many NATS servers")
	length      = flag.Duration("for", 15*time.Second, "how long to measure each row")
	verbose     = flag.Bool("v", false, "print each run's timeline")
)

// cost is processor time, by who spent it.
type cost struct{ nodes, nats float64 }

func main() {
	drill.Main()
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	fmt.Println("| Nodes | Players | Nodes' µs | NATS's µs | Times a lone server's | Crossing: median, 99% | Mean round trip: direct, forwarded |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, nodes := range []int{1, 2, 4} {
		game := course.Even(nodes, *side)
		lone, _, err := measure(drill.Config{Course: game, Nodes: 1})
		if err != nil {
			return err
		}
		spent, timings, err := measure(drill.Config{Course: game, Nodes: nodes, NATSServers: *natsServers})
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %d | %.0f | %.0f | %.2f (of %.0f µs) | %v, %v | %v, %v |\n",
			nodes, len(game.Lots), spent.nodes, spent.nats, (spent.nodes+spent.nats)/lone.nodes, lone.nodes,
			timings.Crossings.Quantile(0.5), timings.Crossings.Quantile(0.99), timings.Direct.Mean(), timings.Forwarded.Mean())
	}
	return nil
}

// measure returns the microseconds for a player and a second.
func measure(config drill.Config) (cost, drill.Timings, error) {
	config.Timeline = io.Discard
	if *verbose {
		config.Timeline = os.Stderr
	}
	d, err := drill.Start(config)
	if err != nil {
		return cost{}, drill.Timings{}, err
	}
	defer d.Close()
	time.Sleep(warmUp)
	d.TakeTimings()
	before, err := spentBy(d)
	if err != nil {
		return cost{}, drill.Timings{}, err
	}
	time.Sleep(*length)
	after, err := spentBy(d)
	if err == nil {
		err = d.Failures()
	}
	scale := 1e6 / length.Seconds() / float64(len(config.Course.Lots))
	return cost{(after.nodes - before.nodes) * scale, (after.nats - before.nats) * scale}, d.TakeTimings(), err
}

// spentBy returns the seconds that a drill's processes have used so far.
func spentBy(d *drill.Drill) (spent cost, err error) {
	nodes, nats := d.ProcessIDs()
	if spent.nodes, err = processorSeconds(nodes); err != nil {
		return spent, err
	}
	spent.nats, err = processorSeconds(nats)
	return spent, err
}

func processorSeconds(ids []int) (total float64, err error) {
	for _, id := range ids {
		process, err := procfs.NewProc(id)
		if err != nil {
			return 0, err
		}
		stat, err := process.Stat()
		if err != nil {
			return 0, err
		}
		total += stat.CPUTime()
	}
	return total, nil
}
