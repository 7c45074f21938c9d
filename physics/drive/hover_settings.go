package drive

import "github.com/motorpool/motorpool/physics/internal/settings"

// HoverSettings describes a [Hover]. Start from [DefaultHoverSettings].
type HoverSettings struct {
	TopSpeed         float64 // m/s
	ReverseSpeed     float64 // share of top speed
	ClimbSpeed       float64 // m/s, up or down
	Acceleration     float64 // m/s² at most
	Grip             float64 // 1/s toward the wanted velocity
	YawRate          float64 // rad/s
	TurnInputRate    float64 // 1/s
	LevelRate        float64 // 1/s toward the wanted attitude
	BankAngle        float64 // rad, in a turn at speed
	PitchAngle       float64 // rad, nose down going ahead
	AttitudeResponse float64 // 1/s toward the wanted spin
	ParkWhenEmpty    bool    // with no driver, hang in the air rather than fall
}

func hoverTable(s *HoverSettings) settings.Table {
	return settings.Table{Name: "hover", Fields: []settings.Field{
		settings.Number("topSpeed", &s.TopSpeed, 25, minSpeed, maxSpeed),
		settings.Number("reverseSpeed", &s.ReverseSpeed, 0.5, 0, 1),
		settings.Number("climbSpeed", &s.ClimbSpeed, 8, 0, maxSpeed),
		settings.Number("acceleration", &s.Acceleration, 12, 0, maxRate),
		settings.Number("grip", &s.Grip, 2, 0, maxRate),
		settings.Number("yawRate", &s.YawRate, 1.5, 0, maxRate),
		settings.Number("turnInputRate", &s.TurnInputRate, 4, 0, maxRate),
		settings.Number("levelRate", &s.LevelRate, 4, 0, maxRate),
		settings.Number("bankAngle", &s.BankAngle, 0.3, 0, maxLean),
		settings.Number("pitchAngle", &s.PitchAngle, 0.1, 0, maxLean),
		settings.Number("attitudeResponse", &s.AttitudeResponse, 8, 0, maxRate),
		settings.Flag("parkWhenEmpty", &s.ParkWhenEmpty, true),
	}}
}

// DefaultHoverSettings returns the values that a missing setting takes.
func DefaultHoverSettings() HoverSettings { return settings.Default(hoverTable) }

// Validate refuses a setting that is out of range, and names it.
func (s HoverSettings) Validate() error { return settings.Validate(hoverTable, s) }

// MarshalJSON writes every setting.
func (s HoverSettings) MarshalJSON() ([]byte, error) { return settings.Marshal(hoverTable, s) }

// UnmarshalJSON gives a missing setting its default, and refuses an unknown or invalid one.
func (s *HoverSettings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal(hoverTable, s, data)
}

// Array returns the saved form: version 1, then the fields in order.
func (s HoverSettings) Array() []float32 { return settings.Array(hoverTable, s) }

// SetArray undoes Array. A value that is missing or not finite takes its default.
func (s *HoverSettings) SetArray(array []float32) error {
	return settings.SetArray(hoverTable, s, array)
}
