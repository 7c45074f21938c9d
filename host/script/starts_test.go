//go:build cgo && unix

package script_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAResourceRestartsWithAnyNumberOfKeyedVehicles(t *testing.T) {
	const source = `
		print(CyberM.vehicles.find("0") ~= nil, CyberM.vehicles.create({ record = "spare", position = { 0, 0, 0 } }) ~= nil)
		AddEventHandler("onVehicleCreated", function(id) CyberM.vehicles.repair(id) end)`
	for _, c := range []struct {
		count, maxEvents int
		stored           bool
		lines            string
	}{
		{140_000, 0, false, "stop mode,start mode"},
		{600, 1000, true, "stop mode,start mode"},
		{5000, 1000, true, "restart mode"},
		{5000, 1000, false, "stop mode,start mode,restart mode,restart mode"},
		{5000, 1000, true, "stop mode,start mode,stop mode,start mode"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			world, err := motorpool.New(motorpool.Config{Up: geom.ZUp, Limits: motorpool.Limits{MaxEvents: c.maxEvents}})
			must(t, err)
			var output strings.Builder
			config := script.Config{Runtime: script.Runtime{Output: &output, OnError: func(e script.Error) { t.Error(e) }}}
			if c.stored {
				saved, err := store.Open(filepath.Join(t.TempDir(), "world.db"), world, store.Config{})
				must(t, err)
				defer func() { must(t, saved.Close()) }()
				config.Storage = saved
			}
			engine, err := script.New(world, config)
			must(t, err)
			defer func() { must(t, engine.Close()) }()
			must(t, engine.Start(server(source).folder(t, "mode")))
			for i := range c.count {
				_, err := world.Owner("mode").Create(vehicles.Definition{Record: "car", StableKey: fmt.Sprint(i)})
				must(t, err)
				for event := range world.Events() {
					_ = event
				}
			}
			for _, line := range strings.Split(c.lines, ",") {
				must(t, engine.Console(line))
			}
			for range 8 {
				for event := range world.Events() {
					engine.Handle(event)
				}
				engine.Tick()
			}
			same(t, "false\ttrue\ntrue\ttrue\n", output.String())
			same(t, [2]int{1, c.count + 1}, [2]int{len(engine.Resources()), world.Vehicles().Count()})
		})
	}
}

func TestReconnectingRefillsNoCommands(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("mode", server(`RegisterCommand("ping", function() end)`)))
	allowed := 0
	for range 3 {
		must(t, r.World.JoinDirect(7, motorpool.Spawn{}))
		for core.CodeOf(r.Command(7, "ping")) != core.ErrRateLimited {
			allowed++
		}
		must(t, r.World.Leave(7))
		r.ticks(2)
	}
	same(t, 102, allowed)
}
