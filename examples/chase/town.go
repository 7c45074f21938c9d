package main

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// Streets run along every multiple of blockPitch in x and in z.
const blockPitch, streetWidth = 100, 18 // m

var (
	start = geom.V(5, 0, 0) // where everyone joins
	// getaway is the crossings that the van makes for: north, west for a block, and north again.
	getaway = []geom.Vec{{Z: blockPitch}, {X: blockPitch, Z: blockPitch}, {X: blockPitch, Z: 8 * blockPitch}}
)

// town returns level ground with a building on each block.
func town() physics.Terrain {
	const half = (blockPitch - streetWidth) / 2
	var buildings []physics.Solid
	for x := -0.5; x < 2; x++ {
		for z := -0.5; z < 8; z++ {
			buildings = append(buildings, physics.Solid{Box: geom.BoxAround(geom.V(x, 0, z).Scale(blockPitch), geom.V(half, 20, half))})
		}
	}
	return physics.Union(physics.Plane{}, must(physics.NewBoxes(buildings...)))
}
