//go:build cgo && unix

package script_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// batch is the calls in one run of testdata/run_calls.lua.
const batch = 50

// worldSize is what a world has. The calls work on the same few vehicles and players in any.
type worldSize struct {
	name                      string
	vehicles, players, values int
	inView                    int // of a client
}

var (
	smallWorld = worldSize{"small", 100, batch, 100, 90}
	largeWorld = worldSize{"large", 100_000, 2000, 100_000, 2000}
)

// callRig runs the entries of testdata/calls.lua on one side.
type callRig struct {
	*rig
	command func(line string) error
	settle  func() // between batches
}

func newCallRig(t testing.TB, size worldSize, onClient bool) callRig {
	world := motorpool.Config{Up: geom.ZUp}
	world.Streaming.People, world.Shots.On, world.RunOver.Harmless = true, true, true
	r := newRigOn(t, world, script.Config{Subject: func(id core.PlayerID) string { return fmt.Sprint("player ", id) }})
	r.OnUpdate = func(motorpool.Update) {}
	dir := files{
		"open77.lua": everyPermission + `shared_scripts { "calls.lua", "run.lua" } server_script "values.lua"`,
		"calls.lua":  read(t, "testdata/calls.lua"), "run.lua": read(t, "testdata/run_calls.lua"),
		"values.lua": fmt.Sprintf(`for i = 1, %d do SetResourceKvpInt("filler" .. i, i) end`, size.values),
	}.folder(t, "bench")
	if onClient {
		r.fill(size.vehicles, size.inView, size.players)
		return r.clientCalls(dir, size.inView)
	}
	r.fill(size.vehicles, smallWorld.inView, size.players)
	must(t, r.Start(dir))
	return callRig{r, r.Console, r.tidy}
}

// fill puts some vehicles and a batch of players at the origin, ten vehicles in bucket 1, and the rest out of sight.
func (r *rig) fill(count, near, players int) {
	grid := func(i int, x, spacing float64) geom.Vec {
		return geom.V(x+spacing*float64(i%316), spacing*float64(i/316), 0)
	}
	for i := range count {
		definition := vehicles.Definition{Record: "car", StableKey: fmt.Sprint("car ", i+1), Position: grid(i, 1e4, 10)}
		if i < near {
			definition.Position = grid(i, 0, 1)
		} else if i < near+10 {
			definition.Bucket = 1
		}
		hosttest.Must(r.World.Owner("bench").Create(definition))
	}
	for i := range players {
		spawn := origin
		if i >= batch {
			spawn.Position = grid(i, -3e5, 500)
		}
		must(r.t, r.World.JoinDirect(core.PlayerID(i+1), spawn))
	}
	r.ticks(10)
}

// tidy takes away what a batch has made, and replaces the players that it has killed.
func (r *rig) tidy() {
	world := r.World.Vehicles()
	for id := world.LastID(); r.vehicle(id).Record == "spare"; id-- {
		must(r.t, world.Remove(id))
	}
	for player := range r.World.Players().All() {
		if !r.World.Players().Connected(player.ID) {
			must(r.t, r.World.Leave(player.ID))
		}
	}
	for player := core.PlayerID(1); player <= batch; player++ {
		if life, _ := r.World.Stats().Life(player); life.Phase.IsDead() {
			must(r.t, r.World.Leave(player))
			must(r.t, r.World.JoinDirect(player, origin))
		}
		must(r.t, r.World.Players().SetBucket(player, 0))
	}
	r.ticks(1)
}

func (r *rig) clientCalls(dir string, inView int) callRig {
	for i := range batch {
		must(r.t, r.World.Vehicles().Seat(core.VehicleID(i+1), core.PlayerID(i+1), occupancy.Driver))
	}
	player := hosttest.Must(r.Join(1<<20, origin))
	client := hosttest.Must(script.NewClient(player.Replica, script.ClientConfig{
		Runtime: script.Runtime{Output: &r.output, OnError: func(e script.Error) { r.errors = append(r.errors, e) }},
		Clock:   r.Clock, Animate: func(core.PlayerID, occupancy.Place) error { return nil },
	}))
	r.t.Cleanup(func() { must(r.t, client.Close()) })
	player.OnEvent, player.OnFrame = client.Handle, client.Tick
	r.ticks(10 + inView/10)
	same(r.t, inView, len(slices.Collect(player.Vehicles())))
	must(r.t, client.Start(dir))
	return callRig{r, client.Command, func() { r.ticks(4) }} // for the limit on messages
}

func (c callRig) lines(t testing.TB, command string) []string {
	c.printed()
	must(t, c.command(command))
	return slices.Sorted(strings.Lines(c.printed()))
}

// threadTime returns the processor time that a function takes on its own thread, which other programs do not add to.
func threadTime(t testing.TB, run func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var start, end unix.Timespec
	must(t, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &start))
	run()
	must(t, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &end))
	return time.Duration(end.Nano() - start.Nano())
}

// time returns the processor time of one batch of a call.
func (c callRig) time(t testing.TB, entry string) time.Duration {
	run := "run"
	if entry == "Wait" {
		run = "run.handlers"
	}
	must(t, c.command("prepare "+entry))
	took := threadTime(t, func() { must(t, c.command(run)) })
	c.settle()
	c.printed()
	if len(c.errors) > 0 {
		t.Errorf("%s: %v", entry, c.errors[0])
		c.errors = nil
	}
	return took
}

var sides = map[bool]string{false: "server", true: "client"}

func TestEveryCallHasABenchmark(t *testing.T) {
	for onClient, side := range sides {
		c := newCallRig(t, smallWorld, onClient)
		if missing := c.lines(t, "missing"); len(missing) > 0 {
			t.Errorf("add the %s's %q to testdata/calls.lua", side, missing)
		}
		for _, entry := range c.lines(t, "entries") {
			c.time(t, strings.TrimSpace(entry))
		}
	}
}

// BenchmarkCall reports a call's time in the median batch, for both worlds in turn. Run it with -benchtime 21x.
func BenchmarkCall(b *testing.B) {
	for _, onClient := range []bool{false, true} {
		b.Run(sides[onClient], func(b *testing.B) {
			small, large := newCallRig(b, smallWorld, onClient), newCallRig(b, largeWorld, onClient)
			for _, line := range small.lines(b, "entries") {
				entry := strings.TrimSpace(line)
				b.Run(entry, func(b *testing.B) {
					var inSmall, inLarge []time.Duration
					for b.Loop() {
						inSmall, inLarge = append(inSmall, small.time(b, entry)), append(inLarge, large.time(b, entry))
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(median(inSmall)/batch, smallWorld.name+"-ns/call")
					b.ReportMetric(median(inLarge)/batch, largeWorld.name+"-ns/call")
				})
			}
		})
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

func BenchmarkReload(b *testing.B) {
	for _, size := range []worldSize{smallWorld, largeWorld} {
		for _, start := range []string{`CyberM.storage.get("key")`, `CyberM.vehicles.find("key")`} {
			b.Run(size.name+"/"+start, func(b *testing.B) {
				r := newRig(b, script.Config{})
				r.OnUpdate = func(motorpool.Update) {}
				r.fill(size.vehicles, smallWorld.inView, size.players)
				must(b, r.start("mode", server(start)))
				var times []time.Duration
				for b.Loop() {
					times = append(times, threadTime(b, func() { must(b, r.Restart("mode")) }))
				}
				b.ReportMetric(median(times), "ns/op")
			})
		}
	}
}
