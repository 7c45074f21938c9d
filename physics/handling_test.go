package physics_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// The figures are those of the same car in Jolt 5.5.
func TestTheTestCarHandlesWithinAQuarterOfJolt(t *testing.T) {
	like := func(what string, got, jolt float64) { t.Helper(); between(t, what, got, 0.75*jolt, 1.25*jolt) }
	v := parked(testCar(), physics.Plane{})
	like("ride height", v.position().Y, 0.84)
	v.press(drive.Input{Accelerate: 1})
	like("0-100 km/h", v.until(20, func() bool { return v.speed() >= 100*kmh }), 10)
	like("100-0 km/h", v.brakingDistance(), 42)

	v = rolling(testCar(), 20*kmh, physics.Plane{})
	v.cruise(20*kmh, 1, 8, func() {})
	like("full-lock radius", v.speed()/-v.read().Spin.Y, 5.9)

	v = rolling(testCar(), 20, physics.Plane{})
	limit := 0.0
	for right := 0.02; right < 0.4; right += 0.02 {
		v.cruise(20, right, 1.5, func() {})
		before := v.read().Velocity
		v.cruise(20, right, 0.5, func() {})
		limit = max(limit, before.Unit().Cross(v.read().Velocity).Len()/0.5/physics.StandardGravity)
	}
	like("cornering in g", limit, 1.1)
}

func TestACarWhoseDriverIsGoneBrakesToAStop(t *testing.T) {
	for _, name := range []string{"car", "truck", "motorcycle", "amphibian"} {
		v := parked(ready(name), physics.Plane{})
		v.hold(drive.Input{Accelerate: 1}, 8)
		between(t, name+" speed", v.speed(), 14, 50)
		v.press(drive.EmptySeat())
		between(t, name+" time to sleep", v.until(20, v.asleep), 1, 12)
		between(t, name+" uprightness", v.top().Y, 0.99, 1)
	}
}

// slope is a host's own terrain: a plane through the origin that rises toward +Z.
type slope float64

func (s slope) Gather(_ geom.Box, patch *physics.Patch) {
	patch.AddPlane(geom.Vec{}, geom.V(0, math.Cos(float64(s)), -math.Sin(float64(s))), 1)
}

func TestABrakedCarDoesNotCreepOnASlope(t *testing.T) {
	const angle = 15 * math.Pi / 180
	for name, d := range map[string]physics.Definition{"test car": testCar(), "truck": ready("truck"), "motorcycle": ready("motorcycle")} {
		for way, yaw := range map[string]float64{"up": 0, "across": math.Pi / 2, "down": math.Pi, "aslant": 1} {
			space := must(physics.NewSpace(physics.Config{Terrain: slope(angle), NoSleep: true}))
			tilt := geom.Turn(geom.V(-angle, 0, 0))
			pose := geom.Pose{Position: tilt.Rotate(geom.V(0, must(physics.Compile(d)).SpawnHeight(), 0)), Rotation: tilt.Mul(geom.YUp.Heading(yaw))}
			v := add(space, d, physics.Motion{Pose: pose})
			v.wait(3)
			start := v.position()
			v.wait(60)
			between(t, name+" creep "+way, v.position().Dist(start), 0, 0.001)
		}
	}
}

func TestAStandingCarIsStillAndSleeps(t *testing.T) {
	for name, floor := range floors() {
		v := add(on(floor), testCar(), at(0.3, 1.1, 0.2))
		between(t, "time to sleep on "+name, v.until(5, v.asleep), 0.5, 3)
		between(t, "height on "+name, v.position().Y, 0.868, 0.872)
	}
	v := add(must(physics.NewSpace(physics.Config{Terrain: physics.Plane{}, NoSleep: true})), testCar(), at(0, 1, 0))
	v.wait(4)
	shake := 0.0
	v.until(5, func() bool { shake = max(shake, v.speed(), v.read().Spin.Len()); return false })
	between(t, "shake", shake, 0, 1e-5)
}

