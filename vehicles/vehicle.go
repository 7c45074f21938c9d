package vehicles

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
)

// Vehicle is everything that the server knows of one vehicle.
type Vehicle struct {
	State
	Owner     string // empty for the host
	Bucket    core.Bucket
	StableKey string
	Settings  Settings

	Coasting bool       // its lease ended in motion, and the server's physics is bringing it to rest
	Fallen   bool       // it has stopped below the terrain; see [Fell]
	Gear     drive.Gear // while the server simulates it
	Guest    bool       // another node of the cluster owns it, and changes are refused with [core.ErrGuest]
}

// State is what a vehicle's viewers know of it.
type State struct {
	ID core.VehicleID
	authority.Motion
	Holder  core.PlayerID // of the lease, or 0
	Epoch   authority.Epoch
	Mode    Mode
	Physics *physics.Model // or nil
	Tuning  physics.Tuning
	Fuel    float64 // the share of the tank that is left; a viewer has it rounded up to a percent

	Record     string        // the game's name for the model
	Appearance string        // the game's name for the look
	Revision   core.Revision // rises with every change but motion, fuel and authority
	Trim
	Damage      damage.State
	DamageStamp damage.Stamp // for reports made from this state
	Seats       int
	Occupants   []occupancy.Occupant // in seat order
	Props       props.Bag            // a viewer has only the public ones
}

// Trim is the part of the state that can be switched and switched back.
type Trim struct {
	Flags          Flags
	Primary        Color
	Secondary      Color
	Doors          Doors // that are open
	Windows        Doors // that are open; not broken glass
	ElectricsStamp ElectricsStamp
	Collision      physics.CollisionFilter // which other vehicles it meets
}

// ElectricsStamp counts the owner's writes to [Electrics]. A holder's report
// carries the one it has seen, so that it cannot undo a newer write.
type ElectricsStamp uint64

// Color is a paint, in red, green and blue.
type Color struct{ R, G, B uint8 }

// Validate refuses flags, doors, windows and groups that do not exist.
func (t Trim) Validate() error {
	return cmp.Or(
		core.CheckRange("flags", float64(t.Flags), 0, float64(AllFlags)),
		core.CheckRange("doors", float64(t.Doors), 0, float64(AllDoors)),
		core.CheckRange("windows", float64(t.Windows), 0, float64(AllWindows)),
		t.Collision.Validate(),
	)
}

// Clone returns a copy that shares nothing with s.
func (s State) Clone() State {
	s.Occupants = slices.Clone(s.Occupants)
	return s
}

// Driver returns who is in the driver's seat, or 0.
func (s State) Driver() core.PlayerID { return driverAmong(s.Occupants) }

func driverAmong(occupants []occupancy.Occupant) core.PlayerID {
	if len(occupants) > 0 && occupants[0].Seat == occupancy.Driver {
		return occupants[0].Player
	}
	return 0
}
