//go:build cgo && unix

package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/host/script"
)

func TestAManifestLoadsAlikeFromWindows(t *testing.T) {
	clean := files{
		"open77.lua": `-- A comment.
resource "race"
version '1.2'
author "somebody"
data_file "KIND" "path"
permission "network.events" "world.vehicles"
server_scripts {
	"server/last.lua", --[[ first, as it is named first ]]
	"server/**/*.lua",
	"none/*.lua",
}
shared_script("./shared.lua")
client_script "client.lua"
`,
		"shared.lua": "print([[a\nb]], #CyberM.vehicles.all())\n", "client.lua": "error('not on the server')",
		"server/last.lua": "print('last')", "server/b.lua": "\n\nerror('here')", "server/a/deep.lua": "print('deep')",
		"server/notes.txt": "?", "server/._b.lua": "\x00\x05",
	}
	for name, resave := range map[string]func(string) string{
		"clean":           func(text string) string { return text },
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"backslashes":     strings.NewReplacer(`server/last`, `server\\last`).Replace,
		"capitals":        strings.NewReplacer("resource", "Resource", "world.vehicles", "World.Vehicles", "*.lua", "*.LUA").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			saved := files{}
			for path, text := range clean {
				saved[path] = resave(text)
			}
			r := newRig(t, script.Config{})
			must(t, r.start("folder", saved))
			same(t, "a\nb\t0\nlast\ndeep\n", r.printed())
			same(t, "race 1.2", r.Resources()[0].Name+" "+r.Resources()[0].Version)
			same(t, "folder/server/b.lua:3: here", r.errors[0].Message)
			same(t, 1, strings.Count(r.log.String(), `directives="[author data_file]"`))
			same(t, 1, strings.Count(r.log.String(), "match no file"))
		})
	}
}

func TestAWrongManifestGetsItsFileLineAndCause(t *testing.T) {
	outside := files{"secret.lua": "print('escaped')"}.writeTo(t, t.TempDir())
	for line, cause := range map[string]string{
		`server_script "Main.lua2"`:             "Main.lua2: file does not exist",
		`server_script "../other/a.lua"`:        "leaves the resource's folder",
		`server_script "..\\a.lua"`:             "leaves the resource's folder",
		`server_script "/a.lua"`:                "leaves the resource's folder",
		`server_script "C:/a.lua"`:              "leaves the resource's folder",
		`server_script "../*.lua"`:              "leaves the resource's folder",
		`server_script "link/secret.lua"`:       "path escapes from parent",
		`server_script "@other"`:                `written "@resource/file.lua"`,
		`server_script "@other/a.lua"`:          `no resource is named "other"`,
		`server_script "@vehicles/../../a.lua"`: "leaves the resource's folder",
		`dependency "two words"`:                "letters, digits",
		`dependencies = { "a" }`:                "no equals sign",
		`server_script "server\main.lua"`:       "invalid escape sequence",
		`server_script "wide.lua"`:              "wide.lua:1: the file is UTF-16",
		`server_script(("?"):rep(257))`:         "at most 256 globs of 256 bytes",
		`server_script "caf\xe9.lua"`:           "save the manifest as UTF-8",
		`server_script(main)`:                   "takes a string in quotes",
		`permissions { "a" "b" }`:               "'}' expected",
		`permissions { a = true }`:              "takes a string in quotes",
		`resource "two words"`:                  "letters, digits",
		`resource "a" resource "b"`:             "already named",
		`resource “race”`:                       "near",
		`version = "1"`:                         `write version "…"`,
		`while true do end`:                     "cap on instructions",
		`io.open("x")`:                          "attempt to index",
	} {
		r := newRig(t, script.Config{})
		dir := files{"open77.lua": "\ufeff-- first\r\n" + line, "wide.lua": "\xff\xfex\x00"}.folder(t, "race")
		must(t, os.Symlink(outside, filepath.Join(dir, "link")))
		mentions(t, r.Start(dir), "race/open77.lua:2: ", cause)
		same(t, 0, len(r.Resources()))
	}
}

func TestAScriptThatDoesNotCompileKeepsAllFromRunning(t *testing.T) {
	for source, cause := range map[string]string{"\nx = = 1": "race/bad.lua:2: unexpected symbol", "\x1bLuaT": "race/bad.lua:1: attempt to load a binary chunk"} {
		r := newRig(t, script.Config{})
		mentions(t, r.start("race", files{
			"open77.lua": `server_script "good.lua" client_script "bad.lua"`, "good.lua": "print('ran')", "bad.lua": source,
		}), cause)
		same(t, "", r.printed())
	}
}
