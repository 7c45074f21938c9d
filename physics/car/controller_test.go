package car_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

const (
	dt   = 1.0 / 60
	mass = 1000
)

// bench is a car on level ground, moved by the simplest of engines.
type bench struct {
	car.Controller
	body    drive.Body
	grounds []car.Ground
}

func newBench(t *testing.T, change func(*car.Settings, *car.Chassis)) *bench {
	t.Helper()
	s, chassis := car.DefaultSettings(), car.Chassis{Mass: mass, Inertia: geom.Diagonal(geom.V(1500, 1800, 450))}
	s.Wheels = append(car.Axle(car.NewWheel(geom.V(1, 0.3, 1.5), true), 0), car.Axle(car.NewWheel(geom.V(1, 0.3, -1.5), false), 0)...)
	if change != nil {
		change(&s, &chassis)
	}
	rig, err := car.NewRig(s, chassis)
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{
		car.NewController(rig), drive.Body{Pose: geom.Pose{Position: geom.V(0, 0.6, 0), Rotation: geom.Identity()}, Gravity: 9.81},
		slices.Repeat([]car.Ground{{Normal: geom.V(0, 1, 0), Grip: 1}}, len(rig.Probes())),
	}
	b.hold(drive.Input{}, 3)
	return b
}

func (b *bench) hold(in drive.Input, seconds float64) {
	for range int(math.Round(seconds / dt)) {
		out, body := b.Step(&b.body, in, b.grounds, dt), &b.body
		body.Velocity, body.Spin = body.Velocity.AddScaled(out.Force, dt/mass).Add(geom.V(0, -9.81*dt, 0)), body.Spin.Add(out.Spin)
		body.Pose = geom.Pose{Position: body.Pose.Position.AddScaled(body.Velocity, dt), Rotation: geom.Turn(body.Spin.Scale(dt)).Mul(body.Pose.Rotation)}
		in.Shift = 0
	}
}

func (b *bench) launch(speed float64) {
	b.body.Velocity = geom.V(0, 0, speed)
	b.Match(&b.body)
}

func (b *bench) speed() float64               { return b.body.Velocity.Dot(b.body.Pose.Forward()) }
func (b *bench) wheel(i int) car.WheelReading { return b.Wheel(i, b.body.Pose) }

func between(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.5g, want %.5g..%.5g", what, got, low, high)
	}
}

func TestEachSpringIsSizedForItsOwnLoad(t *testing.T) {
	b := newBench(t, func(s *car.Settings, _ *car.Chassis) { s.Wheels[0].Mount.Z, s.Wheels[1].Mount.Z = 0.5, 0.5 })
	const omega = 2 * math.Pi * 1.6
	const sag = 9.81 / (omega * omega)
	for i, share := range []float64{0.375, 0.375, 0.125, 0.125} {
		between(t, "compression", b.wheel(i).Compression/sag, 0.999, 1.001)
		between(t, "share of the weight", b.wheel(i).Force/(mass*9.81), share-0.001, share+0.001)
		between(t, "height of the contact", b.wheel(i).Contact.Y, -1e-4, 1e-4)
		between(t, "height of the hub", b.wheel(i).Pose.Position.Y, 0.4999, 0.5001)
	}
}

func TestPreloadRaisesTheBodyNoFurtherThanTheTravel(t *testing.T) {
	sag := newBench(t, nil).wheel(0).Compression
	for preload, want := range map[float64]float64{0.05: sag - 0.05, 0.5: 0} {
		b := newBench(t, func(s *car.Settings, _ *car.Chassis) {
			for i := range s.Wheels {
				s.Wheels[i].Preload = preload
			}
		})
		between(t, "compression", b.wheel(0).Compression, want-0.002, want+0.002)
		between(t, "shake", b.body.Velocity.Len(), 0, 0.01)
	}
}

func TestTheBumpStopCatchesAHardLanding(t *testing.T) {
	b := newBench(t, nil)
	b.body.Velocity.Y = -15
	lowest, rebound := 1.0, 0.0
	for range 60 {
		b.hold(drive.Input{}, dt)
		lowest, rebound = min(lowest, b.body.Pose.Position.Y), max(rebound, b.body.Velocity.Y)
	}
	between(t, "lowest height", lowest, 0.23, 0.26)
	between(t, "rebound", rebound, 0, 3)
}

func TestAnAutomaticShiftsByRevsAndBrakesBeforeItReverses(t *testing.T) {
	b := newBench(t, nil)
	for b.State.Gear == 1 {
		b.hold(drive.Input{Accelerate: 0.5}, dt)
	}
	between(t, "rpm at the shift", b.State.RPM, 3900, 4150)
	var gears []drive.Gear
	for range 300 {
		speed := b.speed()
		if b.hold(drive.Input{Accelerate: -1}, dt); b.State.Gear < 0 && speed > 1 {
			t.Fatalf("reverse was engaged at %v m/s", speed)
		}
		gears = append(gears, b.State.Gear)
	}
	if diff := cmp.Diff([]drive.Gear{2, 1, -1}, slices.Compact(gears)); diff != "" {
		t.Error(diff)
	}
	between(t, "speed", b.speed(), -25, -10)
}

