//go:build cgo && unix

package script_test

import (
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/stats"
)

const (
	makesCar  = `CyberM.vehicles.create({ record = "car", position = { 0, 0, 0 } })` + "\n"
	bystander = makesCar + `CreateThread(function() while true do print("alive") Wait(0) end end)`
)

func capped(t *testing.T, limits script.Limits) *rig {
	r := newRig(t, script.Config{Runtime: script.Runtime{Limits: limits}})
	must(t, r.start("good", server(bystander)))
	return r
}

// expectStopped checks that only the bystander and its vehicle are left, and that it still runs.
func (r *rig) expectStopped(cause string) {
	r.t.Helper()
	r.ticks(2)
	r.printed()
	r.ticks(1)
	same(r.t, "alive\n", r.printed())
	same(r.t, []string{"good"}, r.running())
	same(r.t, 1, r.World.Vehicles().Count())
	if len(r.errors) != 1 || !r.errors[0].Stopped || !strings.Contains(r.errors[0].Message, cause) {
		r.t.Errorf("got the errors %+v, and want one with %q", r.errors, cause)
	}
}

func TestABrokenCapStopsOneResource(t *testing.T) {
	const loop = "function() while true do end end"
	for cause, c := range map[string]struct {
		limits  script.Limits
		scripts []string
	}{
		"bad/main.lua:2: the cap on instructions": {script.Limits{Instructions: 1e6}, []string{
			`while true do end`,
			`local function f() return f() end f()`,
			`while true do pcall(` + loop + `) end`,
			`while true do xpcall(` + loop + `, ` + loop + `) end`,
			`while true do coroutine.resume(coroutine.create(` + loop + `)) end`,
			`local guard <close> = setmetatable({}, { __close = ` + loop + ` }) while true do end`,
			`error(setmetatable({}, { __tostring = ` + loop + ` }))`,
			`table.sort({ 2, 1 }, ` + loop + `)`,
			`load(` + loop + `)`,
			`SetTimeout(1, ` + loop + `)`,
			`AddEventHandler("onVehicleCreated", ` + loop + `)`,
			`exports("f", ` + loop + `) while true do pcall(exports.bad.f) end`,
		}},
		"bad/main.lua:2: the memory cap": {script.Limits{Memory: 4 << 20}, []string{
			`local t = {} for i = 1, math.huge do t[i] = { i } end`,
			`for i = 1, 10 do RegisterNetEvent(("x"):rep(1 << 20) .. i) end print("swallowed")`,
			`local s = "x" while true do s = s .. s end`,
			`while true do pcall(string.rep, "x", 1 << 30) end`,
			`pcall(string.rep, "x", 1 << 30) print("swallowed")`,
			`local s = ("x"):rep(1 << 16) s:gsub(".", s)`,
			`local function f() return 1 + f() end pcall(f) print("swallowed")`,
		}},
		"bad/main.lua:2: the cap on processor time": {script.Limits{Time: 60 * time.Millisecond, Instructions: 1 << 60}, []string{
			`while true do end`,
			`while true do pcall(string.find, ("a"):rep(60), ("a*"):rep(40) .. "b") end`,
			`for _ in ("a"):rep(60):gmatch(("a-"):rep(40) .. "b") do end`,
			`("a"):rep(1 << 23):find(("a"):rep(1 << 22) .. "b", 1, true)`,
			`string.rep("", math.maxinteger)`,
			`table.move({}, 1, 1 << 62, 2)`,
			`table.insert(setmetatable({}, { __len = function() return 1 << 62 end }), 1, 0)`,
			`coroutine.wrap(function() string.rep("", math.maxinteger) end)()`,
			`while true do CyberM.vehicles.all() end`,
		}},
	} {
		for _, source := range c.scripts {
			t.Run(source, func(t *testing.T) {
				r := capped(t, c.limits)
				_ = r.start("bad", server(makesCar+";"+source)) // it fails only if the cap breaks before the first wait
				if strings.Contains(r.printed(), "swallowed") {
					t.Error("the script ran on")
				}
				r.expectStopped(cause)
			})
		}
	}
}

func TestTheDefaultCapsHold(t *testing.T) {
	for source, cause := range map[string]string{
		`while true do end`: "instructions",
		`t = {} for i = 1, 65 do t[i] = ("x"):rep(1 << 20) end`: "memory",
	} {
		r := capped(t, script.Limits{})
		mentions(t, r.start("bad", server(source)), cause)
		r.expectStopped(cause)
	}
}

