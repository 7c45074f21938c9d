package main

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// scene is what never changes, for the page to build its meshes from. Lengths are in metres.
type scene struct {
	Layout  map[string]float64 `json:"layout"`
	Heights [][]float64        `json:"heights"` // by z, then x
	Ramps   []ramp             `json:"ramps"`
	Trees   []geom.Vec         `json:"trees"`
	Kinds   []kind             `json:"kinds"`
}

func (g *game) scene() scene {
	s := scene{Ramps: g.land.ramps, Trees: g.land.trees, Kinds: g.kinds, Layout: map[string]float64{
		"half": landHalf, "cell": landCell, "water": waterLevel, "lakeZ": lakeZ, "roadRadius": roadRadius,
		"runwayZ": runwayZ, "runwayStart": runwayStart, "runwayEnd": runwayEnd, "streamIn": streamIn, "streamOut": streamOut,
	}}
	for z := -landHalf; z <= landHalf; z += landCell {
		var row []float64
		for x := -landHalf; x <= landHalf; x += landCell {
			row = append(row, round(g.land.groundAt(float64(x), float64(z))))
		}
		s.Heights = append(s.Heights, row)
	}
	return s
}

// round keeps a number short in JSON.
func round(value float64) float64 { return math.Round(value*1000) / 1000 }

// pose is a position and then a quaternion.
type pose [7]float64

func poseOf(p geom.Pose) pose {
	at, q := p.Position, p.Rotation
	fine := func(value float64) float64 { return math.Round(value*1e5) / 1e5 } // or the ends of the ferry would shake by 2 cm
	return pose{round(at.X), round(at.Y), round(at.Z), fine(q.X), fine(q.Y), fine(q.Z), fine(q.W)}
}
