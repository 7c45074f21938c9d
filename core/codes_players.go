package core

// Refusals of changes to a player's pools and life.
const (
	ErrNegative      Code = "negative" // an amount below 0, such as a client's attempt at a refill
	ErrNotDead       Code = "not_dead"
	ErrNotPending    Code = "not_pending"            // no revive or respawn waits to be confirmed
	ErrInTransition  Code = "transition_in_progress" // a revive or respawn waits to be confirmed
	ErrStaleLife     Code = "stale_life"             // meant for another life; networks cause this
	ErrStaleSequence Code = "stale_sequence"         // repeated or overtaken; networks cause this
	ErrStaleRevision Code = "stale_revision"         // sent before the host overwrote the pool; networks cause this
)

// Refusals of a hit on a player.
const (
	ErrRecovering   Code = "recovering"
	ErrGodMode      Code = "god_mode"
	ErrFriendlyFire Code = "friendly_fire"
	ErrFallShield   Code = "fall_shield"
)

// The kinds of request that concern a player's pools, life and shots.
const (
	RequestStamina Request = "stamina"
	RequestLanding Request = "landing"
	RequestShot    Request = "shot"
	RequestConfirm Request = "confirm" // of a revive or respawn
)
