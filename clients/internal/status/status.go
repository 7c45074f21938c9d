// Package status numbers the refusal codes for languages that have no Go errors.
package status

import (
	"slices"

	"github.com/motorpool/motorpool/core"
)

// Status says how a call went.
type Status int32

// The codes of the flat layer itself.
//
//nolint:errname // OK and Absent are no refusals
const (
	OK             core.Code = "ok"
	Absent         core.Code = "absent"       // what a Find call looked for is not in view
	ErrStaleHandle core.Code = "stale_handle" // freed, never issued, or of another kind
	ErrNullPointer core.Code = "null_pointer"
	ErrShortBuffer core.Code = "short_buffer" // make it as large as the size says, and repeat the call
	ErrBusy        core.Code = "busy"         // another call on the same handle has not returned
	ErrInternal    core.Code = "internal"     // a fault of the library; free the client
	ErrUnknown     core.Code = "unknown"      // a refusal that has no number in this version
)

// Codes has the code of each Status. Compiled games hold these numbers, so add only at the end.
var Codes = []core.Code{
	OK, Absent, ErrStaleHandle, ErrNullPointer, ErrShortBuffer, ErrBusy, ErrInternal, ErrUnknown,
	core.ErrNotFinite, core.ErrOutOfRange, core.ErrBadRotation, core.ErrInvalid, core.ErrUnknownName, core.ErrInCallback,
	core.ErrEventsFull, core.ErrLimit, core.ErrUnknownPlayer, core.ErrUnknownVehicle, core.ErrAlreadyJoined, core.ErrDuplicateKey,
	core.ErrNotOwner, core.ErrOwnerClosed, core.ErrWrongBucket, core.ErrTooFar, core.ErrDead, core.ErrVetoed,
	core.ErrDisabled, core.ErrNoSuchSeat, core.ErrSeatTaken, core.ErrLocked, core.ErrDestroyed, core.ErrLockedIn,
	core.ErrOccupied, core.ErrNotSeated, core.ErrSeated, core.ErrOccupancyMismatch, core.ErrNotDriver, core.ErrNotHolder,
	core.ErrWrongMode, core.ErrNotViewer, core.ErrStaleEpoch, core.ErrStaleTick, core.ErrClockAhead, core.ErrTooFast,
	core.ErrImplausible, core.ErrInvulnerable, core.ErrMalformed, core.ErrTooLarge, core.ErrRateLimited, core.ErrVersionMismatch,
	core.ErrHelloRequired, core.ErrTooSlow, core.ErrAttached, core.ErrNotAttached, core.ErrCycle, core.ErrNotHitchable,
	core.ErrHitchOpen, core.ErrNegative, core.ErrNotDead, core.ErrNotPending, core.ErrInTransition, core.ErrStaleLife,
	core.ErrStaleSequence, core.ErrStaleRevision, core.ErrRecovering, core.ErrGodMode, core.ErrFriendlyFire, core.ErrFallShield,
	core.ErrGuest, core.ErrFrozen,
}

// Of returns the status of a call that returned err.
func Of(err error) Status {
	if err == nil {
		return 0
	}
	if i := slices.Index(Codes, core.CodeOf(err)); i >= 0 {
		return Status(i)
	}
	return Of(ErrUnknown)
}
