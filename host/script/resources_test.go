//go:build cgo && unix

package script_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

var origin motorpool.Spawn

func TestStoppingTakesAwayAllThatAResourceAdded(t *testing.T) {
	r := newRig(t, script.Config{})
	_, err := r.Join(1, origin)
	must(t, err)
	must(t, r.start("watch", server(`AddEventHandler("onResourceStop", function(name) print("watch saw", name) end)`)))
	must(t, r.start("mode", server(makesCar+`
		CyberM.players.setFallDamage(1, false)
		CyberM.combat.onDamage(function() return false end)
		RegisterCommand("go", print)
		SetTimeout(10, print)
		AddEventHandler("onResourceStop", function(name) print(name, #CyberM.vehicles.all()) end)`)))

	must(t, r.Console("stop mode"))
	r.ticks(2)
	same(t, "watch saw\tmode\nmode\t1\n", r.printed())
	same(t, 0, r.World.Vehicles().Count())
	_, err = r.World.Stats().Damage(1, stats.Hit{Amount: 1, Kind: stats.Fall})
	must(t, err)
	same(t, script.ErrUnknownCommand, core.CodeOf(r.Console("go")))
	same(t, script.ErrUnknownResource, core.CodeOf(r.Console("stop mode")))
}

func TestAReloadThatDoesNotCompileKeepsTheOldVersion(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("mode", server(makesCar+`RegisterCommand("v", function() print(1) end)`)))
	server("\n\nif then").writeTo(t, filepath.Join(r.dir, "mode"))
	mentions(t, r.Console("restart mode"), "mode/main.lua:3:")
	must(t, r.Console("v"))
	same(t, 1, r.World.Vehicles().Count())

	server(`RegisterCommand("v", function() print(2) end)`).writeTo(t, filepath.Join(r.dir, "mode"))
	must(t, r.Console("restart mode"))
	must(t, r.Console("v"))
	same(t, "1\n2\n", r.printed())
	same(t, 0, r.World.Vehicles().Count())
}

func TestKeyedVehiclesOutlastTheirResource(t *testing.T) {
	r := newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Instructions: 1e6}}})
	must(t, r.start("garage", server(makesCar+`
		local V = CyberM.vehicles
		local id = V.find("mine") or V.create({ record = "car", position = { 0, 0, 0 }, key = "mine" })
		print(V.get(id).x, V.getState(id, "runs"))
		V.setTransform(id, { V.get(id).x + 1, 0, 0 })
		V.setState(id, "runs", (V.getState(id, "runs") or 0) + 1)
		RegisterCommand("hang", function() while true do end end)
		RegisterCommand("scrap", function() V.remove(id) end)`)))
	must(t, r.start("thief", server(`RegisterCommand("steal", function()
		local id, reason = CyberM.vehicles.create({ record = "car", position = { 0, 0, 0 }, key = "mine" })
		print(reason or CyberM.vehicles.remove(id))
	end)`)))
	for _, line := range []string{
		"restart garage", "stop garage", "steal", "start garage", "hang", "steal", "start garage", "scrap", "stop garage", "steal", "start garage",
	} {
		must(t, r.Console(line))
	}
	same(t, "0.0\tnil\n1.0\t1\nduplicate_key\n2.0\t2\nduplicate_key\n3.0\t3\ntrue\n0.0\tnil\n", r.printed())
	same(t, 2, r.World.Vehicles().Count())
}

func TestResourcesShareOnlyCopies(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("first", server(`secret = 1
		AddEventHandler("e", function(t) print("first", t.n) t.n = 5 end)
		exports("fail", function() error("refused") end)`)))
	must(t, r.start("second", server(`
		AddEventHandler("e", function(t) print("second", t.n, secret) end)
		TriggerEvent("e", { n = 1 })
		print(select(2, pcall(TriggerEvent, "e", print)))
		print(select(2, pcall(exports.first.fail)))`)))
	same(t, "first\t1\nsecond\t1\tnil\nthe event \"e\": a function or coroutine cannot leave its resource\nfirst/main.lua:3: refused\n", r.printed())
}

func TestStartAllCarriesOnPastABrokenResource(t *testing.T) {
	r := newRig(t, script.Config{})
	files{
		"a/open77.lua": `server_script "gone.lua"`, "b/open77.lua": `resource "named" version "2.1"`,
		"c/open77.lua": `resource "named"`, "d/readme.txt": "", "e/open77.lua": "", ".git/config": "",
	}.writeTo(t, r.dir)
	mentions(t, r.StartAll(), "a/open77.lua:1", "a/gone.lua", "already_running", "d/open77.lua", "e/open77.lua:1: the manifest is empty")
	same(t, []string{"vehicles", "named"}, r.running())

	must(t, r.Console("resources"))
	must(t, r.Console("help"))
	mentions(t, errors.New(r.printed()), "named  ", "2.1", "acl.reload", "players need command.vehicle.paint")
	mentions(t, r.Console("start"), "usage: start <resource>")
	same(t, script.ErrUnknownResource, core.CodeOf(r.Console("start ../b")))
	same(t, script.ErrAlreadyRunning, core.CodeOf(r.Console("start named")))
}

