package bounds

import "github.com/motorpool/motorpool/core"

// CheckWeapon refuses a name that a hit cannot give its weapon.
func CheckWeapon(name string) error {
	const longest = 64 // bytes
	if len(name) > longest {
		return core.ErrOutOfRange.Because("weapon has %d bytes, and may have %d", len(name), longest)
	}
	return CheckText("weapon", name, 0, longest)
}
