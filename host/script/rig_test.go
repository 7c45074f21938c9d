//go:build cgo && unix

package script_test

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/motorpooltest"
)

const everyPermission = `permissions {
	"world.vehicles", "vehicles.read", "vehicles.presentation", "network.events", "combat.config",
	"players.stats.read", "players.stats.apply", "players.life.read", "players.life.kill", "players.life.revive",
	"players.life.respawn", "players.life.ghost", "players.life.falldamage", "players.life.freeze", "players.life.invisible",
	"players.teleport", "players.viewpoint", "players.hide", "world.peds",
}
`

type files map[string]string

func (f files) writeTo(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

// folder writes a resource to a new folder of a name.
func (f files) folder(t testing.TB, name string) string {
	return f.writeTo(t, filepath.Join(t.TempDir(), name))
}

// server is a resource with every permission and one server script.
func server(source string) files {
	return files{"open77.lua": everyPermission + `server_script "main.lua"`, "main.lua": source}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t testing.TB, err error) {
	t.Helper()
	if failure := (script.Error{}); errors.As(err, &failure) {
		t.Fatalf("%v\n%s", err, failure.Traceback)
	} else if err != nil {
		t.Fatal(err)
	}
}

func same(t testing.TB, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func mentions(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, and want one with %q", err, part)
		}
	}
}

// rig is a host with an engine, whose resources are in a folder of its own.
type rig struct {
	*script.Engine
	*motorpooltest.Sim
	t           testing.TB
	dir         string
	output, log bytes.Buffer
	errors      []script.Error
}

func newRig(t testing.TB, config script.Config) *rig {
	return newRigOn(t, motorpool.Config{Up: geom.ZUp}, config)
}

func newRigOn(t testing.TB, world motorpool.Config, config script.Config) *rig {
	r := &rig{t: t, dir: t.TempDir()}
	config.Dir, config.Output, config.Logger = r.dir, &r.output, slog.New(slog.NewTextHandler(&r.log, nil))
	config.OnError = func(e script.Error) { r.errors = append(r.errors, e) }
	var err error
	r.Sim, err = motorpooltest.New(motorpooltest.Config{World: world, Step: 50 * time.Millisecond})
	must(t, err)
	r.Engine, err = script.New(r.World, config)
	must(t, err)
	r.OnEvent = r.Handle
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func (r *rig) start(name string, resource files) error {
	return r.Start(resource.writeTo(r.t, filepath.Join(r.dir, name)))
}

func (r *rig) ticks(count int) {
	for range count {
		r.Step()
		r.Tick()
	}
}

// printed takes what has been printed.
func (r *rig) printed() string {
	defer r.output.Reset()
	return r.output.String()
}

func (r *rig) running() (names []string) {
	for _, resource := range r.Resources() {
		names = append(names, resource.Name)
	}
	return names
}
