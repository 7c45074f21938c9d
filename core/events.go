package core

// Event is something that happened. Every event is a plain struct, passed by
// value and safe to keep; tell them apart with a type switch.
type Event interface {
	// EventName is a stable snake_case name, for logs and scripts.
	EventName() string
}

// Request names a kind of thing that a player asks for or reports.
type Request string

// The kinds of request.
const (
	RequestPacket    Request = "packet" // a whole packet, whatever it held
	RequestHello     Request = "hello"
	RequestEnter     Request = "enter"
	RequestExit      Request = "exit"
	RequestLease     Request = "lease"
	RequestMotion    Request = "motion"
	RequestInput     Request = "input"
	RequestDamage    Request = "damage"
	RequestElectrics Request = "electrics"
	RequestOpening   Request = "opening"
	RequestHitch     Request = "hitch"
	RequestUnhitch   Request = "unhitch"
	RequestWalk      Request = "walk"
	RequestCustom    Request = "custom"
)

// Refused says that a player's request was turned down. Hosts feed it to
// their anti-cheat. Like refusals that wait in the queue together become one.
type Refused struct {
	Player  PlayerID
	Request Request
	Code    Code
	Vehicle VehicleID // of the first of them, or 0
	Detail  string    // likewise: what was wrong, for a log; empty if the code says it all
	Count   int
}

// PlayerJoined says that a player is now in the world.
type PlayerJoined struct{ Player PlayerID }

// PlayerLeft says that a player is no longer in the world.
type PlayerLeft struct{ Player PlayerID }

// PlayerPropChanged says that one key of a player's own state was set or deleted.
type PlayerPropChanged struct {
	Player PlayerID
	Key    string
}

// TooSlow says that a player's backlog passed its limit. The player is sent
// nothing more, and the host should close the connection.
type TooSlow struct{ Player PlayerID }

// Custom carries one of the host's own messages from a player.
type Custom struct {
	Player PlayerID
	Data   []byte
}

// EventName returns "refused".
func (Refused) EventName() string { return "refused" }

// EventName returns "player_joined".
func (PlayerJoined) EventName() string { return "player_joined" }

// EventName returns "player_left".
func (PlayerLeft) EventName() string { return "player_left" }

// EventName returns "player_prop_changed".
func (PlayerPropChanged) EventName() string { return "player_prop_changed" }

// EventName returns "too_slow".
func (TooSlow) EventName() string { return "too_slow" }

// EventName returns "custom".
func (Custom) EventName() string { return "custom" }
