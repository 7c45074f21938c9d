package drive

import "github.com/motorpool/motorpool/physics/internal/settings"

// RocketSettings describes a [Rocket]. Start from [DefaultRocketSettings].
type RocketSettings struct {
	Thrust           float64 // × weight at 9.81 m/s²
	BurnTime         float64 // s at full throttle; 0 is endless
	TerminalSpeed    float64 // m/s at which drag equals weight
	SteerRate        float64 // rad/s from the engine at full throttle
	RCSRate          float64 // rad/s from thrusters that need no fuel
	Stability        float64 // 1/s at which the fins turn the nose into the flow
	FinSpeed         float64 // m/s that gives the fins their full effect
	Upright          float64 // rad/s at most, standing up with a centred stick
	AttitudeResponse float64 // 1/s toward the wanted spin
	ThrottleRate     float64 // 1/s
	StickRate        float64 // 1/s
}

func rocketTable(s *RocketSettings) settings.Table {
	return settings.Table{Name: "rocket", Fields: []settings.Field{
		settings.Number("thrust", &s.Thrust, 2, 0, maxLoad),
		settings.Number("burnTime", &s.BurnTime, 60, 0, 1e9),
		settings.Number("terminalSpeed", &s.TerminalSpeed, 90, minSpeed, maxSpeed),
		settings.Number("steerRate", &s.SteerRate, 0.8, 0, maxRate),
		settings.Number("rcsRate", &s.RCSRate, 0.3, 0, maxRate),
		settings.Number("stability", &s.Stability, 1.5, 0, maxRate),
		settings.Number("finSpeed", &s.FinSpeed, 40, minSpeed, maxSpeed),
		settings.Number("upright", &s.Upright, 0.5, 0, maxRate),
		settings.Number("attitudeResponse", &s.AttitudeResponse, 4, 0, maxRate),
		settings.Number("throttleRate", &s.ThrottleRate, 0.5, 0, maxRate),
		settings.Number("stickRate", &s.StickRate, 3, 0, maxRate),
	}}
}

// DefaultRocketSettings returns the values that a missing setting takes.
func DefaultRocketSettings() RocketSettings { return settings.Default(rocketTable) }

// Validate refuses a setting that is out of range, and names it.
func (s RocketSettings) Validate() error { return settings.Validate(rocketTable, s) }

// MarshalJSON writes every setting.
func (s RocketSettings) MarshalJSON() ([]byte, error) { return settings.Marshal(rocketTable, s) }

// UnmarshalJSON gives a missing setting its default, and refuses an unknown or invalid one.
func (s *RocketSettings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal(rocketTable, s, data)
}

// Array returns the saved form: version 1, then the fields in order.
func (s RocketSettings) Array() []float32 { return settings.Array(rocketTable, s) }

// SetArray undoes Array. A value that is missing or not finite takes its default.
func (s *RocketSettings) SetArray(array []float32) error {
	return settings.SetArray(rocketTable, s, array)
}
