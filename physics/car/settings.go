package car

import (
	"cmp"
	"fmt"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/internal/settings"
	"github.com/motorpool/motorpool/physics/internal/tuning"
)

// Bounds on the lists in [Settings].
const (
	MaxWheels       = 64
	MaxGears        = 24 // forward, and again in reverse
	MaxTorquePoints = 64
)

// OpenDifferential is the slip ratio from which a differential is open: it never sends torque to the slower side.
const OpenDifferential = 100

// TorquePoint is a corner of an engine's torque curve, which is straight between points and level beyond them.
type TorquePoint struct {
	RPM    float64 `json:"rpm"`
	Torque float64 `json:"torque"` // in any unit: the curve is scaled so that its highest point is EngineTorque
}

// Kind says how the wheels are laid out.
type Kind uint8

// The layouts.
const (
	Car        Kind = iota // left-right pairs, front first; an odd last wheel stands alone
	Motorcycle             // one line, front to back; it leans
)

// Settings describes a wheeled vehicle. Start from [DefaultSettings] and add wheels.
type Settings struct {
	Kind                Kind
	WheelRadius         float64 // m
	WheelWidth          float64 // m
	SuspensionMin       float64 // m from the mount down to the hub, at the bump stop
	SuspensionMax       float64 // m, hanging free
	SuspensionFrequency float64 // Hz
	SuspensionDamping   float64 // 1 is critical
	MaxSteerAngle       float64 // rad
	EngineTorque        float64 // N·m/t at its peak
	BrakeTorque         float64 // N·m/t a wheel
	HandBrakeTorque     float64 // N·m/t a rear wheel
	MaxRPM              float64
	AntiRoll            float64 // N/m/t of difference in travel across a pair
	LimitedSlipRatio    float64 // how much faster one wheel of a pair may turn under power; see OpenDifferential
	DifferentialRatio   float64
	ManualGearbox       bool
	ShiftTime           float64              // s
	SteerFalloffSpeed   float64              // m/s above which the lock shrinks; 0 is never
	SteerRate           float64              // full travel a second; 0 is at once
	SteerReturnRate     float64              // the same, toward the centre
	ThrottleRate        float64              // the same
	MaxTilt             float64              // rad from upright; π lets it roll over
	MaxLean             float64              // rad, for a motorcycle
	Caster              float64              // rad, of a motorcycle's fork
	CenterSlipRatio     core.Option[float64] // between axles; unset is LimitedSlipRatio

	ABS               bool                 // the brake pedal never locks a wheel
	TractionControl   bool                 // the engine never spins one
	LoadSensitivity   float64              // 0..1; how far a tyre's stiffness and grip fall behind its load
	DragArea          core.Option[float64] // m², the drag coefficient × the frontal area; unset, drag follows the mass
	FrontDownforce    float64              // m², the lift coefficient × the area, over the foremost wheel
	RearDownforce     float64              // the same, over the rearmost
	LaunchRPM         core.Option[float64] // below which the clutch slips at full throttle; unset is IdleRPM
	ShiftUpRPM        core.Option[float64] // an automatic's, at full throttle; unset is 2/3 of MaxRPM
	ShiftDownRPM      core.Option[float64] // the same; unset is half of ShiftUpRPM
	LightShiftUpRPM   core.Option[float64] // as the throttle closes; unset is ShiftUpRPM
	LightShiftDownRPM core.Option[float64] // the same; unset keeps ShiftDownRPM's share of the upshift
	SpeedLimit        float64              // m/s at which the throttle closes; 0 is none

	TorqueCurve  []TorquePoint // by rising rpm; empty is 0.8 of the peak at either end, and the peak at 66% of the range
	Gears        []float64     // ratios, first gear first
	ReverseGears []float64     // negative ratios
	Wheels       []Wheel
}

const (
	degree       = math.Pi / 180
	minRadius    = 0.02
	maxLength    = 20
	minFrequency = 0.1
	maxFrequency = 30
	maxDamping   = 10
	maxSteer     = 1.5
	maxTorque    = tuning.MaxTorque
	maxRate      = 1000
	maxSlipRatio = 1e6
	maxRPM       = 100_000
	maxArea      = tuning.MaxArea
)

