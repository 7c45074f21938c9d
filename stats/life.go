package stats

import (
	"fmt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Life says whether and how a player is alive. A server sends it as it is.
type Life struct {
	Phase    Phase
	Flags    Flags
	Number   LifeNumber
	Death    Death // while the phase is Dead; otherwise zero
	Revision core.Revision
}

// LifeNumber counts a player's lives from 1. Each revive or respawn starts the next.
type LifeNumber uint32

// Phase is a stage of a player's life. Its numbers are a format.
type Phase uint8

// The phases.
const (
	Alive          Phase = iota
	Dead                 // until the host revives or respawns
	RevivePending        // until the client confirms, or the timeout
	RespawnPending       // likewise
	Recovering           // alive and immune, for the grace time
)

// IsDead reports whether p is Dead or pending.
func (p Phase) IsDead() bool { return p == Dead || p.IsPending() }

// IsPending reports whether p waits for the client to confirm.
func (p Phase) IsPending() bool { return p == RevivePending || p == RespawnPending }

func (p Phase) String() string {
	names := [...]string{"alive", "dead", "revivepending", "respawnpending", "recovering"}
	if int(p) < len(names) {
		return names[p]
	}
	return fmt.Sprintf("phase(%d)", uint8(p))
}

// Flags is a set of life flags. Its bits are a format, and a client keeps
// those that it does not know.
type Flags uint32

// The life flags. The ledger acts only on FallShield; the rest are for the game.
const (
	Ghosted Flags = 1 << iota
	Frozen
	Invisible
	FallShield
)

// Has reports whether all of flags are in f.
func (f Flags) Has(flags Flags) bool { return f&flags == flags }

// Death says how a life ended. Every field is optional.
type Death struct {
	Killer  core.PlayerID // a known player, or 0
	Cause   Cause
	Weapon  Weapon
	Impulse geom.Vec // N·s, for the ragdoll
}

// Cause says what killed: the [Kind] of a lethal hit, one of the constants,
// or a name of the host's.
type Cause string

// The causes of deaths that come from neither a hit nor [Players.Kill].
const (
	CauseSet    Cause = "set"    // health was set to 0
	CauseImport Cause = "import" // the imported stats were those of a dead player
)
