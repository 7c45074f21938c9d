package cars

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// Suite returns the physics rows.
func Suite() runner.Suite {
	suite := runner.Suite{QuickRounds: 3}
	for _, row := range []struct {
		name   string
		scene  scene
		faster float64 // than the fastest peer; only the headline rows have a target
	}{
		{"flat", grid(flat, 1000), 3},
		{"hills", grid(hills, 1000), 3},
		{"pileup", pileUp(), 2},
		{"flat", grid(flat, 100), 0},
		{"flat", grid(flat, 5000), 0},
		{"hills", grid(hills, 100), 0},
		{"hills", grid(hills, 5000), 0},
		{"mesh", grid(mesh, 1000), 0},
	} {
		name := fmt.Sprintf("Cars/scene=%s/n=%d", row.name, len(row.scene.starts))
		for _, p := range peers {
			suite.Cases = append(suite.Cases, runner.Case{Row: name, Impl: p.name, Quick: row.faster > 0, Run: func() (runner.Result, error) {
				return row.scene.runPeer(p.program)
			}})
		}
	}
	return suite
}