func (s *Settings) table() settings.Table {
	return settings.Table{Name: "car", Fields: []settings.Field{
		settings.Choice("kind", &s.Kind, "car", "motorcycle"),
		settings.Number("wheelRadius", &s.WheelRadius, 0.5, minRadius, maxLength),
		settings.Number("wheelWidth", &s.WheelWidth, 0.4, 0, maxLength),
		settings.Number("suspensionMin", &s.SuspensionMin, 0.05, 0, maxLength),
		settings.Number("suspensionMax", &s.SuspensionMax, 0.45, 0, maxLength),
		settings.Number("suspensionFrequency", &s.SuspensionFrequency, 1.6, minFrequency, maxFrequency),
		settings.Number("suspensionDamping", &s.SuspensionDamping, 0.5, 0, maxDamping),
		settings.Number("maxSteerAngle", &s.MaxSteerAngle, 0.55, 0, maxSteer),
		settings.Number("engineTorque", &s.EngineTorque, 450, 0, maxTorque),
		settings.Number("brakeTorque", &s.BrakeTorque, 1500, 0, maxTorque),
		settings.Number("handBrakeTorque", &s.HandBrakeTorque, 4000, 0, maxTorque),
		settings.Number("maxRpm", &s.MaxRPM, 6000, 2*IdleRPM, maxRPM),
		settings.Number("antiRoll", &s.AntiRoll, 0, 0, 1e6),
		settings.Number("limitedSlipRatio", &s.LimitedSlipRatio, 1.4, 1, maxSlipRatio),
		settings.Number("differentialRatio", &s.DifferentialRatio, 3.42, tuning.MinDifferentialRatio, 100),
		settings.Flag("manualGearbox", &s.ManualGearbox, false),
		settings.Number("shiftTime", &s.ShiftTime, 0.25, 0, 10),
		settings.Number("steerFalloffSpeed", &s.SteerFalloffSpeed, 0, 0, 1000),
		settings.Number("steerRate", &s.SteerRate, 3, 0, maxRate),
		settings.Number("steerReturnRate", &s.SteerReturnRate, 5, 0, maxRate),
		settings.Number("throttleRate", &s.ThrottleRate, 4, 0, maxRate),
		settings.Number("maxTilt", &s.MaxTilt, 60*degree, 0, math.Pi),
		settings.Number("maxLean", &s.MaxLean, 45*degree, 0, 70*degree),
		settings.Number("caster", &s.Caster, 25*degree, 0, 60*degree),
		settings.Optional("centerSlipRatio", &s.CenterSlipRatio, 1, maxSlipRatio),
		settings.Flag("abs", &s.ABS, false).OmitZero(),
		settings.Flag("tractionControl", &s.TractionControl, false).OmitZero(),
		settings.Number("loadSensitivity", &s.LoadSensitivity, 0, 0, 1).OmitZero(),
		settings.Optional("dragArea", &s.DragArea, 0, maxArea),
		settings.Number("frontDownforce", &s.FrontDownforce, 0, 0, maxArea).OmitZero(),
		settings.Number("rearDownforce", &s.RearDownforce, 0, 0, maxArea).OmitZero(),
		settings.Optional("launchRpm", &s.LaunchRPM, IdleRPM, maxRPM),
		settings.Optional("shiftUpRpm", &s.ShiftUpRPM, IdleRPM, maxRPM),
		settings.Optional("shiftDownRpm", &s.ShiftDownRPM, 0, maxRPM),
		settings.Optional("lightShiftUpRpm", &s.LightShiftUpRPM, IdleRPM, maxRPM),
		settings.Optional("lightShiftDownRpm", &s.LightShiftDownRPM, 0, maxRPM).Also(s.checkEngineSpeeds),
		settings.Number("speedLimit", &s.SpeedLimit, 0, 0, 1000).OmitZero(),
		settings.List("torqueCurve", &s.TorqueCurve, nil, s.checkTorqueCurve).AtMost(MaxTorquePoints).OmitZero(),
		settings.List("gears", &s.Gears, []float64{2.66, 1.78, 1.3, 1, 0.74}, func(name string) error {
			return checkGears(name, s.Gears, 0.05, 100)
		}).AtMost(MaxGears),
		settings.List("reverseGears", &s.ReverseGears, []float64{-2.9}, func(name string) error {
			return checkGears(name, s.ReverseGears, -100, -0.05)
		}).AtMost(MaxGears),
		settings.List("wheels", &s.Wheels, nil, s.checkWheels).AtMost(MaxWheels),
	}}
}

