package runner

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// Scores holds the lowest of each metric, by the name of the case.
type Scores map[string][]Metric

// resultLine matches a result's name, without the count of cores that `go test` adds, and its metrics.
var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.+)$`)

// ParseScores reads the output of any number of runs, or of `go test -bench`.
func ParseScores(output string) (Scores, error) {
	s := Scores{}
	for _, line := range resultLine.FindAllStringSubmatch(output, -1) {
		var metrics []Metric
		for fields := strings.Fields(line[2]); len(fields) >= 2; fields = fields[2:] {
			value, err := strconv.ParseFloat(fields[0], 64)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", line[1], err)
			}
			metrics = append(metrics, Metric{value, fields[1]})
		}
		s.record(line[1], metrics)
	}
	return s, nil
}

func (s Scores) record(name string, metrics []Metric) {
	metrics = slices.Clone(metrics)
	for i, metric := range metrics {
		if earlier, ok := s.Value(name, metric.Unit); ok {
			metrics[i].Value = min(earlier, metric.Value)
		}
	}
	s[name] = metrics
}

// Value returns a case's best figure in a unit, if it has one.
func (s Scores) Value(name, unit string) (float64, bool) {
	for _, metric := range s[name] {
		if metric.Unit == unit {
			return metric.Value, true
		}
	}
	return 0, false
}

// printTable starts each line with #, so that benchstat skips it.
func (s Scores) printTable(w io.Writer, cases []Case) {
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
			if ours, _ := s.Value(Name(c.Row, Ours), metric.Unit); ours > 0 && c.Impl != Ours {
				fmt.Fprintf(table, " (%.2f×)", metric.Value/ours)
			}
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // as with every other write here, there is nowhere to report a failure
}
