package stats

import "github.com/motorpool/motorpool/core"

// Changed says that a player's stats have a new revision. Regeneration raises
// it at most four times a second, and when a pool becomes full.
type Changed struct {
	Player              core.PlayerID
	Health, MaxHealth   float64 // points
	Stamina, MaxStamina float64 // points
	Revision            core.Revision
	Reason              Reason
}

// Reason is a stable name for what changed a player's stats.
type Reason string

// The reasons.
const (
	ReasonSet         Reason = "set"
	ReasonRestore     Reason = "restore"
	ReasonMax         Reason = "max"
	ReasonRegenConfig Reason = "regen_config" // the switch, the rate or the delay
	ReasonRegen       Reason = "regen"
	ReasonSpend       Reason = "spend"
	ReasonDamage      Reason = "damage"
	ReasonHeal        Reason = "heal"
	ReasonArmour      Reason = "armour"
	ReasonGodMode     Reason = "god_mode"
	ReasonLife        Reason = "life" // a change of phase with no other reason
	ReasonImport      Reason = "import"
)

// Damaged is a hit that the ledger credited.
type Damaged struct {
	Victim core.PlayerID
	// Hit has the final amount, with what armour took and any overkill, and the life that it landed on.
	Hit
	Absorbed          float64 // points that armour took
	Health, MaxHealth float64 // points, afterwards
	Lethal            bool
}

// PhaseChanged says that a player is in another phase.
type PhaseChanged struct {
	Player          core.PlayerID
	Phase, Previous Phase
	Revision        core.Revision // of the player's [Life]
}

// FlagsChanged says that a player has other life flags.
type FlagsChanged struct {
	Player          core.PlayerID
	Flags, Previous Flags
	Revision        core.Revision // of the player's [Life]
}

// Died follows the [PhaseChanged] to Dead, and says how it came about.
type Died struct {
	Player core.PlayerID
	Death
}

// Respawning follows the [PhaseChanged] to RespawnPending, and says where to.
type Respawning struct {
	Player core.PlayerID
	Placement
}

// EventName returns "player_stats_changed".
func (Changed) EventName() string { return "player_stats_changed" }

// EventName returns "player_damaged".
func (Damaged) EventName() string { return "player_damaged" }

// EventName returns "player_phase_changed".
func (PhaseChanged) EventName() string { return "player_phase_changed" }

// EventName returns "player_flags_changed".
func (FlagsChanged) EventName() string { return "player_flags_changed" }

// EventName returns "player_died".
func (Died) EventName() string { return "player_died" }

// EventName returns "player_respawning".
func (Respawning) EventName() string { return "player_respawning" }
