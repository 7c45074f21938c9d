package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/motorpool/motorpool/host/internal/settings"
)

const configHelp = `Usage: motorpool config

Prints a TOML file with every flag of the server and every rule of its world,
each explained and commented out:
  motorpool config > motorpool.toml
  motorpool serve -config motorpool.toml
`

func declareConfig(*flag.FlagSet) func(context.Context) error {
	return func(context.Context) error {
		_, err := fmt.Print(settings.Template)
		return err
	}
}
