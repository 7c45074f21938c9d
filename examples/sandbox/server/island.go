package server

import (
	"math"
	"math/rand/v2"

	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
)

// The island's layout, in metres. A ring road circles the lake, and both are centred on x = 0.
// A straight road runs beside the runway, and is as long.
const (
	lakeZ, lakeRadius, roadRadius   = 125, 90, 110
	runwayZ, runwayStart, runwayEnd = -48, -50, 330
	straightZ                       = -25
)

// spot is a place on the map, in metres, and a heading.
type spot struct{ x, z, heading float64 }

func (s spot) ahead(metres float64) spot {
	return spot{s.x + metres*math.Sin(s.heading), s.z + metres*math.Cos(s.heading), s.heading}
}

// onTheRoad is where the first car is parked, and where a vehicle is brought from the water.
var onTheRoad = spot{0, straightZ, math.Pi / 2}

func newScene(kinds []shared.Kind) shared.Scene {
	return shared.Scene{
		Map:   shared.Map{Heights: heights(), Ramps: ramps(), Trees: trees()},
		Kinds: kinds,
		Layout: map[string]float64{
			"half": shared.LandHalf, "cell": shared.LandCell, "water": shared.WaterLevel, "lakeZ": lakeZ, "roadRadius": roadRadius,
			"straightZ": straightZ, "runwayZ": runwayZ, "runwayStart": runwayStart, "runwayEnd": runwayEnd, "streamIn": streamIn, "streamOut": streamOut,
		},
	}
}

func heights() (rows [][]float64) {
	for z := -shared.LandHalf; z <= shared.LandHalf; z += shared.LandCell {
		var row []float64
		for x := -shared.LandHalf; x <= shared.LandHalf; x += shared.LandCell {
			height := islandHeight(float64(x), float64(z))
			row = append(row, math.Round(height*1000)/1000) // short in JSON
		}
		rows = append(rows, row)
	}
	return rows
}

func trees() (feet []geom.Vec) {
	for luck := rand.New(rand.NewPCG(1, 2)); len(feet) < 900; {
		x, z := 1000*luck.Float64()-500, 1000*luck.Float64()-500
		if y := islandHeight(x, z); y > 0.2 && y < 32*luck.Float64() {
			feet = append(feet, geom.V(x, y, z))
		}
	}
	return feet
}

func ramps() []shared.Ramp {
	at := func(x, z, heading, height float64) shared.Ramp {
		foot := geom.Pose{Position: geom.V(x, 0, z), Rotation: geom.YUp.Heading(heading)}
		return shared.Ramp{Pose: foot, Width: 7, Height: height, Length: 12}
	}
	return append(piers(),
		at(-14, 24, 0, 2), // into the lake
		at(-90, -20, -math.Pi/2, 1.4), at(-140, -20, math.Pi/2, 1.4),
		at(90, -16, math.Pi/2, 1.2), at(190, -16, math.Pi/2, 2.6),
	)
}

// islandHeight is level round the lake and the runway, hilly beyond, and sinks into the sea.
func islandHeight(x, z float64) float64 {
	fromLake := math.Hypot(x, z-lakeZ)
	fromRunway := math.Hypot(x-min(max(x, -170), shared.LandHalf), z-runwayZ)
	wild := min(fromLake-roadRadius-14, fromRunway-60)
	hills := 19 + 11*math.Sin(x/61+1)*math.Cos(z/73) + 7*math.Sin(x/37-z/47) + 2*math.Sin(x/15)*math.Sin(z/17+x/40)
	peaks := 40 * ease(330, 450, z) * (1 + 0.6*math.Sin(x/45-2) + 0.25*math.Sin(x/17+z/23))
	shore := lakeRadius - 5 + 5*math.Sin(5*math.Atan2(x, z-lakeZ))
	height := (hills+peaks)*ease(0, 120, wild) - 5*ease(0, 30, shore-fromLake+6)
	return height + (shared.SeaBed-height)*ease(440, shared.LandHalf-10, math.Hypot(x, z))
}

// ease rises smoothly from 0 to 1 as a value goes from low to high.
func ease(low, high, value float64) float64 {
	t := min(max((value-low)/(high-low), 0), 1)
	return t * t * (3 - 2*t)
}
