package core

// Refusals of a value, wherever it is given.
const (
	ErrNotFinite   Code = "not_finite"   // NaN or infinity
	ErrOutOfRange  Code = "out_of_range" // beyond the field's bounds
	ErrBadRotation Code = "bad_rotation" // not a unit quaternion
	ErrInvalid     Code = "invalid"      // in range, but meaningless or at odds with another field
	ErrUnknownName Code = "unknown_name" // no such seat, door, zone, pane or scope
)

// Refusals of any change.
const (
	ErrInCallback Code = "in_callback"   // asked for from inside a veto or another callback
	ErrEventsFull Code = "events_full"   // the events must be drained first
	ErrLimit      Code = "limit_reached" // a configured count is used up
)

// Refusals that concern who or what is named.
const (
	ErrUnknownPlayer  Code = "unknown_player"
	ErrUnknownVehicle Code = "unknown_vehicle"
	ErrAlreadyJoined  Code = "already_joined"
	ErrDuplicateKey   Code = "duplicate_key"
	ErrNotOwner       Code = "not_owner"
	ErrOwnerClosed    Code = "owner_closed"
	ErrWrongBucket    Code = "wrong_bucket"
	ErrTooFar         Code = "too_far"
	ErrDead           Code = "dead"
	ErrVetoed         Code = "vetoed"   // by the host's callback
	ErrDisabled       Code = "disabled" // by the host's configuration
)

// Refusals of seats and openings.
const (
	ErrNoSuchSeat        Code = "no_such_seat"
	ErrSeatTaken         Code = "seat_taken"
	ErrLocked            Code = "locked"
	ErrDestroyed         Code = "destroyed"
	ErrLockedIn          Code = "locked_in"
	ErrOccupied          Code = "occupied"
	ErrNotSeated         Code = "not_seated"
	ErrSeated            Code = "seated" // only a player on foot can do this
	ErrOccupancyMismatch Code = "occupancy_mismatch"
)

// Refusals of leases, motion and reports.
const (
	ErrNotDriver    Code = "not_driver"
	ErrNotHolder    Code = "not_holder"
	ErrWrongMode    Code = "wrong_mode" // somebody else moves the vehicle
	ErrNotViewer    Code = "not_viewer"
	ErrStaleEpoch   Code = "stale_epoch" // sent before the sender's lease ended; networks cause this
	ErrStaleTick    Code = "stale_tick"  // repeated or overtaken; networks cause this
	ErrClockAhead   Code = "clock_ahead"
	ErrTooFast      Code = "too_fast"
	ErrImplausible  Code = "implausible_jump"
	ErrInvulnerable Code = "invulnerable"
)

// Refusals of a packet or a connection.
const (
	ErrMalformed       Code = "malformed"
	ErrTooLarge        Code = "too_large"
	ErrRateLimited     Code = "rate_limited"
	ErrVersionMismatch Code = "version_mismatch"
	ErrHelloRequired   Code = "hello_required"
	ErrTooSlow         Code = "too_slow"
)
