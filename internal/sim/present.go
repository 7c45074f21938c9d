package sim

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// maxSampleWait is how long an obstacle goes on without a new sample.
const maxSampleWait = 100 * time.Millisecond

// secondsBehind returns how far to move an obstacle on, so that it is where its own
// simulation has it at the next step. Drivers draw it there, and so expect to hit it there.
func (bs *bodies) secondsBehind(row entity.Row, world *authority.Motion) float64 {
	b, root := &bs.byRow[row], bs.Table.Root(row)
	var holder core.PlayerID
	if b.leased {
		holder = bs.Vehicles.At(root).Holder
	}
	lag := bs.Table.Lag(root, holder)
	early := bs.Table.At(root).Lag
	waited := timeOf(bs.steps.next).Sub(bs.Table.At(root).Date) + early
	seconds := (min(waited, maxSampleWait) + lag - early).Seconds()
	if seconds <= 0 {
		return seconds
	}
	// It may have crashed meanwhile, and must hit nothing behind that wall.
	hull, speed := b.model.Bounds(), world.Velocity.Len()
	nose := world.Rotation.Inverse().Rotate(world.Velocity.Unit()).Abs().Dot(hull.Half())
	ray := physics.Ray{Origin: world.ToWorld(hull.Center()), Direction: world.Velocity, Reach: speed*seconds + nose}
	if wall := bs.castTerrain(b.space, ray); wall.Found() {
		return max(wall.Distance-nose, 0) / speed
	}
	return seconds
}

// castTerrain calls the host's terrain, as a step does.
func (bs *bodies) castTerrain(sp *space, ray physics.Ray) (hit physics.Hit) {
	bs.steps.running = true
	defer func() { bs.steps.running = false }()
	bs.Journal.Callback(func() {
		hit, _ = sp.Cast(physics.Cast{Ray: ray, Only: physics.OnlyTerrain}) // refused for a vehicle that only spins
	})
	return hit
}

// moveOn moves a motion on at its velocity and spin, or back.
func moveOn(m *authority.Motion, seconds float64) {
	m.Position = m.Position.AddScaled(m.Velocity, seconds)
	m.Rotation = geom.Turn(m.Spin.Scale(seconds)).Mul(m.Rotation)
}
