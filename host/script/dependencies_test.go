//go:build cgo && unix

package script_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
)

func TestDependenciesOrderStartsAndStops(t *testing.T) {
	const manifest = ` shared_script "@lib/announce.lua"`
	r := newRig(t, script.Config{})
	files{
		"[jobs]/[road]/a/open77.lua": `dependencies { "bank", "/onesync", "cyberm_vehicles" }` + manifest,
		"b/open77.lua":               `dependency "a"` + manifest,
		"[core]/c/open77.lua":        manifest,
		"[core]/z/open77.lua":        `resource "bank"` + manifest,
		"[core]/lib/open77.lua":      `version "1"`,
		"[core]/lib/announce.lua": `AddEventHandler("onResourceStop", function(name)
			if name == GetCurrentResourceName() then print(name) end
		end)`,
	}.writeTo(t, r.dir)
	must(t, r.StartAll())
	same(t, []string{"vehicles", "bank", "a", "b", "c", "lib"}, r.running())
	must(t, r.Console("stop bank"))
	same(t, "b\na\nbank\n", r.printed())
	must(t, r.Console("start b"))
	same(t, []string{"vehicles", "c", "lib", "bank", "a", "b"}, r.running())

	must(t, os.Rename(filepath.Join(r.dir, "[core]/z"), filepath.Join(r.dir, "z")))
	must(t, r.Console("restart bank"))
	same(t, "bank\n", r.printed())
	must(t, r.Close())
	same(t, "b\na\nbank\nc\n", r.printed())
}

func TestAMissingBrokenOrCircularDependencyIsNamedAndStartsNothing(t *testing.T) {
	r := newRig(t, script.Config{})
	files{
		"a/open77.lua": `dependencies { "sound", "b" }`, "b/open77.lua": `dependency "c"`, "c/open77.lua": `dependency "a"`,
		"d/open77.lua": `dependencies { "sound", "e" }`, "e/open77.lua": `dependency "mysql"`,
		"f/open77.lua": `dependency "sound" server_script "bad.lua"`, "f/bad.lua": "if",
		"g/open77.lua": `dependency "g"`, "h/open77.lua": `dependency "i"`, "i/open77.lua": `resource "j"`, "sound/open77.lua": `version "1"`,
	}.writeTo(t, r.dir)
	for name, cause := range map[string]string{
		"a": "dependency_cycle: a needs b needs c needs a", "g": "g needs g", "f": "f/bad.lua:1",
		"d": `d needs e needs mysql: unknown_resource: no resource is named "mysql"`, "h": `the folder i is named "j"`,
	} {
		mentions(t, r.Console("start "+name), cause)
		same(t, 0, len(r.Resources()))
	}
	mentions(t, r.StartAll(), "b needs c needs a needs b", "mysql")
	same(t, []string{"vehicles", "j", "sound"}, r.running())

	must(t, r.start("user", files{"open77.lua": `dependency "sound"`}))
	files{"sound/open77.lua": `dependency "user"`}.writeTo(t, r.dir)
	same(t, script.ErrDependencyCycle, core.CodeOf(r.Restart("sound")))
}

func TestClientsOfATestStartAReloadedDependencyFirst(t *testing.T) {
	dir := files{
		"a/open77.lua": `dependency "b" client_script "use.lua" server_script "test.lua"`, "a/use.lua": `print(exports.b:answer())`,
		"a/test.lua":   `CreateThread(function() assert(Sim.command(0, "restart b")) Sim.join() Wait(100) end)`,
		"b/open77.lua": `client_script "offer.lua" server_script "sim.lua"`, "b/offer.lua": `exports("answer", function() return 42 end)`,
		"b/sim.lua": `Sim.leave(Sim.join())`,
	}.folder(t, "[mode]")
	var output bytes.Buffer
	must(t, script.Test([]string{dir}, script.TestConfig{Output: &output}))
	same(t, "42\n", output.String())
}

func TestGlobsMatchAsInFiveM(t *testing.T) {
	for glob, want := range map[string]string{
		"*.lua": "top", "**.lua": "[x]/{a} s/a s/t/b top", "s/**": "s/a s/t/b", "s**b.lua": "s/t/b", "**/?.lua": "s/a s/t/b",
		"S/*.LUA": "s/a", "[x]/{?}.lua": "[x]/{a}", "@mode/s/*": "s/a",
	} {
		resource := files{"open77.lua": `server_script "` + glob + `"`}
		for _, name := range []string{"top", "s/a", "s/t/b", "[x]/{a}", "s/.hidden"} {
			resource[name+".lua"] = `print("` + name + `")`
		}
		r := newRig(t, script.Config{})
		must(t, r.start("mode", resource))
		same(t, glob+" "+want, glob+" "+strings.Join(strings.Fields(r.printed()), " "))
	}
}

func TestARestartKeepsTheOrderOfHandlers(t *testing.T) {
	const listen = `AddEventHandler("roll", function() print(GetCurrentResourceName()) end)
		RegisterCommand("roll" .. GetCurrentResourceName(), function() TriggerEvent("roll") end) `
	r := newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Instructions: 1e6}}})
	write := func(name, directives, source string) {
		files{name + "/open77.lua": directives + ` server_script "main.lua"`, name + "/main.lua": listen + source}.writeTo(t, r.dir)
	}
	roll := func() []string {
		must(t, r.Console("rolla"))
		return strings.Fields(r.printed())
	}
	write("a", "", `AddEventHandler("onResourceStop", function(name) CyberM.storage.set(name, "stopped") end)`)
	write("b", `dependency "a"`, "")
	write("c", "", "")
	write("d", "", "")
	must(t, r.StartAll())

	must(t, r.Restart("c"))
	same(t, []string{"a", "b", "c", "d"}, roll())

	write("a", "", `assert(not CyberM.storage.get("a"))`)
	mentions(t, r.Restart("a"), "is started again")
	same(t, []string{"a", "b", "c", "d"}, roll())

	write("e", "", `RegisterCommand("hang", function() while true do end end)`)
	write("a", `dependencies { "e", "d" }`, "")
	must(t, r.Restart("a"))
	same(t, []string{"d", "e", "a", "b", "c"}, roll())

	must(t, r.Console("hang")) // which stops e alone
	must(t, r.Console("start e"))
	same(t, []string{"d", "e", "a", "b", "c"}, roll())

	write("a", "", "if then")
	mentions(t, r.Restart("a"), "a/main.lua:2:", "the old version of a keeps running")
}
