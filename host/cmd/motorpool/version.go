package main

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/motorpool/motorpool/wire"
)

const versionHelp = `Usage: motorpool version

Prints the versions of this program, its protocol and its Go.
`

func declareVersion(*flag.FlagSet) func(context.Context) error {
	return func(context.Context) error {
		build, _ := debug.ReadBuildInfo() // every build from a module has one
		version := build.Main.Version
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" { // a build in a checkout
				version += " " + setting.Value
			}
		}
		_, err := fmt.Printf("motorpool %s, protocol %d, %s %s/%s\n", version, wire.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return err
	}
}
