package cars

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

type suite struct{ runner.Suite }

// Suite returns the physics rows.
func Suite() runner.Suite {
	s := suite{runner.Suite{QuickRounds: 3}}
	s.race(grid(flat, 1000), 3)
	s.race(grid(hills, 1000), 3)
	s.race(pileUp(), 2)
	for _, n := range []int{100, 5000} {
		s.race(grid(flat, n), 0)
		s.race(grid(hills, n), 0)
	}
	s.race(grid(mesh, 1000), 0)

	voxels, large := grid(blocks, 1000), grid(flat, 10_000)
	s.ours(voxels.row(), voxels, peerCars, 1)
	one, two := s.ours(large.row(), large, peerCars, 1), s.ours(large.row()+"/workers=2", large, peerCars, 2)
	few := runner.Name(grid(flat, 100).row(), runner.Ours)
	s.Targets = append(s.Targets,
		runner.Target{Title: "Two workers against one", Unit: stepUnit, Over: []string{one}, Under: two, AtLeast: 1.7},
		runner.Target{Title: "Cost of a car among 10,000 against 100", Unit: stepUnit, Over: []string{one}, Under: few, AtMost: 1.5},
	)
	for _, f := range otherDrives {
		s.ours(fmt.Sprintf("Drives/drive=%s/n=1000", f.ready), grid(f.ground, 1000), f, 1)
	}
	return s.Suite
}

// ours adds a case, and returns its name.
func (s *suite) ours(row string, sc scene, f fleet, workers int) string {
	s.Cases = append(s.Cases, runner.Case{Row: row, Impl: runner.Ours, Run: func() (runner.Result, error) { return sc.runOurs(f, workers) }})
	return runner.Name(row, runner.Ours)
}

// race adds a row with every engine. One that we mean to win by some factor is a headline, and part of a quick run.
func (s *suite) race(sc scene, factor float64) {
	row, first := sc.row(), len(s.Cases)
	target := runner.Target{Title: row + " against the fastest peer", Unit: stepUnit, Under: s.ours(row, sc, peerCars, 1), AtLeast: factor}
	for _, p := range peers {
		s.Cases = append(s.Cases, runner.Case{Row: row, Impl: p.name, Run: func() (runner.Result, error) { return sc.runPeer(p.program) }})
		target.Over = append(target.Over, runner.Name(row, p.name))
	}
	if factor == 0 {
		return
	}
	s.Targets = append(s.Targets, target)
	for i := first; i < len(s.Cases); i++ {
		s.Cases[i].Quick = true
	}
}
