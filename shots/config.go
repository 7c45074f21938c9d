package shots

import (
	"time"
)

// MaxRewind is how far back a shot is traced at most, and how long poses are kept.
const MaxRewind = time.Second

// Config says what the server takes on trust from a shooter. A zero field takes its default.
type Config struct {
	// On keeps a history of poses. Without it, shots and questions about the past are refused.
	On   bool
	Rate float64 // shots a second from one player, with 2 s of burst; default 30
	// DrawDelay is how far beyond its round trip a player's shot may be rewound; default 300 ms.
	// A distant target, which is sent less often, gets the time between its records on top.
	DrawDelay time.Duration
	Tolerance float64 // m that something moving may be drawn from its history, and half that for a person who is near; default 1
	Muzzle    float64 // m that a shot may start from the shooter's head; default 2
}

// RunOver says how vehicles hurt the people that they hit. A zero field takes its default.
type RunOver struct {
	Harmless  bool    // impacts are raised, and hurt nobody
	SafeSpeed float64 // m/s up to which an impact does not hurt; default 3
	Damage    float64 // points for each m/s beyond that; default 7
	// LeasedBudget is the points that one player may deal in a minute with leased vehicles,
	// whose motion is only that player's word. By default it is 0, and they hurt nobody.
	LeasedBudget float64
}
