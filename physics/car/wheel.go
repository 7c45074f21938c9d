package car

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/settings"
)

// MaxGrip bounds a tyre's grip, and a surface's.
const MaxGrip = 10

// Wheel describes one wheel. Start from [NewWheel]. An unset value takes the one in [Settings].
type Wheel struct {
	Mount               geom.Vec // m in the grid frame; the wheel hangs below it
	Front               bool     // by default it steers, and has no handbrake
	Radius              core.Option[float64]
	Width               core.Option[float64]
	SuspensionMin       core.Option[float64]
	SuspensionMax       core.Option[float64]
	SuspensionFrequency core.Option[float64]
	SuspensionDamping   core.Option[float64]
	Preload             float64              // m by which the spring is compressed while hanging free
	Steer               core.Option[float64] // rad at full lock; negative steers the other way
	DriveShare          float64              // of the engine's torque, against the other wheels' shares
	BrakeTorque         core.Option[float64]
	HandBrakeTorque     core.Option[float64]
	Grip                float64 // scales the tyre's friction
}

func (w *Wheel) table() settings.Table {
	return settings.Table{Name: "wheel", Fields: []settings.Field{
		settings.Point("mount", &w.Mount, geom.Vec{}),
		settings.Flag("front", &w.Front, false),
		settings.Optional("radius", &w.Radius, minRadius, maxLength),
		settings.Optional("width", &w.Width, 0, maxLength),
		settings.Optional("suspensionMin", &w.SuspensionMin, 0, maxLength),
		settings.Optional("suspensionMax", &w.SuspensionMax, 0, maxLength),
		settings.Optional("suspensionFrequency", &w.SuspensionFrequency, minFrequency, maxFrequency),
		settings.Optional("suspensionDamping", &w.SuspensionDamping, 0, maxDamping),
		settings.Number("preload", &w.Preload, 0, 0, maxLength),
		settings.Optional("steer", &w.Steer, -maxSteer, maxSteer),
		settings.Number("driveShare", &w.DriveShare, 1, 0, 1000),
		settings.Optional("brakeTorque", &w.BrakeTorque, 0, maxTorque),
		settings.Optional("handBrakeTorque", &w.HandBrakeTorque, 0, maxTorque),
		settings.Number("grip", &w.Grip, 1, 0, MaxGrip),
	}}
}

// NewWheel returns a driven wheel with the vehicle's settings.
func NewWheel(mount geom.Vec, front bool) Wheel {
	w := settings.Default((*Wheel).table)
	w.Mount, w.Front = mount, front
	return w
}

// Axle returns a left and a right wheel: w, and w mirrored about x = middle.
func Axle(w Wheel, middle float64) []Wheel {
	mirrored := w
	mirrored.Mount.X = middle + (middle - w.Mount.X)
	return []Wheel{w, mirrored}
}

// Validate refuses the first bad value, by name.
func (w Wheel) Validate() error { return settings.Validate((*Wheel).table, w) }

// Array returns the saved form: 16 values and no version, with NaN for unset.
func (w Wheel) Array() []float32 { return settings.Values((*Wheel).table, w) }

// SetArray loads the saved form. One of under 16 values gives only the mount and Front.
func (w *Wheel) SetArray(array []float32) error {
	if len(array) < 16 {
		array = array[:min(len(array), 4)]
	}
	return settings.SetValues((*Wheel).table, w, array)
}

// MarshalJSON returns every value that is set.
func (w Wheel) MarshalJSON() ([]byte, error) { return settings.Marshal((*Wheel).table, w) }

// UnmarshalJSON gives a missing field its default, and refuses an unknown one.
func (w *Wheel) UnmarshalJSON(data []byte) error { return settings.Unmarshal((*Wheel).table, w, data) }
