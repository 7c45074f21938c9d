package motorpool

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// RoundTrip returns the least recent round trip to a player's client, which is at most [Limits.MaxRoundTrip].
// It is not known for a client that sends no pings, nor for a direct player before [Players.SetRoundTrip].
func (ps Players) RoundTrip(id core.PlayerID) (length time.Duration, known bool) {
	p, err := ps.world.roster.Find(id)
	if err != nil {
		return 0, false
	}
	return ps.world.gate.RoundTrip(p.Row)
}

// SetRoundTrip gives the round trip that the host has measured to a direct player: the
// least recent one, not an average. One over [Limits.MaxRoundTrip] counts as that.
func (ps Players) SetRoundTrip(id core.PlayerID, length time.Duration) error {
	p, err := ps.world.gate.FindLocal(id)
	if err != nil {
		return err
	}
	return ps.world.gate.SetRoundTrip(p, length)
}

// Lag returns how long after its simulation a vehicle's motion is dated. For a leased vehicle that is
// half its holder's round trip, and is known if that is. It is less for some seconds after a hand-over at speed.
// A direct player's client needs it to draw the vehicle in the present.
func (v Vehicles) Lag(id core.VehicleID) (lag time.Duration, known bool) {
	found, known := v.world.gate.Lag(id)
	return found.Lag, known
}
