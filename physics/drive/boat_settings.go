package drive

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/settings"
)

// BoatSettings describes a [Boat]. Start from [DefaultBoatSettings].
type BoatSettings struct {
	Propeller        geom.Vec // m, in the grid frame
	Rudder           geom.Vec // m, in the grid frame
	Keel             geom.Vec // m, in the grid frame
	Thrust           float64  // N/t, from rest
	TopSpeed         float64  // m/s at which thrust is gone
	ReverseShare     float64  // of thrust and top speed, astern
	RudderForce      float64  // N/t
	RudderSpeed      float64  // m/s that gives the rudder its full force
	PropWash         float64  // share of the rudder's force that full throttle gives at rest
	OutboardAngle    float64  // rad that the thrust swings with full rudder
	KeelDrag         float64  // N·s/m/t against side slip
	YawDamping       float64  // 1/s
	ThrottleRate     float64  // 1/s
	RudderRate       float64  // 1/s, away from the centre
	RudderReturnRate float64  // 1/s, toward the centre
	MaxRPM           float64  // for the dashboard
	MaxCoastDrag     float64  // m/s² that the hull may shed as the throttle closes; 0 for no limit
}

func boatTable(s *BoatSettings) settings.Table {
	return settings.Table{Name: "boat", Fields: []settings.Field{
		settings.Point("propeller", &s.Propeller, geom.V(0, -0.5, -2)),
		settings.Point("rudder", &s.Rudder, geom.V(0, -0.5, -2.5)),
		settings.Point("keel", &s.Keel, geom.V(0, -0.5, 0)),
		settings.Number("thrust", &s.Thrust, 3000, 0, maxForce),
		settings.Number("topSpeed", &s.TopSpeed, 8, minSpeed, maxSpeed),
		settings.Number("reverseShare", &s.ReverseShare, 0.4, 0, 1),
		settings.Number("rudderForce", &s.RudderForce, 1500, 0, maxForce),
		settings.Number("rudderSpeed", &s.RudderSpeed, 4, minSpeed, maxSpeed),
		settings.Number("propWash", &s.PropWash, 0.4, 0, 1),
		settings.Number("outboardAngle", &s.OutboardAngle, 0, -math.Pi/2, math.Pi/2),
		settings.Number("keelDrag", &s.KeelDrag, 3000, 0, maxForce),
		settings.Number("yawDamping", &s.YawDamping, 1.5, 0, maxRate),
		settings.Number("throttleRate", &s.ThrottleRate, 1.5, 0, maxRate),
		settings.Number("rudderRate", &s.RudderRate, 2.5, 0, maxRate),
		settings.Number("rudderReturnRate", &s.RudderReturnRate, 4, 0, maxRate),
		settings.Number("maxRpm", &s.MaxRPM, 1200, 0, maxRPM),
		settings.Number("maxCoastDrag", &s.MaxCoastDrag, 0, 0, maxRate).OmitZero(),
	}}
}

// DefaultBoatSettings returns the values that a missing setting takes.
func DefaultBoatSettings() BoatSettings { return settings.Default(boatTable) }

// Validate refuses a setting that is out of range, and names it.
func (s BoatSettings) Validate() error { return settings.Validate(boatTable, s) }

// MarshalJSON writes every setting.
func (s BoatSettings) MarshalJSON() ([]byte, error) { return settings.Marshal(boatTable, s) }

// UnmarshalJSON gives a missing setting its default, and refuses an unknown or invalid one.
func (s *BoatSettings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal(boatTable, s, data)
}

// Array returns the saved form: version 1, then the fields in order.
func (s BoatSettings) Array() []float32 { return settings.Array(boatTable, s) }

// SetArray undoes Array. A value that is missing or not finite takes its default.
func (s *BoatSettings) SetArray(array []float32) error { return settings.SetArray(boatTable, s, array) }
