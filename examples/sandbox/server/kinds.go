package server

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/physics"
)

const customRecord = "custom" // of the vehicle from a file

// tractors names each trailer, and what it is spawned behind.
var tractors = map[string]string{"trailer": "car", "semitrailer": "semi"}

// LoadKinds compiles the ready-made vehicles, and the one in a file if that is named.
func LoadKinds(file string) (kinds []shared.Kind, err error) {
	add := func(record, label string, d physics.Definition) error {
		model, err := physics.Compile(d)
		if err == nil {
			kinds = append(kinds, shared.Kind{
				Record: record, Label: label, Model: model, Hull: model.Hull(), Tractor: tractors[record],
				Sails: d.Boat != nil, Manual: d.Car != nil && d.Car.ManualGearbox,
			})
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
