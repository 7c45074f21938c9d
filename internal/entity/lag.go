package entity

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// Lag returns how long after its simulation a root vehicle's motion is dated. It is the sum of two
// rows' Lag: the holder's, if any, is half the round trip, and the vehicle's is negative while it is dated early.
func (t *Table) Lag(root Row, holder core.PlayerID) time.Duration {
	lag := t.At(root).Lag
	if holder == 0 {
		return lag
	}
	if person := t.Person(holder); person != None {
		lag += t.At(person).Lag
	}
	return lag
}
