package cars

import (
	"github.com/motorpool/motorpool/bench/internal/peer"
	"github.com/motorpool/motorpool/bench/internal/runner"
)

var peers = []struct {
	name    string
	program peer.Program
}{
	{"jolt", peer.Native("jolt")},
	{"bullet", peer.Native("bullet")},
	{"rapier", peer.Node("rapier.js", "@dimforge/rapier3d-simd-compat")},
}

// runPeer writes the scene in the order that peers/cpp/scene.h and peers/node/rapier.js read it.
func (s scene) runPeer(program peer.Program) (runner.Result, error) {
	var in peer.Input
	in.Add(float64(s.terrain), warmupSteps, timedSteps, float64(s.terrain.side()), cellSize, float64(len(s.starts)))
	for _, car := range s.starts {
		in.Add(car.position.X, car.position.Y, car.position.Z, car.yaw, car.sway, car.phase)
	}
	for _, point := range s.terrain.samples() {
		in.Add(point.Y)
	}
	var out outcome
	if err := program.Run(in, &out); err != nil {
		return runner.Result{}, err
	}
	return out.result(), s.checkCars(out.Positions)
}
