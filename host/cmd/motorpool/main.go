// Command motorpool is a dedicated server for game modes written in Lua, with
// the tools to test one. Run it with -h, or see docs/server.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"
)

const usage = `motorpool is a dedicated server for vehicles and players, scripted in Lua.

Usage: motorpool COMMAND [flags]

  serve     run the server, with a console on standard input
  config    print a file of all its settings
  token     make the key for join tokens, or issue a token
  bots      load a server of yours with clients that walk, drive and crash
  test      run resources without a game, for CI
  version   print this program's version

To try it, run "motorpool serve" and type "help" there.
Then run "motorpool bots -n 20" in another terminal.

"motorpool COMMAND -h" explains a command.
`

// A command declares its flags, and returns what to run once they are parsed.
type command struct {
	help      string
	takesArgs bool
	declare   func(*flag.FlagSet) func(context.Context) error
}

// usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	os.Exit(run(untilStopped(), os.Args[1:]))
}

// run returns the exit code: 1 for a failure, and 2 for a wrong command line.
func run(ctx context.Context, args []string) int {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage)
		return 2
	}
	name := args[0]
	c, known := map[string]command{
		"serve": {serveHelp, false, declareServe}, "token": {tokenHelp, false, declareToken},
		"bots": {botsHelp, false, declareBots}, "test": {testHelp, true, declareTest},
		"config": {configHelp, false, declareConfig}, "version": {versionHelp, false, declareVersion},
	}[name]
	switch {
	case name == "help" && len(args) > 1:
		return run(ctx, []string{args[1], "-h"})
	case name == "-h" || name == "-help" || name == "--help" || name == "help":
		fmt.Print(usage)
		return 0
	case name == "-version" || name == "--version":
		return run(ctx, []string{"version"})
	case !known:
		fmt.Fprintf(os.Stderr, "motorpool: there is no command %q\n\n%s", name, usage)
		return 2
	}
	err := c.run(ctx, args[1:])
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "motorpool %s: %v\nSee \"motorpool %[1]s -h\".\n", name, err)
		return 2
	} else if err != nil {
		complain(fmt.Sprintf("motorpool %s: %v\n", name, err))
		return 1
	}
	return 0
}

// complain gives up after a second, so that a log that nobody reads cannot keep the process from ending.
func complain(text string) {
	written := make(chan struct{})
	go func() {
		defer close(written)
		fmt.Fprint(os.Stderr, text)
	}()
	select {
	case <-written:
	case <-time.After(time.Second):
	}
}

func (c command) run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	action := c.declare(flags)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(c.help)
		heading := "\nFlags:\n"
		flags.VisitAll(func(*flag.Flag) {
			fmt.Print(heading)
			heading = ""
		})
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usageError(err.Error())
	case flags.NArg() > 0 && !c.takesArgs:
		return usageError(fmt.Sprintf("%q is not a flag", flags.Arg(0)))
	}
	return action(ctx)
}
