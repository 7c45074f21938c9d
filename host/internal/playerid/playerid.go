// Package playerid gives each subject a player id of its own.
package playerid

import (
	"math/rand/v2"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
)

const (
	// First is the lowest id of a subject. Players without one have ids below it.
	First core.PlayerID = 1 << 32
	// end keeps ids to 14 digits, which Lua prints exactly even from a float.
	end core.PlayerID = 1 << 46
	// FirstPed is the lowest id of the people without a connection that resources make. Theirs have 14 digits too.
	FirstPed = end
)

// IsPed reports whether an id is among those that are kept for resources' peds.
func IsPed(id core.PlayerID) bool { return id >= FirstPed && id < FirstPed+1<<40 }

// Directory holds the id of each subject. The zero value is ready.
type Directory struct {
	bySubject map[string]core.PlayerID
	taken     map[core.PlayerID]bool
}

// Add notes an id that was issued earlier. It reports false for one that is not a subject's to have.
func (d *Directory) Add(subject string, id core.PlayerID) bool {
	if id < First || id >= end || d.taken[id] {
		return false
	}
	if d.taken == nil {
		d.bySubject, d.taken = map[string]core.PlayerID{}, map[core.PlayerID]bool{}
	}
	d.bySubject[subject], d.taken[id] = id, true
	return true
}

// Issue returns a subject's id, and whether it is new. New ids are random: they
// say nothing of the subject, and a server that has lost its store does not give the old ones to others.
func (d *Directory) Issue(world *motorpool.World, subject string) (id core.PlayerID, isNew bool) {
	if id, known := d.bySubject[subject]; known {
		return id, false
	}
	for {
		id = First + rand.N(end-First)
		if _, joined := world.Players().Get(id); !joined && d.Add(subject, id) {
			return id, true
		}
	}
}
