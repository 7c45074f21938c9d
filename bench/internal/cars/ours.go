package cars

import (
	"errors"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// runOurs runs a fleet through the scene, on as many goroutines as there are workers.
func (s scene) runOurs(f fleet, workers int) (runner.Result, error) {
	config := physics.Config{NoSleep: true}
	if workers > 1 {
		pool := runner.NewPool(workers)
		defer pool.Close()
		config.ParallelFor = pool.For
	}
	space, err := s.newSpace(config, f)
	if err != nil {
		return runner.Result{}, err
	}
	if err := s.drive(space, f, 0, warmupSteps); err != nil {
		return runner.Result{}, err
	}
	before, began := runner.Allocations(), time.Now()
	err = s.drive(space, f, warmupSteps, warmupSteps+timedSteps)
	out := outcome{Elapsed: time.Since(began)}
	allocations := runner.Allocations() - before

	for i := range s.starts {
		reading, readErr := space.Read(id(i))
		err, out.Positions = errors.Join(err, readErr), append(out.Positions, reading.Pose.Position)
	}
	result := out.result()
	result.Metrics = append(result.Metrics, runner.Metric{Value: float64(allocations) / timedSteps, Unit: "allocs/step"})
	return result, errors.Join(err, f.check(s, out.Positions))
}

func id(index int) core.VehicleID { return core.VehicleID(index + 1) }

func (s scene) newSpace(config physics.Config, f fleet) (*physics.Space, error) {
	definition, err := f.definition()
	if err != nil {
		return nil, err
	}
	model, err := physics.Compile(definition)
	if err != nil {
		return nil, err
	}
	if config.Terrain, err = s.terrain.build(); err != nil {
		return nil, err
	}
	space, err := physics.NewSpace(config)
	if err != nil {
		return nil, err
	}
	for i, start := range s.starts {
		pose := geom.Pose{Position: start.position.Add(geom.V(0, f.altitude, 0)), Rotation: geom.YUp.Heading(start.yaw)}
		if err := space.Add(id(i), model, physics.Motion{Pose: pose, Velocity: pose.Forward().Scale(f.speed)}); err != nil {
			return nil, err
		}
	}
	return space, nil
}

func (s scene) drive(space *physics.Space, f fleet, from, to int) error {
	in := f.input
	for step := from; step < to; step++ {
		for i := range s.starts {
			in.Right = s.starts[i].right(step)
			if err := space.SetInput(id(i), in); err != nil {
				return err
			}
		}
		if err := space.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (t terrain) build() (physics.Terrain, error) {
	side := t.side()
	switch t {
	case hills:
		return physics.NewHeightfield(physics.HeightfieldConfig{
			X: t.corner(), Z: t.corner(), CellSize: cellSize, Columns: side, Rows: side, Height: t.height,
		})
	case mesh:
		var faces []physics.Face
		for i := range side * (side - 1) {
			if i%side < side-1 {
				faces = append(faces, physics.Face{Corners: [3]int{i, i + side, i + side + 1}}, physics.Face{Corners: [3]int{i, i + side + 1, i + 1}})
			}
		}
		return physics.NewMesh(t.samples(), faces)
	case blocks:
		return physics.NewVoxels(1, func(_, y, _ int) physics.Cell { return physics.Cell{Solid: y < 0} })
	case sea:
		return physics.Sea{}, nil
	default:
		return physics.Plane{}, nil
	}
}