func TestTheBuiltInResourceStartsUnderEitherName(t *testing.T) {
	r := newRig(t, script.Config{})
	for _, line := range []string{"start cyberm_vehicles", "stop cyberm_vehicles", "start vehicles", "restart cyberm_vehicles"} {
		must(t, r.Console(line))
	}
	same(t, []string{"vehicles"}, r.running())
}

func TestTheAccessListFollowsTheSubjectAndReloads(t *testing.T) {
	list := filepath.Join(t.TempDir(), "acl.json")
	write := func(text string) { must(t, os.WriteFile(list, []byte(text), 0o644)) }
	write(`{"ann": ["command.vehicle.create"]}`)
	r := newRig(t, script.Config{AccessFile: list, Subject: func(id core.PlayerID) string { return []string{1: "ann", 2: "bob"}[id] }})
	must(t, r.StartBuiltIn())
	ann, _ := r.Join(1, origin)
	bob, _ := r.Join(2, origin)
	r.ticks(2)
	expect := func(total int) {
		t.Helper()
		must(t, ann.Send(core.Reliable, script.CommandMessage("vehicle.create 0 0 0")))
		for range 2 {
			must(t, bob.Send(core.Reliable, script.CommandMessage("VEHICLE.CREATE 0 0 0")))
		}
		r.ticks(2)
		same(t, total, r.World.Vehicles().Count())
	}
	expect(1)
	same(t, core.Code("permission_denied:command.vehicle.create"), core.CodeOf(r.Command(2, "vehicle.create 0 0 0")))
	same(t, core.ErrUnknownPlayer, core.CodeOf(r.Command(0, "vehicle.create 0 0 0")))

	write("{\n\"bob\": [*]}")
	mentions(t, r.Console("acl.reload"), "acl.json:2:")
	expect(2)
	write(`{"bob": ["*"]}`)
	must(t, r.Console("acl.reload"))
	expect(4)
}

func TestAPlayersCommandsCostLittleInALargeWorld(t *testing.T) {
	r := newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Memory: 1 << 20}}})
	must(t, r.StartBuiltIn())
	for range 2000 {
		_, err := r.World.Vehicles().Create(vehicles.Definition{Record: "car", Bucket: 1})
		must(t, err)
	}
	_, err := r.Join(1, origin)
	must(t, err)
	for range 100 {
		must(t, r.Command(1, "vehicle.list"))
	}
	same(t, core.ErrRateLimited, core.CodeOf(r.Command(1, "vehicle.list")))
	r.ticks(2)
	must(t, r.Command(1, "vehicle.list"))
	must(t, r.Console("vehicle.list"))
	lines := strings.Split(r.printed(), "\n")
	same(t, "more than 50 vehicles", lines[0])
	same(t, 52, len(lines))
}

func TestAPlayerIdTooLargeForLuaIsAString(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("mode", server(`AddEventHandler("playerJoining", function(id)
		print(id, CyberM.players.all()[1], CyberM.players.position(id).x)
	end)`)))
	_, err := r.Join(1<<64-1, motorpool.Spawn{Position: geom.V(4, 0, 0)})
	must(t, err)
	r.ticks(1)
	same(t, "18446744073709551615\t18446744073709551615\t4.0\n", r.printed())
}

// footprint returns the bytes of Go's live heap, and of the whole process, which has Lua's.
func footprint(t *testing.T) (heap, resident int) {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if runtime.GOOS == "linux" {
		_, err := fmt.Sscan(strings.Fields(read(t, "/proc/self/statm"))[1], &resident)
		must(t, err)
	}
	return int(memory.HeapAlloc), resident*os.Getpagesize() - int(memory.Sys-memory.HeapReleased)
}

func TestAThousandReloadsLeakNothing(t *testing.T) {
	r := newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Instructions: 1e5}}})
	must(t, r.start("mode", server(makesCar+`
		ballast = ("x"):rep(1 << 18)
		CyberM.vehicles.create({ record = "car", position = { 0, 0, 0 }, key = "kept" })
		CyberM.combat.onDamage(print)
		AddEventHandler("onVehicleCreated", function() Wait(1e6) end)
		RegisterCommand("hang", function() while true do end end)`)))
	reload := func(times int) {
		for i := range times {
			if i%2 == 0 {
				must(t, r.Console("hang"))
			}
			must(t, r.Restart("mode"))
			r.ticks(1)
			r.errors = nil
		}
	}
	reload(100)
	heap, resident := footprint(t)
	goroutines := runtime.NumGoroutine()
	reload(1000)
	heapAfter, residentAfter := footprint(t)
	t.Logf("the heap grew by %d bytes, and the rest by %d", heapAfter-heap, residentAfter-resident)
	if heapAfter-heap > 100<<10 || residentAfter-resident > 16<<20 || runtime.NumGoroutine() > goroutines+2 {
		t.Error("that is a leak")
	}
	same(t, 2, r.World.Vehicles().Count())
}
