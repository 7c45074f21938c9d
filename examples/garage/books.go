package main

import (
	"encoding/json"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/save"
)

// books holds the street and the shelf in one file, so that a crash cannot leave a car in both.
type books struct {
	Street json.RawMessage
	Shelf  map[string]shelved
}

func (g *garage) save() ([]byte, error) {
	street, err := save.EncodeSnapshot(g.world.Snapshot())
	if err != nil {
		return nil, err
	}
	return json.Marshal(books{street, g.shelf})
}

// open starts the garage in a new world, from what it last saved, if anything.
func open(world *motorpool.World, file []byte) (*garage, error) {
	b := books{Shelf: map[string]shelved{}}
	if file != nil {
		if err := json.Unmarshal(file, &b); err != nil {
			return nil, err
		}
		street, err := save.DecodeSnapshot(b.Street)
		if err != nil {
			return nil, err
		}
		if err := world.Load(street); err != nil {
			return nil, err
		}
	}
	return &garage{world, world.Owner("garage"), b.Shelf}, nil
}
