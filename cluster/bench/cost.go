package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/procfs"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/drill"
)

const (
	warmUp = 5 * time.Second // for the cars to reach their speed, and the regions their nodes
	// attempts is how often a run is tried, as one stall of the machine costs its clients their leases.
	attempts = 3
)

// cost is that of one player.
type cost struct {
	nodes, nats    float64 // µs of processor time a second
	sent, appended float64 // bytes a second
	appends        float64 // a second
	guests         float64
	drill.Timings
}

// totals is what a drill has used so far.
type totals struct {
	nodes, nats float64 // s of processor time
	metrics     drill.Metrics
}

// retry returns the first result of a run in which nothing went wrong, and prints why the earlier ones failed.
func retry[Result any](run func() (Result, error)) (Result, error) {
	for attempt := 1; ; attempt++ {
		result, err := run()
		if err == nil || attempt == attempts {
			return result, err
		}
		fmt.Fprintf(os.Stderr, "%v\ntrying again\n", err)
	}
}

func measure(config drill.Config) (cost, error) {
	var timeline strings.Builder
	config.Timeline = &timeline
	c, err := runDrill(config)
	if err != nil {
		return c, fmt.Errorf("a run failed, as one may on a busy machine:\n%s%w", &timeline, err)
	}
	return c, nil
}

func runDrill(config drill.Config) (cost, error) {
	d, err := drill.Start(config)
	if err != nil {
		return cost{}, err
	}
	defer d.Close()
	time.Sleep(warmUp)
	d.TakeTimings()
	before, beforeErr := readTotals(d)
	began := time.Now()
	time.Sleep(*length)
	after, afterErr := readTotals(d)

	players := float64(len(config.Course.Lots))
	playerSeconds := players * time.Since(began).Seconds()
	rate := func(metric string) float64 { return (after.metrics[metric] - before.metrics[metric]) / playerSeconds }
	return cost{
		nodes: 1e6 * (after.nodes - before.nodes) / playerSeconds, nats: 1e6 * (after.nats - before.nats) / playerSeconds,
		sent: rate("sent_bytes_total"), appended: rate("appended_bytes_total"), appends: rate("appends_total"),
		guests: after.metrics["guests"] / players, Timings: d.TakeTimings(),
	}, errors.Join(beforeErr, afterErr, d.Failures())
}

// measureLone returns the µs for a player and a second on lone servers that run at once.
// What a server spends depends on how busy its machine is, so there are as many as there are nodes to compare with.
func measureLone(game course.Course, servers int) (mean float64, err error) {
	costs, failures := make([]cost, servers), make([]error, servers)
	var running sync.WaitGroup
	for i := range servers {
		running.Go(func() { costs[i], failures[i] = measure(drill.Config{Course: game, Nodes: 1}) })
	}
	running.Wait()
	for _, c := range costs {
		mean += c.nodes / float64(servers)
	}
	return mean, errors.Join(failures...)
}

func readTotals(d *drill.Drill) (t totals, err error) {
	if t.metrics, err = d.Metrics(); err != nil {
		return t, err
	}
	nodes, nats := d.ProcessIDs()
	if t.nodes, err = processorSeconds(nodes); err != nil {
		return t, err
	}
	t.nats, err = processorSeconds(nats)
	return t, err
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
