package replica

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	maxNeighbours    = 6
	neighbourMargin  = 3   // m
	neighbourHorizon = 0.8 // s, of a usual lead and the wait for the server's next state
)

// neighbour is a vehicle that the predicted one may hit before the server's next state.
type neighbour struct {
	vehicle *vehicle
	model   *physics.Model
	gap     float64 // m
}

// neighbours keeps the nearest vehicles in the prediction's space.
// It ignores what the space refuses, as that only leaves the server more to correct.
type neighbours struct {
	standIn        *physics.Model // for those without a model
	current, spare []neighbour
}

// choose finds the neighbours of a vehicle that has this motion, and removes the former ones from the space.
func (ns *neighbours) choose(space *physics.Space, all map[core.VehicleID]*vehicle, own *vehicle, motion *physics.Motion, exact *companions) {
	near := ns.spare[:0]
	reach := max(radiusOf(own.Physics), exact.reach(motion.Pose.Position))
	for _, v := range all {
		if v.root() == own || !v.Collision.Meets(own.Collision) {
			continue
		}
		model := cmp.Or(v.Physics, ns.standIn)
		gap := v.Position.Dist(motion.Pose.Position) - radiusOf(model) - reach
		if gap < neighbourMargin+neighbourHorizon*v.Velocity.Dist(motion.Velocity) && !exact.has(v) {
			near = append(near, neighbour{v, model, gap})
		}
	}
	slices.SortFunc(near, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.vehicle.ID, b.vehicle.ID))
	})
	near = near[:min(len(near), maxNeighbours)]
	for _, old := range ns.current {
		if !slices.ContainsFunc(near, func(n neighbour) bool { return n.vehicle == old.vehicle && n.model == old.model }) {
			_ = space.Remove(old.vehicle.ID)
		}
	}
	ns.current, ns.spare = near, ns.current
}

// place puts each neighbour where its own simulation had it at a time.
func (ns *neighbours) place(space *physics.Space, at core.Time, maxExtrapolation time.Duration) {
	for _, n := range ns.current {
		v := n.vehicle
		lag := v.animation.timing.lag.Or(0)
		motion := v.animation.track.forecast(at.Add(lag), maxExtrapolation+max(lag, 0))
		if !space.Has(v.ID) {
			_ = space.AddObstacle(v.ID, n.model, vehicles.BodyMotion(n.model, &motion))
		}
		_ = space.SetCollisionFilter(v.ID, v.Collision)
		_ = space.SetObstacle(v.ID, !yields(v, &motion))
		_ = space.Place(v.ID, vehicles.BodyMotion(n.model, &motion))
		_ = space.SetTuning(v.ID, v.Tuning)
		_ = space.SetInput(v.ID, guessInput(v, n.model, &motion.Drivetrain))
	}
}

// yields reports whether a neighbour is predicted to give way. One that is part of an assembly is not, as its joints are left out.
func yields(v *vehicle, motion *authority.Motion) bool {
	if v.Physics == nil || v.isMember() || len(v.attachment.members) > 0 {
		return false
	}
	coasts := v.Mode == vehicles.ModeClient && v.Holder == 0 && !motion.Still()
	return v.Mode == vehicles.ModeServer || coasts || rigging.Parks(&v.State)
}

// radiusOf returns how far, in metres, a hull reaches from its origin.
func radiusOf(model *physics.Model) float64 {
	bounds := model.Bounds()
	return bounds.Max.Max(bounds.Min.Neg()).Len()
}

func guessInput(v *vehicle, model *physics.Model, d *authority.Drivetrain) drive.Input {
	if v.Driver() == 0 && d.Throttle == 0 {
		return drive.EmptySeat()
	}
	in := drive.Input{Accelerate: d.Throttle - d.Brake, Right: d.Steering}
	if model.Kind() == drive.KindWheels { // where pressing back would go on to reverse
		in.Accelerate, in.Brake = d.Throttle, d.Brake
	}
	if d.Reversing {
		in.Accelerate = -in.Accelerate
	}
	return in
}
