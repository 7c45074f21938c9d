package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// The ferry's lane runs north across the lake, between two piers. Lengths are in metres.
const (
	laneX, pierEnd    = 27, 62 // the piers end so far south and north of the lake's middle
	pierHeight        = shared.WaterLevel + 1
	ferryHalf, deckY  = 20, 1.25 // in the ready ferry's frame
	berthZ            = pierEnd - ferryHalf - 0.05
	crossing, layover = 22, 12 // s
)

// longestTick is the most seconds that the world's physics makes up after a stall. A ferry that made up more would leave its load behind.
const longestTick = 0.25

// shuttle moves the ferry to and fro in host mode, while nobody has its helm.
type shuttle struct {
	ferry   core.VehicleID
	from    geom.Pose // where this crossing began
	side    float64   // of the pier that it goes to: -1 south, 1 north
	seconds float64   // since it began
	stepped core.Time
}

// berth returns the ferry's pose at a pier.
func berth(side float64) geom.Pose {
	return geom.Pose{Position: geom.V(laneX, pierHeight-deckY, lakeZ+side*berthZ), Rotation: geom.Identity()}
}

// newShuttle starts with the ferry newly in at the south pier.
func newShuttle(ferry core.VehicleID, now core.Time) *shuttle {
	return &shuttle{ferry: ferry, from: berth(-1), side: -1, seconds: crossing, stepped: now}
}

func (s *shuttle) step(world *motorpool.World) error {
	fleet := world.Vehicles()
	v, _ := fleet.Get(s.ferry)
	elapsed := min(world.Now().Sub(s.stepped).Seconds(), longestTick)
	s.stepped = world.Now()
	switch {
	case v.Driver() != 0 || v.Mode != vehicles.ModeHost && v.Velocity.Len() > 0.2:
		return nil
	case v.Mode != vehicles.ModeHost: // its last driver has left it, and it has stopped
		s.from, s.seconds = v.Pose, 0
		return cmp.Or(fleet.Repair(v.ID, damage.ScopeFull), fleet.SetMode(v.ID, vehicles.ModeHost))
	case s.seconds >= crossing+layover && !s.isBoarding(world):
		s.from, s.side, s.seconds = v.Pose, -s.side, 0
	}
	s.seconds += elapsed
	return fleet.Supply(v.ID, s.motion())
}

// motion eases from the start of the crossing to the berth.
func (s *shuttle) motion() authority.Motion {
	to, t := berth(s.side), min(s.seconds/crossing, 1)
	done, rate := ease(0, 1, t), 6*t*(1-t)/crossing
	way := to.Position.Sub(s.from.Position)
	turn := to.Rotation.Mul(s.from.Rotation.Inverse()).Vector()
	return authority.Motion{
		Pose:     geom.Pose{Position: s.from.Position.AddScaled(way, done), Rotation: s.from.Rotation.Slerp(to.Rotation, done)},
		Velocity: way.Scale(rate),
		Spin:     turn.Scale(rate),
	}
}

// isBoarding reports whether a vehicle is across the end of the pier.
func (s *shuttle) isBoarding(world *motorpool.World) bool {
	gangway := geom.BoxAround(geom.V(laneX, pierHeight+1, lakeZ+s.side*pierEnd), geom.V(5, 0.9, 1.5))
	hits, _ := world.Physics().Overlaps(0, gangway) // the box is valid
	return slices.ContainsFunc(hits, func(hit physics.Hit) bool { return hit.Vehicle != s.ferry })
}

// piers returns the two slopes from the ring road up to the height of the deck.
func piers() (both []shared.Ramp) {
	const length = 34
	for _, side := range []float64{-1, 1} {
		foot := geom.Pose{Position: geom.V(laneX, 0, lakeZ+side*(pierEnd+length)), Rotation: geom.YUp.Heading((side + 1) * math.Pi / 2)}
		both = append(both, shared.Ramp{Pose: foot, Width: 12, Height: pierHeight, Length: length, Depth: 6})
	}
	return both
}
