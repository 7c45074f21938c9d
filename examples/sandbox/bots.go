package main

import (
	"cmp"
	"math"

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
	stuck   int // frames
}

func (g *game) addBots() error {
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
			k, err := g.kind(record)
			if err != nil {
				return err
			}
			angle := 2*math.Pi*float64(i)/float64(len(records.records)) + float64(r)
			at := records.spotAt(angle)
			id, err := g.create(k, at)
			if err != nil {
				return err
			}
			g.bots = append(g.bots, &bot{route: records.route, vehicle: id, start: g.land.stand(k.model, at)})
		}
	}
	return nil
}

func (r route) spotAt(angle float64) spot {
	sin, cos := math.Sincos(angle)
	return spot{r.x + r.radius*sin, lakeZ + r.radius*cos, angle + math.Copysign(math.Pi/2, r.speed)}
}

func (b *bot) drive(fleet motorpool.Vehicles) error {
	v, _ := fleet.Get(b.vehicle)
	if b.stuck++; v.Velocity.Len() > 1 || v.Driver() != 0 {
		b.stuck = 0
	}
	switch {
	case v.Driver() != 0 || v.Coasting:
		return nil
	case v.Mode != vehicles.ModeServer: // as its last driver left it
		return fleet.SetMode(v.ID, vehicles.ModeServer)
	case b.stuck > 15*physics.StepRate:
		b.stuck = 0
		return cmp.Or(fleet.Repair(v.ID, damage.ScopeFull), fleet.Teleport(v.ID, b.start))
	}
	ahead := b.spotAt(math.Atan2(v.Position.X-b.x, v.Position.Z-lakeZ) + 1.2*b.speed/b.radius)
	aim := v.ToLocal(geom.V(ahead.x, v.Position.Y, ahead.z))
	in := drive.Input{
		Accelerate: (math.Abs(b.speed) - v.Velocity.Dot(v.Forward())) / 4,
		Right:      -2 * math.Atan2(aim.X, aim.Z),
		Lift:       (b.height - v.Position.Y) / 5,
	}
	return fleet.SetInput(v.ID, in)
}
