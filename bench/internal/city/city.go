// Package city generates the traffic that the replication suite sends: where
// every vehicle is at every tick. It knows nothing of any server.
package city

import (
	"math"
	"math/rand/v2"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// What every server in the suite agrees on.
const (
	TickRate  = 30  // Hz
	StreamIn  = 350 // m
	StreamOut = 425 // m
)

// Layout says how vehicles are spread.
type Layout string

// The layouts.
const (
	Uniform  Layout = "uniform"
	Downtown Layout = "downtown" // half of everything in a sixteenth of the area
	Square   Layout = "square"   // every driver within 75 m of the centre
	Buckets  Layout = "buckets"  // as Square, but each driver has a bucket, with a share of the parked cars
)

const (
	parkedPerDriver = 4
	areaPerDriver   = 6000 * 6000 / 2000 // m²
	cruise          = 20                 // m/s
	surge           = 2                  // m/s either side of cruise
	surgeRate       = 0.5                // rad/s
	wheelbase       = 2.8                // m
	lock            = math.Pi / 6
)

// Scene is a square city centred on the origin, Y-up. Vehicles are numbered
// from 0. The first Drivers of them move, and viewer i drives vehicle i.
type Scene struct {
	Layout  Layout
	Drivers int
	Side    float64 // m; a route may stray 200 m past the edge
	routes  []route

	steadyTick int // before which a crowd hastens
}

// Motion is what a driver's client reports.
type Motion struct {
	Pose     geom.Pose
	Velocity geom.Vec // m/s
	Spin     geom.Vec // rad/s
	Steering float64  // -1..1, right positive
	Throttle float64  // 0..1
}

// route is a lap of a circle over rolling ground.
type route struct {
	x, z     float64 // of the centre
	radius   float64 // m; negative turns right
	phase    float64
	slowdown float64 // the share of a car's speed that it lacks
}

// New returns the same scene for the same arguments. The area grows with the
// drivers, so that the density stays that of 2,000 on 6×6 km.
func New(layout Layout, drivers int) *Scene {
	s := &Scene{Layout: layout, Drivers: drivers, Side: math.Sqrt(areaPerDriver * float64(drivers))}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range drivers * (1 + parkedPerDriver) {
		side, size := s.Side, 1.0
		switch {
		case layout == Downtown && i%2 == 0:
			side /= 4
		case layout == Buckets, layout == Square && i < drivers:
			side, size = 40, 0.25
		}
		s.routes = append(s.routes, route{
			x: side * (random.Float64() - 0.5), z: side * (random.Float64() - 0.5),
			radius: size * math.Copysign(60+120*random.Float64(), random.Float64()-0.5),
			phase:  2 * math.Pi * random.Float64(),
		})
	}
	return s
}

// Vehicles returns how many there are, moving and parked.
func (s *Scene) Vehicles() int { return len(s.routes) }

// Bucket returns the bucket that a vehicle is in.
func (s *Scene) Bucket(vehicle int) core.Bucket {
	if s.Layout == Buckets {
		return core.Bucket(vehicle % s.Drivers)
	}
	return 0
}

// Motion returns a vehicle's state at a tick.
func (s *Scene) Motion(vehicle, tick int) Motion {
	r := s.routes[vehicle]
	if vehicle >= s.Drivers {
		return Motion{Pose: r.pose(0)}
	}
	const instant = 1e-3 // s
	t := float64(tick+(Haste-1)*min(tick-s.steadyTick, 0)) / TickRate
	now, next := r.pose(t), r.pose(t+instant)
	return Motion{
		Pose:     now,
		Velocity: next.Position.Sub(now.Position).Scale(1 / instant),
		Spin:     next.Rotation.Mul(now.Rotation.Inverse()).Vector().Scale(1 / instant),
		Steering: -wheelbase / r.radius / lock,
		Throttle: 0.5 + 0.3*math.Cos(surgeRate*t+r.phase),
	}
}

// Frame returns the state of every moving vehicle at a tick. It overwrites
// reuse, which may be nil, so that a benchmark need make no garbage.
func (s *Scene) Frame(tick int, reuse []Motion) []Motion {
	frame := reuse[:0]
	for i := range s.Drivers {
		frame = append(frame, s.Motion(i, tick))
	}
	return frame
}

func (r route) pose(t float64) geom.Pose {
	travelled := cruise*t - surge/surgeRate*math.Cos(surgeRate*t+r.phase)
	yaw := r.phase + travelled*(1-r.slowdown)/r.radius
	sin, cos := math.Sincos(yaw)
	x, z := r.x-r.radius*cos, r.z+r.radius*sin

	const height, lengthX, lengthZ = 3, 90, 110 // m, of the hills
	sinX, cosX := math.Sincos(x / lengthX)
	sinZ, cosZ := math.Sincos(z / lengthZ)
	normal := geom.V(-height/float64(lengthX)*cosX*cosZ, 1, height/float64(lengthZ)*sinX*sinZ).Unit()
	slope := geom.Turn(geom.YUp.Vec().Cross(normal))
	return geom.Pose{Position: geom.V(x, height*sinX*cosZ, z), Rotation: slope.Mul(geom.YUp.Heading(yaw))}
}
