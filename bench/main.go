// Command bench compares motorpool with its peers, side by side in one run.
//
//	go run ./bench [-quick] [-rounds N] [-run REGEXP] [-cpuprofile FILE] SUITE
//	go run ./bench -mesh FILE [-scale N] physics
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
	"github.com/motorpool/motorpool/bench/internal/sockets"
)

const fullRounds = 5

func main() {
	var options runner.Options
	suites := map[string]func() runner.Suite{
		"api":         api.Suite,
		"physics":     func() runner.Suite { return cars.Suite(options.Quick) },
		"replication": replication.Suite,
		"sockets":     sockets.Suite,
	}
	level := flag.String("mesh", "", "drive the physics suite's cars on the level in this OBJ `file`, in place of its scenes")
	scale := flag.Float64("scale", 1, "`metres` to a unit of the -mesh file")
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
	if !known || flag.NArg() != 1 || options.Rounds < 0 || *level != "" && flag.Arg(0) != "physics" {
		flag.Usage()
		os.Exit(2)
	}
	if *level == "" {
		exitOn(run(newSuite(), options, *profile))
		return
	}
	suite, err := cars.LevelSuite(*level, *scale)
	exitOn(err)
	exitOn(run(suite, options, *profile))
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
