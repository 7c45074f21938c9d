package api

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
)

const (
	small, large = bays, 100_000 // vehicles
	// aboutTheSame is how many times dearer a large world may make an operation.
	aboutTheSame = 2
)

type suite struct{ runner.Suite }

// Suite returns the API rows.
func Suite() runner.Suite {
	s := &suite{runner.Suite{QuickRounds: 1}}
	for _, op := range changes {
		s.atBothSizes(op.name, direct, opUnit, op.measure)
		s.atBothSizes(op.name, onWire, opUnit, op.measure)
	}
	for _, op := range reads {
		s.atBothSizes(op.name, onWire, opUnit, op.measure)
	}
	s.atBothSizes("idle-tick", onWire, opUnit, measureIdleTick)
	for _, size := range []int{small, large} { // with no target, as only the small world fits in the cache
		s.inLot("list-all", onWire, size, sweep(listAll).measure)
		s.inLot("snapshot", onWire, size, sweep(snapshot).measure)
		s.inLot("load", onWire, size, sweep(load).measure)
	}
	s.atBothSizes("replica-receive", onWire, vehicleUnit, measureReplicaReceive)
	s.atBothSizes("replica-draw", onWire, vehicleUnit, measureReplicaDraw)

	saving, ticking := s.add("Downtown/op=snapshot", downtown(timeSnapshot)), s.add("Downtown/op=tick", downtown(timeTick))
	s.add("BadDay/day=joins", rush(city.Downtown))
	crowded := s.add("BadDay/day=square", square)
	s.add("BadDay/day=buckets", rush(city.Buckets))
	s.add("BadDay/day=close", closeOwner)
	s.Targets = append(s.Targets,
		runner.Target{Title: "A snapshot of downtown against its tick", Unit: opUnit, Over: []string{saving}, Under: ticking, AtMost: 1},
		runner.Target{Title: "The most that a viewer is sent in the square", Unit: mostUnit, Over: []string{crowded}, AtMost: crowdBudget},
		runner.Target{Title: "The longest wait for an update in the square", Unit: gapUnit, Over: []string{crowded}, AtMost: 500},
	)
	return s.Suite
}

// add adds a case, and returns its name.
func (s *suite) add(row string, run func() (runner.Result, error)) string {
	s.Cases = append(s.Cases, runner.Case{Row: row, Impl: runner.Ours, Quick: true, Run: run})
	return runner.Name(row, runner.Ours)
}

func (s *suite) inLot(op string, via via, size int, measure func(*lot) (runner.Result, error)) string {
	return s.add(fmt.Sprintf("API/op=%s/via=%s/vehicles=%d", op, via, size), func() (runner.Result, error) {
		l, err := newLot(size, via)
		if err != nil {
			return runner.Result{}, err
		}
		return measure(l)
	})
}

func (s *suite) atBothSizes(op string, via via, unit string, measure func(*lot) (runner.Result, error)) {
	few, many := s.inLot(op, via, small, measure), s.inLot(op, via, large, measure)
	s.Targets = append(s.Targets, runner.Target{
		Title: fmt.Sprintf("%s, %s, among 100,000 against 100", op, via), Unit: unit, Over: []string{many}, Under: few, AtMost: aboutTheSame,
	})
}

// Changes returns the names of the operations that are timed with both kinds of player.
func Changes() []string { return names(changes) }

// Reads returns the names of the operations that only read.
func Reads() []string { return names(reads) }

func names(operations []operation) (names []string) {
	for _, op := range operations {
		names = append(names, op.name)
	}
	return names
}
