package cars

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/geom"
)

const stepUnit = "ns/vehicle-step"

// outcome is what an engine made of a scene.
type outcome struct {
	Elapsed   time.Duration // over the timed steps
	Positions []geom.Vec    // at the end
}

func (o outcome) result() runner.Result {
	steps := timedSteps * len(o.Positions)
	return runner.Result{Iterations: steps, Metrics: []runner.Metric{{Value: float64(o.Elapsed) / float64(steps), Unit: stepUnit}}}
}

// checkCars holds every engine to the same evidence that its cars drove.
func (s scene) checkCars(ends []geom.Vec) error {
	if len(ends) != len(s.starts) {
		return fmt.Errorf("%d of %d cars came back", len(ends), len(s.starts))
	}
	if s.pileUp {
		return s.checkPile(ends)
	}
	for i, end := range ends {
		if clearance := end.Y - s.terrain.height(end.X, end.Z); !(clearance > 0.1 && clearance < 3) {
			return fmt.Errorf("car %d ended %.2f m above the ground", i, clearance)
		}
	}
	return s.checkTravel(ends, 20)
}

func (s scene) checkTravel(ends []geom.Vec, metres float64) error {
	var total float64
	for i, end := range ends {
		total += end.Dist(s.starts[i].position)
	}
	if mean := total / float64(len(ends)); !(mean >= metres) {
		return fmt.Errorf("the vehicles moved %.1f m on average, and should move %g", mean, metres)
	}
	return nil
}

// checkPile fails cars that passed through the ground or each other.
func (s scene) checkPile(ends []geom.Vec) error {
	through := 0
	for i, end := range ends {
		if end.Y < 0 {
			return fmt.Errorf("car %d ended under the ground", i)
		}
		if end.Dot(s.starts[i].position) < 0 {
			through++
		}
		for j, other := range ends[:i] {
			if end.Dist(other) < 0.3 {
				return fmt.Errorf("cars %d and %d ended inside each other", j, i)
			}
		}
	}
	if through > len(ends)/3 {
		return fmt.Errorf("%d cars drove through the pile", through)
	}
	return s.checkTravel(ends, 8)
}
