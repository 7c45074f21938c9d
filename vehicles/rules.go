package vehicles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
)

// Rules are a game's choices. A zero field takes its default.
type Rules struct {
	MaxVehicles       int                  // default 250,000, at most [MaxSlots]
	Reach             float64              // m to a seat or a door; default 15
	LeaseDuration     time.Duration        // default 2 s
	SpeedLimit        float64              // m/s; default 200
	RecordSpeedLimits map[string]float64   // m/s, for records that differ
	RefereeAll        bool                 // judge every vehicle that has Physics, as if it had [Settings.Referee]
	ImmortalHealth    float64              // where an immortal vehicle's health stops; default 0.01
	SeatGrace         time.Duration        // that a dropped player's seat is held for a rejoin; default none
	TowRange          float64              // m that the holder of an assigned lease may be away; default 50
	MaxTowed          int                  // assigned leases that one player may hold; default 4
	HitchReach        float64              // m from a hitch within which a coupler is pulled on to it; default 3
	RecordTowPoints   map[string]TowPoints // by default the model's, and without one 2.5 m behind and ahead
	Witnesses         Witnesses
	Crashes           Crashes
	Props             props.Limits // for each vehicle, and in a world for each player too

	// AllowSeat may veto a seat request that has passed every other check.
	// Inside a veto, reads work and changes are refused.
	AllowSeat func(core.PlayerID, occupancy.Place) bool
	// AllowDamage may veto a damage report in the same way.
	AllowDamage func(core.PlayerID, core.VehicleID, damage.State) bool
	// AllowHitch and AllowUnhitch may veto a driver's requests in the same way.
	AllowHitch, AllowUnhitch HitchVeto
}

// Witnesses limits the damage reports of viewers who do not hold the lease.
type Witnesses struct {
	Off        bool          // refuse them all
	NoWrecking bool          // never let one destroy a vehicle
	Range      float64       // m; default 425, or in a world its stream-out radius
	WreckRange float64       // m within which an empty vehicle can be destroyed; default 75
	Floor      float64       // the least health that any other vehicle is left; default 0.05
	Budget     float64       // the health that one witness can take at once, over all vehicles; default 3
	Refill     time.Duration // for the budget to regain 1; default 10 s
}

// resolved returns the rules with their defaults, or what is wrong with them.
func (r Rules) resolved() (Rules, error) {
	r.MaxVehicles = cmp.Or(r.MaxVehicles, 250_000)
	r.Reach = cmp.Or(r.Reach, 15)
	r.LeaseDuration = cmp.Or(r.LeaseDuration, authority.DefaultDuration)
	r.SpeedLimit = cmp.Or(r.SpeedLimit, authority.DefaultSpeed)
	r.RecordSpeedLimits = maps.Clone(r.RecordSpeedLimits)
	r.ImmortalHealth = cmp.Or(r.ImmortalHealth, 0.01)
	r.TowRange = cmp.Or(r.TowRange, 50)
	r.MaxTowed = cmp.Or(r.MaxTowed, 4)
	r.HitchReach = cmp.Or(r.HitchReach, 3)
	r.RecordTowPoints = maps.Clone(r.RecordTowPoints)
	r.Crashes = r.Crashes.resolved()
	w := &r.Witnesses
	w.Range = cmp.Or(w.Range, 425)
	w.WreckRange = cmp.Or(w.WreckRange, 75)
	w.Floor = cmp.Or(w.Floor, 0.05)
	w.Budget = cmp.Or(w.Budget, 3)
	w.Refill = cmp.Or(w.Refill, 10*time.Second)

	const far = 4 * authority.MaxCoordinate
	const day = 86_400 // s
	err := cmp.Or(
		core.CheckRange("MaxVehicles", float64(r.MaxVehicles), 1, MaxSlots),
		core.CheckRange("Reach", r.Reach, 0, far),
		core.CheckRange("LeaseDuration in seconds", r.LeaseDuration.Seconds(), 0.1, day),
		core.CheckRange("SpeedLimit", r.SpeedLimit, 1, authority.MaxVelocity),
		core.CheckRange("ImmortalHealth", r.ImmortalHealth, 0, 1),
		checkTimer("SeatGrace", r.SeatGrace),
		core.CheckRange("TowRange", r.TowRange, 0, far),
		core.CheckRange("MaxTowed", float64(r.MaxTowed), 0, MaxSlots),
		core.CheckRange("HitchReach", r.HitchReach, 0, maxAnchor),
		core.CheckRange("Crashes.SafeSpeed", r.Crashes.SafeSpeed, 0, authority.MaxVelocity),
		core.CheckRange("Crashes.WreckSpeed", r.Crashes.WreckSpeed, r.Crashes.SafeSpeed+0.1, far),
		r.Props.Validate(),
		core.CheckRange("Witnesses.Range", w.Range, 0, far),
		core.CheckRange("Witnesses.WreckRange", w.WreckRange, 0, far),
		core.CheckRange("Witnesses.Floor", w.Floor, 0, 1),
		core.CheckRange("Witnesses.Budget", w.Budget, 0, MaxSlots),
		core.CheckRange("Witnesses.Refill in seconds", w.Refill.Seconds(), 0, day),
	)
	for _, record := range slices.Sorted(maps.Keys(r.RecordSpeedLimits)) {
		field := fmt.Sprintf("RecordSpeedLimits[%q]", record)
		err = cmp.Or(err, core.CheckRange(field, r.RecordSpeedLimits[record], 1, authority.MaxVelocity))
	}
	for _, record := range slices.Sorted(maps.Keys(r.RecordTowPoints)) {
		field, points := fmt.Sprintf("RecordTowPoints[%q]", record), r.RecordTowPoints[record]
		err = cmp.Or(err, core.CheckVec(field+".Hitch", points.Hitch, maxAnchor), core.CheckVec(field+".Coupler", points.Coupler, maxAnchor))
	}
	return r, err
}

func (r *Rules) leaseLimits(record string) authority.Limits {
	return authority.Limits{Speed: cmp.Or(r.RecordSpeedLimits[record], r.SpeedLimit), Duration: r.LeaseDuration}
}
