package runner_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

func scripted(impl string, err error, values ...float64) runner.Case {
	return runner.Case{Row: "Row", Impl: impl, Quick: true, Run: func() (runner.Result, error) {
		value := values[0]
		values = values[1:]
		return runner.Result{Iterations: 1, Metrics: []runner.Metric{{Value: value, Unit: "ns/op"}}}, err
	}}
}

func TestRoundsInterleaveAndTheBestCounts(t *testing.T) {
	target := func(title string, atLeast float64, over ...string) runner.Target {
		return runner.Target{Title: title, Unit: "ns/op", Over: over, Under: "Row/impl=motorpool", AtLeast: atLeast}
	}
	suite := runner.Suite{
		Cases: []runner.Case{
			scripted(runner.Ours, nil, 10, 12), scripted("peer", nil, 40, 30), scripted("absent", runner.ErrMissing, 0),
			{Row: "Slow", Impl: "peer"},
		},
		Targets: []runner.Target{
			target("easy", 3, "Row/impl=peer"), target("hard", 4, "Row/impl=peer"),
			target("partial", 3, "Row/impl=peer", "Row/impl=absent"), target("unknown", 3, "Row/impl=absent"),
		},
	}
	var out strings.Builder
	if err := runner.Run(&out, suite, runner.Options{Quick: true, Rounds: 2}); err != nil {
		t.Fatal(err)
	}
	want := "BenchmarkRow/impl=motorpool\t1\t10 ns/op\n" +
		"BenchmarkRow/impl=peer\t1\t40 ns/op\n" +
		"# Row/impl=absent: not installed: run `make peers`\n" +
		"BenchmarkRow/impl=motorpool\t1\t12 ns/op\n" +
		"BenchmarkRow/impl=peer\t1\t30 ns/op\n" + `
# Best round, and its ratio to motorpool
# Row  motorpool  10 ns/op
# Row  peer       30 ns/op (3.00×)
# Row  absent     no result
# easy: 3.00×, wanted at least 3: met
# hard: 3.00×, wanted at least 4: MISSED
# partial: 3.00×, wanted at least 3: undecided, as a peer did not run
`
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got:\n%s\nwant it to end:\n%s", out.String(), want)
	}
}

func TestAFailedCheckFailsTheRun(t *testing.T) {
	idle := errors.New("nothing moved")
	var out strings.Builder
	err := runner.Run(&out, runner.Suite{Cases: []runner.Case{scripted("peer", idle, 1)}}, runner.Options{Rounds: 3})
	if !errors.Is(err, idle) || strings.Contains(out.String(), "Benchmark") {
		t.Errorf("error %v, output:\n%s", err, out.String())
	}
}
