package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const customRecord = "custom" // of the vehicle from a file

// kind is a vehicle that can be made, with what the page needs to draw it.
type kind struct {
	Record  string         `json:"record"`
	Label   string         `json:"label"`
	Drive   string         `json:"drive"`
	Hull    []geom.Box     `json:"hull"`
	Seats   []physics.Seat `json:"seats"`
	Tractor string         `json:"tractor"` // for a trailer, the record that it is spawned behind
	model   *physics.Model
}

// loadKinds compiles the ready-made vehicles, and the one in a file if that is named.
func loadKinds(file string) (kinds []kind, err error) {
	add := func(record, label string, definition physics.Definition) error {
		model, err := physics.Compile(definition)
		if err == nil {
			kinds = append(kinds, kind{record, label, model.Kind().String(), model.Hull(), model.Seats(), tractors[record], model})
		}
		return err
	}
	for _, name := range slices.Concat(physics.ReadyNames(), physics.HaulageNames()) {
		definition, _ := physics.Ready(name) // which knows its own names
		if err := add(name, name, definition); err != nil {
			return nil, err
		}
	}
	if file == "" {
		return kinds, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	definition, err := physics.ParseDefinition(data)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", file, err)
	}
	err = add(customRecord, filepath.Base(file), definition)
	return kinds, err
}

func (g *game) kind(record string) (kind, error) {
	if i := slices.IndexFunc(g.kinds, func(k kind) bool { return k.Record == record }); i >= 0 {
		return g.kinds[i], nil
	}
	return kind{}, core.ErrUnknownName.Because("%q is no vehicle", record)
}

// parkFleet puts one of each kind where it is ready to go.
func (g *game) parkFleet() error {
	spots := map[string]spot{
		"car": {0, -10, 0}, "motorcycle": {5, -10, 0}, "truck": {-6, -9, 0}, "amphibian": {10, -10, 0},
		"hover": {-12, -10, 0}, "helicopter": {-24, -8, 0}, "rocket": {19, -8, 0}, customRecord: {42, -10, 0},
		"semi": {laneX, -4, 0}, "semitrailer": {laneX, -12, 0}, "trailer": {33, -10, 0}, "ferry": {laneX, lakeZ - berthZ, 0},
		"boat": {6, lakeZ - lakeRadius + 20, 0}, "plane": {runwayStart + 25, runwayZ, math.Pi / 2},
	}
	for _, k := range g.kinds {
		id, err := g.create(k, spots[k.Record])
		if err != nil {
			return err
		}
		if k.Record == "ferry" {
			g.shuttle = newShuttle(id)
		}
	}
	return g.fleet.SetMode(g.shuttle.ferry, vehicles.ModeHost)
}

// create makes a vehicle that the server simulates, in the next colour.
func (g *game) create(k kind, at spot) (core.VehicleID, error) {
	paints := [][3]uint8{{226, 52, 44}, {245, 168, 28}, {32, 122, 226}, {240, 240, 236}, {28, 168, 134}, {250, 112, 32}, {136, 84, 214}}
	paint, to := paints[int(g.fleet.LastID())%len(paints)], g.land.stand(k.model, at)
	return g.fleet.Create(vehicles.Definition{
		Record: k.Record, Physics: k.model, Mode: vehicles.ModeServer,
		Position: to.Position, Rotation: to.Rotation,
		Primary:  vehicles.Color{R: paint[0], G: paint[1], B: paint[2]},
		Settings: vehicles.Settings{FreeToHitch: isTrailer(k.Record)},
	})
}
