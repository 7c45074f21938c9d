//go:build cgo && unix

package script_test

import (
	"bytes"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAHeadlessRunEnds(t *testing.T) {
	for _, c := range []struct{ server, client, printed, failure string }{
		{server: `SetTimeout(59000, function() print(GetGameTimer()) end)`, printed: "59000\n"},
		{server: `ClearTimeout(SetTimeout(1e9, print))`},
		{server: `Sim.join()`, client: `Wait(5000) print("client")`, printed: "client\n"},
		{server: `Sim.command(Sim.join(), "hi")`, client: `RegisterCommand("hi", function(id) print(id) end)`, printed: "1\n"},
		{server: `Sim.command(0, "stop mode") print("stopped")`},
		{server: "print(1)\nCreateThread(function() assert(false) end) SetTimeout(0, print)", printed: "1\n", failure: "mode/server.lua:2: assertion failed"},
		{server: `AddEventHandler("e", function() TriggerEvent("e") end) TriggerEvent("e")`, failure: "mode/server.lua:1: "},
		{server: `exports("f", function() return (exports.mode.f()) end) exports.mode.f()`, failure: "mode/server.lua:1: "},
		{server: `error(("x"):rep(9 << 20))`, failure: "mode/server.lua:1: xxx"},
		{server: "\nSetTimeout(1, string.rep)", failure: "mode/server.lua:2: bad argument"},
		{server: `Sim.join()`, client: "\n\nerror('boom')", failure: "mode/client.lua:3: boom"},
		{server: "\nwhile true do Wait(100) end", failure: "still running after 1m0s of game time: mode/server.lua:2"},
		{server: "\n\nSetTimeout(61000, print)", failure: "mode/server.lua:3"},
	} {
		dir := files{
			"open77.lua": `server_script "server.lua" client_script "client.lua"`, "server.lua": c.server, "client.lua": c.client,
		}.folder(t, "mode")
		var output bytes.Buffer
		err := script.Test([]string{dir}, script.TestConfig{Limit: time.Minute, Output: &output})
		if same(t, c.printed, output.String()); c.failure == "" {
			must(t, err)
		} else {
			mentions(t, err, c.failure)
		}
	}
}

func TestAHeadlessRunLogsWhatTheServerRefuses(t *testing.T) {
	dir := server(`local V = CyberM.vehicles
		Sim.enter(Sim.join(), V.create({ record = "car", position = { 100, 0, 0 } }), "driver")
		Wait(500)`).folder(t, "mode")
	var log bytes.Buffer
	must(t, script.Test([]string{dir}, script.TestConfig{Logger: slog.New(slog.NewTextHandler(&log, nil))}))
	mentions(t, errors.New(log.String()), "the server refused a simulated player", "player=1", "code=too_far")
}

func TestSimulatedClientsFollowARestart(t *testing.T) {
	mode := files{"open77.lua": `client_script "c.lua"`, "c.lua": `
		AddEventHandler("onResourceStart", function(name) print("start", name) end)
		AddEventHandler("onResourceStop", function(name) print("stop", name) end)`}.folder(t, "mode")
	test := server(`Sim.join() Wait(100) assert(Sim.command(0, "restart mode"))`).folder(t, "test")
	var output bytes.Buffer
	must(t, script.Test([]string{mode, test}, script.TestConfig{Output: &output}))
	same(t, "start\tmode\nstop\tmode\nstart\tmode\n", output.String())
}

func TestAGameSuppliesItsEntitiesAndAnimation(t *testing.T) {
	r := newRig(t, script.Config{})
	id, err := r.World.Vehicles().Create(vehicles.Definition{Record: "car"})
	must(t, err)
	viewer, _ := r.Join(1, origin)
	_, _ = r.Join(2, origin)
	must(t, r.World.Vehicles().Seat(id, 2, occupancy.RearLeft))
	r.ticks(5)

	var animated []occupancy.Place
	client, err := script.NewClient(viewer.Replica, script.ClientConfig{
		Runtime: script.Runtime{Output: &r.output}, Entity: func(core.VehicleID) int64 { return 77 },
		Animate: func(_ core.PlayerID, place occupancy.Place) error { animated = append(animated, place); return nil },
	})
	must(t, err)
	must(t, client.StartBuiltIn())
	must(t, client.Start(files{"open77.lua": everyPermission + `client_script "c.lua"`, "c.lua": `
		local car = exports.vehicles:all()[1]
		print(car.entity, CyberM.vehicles.taskPlayerEnterVehicle(2, car.id, 1))
		print(CyberM.vehicles.taskPlayerEnterVehicle(2, car.id, 2))`}.folder(t, "show")))
	must(t, client.Close())
	same(t, "77\ttrue\nfalse\toccupancy_mismatch\n", r.printed())
	same(t, []occupancy.Place{{Vehicle: id, Seat: occupancy.RearLeft}}, animated)
}

func TestAHeadlessRunTakesAServersFolderOfResources(t *testing.T) {
	const manifest, announce = `server_script "main.lua"`, `print(GetCurrentResourceName())`
	dir := files{
		"[jobs]/a/open77.lua": `dependency "b" ` + manifest, "[jobs]/a/main.lua": announce, "b/open77.lua": manifest, "b/main.lua": announce,
	}.folder(t, "resources")
	var output bytes.Buffer
	must(t, script.Test([]string{dir}, script.TestConfig{Output: &output}))
	same(t, "b\na\n", output.String())

	for _, noResource := range []files{{"main.lua": ""}, {"server/main.lua": ""}} {
		mentions(t, script.Test([]string{noResource.folder(t, "mode")}, script.TestConfig{}), "mode/open77.lua")
	}
}
