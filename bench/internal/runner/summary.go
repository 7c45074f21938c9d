package runner

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
)

// Target bounds the ratio of two cases' best figures. It is left out of the
// summary when Under did not run, or none of Over did.
type Target struct {
	Title           string
	Unit            string
	Over            []string // names of cases; the lowest of them is the numerator
	Under           string
	AtLeast, AtMost float64 // set one
}

// scores holds the lowest of each metric, by the name of the case.
type scores map[string][]Metric

func (s scores) record(name string, metrics []Metric) {
	metrics = slices.Clone(metrics)
	for i, metric := range metrics {
		if earlier, ok := s.value(name, metric.Unit); ok {
			metrics[i].Value = min(earlier, metric.Value)
		}
	}
	s[name] = metrics
}

func (s scores) value(name, unit string) (float64, bool) {
	for _, metric := range s[name] {
		if metric.Unit == unit {
			return metric.Value, true
		}
	}
	return 0, false
}

// printTable starts each line with #, so that benchstat skips it.
func (s scores) printTable(w io.Writer, cases []Case) {
	fmt.Fprintf(w, "\n# Best round, and its ratio to %s\n", Ours)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range cases {
		fmt.Fprintf(table, "# %s\t%s", c.Row, c.Impl)
		metrics, ran := s[Name(c.Row, c.Impl)]
		if !ran {
			fmt.Fprint(table, "\tno result")
		}
		for _, metric := range metrics {
			fmt.Fprintf(table, "\t%v", metric)
			if ours, _ := s.value(Name(c.Row, Ours), metric.Unit); ours > 0 && c.Impl != Ours {
				fmt.Fprintf(table, " (%.2f×)", metric.Value/ours)
			}
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // as with every other write here, there is nowhere to report a failure
}

func (s scores) printTargets(w io.Writer, targets []Target) {
	for _, target := range targets {
		over, absent := math.Inf(1), 0
		for _, name := range target.Over {
			if value, ok := s.value(name, target.Unit); ok {
				over = min(over, value)
			} else {
				absent++
			}
		}
		under, ok := s.value(target.Under, target.Unit)
		if !ok || absent == len(target.Over) {
			continue
		}
		ratio := over / under
		bound, met := fmt.Sprintf("at least %g", target.AtLeast), ratio >= target.AtLeast
		if target.AtMost > 0 {
			bound, met = fmt.Sprintf("at most %g", target.AtMost), ratio <= target.AtMost
		}
		verdict := "met"
		switch {
		case !met:
			verdict = "MISSED"
		case absent > 0:
			verdict = "undecided, as a peer did not run"
		}
		fmt.Fprintf(w, "# %s: %.2f×, wanted %s: %s\n", target.Title, ratio, bound, verdict)
	}
}