func TestALoopInTheHandlerOfAStackOverflowIsStopped(t *testing.T) {
	r := capped(t, script.Limits{Time: 400 * time.Millisecond})
	mentions(t, r.start("bad", server(`local function f() return 1 + f() end xpcall(f, function() while true do end end)`)), "cap on")
	r.expectStopped("cap on")
}

func TestGarbageDoesNotCountAgainstTheMemoryCap(t *testing.T) {
	r := capped(t, script.Limits{})
	must(t, r.start("churn", server(`t = {} for i = 1, 256 do t[i % 56] = ("x"):rep(1 << 20) end print("done")`)))
	same(t, "done\n", r.printed())
}

func TestALoopInAnExportStopsTheCalleeAlone(t *testing.T) {
	for _, spin := range []string{`while true do end`, `string.rep("", math.maxinteger)`} {
		r := newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Instructions: 1e6, Time: 100 * time.Millisecond}}})
		must(t, r.start("bad", server(makesCar+`exports("spin", function() `+spin+` end)`)))
		must(t, r.start("good", server(`assert(select(2, pcall(exports.bad.spin)):find("bad was stopped"))`+bystander)))
		r.expectStopped("bad/main.lua:2: the cap on")
	}
}

func TestABrokenDamageHandlerLetsTheHitThrough(t *testing.T) {
	r := capped(t, script.Limits{Instructions: 1e6})
	must(t, r.start("bad", server(makesCar+`CyberM.combat.onDamage(function() while true do end end)`)))
	_, err := r.Join(1, origin)
	must(t, err)
	hit, err := r.World.Stats().Damage(1, stats.Hit{Amount: 30})
	must(t, err)
	same(t, 70.0, hit.Health)
	r.expectStopped("bad/main.lua:2: the cap on instructions")
}

func TestAHandlerThatMultipliesItsOwnEventIsStopped(t *testing.T) {
	r := capped(t, script.Limits{})
	must(t, r.start("bad", server(`
		local id, n = `+makesCar+`, 0
		AddEventHandler("onVehicleUpdated", function()
			for _ = 1, 400 do n = n + 1 CyberM.vehicles.setDoorMask(id, n % 2) end
		end)
		CyberM.vehicles.setDoorMask(id, 2)`)))
	r.expectStopped("100000 changes in one tick")
}

func TestAnErrorHarmsNobody(t *testing.T) {
	for source, want := range map[string]string{
		`error("plain")`:                                "bad/main.lua:2: plain",
		`assert(false, "no position")`:                  "bad/main.lua:2: no position",
		`error({})`:                                     "bad/main.lua:2: table: ",
		`error()`:                                       "bad/main.lua:2: nil",
		`SetTimeout(0, function() x.y = 1 end)`:         "bad/main.lua:2: attempt to index",
		`AddEventHandler(1)`:                            "bad/main.lua:2: an event's name must be a string",
		`local function f() return 1 + f() end f()`:     "stack overflow",
		`local function f() ("x"):gsub(".", f) end f()`: "stack overflow",
		`AddEventHandler("e", function() TriggerEvent("e") end) TriggerEvent("e")`: "stack overflow",
		`exports("f", function() exports.bad.f() end) exports.bad.f()`:             "nest deeper",
		`io.open("main.lua")`:                "global 'io'",
		`os.getenv("HOME")`:                  "field 'getenv'",
		`require("main")`:                    "global 'require'",
		`dofile("main.lua")`:                 "global 'dofile'",
		`loadfile("main.lua")`:               "global 'loadfile'",
		`package.loadlib()`:                  "global 'package'",
		`debug.sethook()`:                    "global 'debug'",
		`string.dump(print)`:                 "field 'dump'",
		`assert(load("\27Lua", "x", "b"))`:   "binary chunk",
		`setmetatable({}, { __gc = print })`: "__gc is not available",
		`local t = {} for _ = 1, 30 do t = { t, t } end json.encode(t)`: "cannot leave a resource",
		`local co = coroutine.create(print) for _ = 1, 9000 do local inner = co co = coroutine.create(function() ` +
			`local c <close> = setmetatable({}, { __close = function() assert(coroutine.close(inner)) end }) coroutine.yield() end) ` +
			`coroutine.resume(co) end assert(coroutine.close(co))`: "nested too deeply",
	} {
		r := capped(t, script.Limits{})
		must(t, r.start("bad", server(`CreateThread(function() Wait(50) print("still here") end)`+"\n"+source)))
		r.ticks(2)
		same(t, "alive\nalive\nstill here\n", r.printed())
		if len(r.errors) == 0 || r.errors[0].Stopped || !strings.Contains(r.errors[0].Message, want) {
			t.Errorf("%s: got the errors %.300v, and want one with %q", source, r.errors, want)
		}
	}
}
