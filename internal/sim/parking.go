package sim

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
)

// parking knows the parked roots, and whether they stand on the terrain. It needs no bodies for them.
type parking struct {
	*Config
	terrains *terrains

	byRow    []parkingSpot
	byBucket map[core.Bucket]int // how many there are, if any
	woken    []entity.Row        // need no trial
	doubtful []entity.Row        // may not be at rest; the newest is last

	trial *physics.Space // has the one body that is being tried
	state physics.State
}

type parkingSpot struct {
	bucket  core.Bucket
	taken   bool
	doubted bool // its row is in doubtful
}

const (
	trialID core.VehicleID = 1
	// maxTrials is the most roots that one tick tries, so that a load or a new terrain makes no tick long.
	maxTrials = 500
)

func (p *parking) in(bucket core.Bucket) bool { return p.byBucket[bucket] > 0 }
func (p *parking) has(row entity.Row) bool    { return int(row) < len(p.byRow) && p.byRow[row].taken }

// set says whether a row is a parked root, and in which bucket.
func (p *parking) set(row entity.Row, bucket core.Bucket, isParked bool) {
	if p.has(row) {
		spot := &p.byRow[row]
		spot.taken = false
		p.byBucket[spot.bucket]--
		if !p.in(spot.bucket) {
			delete(p.byBucket, spot.bucket)
		}
	}
	if isParked {
		spot := dense.At(&p.byRow, row)
		spot.bucket, spot.taken = bucket, true
		p.byBucket[bucket]++
	}
}

// examine has a tick decide whether a parked root stays asleep, or the next one wake it.
func (p *parking) examine(root entity.Row, wake bool) {
	if spot := &p.byRow[root]; wake {
		p.woken = append(p.woken, root)
	} else if !spot.doubted {
		spot.doubted = true
		p.doubtful = append(p.doubtful, root)
	}
}

// wakeUnsupported hands the roots that do not stand on the terrain to the server's physics.
// The newest doubts come first, so that one vehicle does not wait for a whole load.
func (p *parking) wakeUnsupported(bs *bodies) {
	for _, row := range p.woken {
		if p.has(row) {
			p.Vehicles.Coast(row)
		}
	}
	p.woken = p.woken[:0]
	waiting := max(len(p.doubtful)-maxTrials, 0)
	for _, row := range p.doubtful[waiting:] {
		p.byRow[row].doubted = false
		if p.has(row) && !p.stands(bs, row) {
			p.Vehicles.Coast(row)
		}
	}
	p.doubtful = p.doubtful[:waiting]
}

func (p *parking) stands(bs *bodies, root entity.Row) bool {
	_ = p.trial.SetTerrain(p.terrains.of(p.byRow[root].bucket))
	for _, row := range bs.rowsOf(root, new([1]entity.Row)) {
		b := &bs.byRow[row]
		heldByTerrain := b.part == nil || b.part.IsDynamic() && b.part.Joint.Kind != physics.FixedJoint
		if heldByTerrain && !p.isSupported(b.model, physics.Motion{Pose: p.Table.WorldMotion(row).Pose}) {
			return false
		}
	}
	return true
}

// isSupported runs one step of a model alone, and reports whether it stays where it is or has every wheel on the ground.
func (p *parking) isSupported(model *physics.Model, at physics.Motion) bool {
	const (
		restSpeed   = 0.02 // m/s, and rad/s
		wheelMargin = 0.01 // m that a wheel which hangs free may be above the ground
		maxShift    = 0.01 // m in the step, which one that is buried exceeds
	)
	if lowest, highest := model.GearRange(); lowest != highest {
		at.Pose.Position = at.Pose.Position.AddScaled(p.Space.Up.Vec(), -wheelMargin)
	}
	_ = p.trial.Add(trialID, model, at)
	p.Journal.Callback(func() { _ = p.trial.Step() })
	s := &p.state
	_ = p.trial.ReadState(trialID, s)
	_ = p.trial.Remove(trialID)
	if s.Pose.Position.Dist(at.Pose.Position) > maxShift {
		return false
	}
	return s.Velocity.Len() < restSpeed && s.Spin.Len() < restSpeed || allOnGround(s.Car.Wheels)
}

func allOnGround(wheels []car.WheelState) bool {
	for i := range wheels {
		if !wheels[i].OnGround {
			return false
		}
	}
	return len(wheels) > 0
}
