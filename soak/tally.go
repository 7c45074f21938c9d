package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
)

// topic is one thing that is counted, such as the fault "partition".
type topic struct{ group, name string }

// tally counts what runs have exercised.
type tally struct {
	counts      map[topic]int
	ticks       int
	playerHours float64
}

func newTally() *tally { return &tally{counts: map[topic]int{}} }

func (t *tally) count(group, name string) { t.counts[topic{group, name}]++ }

func (t *tally) sum(group string) (total int) {
	for topic, n := range t.counts {
		if topic.group == group {
			total += n
		}
	}
	return total
}

func (t *tally) print(out io.Writer) {
	byName := func(a, b topic) int { return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.name, b.name)) }
	for _, topic := range slices.SortedFunc(maps.Keys(t.counts), byName) {
		fmt.Fprintf(out, "%10d %s: %s\n", t.counts[topic], topic.group, topic.name)
	}
}
