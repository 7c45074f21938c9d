// Package runner runs benchmark cases in interleaved rounds, prints them in
// Go's benchmark format, and sums up the best round of each.
package runner

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
)

// Ours names this project's implementation.
const Ours = "motorpool"

// ErrMissing is what a case returns when its peer is not installed.
var ErrMissing = errors.New("not installed: run `make peers`")

// Suite is a set of cases and the ratios that they should reach.
type Suite struct {
	Cases       []Case
	Targets     []Target
	QuickRounds int // as many as keep a quick run under 50 s
}

// Case is one implementation doing one row's work.
type Case struct {
	Row   string // such as "Cars/scene=flat/n=1000"
	Impl  string
	Quick bool // part of a quick run
	Slow  bool // a quick run has time for only one round of it
	// Run sets up, measures, and returns an error unless the work was really done.
	Run func() (Result, error)
}

// Name returns the name of one implementation's case in a row.
func Name(row, impl string) string { return row + "/impl=" + impl }

// Result is one round of one case.
type Result struct {
	Iterations int
	Metrics    []Metric
}

// Metric is a figure for which lower is better.
type Metric struct {
	Value float64
	Unit  string
}

// Options chooses what to run.
type Options struct {
	Quick  bool
	Rounds int
	Match  *regexp.Regexp // of a case's name; nil matches all
}

// Run returns an error if a case failed. A missing peer or a missed target is only reported.
func Run(w io.Writer, suite Suite, options Options) error {
	cases := slices.DeleteFunc(slices.Clone(suite.Cases), func(c Case) bool {
		return options.Quick && !c.Quick || options.Match != nil && !options.Match.MatchString(Name(c.Row, c.Impl))
	})
	if len(cases) == 0 {
		return errors.New("no case matches")
	}
	fmt.Fprintf(w, "goos: %s\ngoarch: %s\n", runtime.GOOS, runtime.GOARCH)
	best := Scores{}
	dropped := map[string]bool{}
	var failures []error
	for round := range options.Rounds {
		for _, c := range cases {
			name := Name(c.Row, c.Impl)
			if dropped[name] || options.Quick && c.Slow && round > 0 {
				continue
			}
			runtime.GC()
			result, err := c.Run()
			if err == nil {
				printResult(w, name, result)
				best.record(name, result.Metrics)
				continue
			}
			fmt.Fprintf(w, "# %s: %v\n", name, err)
			dropped[name] = true
			delete(best, name)
			if !errors.Is(err, ErrMissing) {
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	best.printTable(w, cases)
	best.printTargets(w, suite.Targets)
	return errors.Join(failures...)
}

func printResult(w io.Writer, name string, result Result) {
	fmt.Fprintf(w, "Benchmark%s\t%d", name, result.Iterations)
	for _, metric := range result.Metrics {
		fmt.Fprintf(w, "\t%v", metric)
	}
	fmt.Fprintln(w)
}

func (m Metric) String() string {
	if m.Value < 1000 {
		return fmt.Sprintf("%.4g %s", m.Value, m.Unit)
	}
	return fmt.Sprintf("%.0f %s", m.Value, m.Unit)
}
