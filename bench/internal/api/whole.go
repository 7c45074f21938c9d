package api

import (
	"cmp"
	"iter"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/bench/internal/town"
	"github.com/motorpool/motorpool/vehicles"
)

const vehicleUnit = "ns/vehicle"

// sweep readies an operation on every vehicle of a world. The operation returns how many it went through.
type sweep func(*lot) func() (int, error)

func listAll(l *lot) func() (int, error) {
	return func() (int, error) { return count(l.Vehicles().All()), nil }
}

func snapshot(l *lot) func() (int, error) {
	return func() (int, error) { return len(l.Snapshot().Vehicles), nil }
}

// load includes making the world, and its first tick.
func load(l *lot) func() (int, error) {
	saved := l.Snapshot()
	return func() (int, error) {
		world, err := motorpool.New(motorpool.Config{})
		if err != nil {
			return 0, err
		}
		err = world.Load(saved)
		world.Tick()
		return world.Vehicles().Count(), cmp.Or(err, town.DrainEvents(world))
	}
}

func (s sweep) measure(l *lot) (runner.Result, error) {
	work := s(l)
	var times []time.Duration
	for range max(5, batches*bays/l.size) {
		var done int
		var err error
		times = append(times, runner.Time(func() { done, err = work() }))
		if err := cmp.Or(err, expect(done == l.size)); err != nil {
			return runner.Result{}, err
		}
	}
	return median(times, l.size, vehicleUnit), nil
}

func count(list iter.Seq[vehicles.Vehicle]) (n int) {
	for range list {
		n++
	}
	return n
}

// measureIdleTick times a tick in which nothing has happened.
func measureIdleTick(l *lot) (runner.Result, error) {
	const ticks = 100 // at a time, as one is too short for the clock
	var times []time.Duration
	var err error
	for range batches {
		times = append(times, runner.Time(func() {
			for range ticks {
				sent, refusal := l.turn()
				err = cmp.Or(err, refusal, expect(sent == 0))
			}
		}))
	}
	return median(times, ticks, opUnit), err
}
