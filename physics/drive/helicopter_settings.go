package drive

import "github.com/motorpool/motorpool/physics/internal/settings"

// HelicopterSettings describes a [Helicopter]. Start from [DefaultHelicopterSettings].
type HelicopterSettings struct {
	MaxLift          float64 // × weight, at full rotor speed
	ClimbSpeed       float64 // m/s
	DescendSpeed     float64 // m/s
	ClimbResponse    float64 // 1/s at which the rate of climb is corrected
	MaxTilt          float64 // rad, nose down or up
	BankAngle        float64 // rad, in a turn at speed
	TopSpeed         float64 // m/s at full tilt
	LevelRate        float64 // 1/s toward the wanted attitude
	AttitudeResponse float64 // 1/s toward the wanted spin
	YawRate          float64 // rad/s
	SpinUpRate       float64 // 1/s, of the rotor
	SpinDownRate     float64 // 1/s, of the rotor
	TiltInputRate    float64 // 1/s
	TurnInputRate    float64 // 1/s
	MaxRPM           float64 // for the dashboard
}

func helicopterTable(s *HelicopterSettings) settings.Table {
	return settings.Table{Name: "helicopter", Fields: []settings.Field{
		settings.Number("maxLift", &s.MaxLift, 2, 0, maxLoad),
		settings.Number("climbSpeed", &s.ClimbSpeed, 5, 0, maxSpeed),
		settings.Number("descendSpeed", &s.DescendSpeed, 4, 0, maxSpeed),
		settings.Number("climbResponse", &s.ClimbResponse, 2, 0, maxRate),
		settings.Number("maxTilt", &s.MaxTilt, 0.35, 0, maxLean),
		settings.Number("bankAngle", &s.BankAngle, 0.25, 0, maxLean),
		settings.Number("topSpeed", &s.TopSpeed, 30, minSpeed, maxSpeed),
		settings.Number("levelRate", &s.LevelRate, 3, 0, maxRate),
		settings.Number("attitudeResponse", &s.AttitudeResponse, 6, 0, maxRate),
		settings.Number("yawRate", &s.YawRate, 1.2, 0, maxRate),
		settings.Number("spinUpRate", &s.SpinUpRate, 0.25, 0, maxRate),
		settings.Number("spinDownRate", &s.SpinDownRate, 0.1, 0, maxRate),
		settings.Number("tiltInputRate", &s.TiltInputRate, 2, 0, maxRate),
		settings.Number("turnInputRate", &s.TurnInputRate, 3, 0, maxRate),
		settings.Number("maxRpm", &s.MaxRPM, 400, 0, maxRPM),
	}}
}

// DefaultHelicopterSettings returns the values that a missing setting takes.
func DefaultHelicopterSettings() HelicopterSettings { return settings.Default(helicopterTable) }

// Validate refuses a setting that is out of range, and names it.
func (s HelicopterSettings) Validate() error { return settings.Validate(helicopterTable, s) }

// MarshalJSON writes every setting.
func (s HelicopterSettings) MarshalJSON() ([]byte, error) {
	return settings.Marshal(helicopterTable, s)
}

// UnmarshalJSON gives a missing setting its default, and refuses an unknown or invalid one.
func (s *HelicopterSettings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal(helicopterTable, s, data)
}

// Array returns the saved form: version 1, then the fields in order.
func (s HelicopterSettings) Array() []float32 { return settings.Array(helicopterTable, s) }

// SetArray undoes Array. A value that is missing or not finite takes its default.
func (s *HelicopterSettings) SetArray(array []float32) error {
	return settings.SetArray(helicopterTable, s, array)
}
