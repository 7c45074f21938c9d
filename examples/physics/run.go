package main

import (
	"errors"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

const vehicle = 1 // each run has a space to itself

// run is what one vehicle did.
type run struct {
	name       string
	motions    []physics.Motion  // after each step
	legEnds    []int             // the index in motions at which each leg ended
	dashboards []drive.Dashboard // likewise
}

func follow(name string) (run, error) {
	r := run{name: name}
	space, err := spawn(name)
	if err != nil {
		return r, err
	}
	for _, leg := range scripts[name] {
		if err := space.SetInput(vehicle, leg.input()); err != nil {
			return r, err
		}
		for range int(leg.seconds * physics.StepRate) {
			stepErr := space.Step()
			reading, err := space.Read(vehicle)
			if err := errors.Join(stepErr, err); err != nil {
				return r, err
			}
			r.motions = append(r.motions, reading.Motion)
		}
		dashboard, err := space.Dashboard(vehicle)
		if err != nil {
			return r, err
		}
		r.legEnds, r.dashboards = append(r.legEnds, len(r.motions)-1), append(r.dashboards, dashboard)
	}
	return r, nil
}

// spawn returns a space with one ready-made vehicle at its origin.
func spawn(name string) (*physics.Space, error) {
	definition, err := physics.Ready(name)
	if err != nil {
		return nil, err
	}
	model, err := physics.Compile(definition)
	if err != nil {
		return nil, err
	}
	var terrain physics.Terrain = physics.Plane{}
	position := geom.V(0, model.SpawnHeight(), 0)
	switch name {
	case "boat":
		terrain, position = physics.Sea{}, geom.Vec{}
	case "amphibian":
		if terrain, err = beach(); err != nil {
			return nil, err
		}
	}
	space, err := physics.NewSpace(physics.Config{Terrain: terrain})
	if err != nil {
		return nil, err
	}
	return space, space.Add(vehicle, model, physics.Motion{Pose: geom.Pose{Position: position}})
}

// beach slopes into the sea from 10 m ahead of the origin.
func beach() (physics.Terrain, error) {
	sand, err := physics.NewHeightfield(physics.HeightfieldConfig{
		X: -200, Z: -200, CellSize: 10, Columns: 41, Rows: 41,
		Height: func(_, z float64) float64 { return min(0, (10-z)/10) },
	})
	return physics.Union(sand, physics.Sea{Level: -0.5}), err
}
