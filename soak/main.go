// Soak plays whole worlds from seeds, under every fault that it knows, and
// checks the library's promises after each tick. docs/reliability.md describes it.
//
//	go run ./soak -for 20s           fresh seeds for that long
//	go run ./soak -seed 7 -trace     one seed again, with its story
//	go run ./soak -seed 1 -seeds 500 a range of seeds
//	go run ./soak -seed 1 -hours 24  one world for that long, watching its memory
package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"
)

type options struct {
	seed          uint64
	seeds, hours  int
	budget        time.Duration
	trace, counts bool
}

func main() {
	var o options
	flag.Uint64Var(&o.seed, "seed", rand.Uint64N(1<<40), "the first seed; by default a fresh one")
	flag.IntVar(&o.seeds, "seeds", 1, "how many seeds to play at the least")
	flag.DurationVar(&o.budget, "for", 0, "go on with the next seeds until this much real time has passed")
	flag.IntVar(&o.hours, "hours", 0, "play one world for this many simulated hours, and require flat memory")
	flag.BoolVar(&o.trace, "trace", false, "print every act and event")
	flag.BoolVar(&o.counts, "counts", false, "print how often each fault and feature came up")
	flag.Parse()
	if !soak(o, os.Stdout) {
		os.Exit(1)
	}
}

// soak plays what the options ask for, ends with a line of summary, and reports whether all passed.
func soak(o options, out io.Writer) bool {
	total, played, failed := newTally(), 0, 0
	for start := time.Now(); played < o.seeds || time.Since(start) < o.budget; played++ {
		r := newRun(o.seed+uint64(played), total)
		if o.trace {
			r.trace = out
		}
		script, replay := r.episode, fmt.Sprint("go run ./soak -seed ", r.seed)
		if o.hours > 0 {
			script, replay = func() { r.marathon(o.hours, time.Hour, out) }, fmt.Sprint(replay, " -hours ", o.hours)
		}
		if err := r.play(script); err != nil {
			failed++
			fmt.Fprintf(out, "FAIL %v\n\treplay: %s\n", err, replay)
		}
	}
	if o.counts {
		total.print(out)
	}
	fmt.Fprintf(out, "soak: %d seeds from %d, %.1f player-hours, %d ticks, %d faults, %d lies, %d failed\n",
		played, o.seed, total.playerHours, total.ticks, total.sum("fault"), total.sum("lie"), failed)
	return failed == 0
}
