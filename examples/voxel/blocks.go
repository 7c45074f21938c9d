package main

import "github.com/motorpool/motorpool/physics"

const shore = 40 // m along Z

// land is the host's own block world: a field, and beyond the shore a lake.
type land struct{ mined, unloaded bool }

func (l *land) cell(_, y, z int) physics.Cell {
	switch {
	case l.unloaded:
		return physics.Cell{Unknown: true}
	case y >= 0 || y == -1 && (l.mined || z >= shore):
		return physics.Cell{}
	case z >= shore && y >= -6:
		return physics.Cell{Water: 1}
	default:
		return physics.Cell{Solid: true}
	}
}

// amphibian returns a raft of 2 × 4 blocks, with the ready-made amphibian's wheels and propeller.
func amphibian() physics.Definition {
	d := must(physics.Ready("amphibian"))
	d.Body = physics.Body{}
	for i := range 8 {
		d.Body.Blocks = append(d.Body.Blocks, physics.Block{At: [3]int{i%2 - 1, 0, i/2 - 2}, Mass: 250})
	}
	for i := range d.Car.Wheels {
		d.Car.Wheels[i].Mount.Y = 0.3
	}
	d.Boat.Propeller.Y, d.Boat.Rudder.Y, d.Boat.Keel.Y = 0.1, 0.1, 0.1
	return d
}
