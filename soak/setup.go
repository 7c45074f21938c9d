package main

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	ms = time.Millisecond

	maxEvents  = 1024
	maxBacklog = 64 << 10
	streamLag  = 200 * ms
	walkSpeed  = 8  // m/s
	topSpeed   = 40 // m/s, of a game without physics

	bareBucket core.Bucket = 2 // which has no terrain

	// secret is in every owner's name and server-only value, so it must be in no packet.
	secret = "s3cr3t"
	// refereed is the record of the vehicles with a referee, which honest games drive by their physics.
	refereed = "racer"
	// thirsty is the name of a car that empties its tank in seconds.
	thirsty = "thirsty"
)

var (
	ground = physics.Plane{}
	owners = []string{secret + "-garage", secret + "-race", secret + "-traffic"}
)

// readyModels compiles every ready-made vehicle once, by name.
var readyModels = sync.OnceValue(func() map[string]*physics.Model {
	models := map[string]*physics.Model{}
	for _, name := range slices.Concat(physics.ReadyNames(), physics.HaulageNames(), []string{thirsty}) {
		definition, err := physics.Ready(name)
		if name == thirsty {
			definition, err = physics.Ready("car")
			definition.FuelConsumption = 600
		}
		if err == nil {
			models[name], err = physics.Compile(definition)
		}
		if err != nil {
			panic(err)
		}
	}
	return models
})

func (r *run) chooseConfig() motorpooltest.Config {
	c := motorpooltest.Config{Seed: r.seed, Step: time.Second / 20}
	if r.oneIn(12) {
		c.Step = time.Second / pick[time.Duration](r.dice, 30, 30, 60, 128)
	}
	c.Tick = max(c.Step, time.Second/pick[time.Duration](r.dice, 20, 30, 128))
	w, radius := &c.World, pick(r.dice, 100.0, 350)
	w.Streaming = motorpool.Streaming{In: radius, Out: radius + 75, Lag: streamLag}
	w.Limits = motorpool.Limits{MaxEvents: maxEvents, MaxBacklog: maxBacklog, WalkSpeed: walkSpeed}
	w.Physics.Terrain = ground
	w.Vehicles.AllowSeat = func(player core.PlayerID, _ occupancy.Place) bool { return r.veto(player) }
	w.Vehicles.AllowDamage = func(player core.PlayerID, _ core.VehicleID, _ damage.State) bool { return r.veto(player) }
	w.Vehicles.AllowHitch = func(player core.PlayerID, _, _ core.VehicleID) bool { return r.veto(player) }
	w.Vehicles.AllowUnhitch = w.Vehicles.AllowHitch
	w.Streaming.People, w.Shots.On = true, true
	for _, option := range []struct {
		name  string
		oneIn int
		set   func()
	}{
		{"Z up", 4, func() { w.Up = geom.ZUp }},
		{"stats off", 10, func() { w.Stats.Off = true }},
		{"held seats", 2, func() { w.Vehicles.SeatGrace = 3 * time.Second }},
		{"tight budget", 6, func() { w.Streaming.Budget, w.Streaming.PerTick = 4000, 2 }},
		{"tight speed limit", 2, func() { w.Vehicles.RecordSpeedLimits = map[string]float64{"sedan": 1.05 * topSpeed} }},
		{"prediction", 3, func() { c.Replica.Terrain = ground }},
		{"people not sent", 6, func() { w.Streaming.People = false }},
		{"leased vehicles hurt", 3, func() { w.RunOver.LeasedBudget = 200 }},
		{"parallel-for", 4, func() { w.ParallelFor = backwards }},
	} {
		if r.oneIn(option.oneIn) {
			option.set()
			r.tally.count("world", option.name)
		}
	}
	return c
}

// backwards is a parallel-for at its least orderly that still replays.
func backwards(n int, do func(int)) {
	for i := n - 1; i >= 0; i-- {
		do(i)
	}
}

