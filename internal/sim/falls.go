package sim

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// fall follows how far a body has dropped.
type fall struct {
	from float64 // m, the height at which it last stood or was placed, and at most 0
}

func (bs *bodies) height(position geom.Vec) float64 { return position.Dot(bs.Space.Up.Vec()) }

func (f *fall) restart(height float64) { f.from = min(height, 0) }

// stopIfFallen stops a body that has dropped off the terrain. Depth counts from
// where it last stood if that is below 0, as a map may lie at any height.
func (bs *bodies) stopIfFallen(row entity.Row) {
	b := &bs.byRow[row]
	v := bs.Table.At(row)
	height := bs.height(v.Position)
	if v.Drivetrain.OnGround {
		b.fall.restart(height)
	}
	if height >= b.fall.from-bs.FallDepth || bs.Space.Gravity.Or(0) == 0 {
		return
	}
	bs.Vehicles.SetFallen(row, true)
	bs.Vehicles.Halt(row)
	bs.Journal.Record(vehicles.Fell{Vehicle: b.id, Position: v.Position})
}

// releaseFallen lets the fallen vehicles of a bucket go on, if its terrain now has ground under them.
// The others stay, or a host that sets its terrain at each start would drop them further every time.
func (s *Spaces) releaseFallen(bucket core.Bucket) {
	const longestCast = 100_000 // m
	for _, id := range s.Finder.InBucket(bucket) {
		row, _ := s.Table.Vehicle(id)
		v := s.Vehicles.At(row)
		if !v.Fallen {
			continue
		}
		down := physics.Ray{Origin: v.Position, Direction: s.Space.Up.Vec().Neg(), Reach: min(s.FallDepth, longestCast)}
		ground, _ := s.Cast(bucket, physics.Cast{Ray: down, Only: physics.OnlyTerrain}) // a refused cast finds nothing
		if ground.Found() || ground.Unknown {
			s.Vehicles.SetFallen(row, false)
		}
	}
}
