package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// route is a circle on or round the lake.
type route struct {
	x      float64 // m from the lake's middle to its own
	radius float64 // m
	speed  float64 // m/s; its sign says which way round
	height float64 // m, for what flies
}

// bot drives a vehicle that has no driver along a route. Anyone may take it over.
type bot struct {
	route
	vehicle core.VehicleID
	start   vehicles.Destination
	movedAt core.Time
}

func newBots(f *fleet) (bots []*bot, err error) {
	for r, records := range [...]struct {
		route
		records []string
	}{
		{route{0, roadRadius + 3, 14, 0}, []string{"car", "truck", "car", "motorcycle", "car", "amphibian"}},
		{route{0, roadRadius - 3, -16, 0}, []string{"car", "motorcycle", "car", "truck", "car"}},
		{route{-20, 32, 8, 0}, []string{"boat", "boat"}}, // clear of the ferry
		{route{0, 75, -14, 20}, []string{"helicopter"}},
	} {
		for i, record := range records.records {
			k := f.scene.Kind(record)
			angle := 2*math.Pi*float64(i)/float64(len(records.records)) + float64(r)
			at := records.spotAt(angle)
			id, err := f.create(k, at)
			if err != nil {
				return nil, err
			}
			bots = append(bots, &bot{route: records.route, vehicle: id, start: f.stand(k.Model, at), movedAt: f.world.Now()})
		}
	}
	return bots, nil
}

func (r route) spotAt(angle float64) spot {
	sin, cos := math.Sincos(angle)
	return spot{r.x + r.radius*sin, lakeZ + r.radius*cos, angle + math.Copysign(math.Pi/2, r.speed)}
}

func (b *bot) drive(world *motorpool.World) error {
	fleet := world.Vehicles()
	v, _ := fleet.Get(b.vehicle)
	if v.Velocity.Len() > 1 || v.Driver() != 0 {
		b.movedAt = world.Now()
	}
	switch {
	case v.Driver() != 0 || v.Coasting:
		return nil
	case v.Mode != vehicles.ModeServer: // as its last driver left it
		return fleet.SetMode(v.ID, vehicles.ModeServer)
	case world.Now().Sub(b.movedAt) > 15*time.Second:
		b.movedAt = world.Now()
		return cmp.Or(fleet.Repair(v.ID, damage.ScopeFull), fleet.Teleport(v.ID, b.start))
	}
	ahead := b.spotAfter(v.Position, 1.2)
	aim := v.ToLocal(geom.V(ahead.x, v.Position.Y, ahead.z))
	in := drive.Input{
		Accelerate: (math.Abs(b.speed) - v.Velocity.Dot(v.Forward())) / 4,
		Right:      -2 * math.Atan2(aim.X, aim.Z),
		Lift:       (b.height - v.Position.Y) / 5,
	}
	if b.isBlocked(world, v.Position) {
		in.Accelerate, in.Brake = 0, 1
	}
	return fleet.SetInput(v.ID, in)
}

// spotAfter returns where the route is some seconds on from a position.
func (r route) spotAfter(from geom.Vec, seconds float64) spot {
	return r.spotAt(math.Atan2(from.X-r.x, from.Z-lakeZ) + seconds*r.speed/r.radius)
}

// isBlocked reports whether another vehicle is on the next 2 s of the route, such as a rig that crosses to the pier.
func (b *bot) isBlocked(world *motorpool.World, from geom.Vec) bool {
	for seconds := 0.4; seconds < 2.1; seconds += 0.4 {
		at := b.spotAfter(from, seconds)
		hits, _ := world.Physics().Overlaps(0, geom.BoxAround(geom.V(at.x, from.Y, at.z), geom.V(2.5, 1, 2.5))) // the box is valid
		if slices.ContainsFunc(hits, func(hit physics.Hit) bool { return hit.Vehicle != b.vehicle }) {
			return true
		}
	}
	return false
}
