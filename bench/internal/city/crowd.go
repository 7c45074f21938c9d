package city

import (
	"math"
	"math/rand/v2"
)

// Crowd is the layout of [NewCrowd].
const Crowd Layout = "crowd"

// Haste is how many times faster a crowd goes before its steady tick, so that a warm-up fills the band between the streaming radii.
const Haste = 8

// NewCrowd returns a scene of people and no vehicles, at the density of 2,000 on 2×2 km. Each is one
// of the scene's Drivers, and goes at 1.4 to 4 m/s from the steady tick on.
func NewCrowd(people, steadyTick int) *Scene {
	const areaPerPerson, slowest, fastest = 2000 * 2000 / 2000, 1.4, 4
	s := &Scene{Layout: Crowd, Drivers: people, Side: math.Sqrt(areaPerPerson * float64(people)), steadyTick: steadyTick}
	random := rand.New(rand.NewPCG(1, 2))
	for range people {
		s.routes = append(s.routes, route{
			x: s.Side * (random.Float64() - 0.5), z: s.Side * (random.Float64() - 0.5),
			radius:   math.Copysign(40+60*random.Float64(), random.Float64()-0.5),
			phase:    2 * math.Pi * random.Float64(),
			slowdown: 1 - (slowest+(fastest-slowest)*random.Float64())/cruise,
		})
	}
	return s
}
