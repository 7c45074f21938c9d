//go:build cgo && unix

package script_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/host/script"
)

// runChecks runs a server script after testdata/check.lua, and fails unless it reaches its end.
// One that is named people_* has people switched on.
func runChecks(t *testing.T, name, source string) {
	t.Helper()
	dir := files{
		"open77.lua": everyPermission + fmt.Sprintf(`shared_script "check.lua" server_script %q`, name),
		"check.lua":  read(t, "testdata/check.lua"),
		name:         source + "\nprint('finished')",
		"acl.json":   `{"1": ["command.vehicle.*"]}`,
	}.folder(t, "api")
	var output bytes.Buffer
	must(t, script.Test([]string{dir}, script.TestConfig{
		Output: &output, AccessFile: filepath.Join(dir, "acl.json"), Logger: slog.New(slog.NewTextHandler(io.Discard, nil)),
		People: strings.HasPrefix(name, "people_"),
	}))
	if !strings.HasSuffix(output.String(), "finished\n") {
		t.Errorf("the script stopped early, after printing %q", &output)
	}
}

func TestAPI(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/api/*.lua")
	if len(scripts) == 0 {
		t.Fatal("found no script")
	}
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) { runChecks(t, filepath.Base(path), read(t, path)) })
	}
}

func TestEachCallNeedsItsOwnPermission(t *testing.T) {
	for _, granted := range []string{
		"none", "world.vehicles", "vehicles.read", "vehicles.presentation", "network.events", "combat.config",
		"players.stats.read", "players.damage.read", "players.stats.apply", "players.damage.apply", "players.life.read",
		"players.life.kill", "players.life.revive", "players.life.respawn", "players.life.ghost", "players.life.falldamage",
		"players.life.freeze", "players.life.invisible", "players.teleport", "players.viewpoint", "players.hide", "world.peds",
	} {
		dir := files{
			"open77.lua":  fmt.Sprintf(`permission %q shared_scripts { "granted.lua", "check.lua" }`, granted),
			"granted.lua": fmt.Sprintf(`GRANTED = %q`, granted), "check.lua": read(t, "testdata/permissions.lua"),
		}.folder(t, "narrow")
		var output bytes.Buffer
		must(t, script.Test([]string{dir}, script.TestConfig{Output: &output, Logger: slog.New(slog.DiscardHandler)}))
		same(t, "server\nclient\n", output.String())
	}
}

func TestAnnotationsMatchTheBindings(t *testing.T) {
	sources := ""
	for _, name := range []string{"shared", "server_vehicles", "server_players", "server_storage", "server_assemblies", "server_people", "sim", "client"} {
		sources += fmt.Sprintf("%s = [==[%s]==], ", name, read(t, "annotations/"+name+".lua"))
	}
	runChecks(t, "annotations.lua", "local sources = {"+sources+"}\n"+read(t, "testdata/annotations.lua"))
}

func TestTheSampleGameModePassesItsTests(t *testing.T) {
	var output bytes.Buffer
	must(t, script.Test([]string{"../examples/resources/delivery", "../examples/tests/delivery"}, script.TestConfig{Output: &output}))
	same(t, 6, strings.Count(output.String(), "ok: "))
	same(t, 1, strings.Count(output.String(), "Delivered: you earn 250.\n"))
}

func TestTheMotorsportGameModePassesItsTests(t *testing.T) {
	var output bytes.Buffer
	config := script.TestConfig{Output: &output, Logger: slog.New(slog.DiscardHandler)}
	must(t, script.Test([]string{"../examples/resources/[motorsport]", "../examples/tests/motorsport"}, config))
	same(t, 7, strings.Count(output.String(), "ok: "))
}
