package motorpool

import "github.com/motorpool/motorpool/vehicles"

// Owner is a named part of the game, such as a script or a match. It can
// change only the vehicles that it made, and closing it removes them.
type Owner struct {
	vehicles.Owner
}

// Owner returns the open owner of this name, opening one if there is none. The
// name has 1 to 128 characters, or else everything that the owner tries is refused.
func (w *World) Owner(name string) Owner { return Owner{w.vehicles.Owner(name)} }
