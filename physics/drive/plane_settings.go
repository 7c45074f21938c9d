package drive

import (
	"math"

	"github.com/motorpool/motorpool/physics/internal/settings"
)

// PlaneSettings describes a [Plane]. Start from [DefaultPlaneSettings].
type PlaneSettings struct {
	Thrust           float64 // N/t
	TopSpeed         float64 // m/s at which drag equals full thrust
	StallSpeed       float64 // m/s, the slowest at which the wing carries the weight
	StallAngle       float64 // rad
	Incidence        float64 // rad of the wing above the nose
	InducedDrag      float64 // share of lift, at the stall angle
	MaxLoad          float64 // × weight, the most lift
	SideDrag         float64 // N·s/m/t against side slip
	ControlSpeed     float64 // m/s that gives the controls their full effect
	PitchRate        float64 // rad/s
	RollRate         float64 // rad/s
	YawRate          float64 // rad/s of rudder with full roll
	Stability        float64 // 1/s at which the tail turns the nose into the flow
	RollLevel        float64 // 1/s at which the wings level with a centred stick
	AttitudeResponse float64 // 1/s toward the wanted spin
	ThrottleRate     float64 // 1/s
	StickRate        float64 // 1/s
	IdleRPM          float64 // for the dashboard
	MaxRPM           float64 // for the dashboard
}

func planeTable(s *PlaneSettings) settings.Table {
	return settings.Table{Name: "plane", Fields: []settings.Field{
		settings.Number("thrust", &s.Thrust, 3500, 0, maxForce),
		settings.Number("topSpeed", &s.TopSpeed, 40, minSpeed, maxSpeed),
		settings.Number("stallSpeed", &s.StallSpeed, 15, minSpeed, maxSpeed),
		settings.Number("stallAngle", &s.StallAngle, 0.26, 0.01, math.Pi/2),
		settings.Number("incidence", &s.Incidence, 0.05, -math.Pi/2, math.Pi/2),
		settings.Number("inducedDrag", &s.InducedDrag, 0.1, 0, 10),
		settings.Number("maxLoad", &s.MaxLoad, 4, 0, maxLoad),
		settings.Number("sideDrag", &s.SideDrag, 2000, 0, maxForce),
		settings.Number("controlSpeed", &s.ControlSpeed, 12, minSpeed, maxSpeed),
		settings.Number("pitchRate", &s.PitchRate, 1.2, 0, maxRate),
		settings.Number("rollRate", &s.RollRate, 2, 0, maxRate),
		settings.Number("yawRate", &s.YawRate, 0.4, 0, maxRate),
		settings.Number("stability", &s.Stability, 2.5, 0, maxRate),
		settings.Number("rollLevel", &s.RollLevel, 0.5, 0, maxRate),
		settings.Number("attitudeResponse", &s.AttitudeResponse, 5, 0, maxRate),
		settings.Number("throttleRate", &s.ThrottleRate, 0.5, 0, maxRate),
		settings.Number("stickRate", &s.StickRate, 4, 0, maxRate),
		settings.Number("idleRpm", &s.IdleRPM, 800, 0, maxRPM),
		settings.Number("maxRpm", &s.MaxRPM, 2600, 0, maxRPM),
	}}
}

// DefaultPlaneSettings returns the values that a missing setting takes.
func DefaultPlaneSettings() PlaneSettings { return settings.Default(planeTable) }

// Validate refuses a setting that is out of range, and names it.
func (s PlaneSettings) Validate() error { return settings.Validate(planeTable, s) }

// MarshalJSON writes every setting.
func (s PlaneSettings) MarshalJSON() ([]byte, error) { return settings.Marshal(planeTable, s) }

// UnmarshalJSON gives a missing setting its default, and refuses an unknown or invalid one.
func (s *PlaneSettings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal(planeTable, s, data)
}

// Array returns the saved form: version 1, then the fields in order.
func (s PlaneSettings) Array() []float32 { return settings.Array(planeTable, s) }

// SetArray undoes Array. A value that is missing or not finite takes its default.
func (s *PlaneSettings) SetArray(array []float32) error {
	return settings.SetArray(planeTable, s, array)
}
