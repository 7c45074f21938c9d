package core

// Refusals that concern assemblies.
const (
	ErrAttached     Code = "attached" // the vehicle moves with the one that it hangs from
	ErrNotAttached  Code = "not_attached"
	ErrCycle        Code = "cycle"         // a vehicle would hang from itself
	ErrNotHitchable Code = "not_hitchable" // a driver may not hitch or unhitch this one
	ErrHitchOpen    Code = "hitch_open"    // a member's pose is not one that its joint allows
)
