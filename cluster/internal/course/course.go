// Package course is a small game for trying a cluster: each driver has a car, and drives it in a circle.
package course

import (
	"fmt"
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	// Radius is that of every circle, in metres.
	Radius = 40
	// Spacing is the distance in metres between centres that keeps cars apart.
	Spacing = 2*Radius + 20
)

// Lot is one car's circle.
type Lot struct {
	Number    int
	Centre    geom.Vec
	Simulated bool // by the server, and not by its driver
	Trailer   bool
	Passenger bool
}

// Car returns the record of the lot's car.
func (l Lot) Car() string { return fmt.Sprint("car-", l.Number) }

// Start returns where the car is put.
func (l Lot) Start() geom.Vec { return l.pointAt(0) }

func (l Lot) pointAt(angle float64) geom.Vec {
	sin, cos := math.Sincos(angle)
	return l.Centre.AddScaled(geom.V(cos, 0, sin), Radius)
}

func (l Lot) angleOf(position geom.Vec) float64 {
	return math.Atan2(position.Z-l.Centre.Z, position.X-l.Centre.X)
}

// Course is a row of regions along X, from 0. The first and the last go on without end.
type Course struct {
	Regions int
	Width   float64 // m
	Lots    []Lot
}

// OnBorders returns a course whose circles all lie across a border. Half of the cars are
// simulated by the server, a third have a trailer, and a quarter have a passenger.
func OnBorders(regions, cars int) Course {
	c := Course{Regions: regions, Width: 3 * Spacing}
	for i := range cars {
		border, row := 1+i%(regions-1), i/(regions-1)
		centre := geom.V(float64(border)*c.Width, 0, float64(row)*Spacing)
		c.Lots = append(c.Lots, Lot{Number: i, Centre: centre, Simulated: i%2 == 1, Trailer: i%3 == 0, Passenger: i%8 < 2})
	}
	return c
}

// Even returns a course with side × side circles in each region, of which one column lies across its border.
// One car in eight is simulated by the server.
func Even(regions, side int) Course {
	c := Course{Regions: regions, Width: float64(side) * Spacing}
	for i := range regions * side * side {
		centre := geom.V(float64(i/side), 0, float64(i%side)).Scale(Spacing)
		c.Lots = append(c.Lots, Lot{Number: i, Centre: centre, Simulated: i%8 == 0})
	}
	return c
}

// RegionOf returns the index of the region that has a position.
func (c Course) RegionOf(position geom.Vec) int {
	return min(max(int(position.X/c.Width), 0), c.Regions-1)
}
