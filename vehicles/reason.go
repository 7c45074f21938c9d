package vehicles

// Reason says why a seat, a lease or a whole vehicle came or went. The values
// are part of the protocol.
type Reason uint8

// The reasons.
const (
	ReasonRequest     Reason = iota + 1 // the player asked for the seat or the lease
	ReasonExit                          // the player got out
	ReasonSeatChange                    // the player took another seat
	ReasonDeath                         // the player died or respawned
	ReasonDisconnect                    // the player left the world
	ReasonMoved                         // the host moved the player alone
	ReasonTimeout                       // the lease ran out
	ReasonTeleport                      // the owner moved the vehicle
	ReasonImplausible                   // the holder reported a jump
	ReasonDestroyed                     // the vehicle became a wreck
	ReasonRemoved                       // the owner removed the vehicle
	ReasonOwnerClosed                   // the vehicle went with its owner
	ReasonStreamedOut                   // the vehicle left a client's view
	ReasonOwner                         // the owner seated or ejected the player, or gave or took the lease
	ReasonReconnect                     // the player came back to a held seat
	ReasonStrayed                       // the holder of an assigned lease went too far
	ReasonExpired                       // the vehicle's time to live ran out
	ReasonAbandoned                     // the vehicle was empty and unseen for too long
	ReasonSimulation                    // the owner changed the mode or the physics
	ReasonAttached                      // the vehicle was attached to another
	ReasonBroken                        // its joint was pulled beyond the breaking force
)

// String returns a stable snake_case name.
func (r Reason) String() string {
	names := [...]string{
		"none", "request", "exit", "seat_change", "death", "disconnect", "moved", "timeout", "teleport",
		"implausible_jump", "destroyed", "removed", "owner_closed", "streamed_out",
		"owner", "reconnect", "strayed", "expired", "abandoned", "simulation", "attached", "broken",
	}
	if int(r) >= len(names) {
		return "unknown"
	}
	return names[r]
}
