// Package cars is the physics suite: fleets of vehicles at full throttle, on
// motorpool and on Jolt, Bullet and Rapier.
package cars

import (
	"fmt"
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	warmupSteps = 120
	timedSteps  = 300
	stepSeconds = 1.0 / 60

	spacing    = 30  // m between vehicles on the grid
	dropHeight = 0.9 // m from the ground to the centre of a car's box
	cellSize   = 2.5 // m between height samples
)

// terrain is the kind of ground. The peers' harnesses know the first three by number.
type terrain int

const (
	flat terrain = iota
	hills
	mesh   // the hills as triangles
	blocks // flat, but built of 1 m cubes
	sea
)

// side returns how many height samples lie along each axis.
func (t terrain) side() int {
	switch t {
	case hills:
		return 1024
	case mesh:
		return 512
	default:
		return 0
	}
}

func (t terrain) corner() float64 { return -cellSize * float64(t.side()-1) / 2 }

func (t terrain) height(x, z float64) float64 {
	if t.side() == 0 {
		return 0
	}
	return 1.5 * math.Sin(x/20) * math.Cos(z/25)
}

// samples returns the points of the height grid, which is centred on the origin. X varies fastest.
func (t terrain) samples() []geom.Vec {
	side, corner := t.side(), t.corner()
	points := make([]geom.Vec, side*side)
	for i := range points {
		x, z := corner+cellSize*float64(i%side), corner+cellSize*float64(i/side)
		points[i] = geom.V(x, t.height(x, z), z)
	}
	return points
}

// start places one vehicle, and says how it steers.
type start struct {
	position    geom.Vec
	yaw         float64
	sway, phase float64
}

func (s start) right(step int) float64 {
	return s.sway * math.Sin(0.5*float64(step)*stepSeconds+s.phase)
}

type scene struct {
	terrain terrain
	starts  []start
	pileUp  bool
}

func (s scene) row() string {
	name := [...]string{flat: "flat", hills: "hills", mesh: "mesh", blocks: "blocks", sea: "sea"}[s.terrain]
	if s.pileUp {
		name = "pileup"
	}
	return fmt.Sprintf("Cars/scene=%s/n=%d", name, len(s.starts))
}

// grid spreads n vehicles over a square, all facing the same way and weaving.
func grid(ground terrain, n int) scene {
	columns := int(math.Ceil(math.Sqrt(float64(n))))
	s := scene{terrain: ground}
	for i := range n {
		row, column := i/columns, i%columns
		x, z := spacing*float64(column-columns/2), spacing*float64(row-columns/2)
		position := geom.V(x, ground.height(x, z)+dropHeight, z)
		s.starts = append(s.starts, start{position: position, sway: 0.2, phase: 0.1 * float64(row+column)})
	}
	return s
}

// pileUp aims 8 rings of 25 cars at the origin.
func pileUp() scene {
	const rings, perRing = 8, 25
	s := scene{pileUp: true}
	for i := range rings * perRing {
		radius, angle := 15+6*float64(i/perRing), 2*math.Pi*float64(i%perRing)/perRing
		position := geom.V(radius*math.Sin(angle), dropHeight, radius*math.Cos(angle))
		s.starts = append(s.starts, start{position: position, yaw: angle + math.Pi})
	}
	return s
}
