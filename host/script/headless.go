package script

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/host/internal/sim"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
)

// TestConfig sets up [Test]. The zero value works.
type TestConfig struct {
	Limit  time.Duration // of game time; default 10 minutes
	Seed   uint64        // of the simulated players' links
	Limits Limits
	Output io.Writer    // for print; by default nowhere
	Logger *slog.Logger // by default [slog.Default]
	// AccessFile is an access list, in which a simulated player's subject is by default its id: "1" for the first to join.
	AccessFile string
	// People sends people's poses, lets vehicles run them over, takes their walking at up to 12 m/s, and traces shots.
	People bool
}

// Test runs resources without a game, on a manual clock and on flat ground at
// z = 0. The built-in resource starts first, and then one from each folder, or all in a folder of resources, in
// order and each after its dependencies. Their server scripts have the Sim table, whose players run the client scripts.
//
// It returns nil once no thread or timer is left. Otherwise it returns the first
// [Error] of a script, why a resource could not start, or that the time ran out.
func Test(dirs []string, config TestConfig) error {
	t, err := newTest(config)
	if err != nil {
		return err
	}
	defer t.discard()
	var folders []manifest.Folder
	for _, dir := range dirs {
		inside, err := foldersToTest(dir)
		if err != nil {
			return err
		}
		folders = append(folders, inside...)
	}
	for _, from := range t.engine.catalog.list(folders) {
		if err := t.engine.startOnce(from); t.failure != nil || err != nil {
			return cmp.Or(t.failure, err)
		}
	}
	limit := cmp.Or(config.Limit, 10*time.Minute)
	for t.drain(); t.failure == nil && t.busy(); t.drain() {
		if t.players.World.Now().Sub(0) >= limit {
			return fmt.Errorf("still running after %v of game time: %s", limit, t.unfinished())
		}
		t.greetNewcomers()
		t.players.Step()
		t.engine.Tick()
		if err := t.players.Err(); err != nil {
			t.runtime.logger().Warn("a packet was refused", "error", err)
		}
	}
	return t.failure
}

// foldersToTest also takes a folder of resources, as a server does.
func foldersToTest(dir string) ([]manifest.Folder, error) {
	inside, err := resourceFolders(dir)
	if err == nil && slices.ContainsFunc(inside, isResource) {
		return inside, nil
	}
	return foldersAt(dir)
}

// testEpoch is the wall clock at the start of every test.
var testEpoch = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

type test struct {
	runtime Runtime
	output  io.Writer
	engine  *Engine
	players *sim.Players
	clients []*testClient
	joined  bool // a player has, since the last tick
	failure error
}

func newTest(config TestConfig) (*test, error) {
	world := motorpool.Config{Up: geom.ZUp, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}
	if config.People {
		world.Streaming.People, world.Shots.On, world.Limits.WalkSpeed = true, true, 12
	}
	network, err := motorpooltest.New(motorpooltest.Config{World: world, Seed: config.Seed, Step: sim.Step, Tick: sim.Step})
	if err != nil {
		return nil, err
	}
	t := &test{output: cmp.Or(config.Output, io.Discard)}
	t.runtime = Runtime{Limits: config.Limits, Output: t, Logger: config.Logger, OnError: func(e Error) { t.fail(e) }}
	t.runtime.WallClock = func() time.Time { return testEpoch.Add(network.World.Now().Sub(0)) }
	t.engine, err = New(network.World, Config{
		Runtime: t.runtime, AccessFile: config.AccessFile,
		Subject: func(id core.PlayerID) string { return t.players.Subject(id) },
	})
	if err != nil {
		return nil, err
	}
	network.OnEvent = t.handle
	t.players = &sim.Players{Sim: network, Logger: t.runtime.logger(), Connect: t.connect, Console: t.engine.Console, Drop: t.drop}
	t.engine.globals.Add("Sim", t.players.API())
	return t, nil
}

func (t *test) fail(err error) {
	if err != nil && t.failure == nil {
		t.failure, t.output = err, io.Discard
	}
}

// Write passes on what scripts print, up to the first error.
func (t *test) Write(text []byte) (int, error) {
	return t.output.Write(text)
}

func (t *test) drain() {
	for event := range t.players.World.Events() {
		t.handle(event)
	}
}

// greetNewcomers runs playerJoining before the world's next tick, as a server does, so that a handler can still hide the player.
func (t *test) greetNewcomers() {
	if t.joined {
		t.joined = false
		t.engine.runPending()
	}
}

func (t *test) drop(player core.PlayerID) {
	t.drain()
	t.engine.Drop(player)
}

// handle logs refusals, as a test sees only that nothing happened.
func (t *test) handle(event core.Event) {
	if e, refused := event.(core.Refused); refused {
		t.runtime.logger().Info("the server refused a simulated player",
			"player", e.Player, "request", e.Request, "code", e.Code, "vehicle", e.Vehicle, "detail", e.Detail)
	}
	if joined, is := event.(core.PlayerJoined); is && t.players.World.Players().Connected(joined.Player) {
		t.joined = true
	}
	t.engine.Handle(event)
}

func (t *test) groups() []*resource.Group {
	groups := []*resource.Group{t.engine.group}
	for _, c := range t.clients {
		groups = append(groups, c.group)
	}
	return groups
}

func (t *test) busy() bool {
	return len(t.engine.pending) > 0 || t.players.Busy() || slices.ContainsFunc(t.clients, (*testClient).isBehind) ||
		slices.ContainsFunc(t.groups(), (*resource.Group).IsWaiting)
}

// unfinished says where threads and timers wait.
func (t *test) unfinished() string {
	var places []string
	for _, group := range t.groups() {
		places = append(places, group.Waiting()...)
	}
	if len(places) == 0 {
		return "events keep causing more events"
	}
	slices.Sort(places)
	return strings.Join(slices.Compact(places), ", ")
}

// discard frees every state without stopping it, so that the end of a test runs no handler.
func (t *test) discard() {
	t.engine.discard()
	for _, c := range t.clients {
		for _, in := range c.group.Running() {
			in.Discard()
		}
	}
}
