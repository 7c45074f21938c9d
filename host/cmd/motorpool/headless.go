package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/motorpool/motorpool/host/script"
)

const testHelp = `Usage: motorpool test [flags] DIR...

Runs resources with no game and no waiting: the clock is simulated, the ground
is flat at z = 0, and scripts drive simulated players through the Sim table.
Each DIR is one resource, with an open77.lua, or a folder of resources. They
start in the order given, each after its dependencies.

It exits with 0 once no thread or timer is left, and with 1, the file and the
line at the first script error. So a test is a resource that calls assert:

  motorpool test resources/race tests/race
`

func declareTest(flags *flag.FlagSet) func(context.Context) error {
	config := script.TestConfig{Output: os.Stdout, Logger: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	flags.DurationVar(&config.Limit, "limit", 10*time.Minute, "game time after which it fails")
	flags.Uint64Var(&config.Seed, "seed", 0, "of the luck of the simulated players' links")
	flags.BoolVar(&config.People, "people", false, "send people's poses, let vehicles run them over, and trace shots")
	flags.StringVar(&config.AccessFile, "acl", "", "an access list `file`, in which the first player to join is \"1\"")
	return func(ctx context.Context) error {
		switch dirs := flags.Args(); {
		case len(dirs) == 0:
			return usageError("name at least one resource's folder")
		case slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(dir, "-") }):
			return usageError("flags go before the folders")
		case config.Limit <= 0:
			return usageError("-limit must be above 0")
		}
		result := make(chan error, 1)
		go func() { result <- script.Test(flags.Args(), config) }()
		select {
		case <-ctx.Done():
			return errors.New("interrupted")
		case err := <-result:
			if failure := new(script.Error); errors.As(err, failure) && failure.Traceback != "" {
				return fmt.Errorf("%w\n%s", err, failure.Traceback)
			}
			return err
		}
	}
}
