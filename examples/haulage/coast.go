package main

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// The road runs north along x = 0, from the yard over a river to an island, and on beyond a strait. All are in metres.
const (
	riverStart, riverEnd = 50, 120
	nearQuay, farQuay    = 180, 450
	bridgeHeight         = 2
)

var depot = geom.V(0, 0, farQuay+50)

// coast returns land at y = 0, the sea a metre below it, and the bridge.
func coast() physics.Terrain {
	land := func(from, to float64) physics.Solid {
		return physics.Solid{Box: geom.Box{Min: geom.V(-50, -10, from), Max: geom.V(50, 0, to)}}
	}
	shores := must(physics.NewBoxes(land(-100, riverStart), land(riverEnd, nearQuay), land(farQuay, farQuay+100)))
	return physics.Union(shores, bridge(), physics.Sea{Level: -1})
}

// bridge returns a humped road of triangles, 8 m wide, such as a level editor exports.
func bridge() *physics.Mesh {
	const spans = 20
	var vertices []geom.Vec
	var faces []physics.Face
	for i := range spans + 1 {
		share := float64(i) / spans
		y, z := bridgeHeight*ease(2*share), riverStart+share*(riverEnd-riverStart)
		vertices = append(vertices, geom.V(-4, y, z), geom.V(4, y, z))
	}
	for i := range 2 * spans {
		faces = append(faces, physics.Face{Corners: [3]int{i, i + 1, i + 2}})
	}
	return must(physics.NewMesh(vertices, faces))
}

// ease rises smoothly from 0 to 1 as x does, and is back at 0 when x is 2.
func ease(x float64) float64 { return (1 - math.Cos(math.Pi*x)) / 2 }