func TestAManualGearboxObeysItsLever(t *testing.T) {
	b := newBench(t, func(s *car.Settings, _ *car.Chassis) { s.ManualGearbox = true })
	b.hold(drive.Input{Accelerate: 1, Shift: -1}, 2)
	between(t, "rpm in neutral", b.State.RPM, 5800, 6000)
	between(t, "speed in neutral", b.speed(), -1e-6, 1e-6)
	b.hold(drive.Input{Accelerate: 1, Shift: 1}, 10)
	limit := 6000 * math.Pi / 30 / (2.66 * 3.42) * 0.5
	between(t, "speed in first, against the rev limit", b.speed()/limit, 0.97, 1)
	b.hold(drive.Input{Accelerate: -1}, 6)
	between(t, "speed after braking", b.speed(), -1e-3, 1e-3)
	b.hold(drive.Input{Accelerate: -1, Shift: -8}, 2)
	between(t, "speed in reverse", b.speed(), -20, -5)
}

func TestTheDifferentialsSendTorqueToTheWheelsThatGrip(t *testing.T) {
	speed := func(ratio, center float64, icy ...int) float64 {
		b := newBench(t, func(s *car.Settings, _ *car.Chassis) {
			s.LimitedSlipRatio, s.CenterSlipRatio = ratio, core.Some(center)
		})
		for _, i := range icy {
			b.grounds[i].Grip = 0.01
		}
		b.hold(drive.Input{Accelerate: 0.5}, 4)
		return b.body.Velocity.Len()
	}
	between(t, "gain with ice on the left", speed(1.4, 1e6, 0, 2)/speed(1e6, 1e6, 0, 2), 1.5, 50)
	between(t, "gain with ice in front", speed(1e6, 1.4, 0, 1)/speed(1e6, 1e6, 0, 1), 1.5, 50)
}

func TestWheelsSpinAndLock(t *testing.T) {
	b := newBench(t, nil)
	for i := range b.grounds {
		b.grounds[i].Grip = 0.2
	}
	b.hold(drive.Input{Accelerate: 1}, 3)
	between(t, "slip under power", b.wheel(0).SlipRatio, 1, 20)
	between(t, "acceleration in g", b.speed()/3/9.81, 0.18, 0.21)
	b.launch(10)
	b.hold(drive.Input{Jump: true}, 1)
	between(t, "slip of a rear wheel under the handbrake", b.wheel(2).SlipRatio, -1, -0.999)
	between(t, "slip of a front wheel", b.wheel(0).SlipRatio, -0.06, 0)
}

func TestAnAntiRollBarLessensRoll(t *testing.T) {
	roll := func(antiRoll float64) float64 {
		b := newBench(t, func(s *car.Settings, _ *car.Chassis) { s.AntiRoll = antiRoll })
		b.launch(15)
		b.hold(drive.Input{Right: 0.15}, 2)
		return b.wheel(0).Compression - b.wheel(1).Compression
	}
	// The bar adds twice its rate to that of a spring, which is about 25,000 N/m/t.
	between(t, "roll against that with no bar", roll(12_500)/roll(0), 0.45, 0.55)
}

func TestSteeringEasesAndFallsOffWithSpeed(t *testing.T) {
	b := newBench(t, func(s *car.Settings, _ *car.Chassis) { s.SteerFalloffSpeed, s.Wheels[2].Steer = 10, core.Some(-0.1) })
	b.hold(drive.Input{Right: 1}, 0.1)
	between(t, "angle after 0.1 s", b.wheel(0).Steer/-0.55, 0.299, 0.301)
	b.hold(drive.Input{Right: 1}, 1)
	between(t, "angle of a rear wheel", b.wheel(2).Steer, 0.1, 0.1)
	b.launch(20)
	b.hold(drive.Input{Right: 1}, dt)
	between(t, "lock at twice the speed", b.wheel(0).Steer/-0.55, 0.499, 0.501)
}

func TestMaxTiltStopsARollOver(t *testing.T) {
	for limit, want := range map[float64]float64{math.Pi / 3: 0.5, math.Pi: -1} {
		b := newBench(t, func(s *car.Settings, _ *car.Chassis) { s.MaxTilt = limit })
		b.grounds, b.body.Spin = nil, geom.V(0, 0, 3)
		least := 1.0
		for range 90 {
			b.hold(drive.Input{}, dt)
			least = min(least, b.body.Pose.Rotation.Rotate(geom.V(0, 1, 0)).Y)
		}
		between(t, "least uprightness", least, want-0.01, want+0.01)
	}
}

func TestLandingGearRollsFreeAndLegsDoNot(t *testing.T) {
	for _, c := range []struct {
		role      car.Role
		in        drive.Input
		low, high float64
	}{
		{car.Landing, drive.Input{Accelerate: 1}, 9.5, 10},
		{car.Landing, drive.Input{Jump: true}, -0.01, 0.01},
		{car.Legs, drive.Input{Accelerate: 1}, -0.01, 0.01},
		{car.Taxi, drive.Input{Accelerate: 1}, 20, 30},
	} {
		b := newBench(t, func(_ *car.Settings, chassis *car.Chassis) { chassis.Role = c.role })
		b.launch(10)
		b.hold(c.in, 3)
		between(t, "speed", b.speed(), c.low, c.high)
	}
}

func TestABadStepChangesNothing(t *testing.T) {
	b := newBench(t, nil)
	var before car.State
	before.CopyFrom(&b.State)
	outputs := []drive.Output{
		b.Step(&b.body, drive.Input{Right: math.NaN()}, b.grounds, dt),
		b.Step(&b.body, drive.Input{Right: 1}, b.grounds, 0),
		new(car.Controller).Step(&b.body, drive.Input{}, nil, dt),
	}
	if diff := cmp.Diff(make([]drive.Output, 3), outputs) + cmp.Diff(before, b.State); diff != "" {
		t.Error(diff)
	}
}