func TestBrakingIsStraightAndFollowsTheGrip(t *testing.T) {
	for _, grip := range []float64{1, 0.3} {
		v := rolling(testCar(), 100*kmh, physics.Plane{Grip: physics.Grip(grip)})
		sliding := 100 * kmh * 100 * kmh / (2 * grip * physics.StandardGravity)
		between(t, "distance against a plain slide", v.brakingDistance()/sliding, 0.83, 1.05)
		between(t, "drift", v.position().X, -0.01, 0.01)
		between(t, "yaw", geom.YUp.Yaw(v.read().Pose.Rotation), -0.001, 0.001)
	}
}

func TestHandlingIsTheSameAtAnyTickRate(t *testing.T) {
	measure := func(rate int) []float64 {
		v := add(on(physics.Plane{}), testCar(), at(0, 1, 0))
		tickUntil := func(done func() bool) (seconds float64) {
			for ; !done() && seconds < 30; seconds += 1 / float64(rate) {
				must(v.Advance(time.Second / time.Duration(rate)))
			}
			return seconds
		}
		tickUntil(v.asleep)
		height := v.position().Y
		v.press(drive.Input{Accelerate: 1})
		sprint := tickUntil(func() bool { return v.speed() >= 100*kmh })
		v.press(drive.Input{Accelerate: -1})
		start := v.position()
		tickUntil(func() bool { return v.speed() < 1 })
		return []float64{height, sprint, v.position().Dist(start)}
	}
	want := measure(60)
	for _, rate := range []int{20, 30, 128} {
		for i, got := range measure(rate) {
			between(t, []string{"ride height", "0-100 km/h", "braking distance"}[i]+" against 60 Hz", got/want[i], 0.98, 1.02)
		}
	}
}

func TestAMotorcycleLeansIntoItsTurn(t *testing.T) {
	for _, c := range []struct{ speed, right float64 }{{5, 0.5}, {12, -0.3}, {25, 0.1}} {
		v := rolling(ready("motorcycle"), c.speed, physics.Plane{})
		v.cruise(c.speed, c.right, 6, func() {})
		balanced := math.Atan(v.speed() * v.read().Spin.Y / physics.StandardGravity)
		left := v.read().Pose.Rotation.Rotate(geom.V(1, 0, 0))
		between(t, "lean against the formula", -math.Asin(left.Y)/balanced, 0.97, 1.03)
		between(t, "lean toward the turn", -balanced*math.Copysign(1, c.right), 0.1, math.Pi/4)
	}
}

func TestAMotorcycleStandsUpAndSleeps(t *testing.T) {
	v := add(on(physics.Plane{}), ready("motorcycle"), turned(at(0, 0.7, 0), 0, 0, 0.7))
	between(t, "time to sleep", v.until(5, v.asleep), 0.5, 3)
	between(t, "uprightness", v.top().Y, 0.9999, 1)
}

// A key gives full lock at once, at any speed.
func TestReadyVehiclesSurviveAKeyboard(t *testing.T) {
	for _, name := range []string{"car", "truck", "motorcycle", "amphibian"} {
		for _, runUp := range []float64{1, 4, 10, 40} {
			v := parked(ready(name), physics.Plane{})
			v.hold(drive.Input{Accelerate: 1}, runUp)
			speed, slide, upright := v.speed(), 0.0, 1.0
			for _, in := range []drive.Input{{Accelerate: 1, Right: 1}, {Accelerate: 1, Right: -1}, {Right: 1}, {Right: -1}, {}, {Accelerate: -1, Right: 1}} {
				v.press(in)
				v.until(1.5, func() bool {
					if r := v.read(); r.Velocity.Len() > 8 {
						slide = max(slide, math.Acos(min(r.Velocity.Unit().Dot(r.Pose.Forward()), 1)))
					}
					upright = min(upright, v.top().Y)
					return false
				})
			}
			t.Logf("%s from %.0f km/h", name, speed/kmh)
			between(t, name+" slide angle", slide, 0, 0.4)
			between(t, name+" uprightness", upright, map[bool]float64{true: 0.68, false: 0.97}[name == "motorcycle"], 1)
		}
	}
}
