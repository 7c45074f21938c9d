package drive

// Bounds that the settings share. They are far beyond any sensible vehicle, and keep every result finite.
const (
	minSpeed = 0.01 // m/s, for a speed that divides
	maxSpeed = 1e4  // m/s
	maxRate  = 1e3  // 1/s or rad/s
	maxForce = 1e6  // N/t, or N·s/m/t
	maxLoad  = 100  // × weight
	maxLean  = 1.2  // rad, where lift still holds a helicopter up
	maxRPM   = 1e6
)
