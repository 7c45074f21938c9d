// Borders plays clusters from seeds. It kills, pauses, cuts off and stops nodes at every step of
// a crossing, over faulty links, and checks the cluster's promises after each step.
//
//	go run ./soak/borders -seed 1 -seeds 2000  a range of seeds
//	go run ./soak/borders -seed 7 -trace       one seed again, with its story
package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

type options struct {
	seed  uint64
	seeds int
	trace bool
}

// tally is what a number of seeds have come across.
type tally struct {
	counts map[string]int
	worst  map[string]time.Duration
}

func newTally() *tally { return &tally{map[string]int{}, map[string]time.Duration{}} }

func (t *tally) noteWorst(name string, d time.Duration) { t.worst[name] = max(t.worst[name], d) }

func main() {
	var o options
	flag.Uint64Var(&o.seed, "seed", rand.Uint64N(1<<40), "the first seed; by default a fresh one")
	flag.IntVar(&o.seeds, "seeds", 1, "how many seeds to play")
	flag.BoolVar(&o.trace, "trace", false, "print every fault and event")
	flag.Parse()
	if _, failed := soak(o, os.Stdout); failed > 0 {
		os.Exit(1)
	}
}

// soak plays what the options ask for, and prints the failures and the tally.
func soak(o options, out io.Writer) (total *tally, failed int) {
	total = newTally()
	trace := io.Discard
	if o.trace {
		trace = out
	}
	for seed := o.seed; seed < o.seed+uint64(o.seeds); seed++ {
		if err := newEpisode(seed, total, trace).play((*episode).strikeThrice); err != nil {
			failed++
			fmt.Fprintf(out, "FAIL seed %d: %v\n", seed, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(total.counts)) {
		fmt.Fprintf(out, "%10d  %s\n", total.counts[name], name)
	}
	for _, name := range slices.Sorted(maps.Keys(total.worst)) {
		fmt.Fprintf(out, "%10v  worst %s\n", total.worst[name].Round(time.Millisecond), name)
	}
	fmt.Fprintf(out, "borders: %d seeds from %d, %d failed\n", o.seeds, o.seed, failed)
	return total, failed
}
