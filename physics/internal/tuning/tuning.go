// Package tuning holds the constants that the car's controller and the bound on its ability must agree on.
package tuning

// Constants of every wheeled vehicle.
const (
	AirDrag      = 3e-4    // m/s² per (m/s)², without a drag area
	ShiftUp      = 2.0 / 3 // of the greatest rpm, in an automatic, by default
	WheelInertia = 0.03    // of all the wheels, as a share of the vehicle's mass
	RevTime      = 5e-4    // s², the flywheel's inertia per unit of peak torque
)

// Bounds on a car's settings, which a tuned copy must keep to.
const (
	MaxTorque            = 1e6  // N·m/t
	MaxArea              = 1000 // m²
	MinDifferentialRatio = 0.1
)

const airDensity = 1.225 // kg/m³

// AirForce returns the m/s² per (m/s)² that the air gives a mass in kg, through
// an area in m² that includes the coefficient of drag or of lift.
func AirForce(area, mass float64) float64 { return airDensity / 2 * area / mass }