func (s *Settings) checkEngineSpeeds() error {
	points := s.shiftPoints()
	return cmp.Or(
		core.CheckRange("car.launchRpm", s.LaunchRPM.Or(IdleRPM), IdleRPM, s.MaxRPM),
		core.CheckRange("car.shiftUpRpm", points.up, IdleRPM, s.MaxRPM),
		core.CheckRange("car.shiftDownRpm", points.down, 0, points.up),
		core.CheckRange("car.lightShiftUpRpm", points.lightUp, IdleRPM, points.up),
		core.CheckRange("car.lightShiftDownRpm", points.lightDown, 0, points.lightUp),
	)
}

func (s *Settings) checkTorqueCurve(name string) error {
	lowest, peak := 0.0, 0.0
	for i, point := range s.TorqueCurve {
		err := cmp.Or(
			core.CheckRange(fmt.Sprintf("%s[%d].rpm", name, i), point.RPM, lowest, maxRPM),
			core.CheckRange(fmt.Sprintf("%s[%d].torque", name, i), point.Torque, 0, maxTorque),
		)
		if err != nil {
			return err
		}
		lowest, peak = point.RPM+1, max(peak, point.Torque)
	}
	if len(s.TorqueCurve) > 0 && peak == 0 {
		return core.ErrInvalid.Because("%s has no torque at any point", name)
	}
	return core.CheckRange("the length of "+name, float64(len(s.TorqueCurve)), 0, MaxTorquePoints)
}

func checkGears(name string, ratios []float64, low, high float64) error {
	for i, ratio := range ratios {
		if err := core.CheckRange(fmt.Sprintf("%s[%d]", name, i), ratio, low, high); err != nil {
			return err
		}
	}
	return core.CheckRange("the length of "+name, float64(len(ratios)), 1, MaxGears)
}

func (s *Settings) checkWheels(name string) error {
	if err := core.CheckRange("car.suspensionMax", s.SuspensionMax, s.SuspensionMin, maxLength); err != nil {
		return err
	}
	for i, w := range s.Wheels {
		shortest, longest := w.SuspensionMin.Or(s.SuspensionMin), w.SuspensionMax.Or(s.SuspensionMax)
		err := w.Validate()
		if err == nil {
			err = core.CheckRange("wheel.suspensionMax", longest, shortest, maxLength)
		}
		if err != nil {
			return fmt.Errorf("%w, in %s[%d]", err, name, i)
		}
	}
	return core.CheckRange("the length of "+name, float64(len(s.Wheels)), 0, MaxWheels)
}

// DefaultSettings returns every default, and no wheels.
func DefaultSettings() Settings { return settings.Default((*Settings).table) }

// Validate refuses the first bad value, by name.
func (s Settings) Validate() error { return settings.Validate((*Settings).table, s) }

// Array returns the saved form, which leaves out the torque curve, the gears and the wheels.
func (s Settings) Array() []float32 { return settings.Array((*Settings).table, s) }

// SetArray loads the saved form. A missing or non-finite value takes its default.
func (s *Settings) SetArray(array []float32) error {
	return settings.SetArray((*Settings).table, s, array)
}

// MarshalJSON returns every setting, gears and wheels included.
func (s Settings) MarshalJSON() ([]byte, error) { return settings.Marshal((*Settings).table, s) }

// UnmarshalJSON gives a missing field its default, and refuses an unknown one.
func (s *Settings) UnmarshalJSON(data []byte) error {
	return settings.Unmarshal((*Settings).table, s, data)
}
