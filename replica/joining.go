package replica

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/wire"
)

// answersTo reports whether a handle is the vehicle's, in any epoch.
func (v *vehicle) answersTo(handle wire.Handle) bool {
	const lasting = 1<<entity.RowBits - 1 // the bits that a new epoch leaves alone
	return v.handle&lasting == handle&lasting
}

// keepWith moves a vehicle along with a root whose links already name it. Its own records have stopped,
// and the news of its attachment is late. One that was not keeping pace with the root waits for that news.
func (ip *interpolator) keepWith(handle wire.Handle, root *vehicle, at, now core.Time) {
	const paceTolerance = 0.5 // of its speed
	i := slices.IndexFunc(ip.moving, func(v *vehicle) bool { return v.answersTo(handle) && v.isRemote() })
	if i < 0 {
		return
	}
	v := ip.moving[i]
	last := v.animation.track.newest()
	if v == root || v.isMember() || at <= last.at || last.Still() {
		return
	}
	track, limit := root.animation.track, ip.extrapolation(&root.animation)
	before, after := track.motion(last.at, limit), track.motion(at, limit)
	if last.Velocity.Dist(before.Velocity) > paceTolerance*last.Velocity.Len() {
		return
	}
	place := authority.Motion{Pose: entity.PoseIn(before.Pose, last.Pose), Drivetrain: last.Drivetrain}
	ip.addSample(v, &sample{at, entity.ToWorld(&after, &place), brief}, now)
}