// veto turns down a few requests, and tries a change that must be refused.
func (r *run) veto(player core.PlayerID) bool {
	if err := r.world.Leave(player); core.CodeOf(err) != core.ErrInCallback {
		r.fail("a change inside a veto gave %v", err)
	}
	return !r.oneIn(15)
}

// boot starts a server with nothing in it.
func (r *run) boot() {
	sim, err := motorpooltest.New(r.config)
	r.must(err)
	r.sim, r.world, r.cars = sim, sim.World, sim.World.Vehicles()
	r.players, r.timers = nil, nil
	r.secrets = secrets{seenBy: map[core.PlayerID][]core.PlayerID{}}
	r.truth, r.chronicle = newTruth(), newChronicle(r.lastVehicle)
	if r.oneIn(4) {
		sim.Clock.Advance(1<<32*ms - r.upTo(20*time.Second))
		r.tally.count("world", "tick wraps")
	}
	sim.OnTick, sim.OnEvent, sim.OnPacket, sim.OnUpdate = r.checkWorld, r.onEvent, r.onPacket, r.onUpdate
	r.must(r.world.Physics().SetTerrain(bareBucket, nil))
}

// flat returns a vector along the ground.
func (r *run) flat(x, y float64) geom.Vec {
	if r.config.World.Up == geom.ZUp {
		return geom.V(x, y, 0)
	}
	return geom.V(x, 0, y)
}

// level returns a vector without its height.
func (r *run) level(v geom.Vec) geom.Vec {
	up := r.config.World.Up.Vec()
	return v.AddScaled(up, -v.Dot(up))
}

// somewhere returns a spot on a map of which a player sees about half, or in its crowded middle.
func (r *run) somewhere() motorpool.Spawn {
	half := r.config.World.Streaming.In * pick(r.dice, 1, 1, 0.05)
	return motorpool.Spawn{
		Bucket:   pick(r.dice, 0, 0, 0, 0, 0, 0, 1, bareBucket),
		Position: r.flat(r.between(-half, half), r.between(-half, half)),
	}
}

func (r *run) someModel() *physics.Model {
	return readyModels()[pick(r.dice, "car", thirsty, pick(r.dice, "trailer", "semi"), pick(r.dice, physics.ReadyNames()...), pick(r.dice, physics.ReadyNames()...))]
}

func (r *run) someProp() props.Prop {
	key := pick(r.dice, "plate", "fuel", "cargo")
	if r.oneIn(3) {
		return props.Prop{Key: key, Value: secret, ServerOnly: true}
	}
	return props.Prop{Key: key, Value: fmt.Sprint(r.IntN(1000))}
}

func (r *run) someDefinition() vehicles.Definition {
	at, up := r.somewhere(), r.config.World.Up
	d := vehicles.Definition{Record: "sedan", Bucket: at.Bucket, Position: at.Position, Rotation: up.Heading(r.between(-3, 3)), Props: props.Of(r.someProp())}
	switch r.IntN(16) {
	case 0, 1:
		d.Mode, d.Physics = vehicles.ModeServer, r.someModel()
	case 2, 7:
		d.Physics = r.someModel()
	case 3:
		d.Record, d.Physics, d.Settings.Referee = refereed, readyModels()["car"], true
	case 4:
		d.Mode = vehicles.ModeHost
	case 5, 6:
		d.SeatPoints = []vehicles.SeatPoints{{Seat: geom.V(0.5, 0, 0), Exit: geom.V(2, 0, 0)}, {Seat: geom.V(-0.5, 0, 0), Exit: geom.V(-2, 0, 0)}}
	}
	if d.Physics != nil {
		d.Position = d.Position.AddScaled(up.Vec(), d.Physics.SpawnHeight())
	}
	if r.oneIn(3) {
		d.StableKey = fmt.Sprint(secret, r.Uint32())
	}
	return d
}
