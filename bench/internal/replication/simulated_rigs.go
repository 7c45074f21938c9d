package replication

import (
	"cmp"
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// haulSimulated adds the rows for semis that the server simulates: alone, with a semitrailer, and with cargo on that.
func (s *suite) haulSimulated() {
	add := func(load string, train ...string) string {
		return s.add("Haulage/mode=server/load="+load, runner.Ours, never, nil, func(*city.Scene) (runner.Result, error) { return measureRigs(train) })
	}
	lone := add("none", "semi")
	rigs := add("trailer", "semi", "semitrailer")
	laden := add("cargo", "semi", "semitrailer", "motorcycle")
	s.want("A tick of simulated rigs against lone semis", rigs, runner.Target{Unit: tickUnit, Under: lone, AtMost: 1.8})
	s.want("The same with cargo against none", laden, runner.Target{Unit: tickUnit, Under: rigs, AtMost: 1.05})
}

// measureRigs times the ticks of a world in which trains of ready-made vehicles drive in circles.
func measureRigs(train []string) (runner.Result, error) {
	const tick, warmup = time.Second / 30, 150
	clock := new(core.ManualClock)
	world, err := motorpool.New(motorpool.Config{Clock: clock, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}})
	if err == nil {
		err = addRigs(world.Vehicles(), train)
	}
	if err != nil {
		return runner.Result{}, err
	}
	times := make([]time.Duration, warmup+timedTicks)
	for i := range times {
		clock.Advance(tick)
		times[i] = runner.Time(world.Tick)
		for range world.Events() {
		}
	}
	for id := range core.VehicleID(trucks * len(train)) {
		if v, _ := world.Vehicles().Get(id + 1); v.Velocity.Len() < 2 {
			return runner.Result{}, fmt.Errorf("vehicle %d goes at only %.1f m/s", id+1, v.Velocity.Len())
		}
	}
	return runner.Result{Iterations: timedTicks, Metrics: []runner.Metric{{Value: runner.Percentile(times[warmup:], 50), Unit: tickUnit}}}, nil
}

// addRigs hitches the second vehicle of each train to the first, and fastens any third on that.
func addRigs(cars motorpool.Vehicles, train []string) error {
	const columns, spacing = 32, 300
	links := []vehicles.Attachment{1: {}, 2: {Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 1, -2))}}
	parents := make([]core.VehicleID, trucks)
	for place, name := range train {
		ready, _ := physics.Ready(name) // Compile refuses the zero definition
		model, err := physics.Compile(ready)
		if err != nil {
			return err
		}
		for i := range parents {
			position := geom.V(float64(i%columns*spacing), model.SpawnHeight(), float64(i/columns*spacing-place*spacing/4))
			id, err := cars.Create(vehicles.Definition{Record: name, Mode: vehicles.ModeServer, Physics: model, Position: position})
			if place == 0 {
				err = cmp.Or(err, cars.SetInput(id, drive.Input{Accelerate: 0.4, Right: 0.3}))
			} else {
				links[place].Parent = parents[i]
				err = cmp.Or(err, cars.Attach(id, links[place]))
			}
			if err != nil {
				return err
			}
			parents[i] = id
		}
	}
	return nil
}
