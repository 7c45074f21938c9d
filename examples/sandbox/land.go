package main

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// The island's layout, in metres. A ring road circles the lake, and both are centred on x = 0.
const (
	landHalf, landCell              = 600, 8
	waterLevel, seaBed              = -0.8, -9
	lakeZ, lakeRadius, roadRadius   = 125, 90, 110
	runwayZ, runwayStart, runwayEnd = -48, -50, 330
)

// spot is a place on the map, in metres, and a heading.
type spot struct{ x, z, heading float64 }

func (s spot) ahead(metres float64) spot {
	return spot{s.x + metres*math.Sin(s.heading), s.z + metres*math.Cos(s.heading), s.heading}
}

// land is the terrain, which the server and every client share.
type land struct {
	physics.Terrain
	ground *physics.Heightfield
	ramps  []ramp
	trees  []geom.Vec
}

func newLand() (*land, error) {
	const samples = 2*landHalf/landCell + 1
	ground, err := physics.NewHeightfield(physics.HeightfieldConfig{
		X: -landHalf, Z: -landHalf, CellSize: landCell, Columns: samples, Rows: samples, Height: islandHeight,
	})
	if err != nil {
		return nil, err
	}
	l := &land{ground: ground, ramps: placeRamps()}
	var trunks []physics.Solid
	for luck := rand.New(rand.NewPCG(1, 2)); len(l.trees) < 900; {
		x, z := 1000*luck.Float64()-500, 1000*luck.Float64()-500
		if y := l.groundAt(x, z); y > 0.2 && y < 32*luck.Float64() {
			l.trees = append(l.trees, geom.V(x, y, z))
			trunks = append(trunks, physics.Solid{Box: geom.BoxAround(geom.V(x, y, z), geom.V(0.3, 6, 0.3))})
		}
	}
	wood, woodErr := physics.NewBoxes(trunks...)
	ramps, rampErr := rampMesh(l.ramps)
	l.Terrain = physics.Union(ground, wood, ramps, physics.Sea{Level: waterLevel}, physics.Plane{Height: seaBed - 1})
	return l, errors.Join(woodErr, rampErr)
}

// islandHeight is level round the lake and the runway, hilly beyond, and sinks into the sea.
func islandHeight(x, z float64) float64 {
	fromLake := math.Hypot(x, z-lakeZ)
	fromRunway := math.Hypot(x-min(max(x, -170), landHalf), z-runwayZ)
	wild := min(fromLake-roadRadius-14, fromRunway-60)
	hills := 19 + 11*math.Sin(x/61+1)*math.Cos(z/73) + 7*math.Sin(x/37-z/47) + 2*math.Sin(x/15)*math.Sin(z/17+x/40)
	peaks := 40 * ease(330, 450, z) * (1 + 0.6*math.Sin(x/45-2) + 0.25*math.Sin(x/17+z/23))
	shore := lakeRadius - 5 + 5*math.Sin(5*math.Atan2(x, z-lakeZ))
	height := (hills+peaks)*ease(0, 120, wild) - 5*ease(0, 30, shore-fromLake+6)
	return height + (seaBed-height)*ease(440, landHalf-10, math.Hypot(x, z))
}

// ease rises smoothly from 0 to 1 as a value goes from low to high.
func ease(low, high, value float64) float64 {
	t := min(max((value-low)/(high-low), 0), 1)
	return t * t * (3 - 2*t)
}

func (l *land) groundAt(x, z float64) float64 {
	if height, inside := l.ground.HeightAt(x, z); inside {
		return height
	}
	return seaBed
}

// floorAt returns the height of the ground or of a ramp on it.
func (l *land) floorAt(x, z float64) float64 {
	height := l.groundAt(x, z)
	for _, r := range l.ramps {
		height = max(height, r.heightAt(x, z))
	}
	return height
}

// stand returns where a vehicle is upright at a spot, just above the floor or the water.
func (l *land) stand(model *physics.Model, at spot) vehicles.Destination {
	y := max(l.floorAt(at.x, at.z), waterLevel) + model.SpawnHeight()
	return vehicles.Destination{Position: geom.V(at.x, y, at.z), Rotation: geom.YUp.Heading(at.heading)}
}
