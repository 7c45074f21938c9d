//go:build cgo && unix

package script_test

import (
	"errors"
	"log"
	"os"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
)

func Example() {
	world, err := motorpool.New(motorpool.Config{Up: geom.ZUp})
	if err != nil {
		log.Fatal(err)
	}
	engine, err := script.New(world, script.Config{Dir: "../examples/resources", Runtime: script.Runtime{Output: os.Stdout}})
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(engine.StartAll(), engine.Console("vehicle.create 10 20 0")); err != nil {
		log.Fatal(err)
	}

	// Each tick:
	for event := range world.Events() {
		engine.Handle(event)
	}
	engine.Tick()
	world.Tick()

	if err := engine.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: created vehicle 1
}
