//go:build cgo && unix

package script_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/vehicles"
)

// FuzzCommandsAndMessages types a line at the console, sends it as a player with no permission, and sends that player's own bytes.
func FuzzCommandsAndMessages(f *testing.F) {
	const event = "lua:event:s\x01\x00\x00\x00e"
	for _, tail := range []string{
		"", "?", "f\x00\x00\x00\x00", "s\xff\xff\xff\xff", "t\xff\xff\xff\x7f\x00\x00\x00\x00", "t\x00\x00\x00\x00\x01\x00\x00\x00zz", "i\x01",
		"t\x00\x00\x00\x00\x01\x00\x00\x00d\x01\x00\x00\x00\x00\x00\xf8\x7fy", strings.Repeat("t\x01\x00\x00\x00\x00\x00\x00\x00", 40) + "z",
	} {
		f.Add("", []byte(event+tail))
	}
	for _, line := range []string{
		"help", "resources", "start vehicles", "stop vehicles", "restart vehicles", "acl.reload", "\ufeff/Vehicle.List 0", "vehicle.list \x1b[2J",
		"vehicle.create 1 -2.5 3e0 90 van 4", "vehicle.create.player 1 van", "vehicle.remove 1", "vehicle.engine 1 on", "vehicle.lock 1 off",
		"vehicle.health 1 0.5", "vehicle.damage.dump 1", "vehicle.glass.break 1 31", "vehicle.glass.repair 1 all", "vehicle.repair 1 visual",
		"vehicle.paint 1 0 128 255 1 2 3", "vehicle.create nan inf 0x1p99 1e999", "vehicle.health 9223372036854775807 -0",
	} {
		f.Add(line, script.CommandMessage(line))
	}
	f.Fuzz(func(t *testing.T, line string, message []byte) {
		r := newRig(t, script.Config{})
		must(t, r.StartBuiltIn())
		must(t, r.start("mode", server(`RegisterNetEvent("e", function() print(source) end)`)))
		must(t, r.World.JoinDirect(1, motorpool.Spawn{}))
		must(t, r.Console("vehicle.create 0 0 0"))
		fleet := func() []vehicles.Vehicle { return slices.Collect(r.World.Vehicles().All()) }
		before := fleet()

		fuzztest.InProportion(t, len(line)+len(message), func() {
			fuzztest.Refused(t, r.Command(1, line))
			r.Handle(core.Custom{Player: 1, Data: message})
		})
		r.Tick()
		r.printed()
		r.Handle(core.Custom{Player: 2, Data: []byte(event)})
		r.Tick()
		same(t, "2\n", r.printed())
		if !reflect.DeepEqual(before, fleet()) {
			t.Error("a player with no permission changed the world")
		}

		if err := r.Console(line); fuzztest.Refused(t, err) && !reflect.DeepEqual(before, fleet()) {
			t.Errorf("%v, and yet the world changed", err)
		}
		r.Tick()
		must(t, r.World.Snapshot().Validate())
		same(t, []script.Error(nil), r.errors)
	})
}
