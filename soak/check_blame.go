package main

import (
	"slices"

	"github.com/motorpool/motorpool/core"
)

// races lists, by request, the refusals that an honest client may get because
// the world changed first. Any other refusal is blame, which a host would act on.
var races = map[core.Request][]core.Code{
	core.RequestEnter: {
		core.ErrUnknownVehicle, core.ErrDead, core.ErrWrongBucket, core.ErrTooFar, core.ErrLocked, core.ErrLockedIn,
		core.ErrDestroyed, core.ErrNoSuchSeat, core.ErrSeatTaken, core.ErrVetoed, core.ErrNotViewer, core.ErrAttached,
	},
	core.RequestExit:  {core.ErrUnknownVehicle, core.ErrNotSeated, core.ErrLockedIn},
	core.RequestLease: {core.ErrUnknownVehicle, core.ErrNotDriver, core.ErrWrongMode, core.ErrAttached},
	core.RequestHitch: {
		core.ErrUnknownVehicle, core.ErrNotDriver, core.ErrWrongBucket, core.ErrNotViewer, core.ErrAttached, core.ErrCycle, core.ErrNotHitchable,
		core.ErrOccupied, core.ErrTooFar, core.ErrLimit, core.ErrDestroyed, core.ErrVetoed,
	},
	core.RequestUnhitch: {core.ErrUnknownVehicle, core.ErrNotDriver, core.ErrNotAttached, core.ErrNotHitchable, core.ErrVetoed},
	core.RequestWalk:    {core.ErrTooFar},
	core.RequestShot:    {core.ErrDead, core.ErrTooFar},
	core.RequestDamage: {
		core.ErrUnknownVehicle, core.ErrWrongBucket, core.ErrTooFar, core.ErrNotViewer, core.ErrVetoed, core.ErrDisabled, core.ErrInvulnerable,
	},
	core.RequestElectrics: {core.ErrUnknownVehicle},
	core.RequestInput:     {core.ErrWrongMode}, // a direct driver's input names no epoch
	core.RequestOpening:   {core.ErrUnknownVehicle, core.ErrWrongBucket, core.ErrTooFar, core.ErrNotViewer, core.ErrLocked},
	core.RequestLanding:   {core.ErrDisabled, core.ErrDead, core.ErrRecovering, core.ErrGodMode, core.ErrFallShield, core.ErrVetoed},
	core.RequestConfirm:   {core.ErrNotPending},
}

// checkBlame requires that no honest player is blamed.
func (r *run) checkBlame(e core.Refused) {
	r.tally.count("refusal", string(e.Code))
	p := r.player(e.Player)
	if p == nil || p.liar || e.Code == core.ErrEventsFull || slices.Contains(races[e.Request], e.Code) {
		return
	}
	r.fail("an honest player was blamed: %+v", e)
}
