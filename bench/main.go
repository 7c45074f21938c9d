// Command bench compares motorpool with its peers, side by side in one run.
//
//	go run ./bench [-quick] [-rounds N] [-run REGEXP] [-cpuprofile FILE] SUITE
//	go run ./bench publish < OUTPUT
//
// The output is Go's benchmark format, which benchstat reads, and then a
// summary. `make peers` installs the peers. docs/performance.md has the method,
// and publish rewrites its tables and its chart from the output of any runs.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/bench/internal/api"
	"github.com/motorpool/motorpool/bench/internal/cars"
	"github.com/motorpool/motorpool/bench/internal/replication"
	"github.com/motorpool/motorpool/bench/internal/report"
	"github.com/motorpool/motorpool/bench/internal/runner"
)

const fullRounds = 5

var suites = map[string]func() runner.Suite{
	"api":         api.Suite,
	"physics":     cars.Suite,
	"replication": replication.Suite,
}

func main() {
	var options runner.Options
	flag.BoolVar(&options.Quick, "quick", false, "run only the headline rows, in fewer rounds")
	flag.IntVar(&options.Rounds, "rounds", 0, "how many times to run each case")
	flag.Func("run", "run only the cases whose name matches this `regexp`", func(pattern string) (err error) {
		options.Match, err = regexp.Compile(pattern)
		return err
	})
	profile := flag.String("cpuprofile", "", "write a CPU profile of the Go cases to this `file`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [flags]", strings.Join(slices.Sorted(maps.Keys(suites)), "|")+"|publish")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 1 && flag.Arg(0) == "publish" {
		exitOn(report.Publish(os.Stdin, runner.InCheckout("docs")))
		return
	}
	newSuite, known := suites[flag.Arg(0)]
	if !known || flag.NArg() != 1 || options.Rounds < 0 {
		flag.Usage()
		os.Exit(2)
	}
	exitOn(run(newSuite(), options, *profile))
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(suite runner.Suite, options runner.Options, profile string) error {
	if options.Quick {
		options.Rounds = cmp.Or(options.Rounds, suite.QuickRounds)
	}
	options.Rounds = cmp.Or(options.Rounds, fullRounds)
	if profile == "" {
		return runner.Run(os.Stdout, suite, options)
	}
	file, err := os.Create(profile)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = runner.Run(os.Stdout, suite, options)
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}
