package drive_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

type saved interface {
	Array() []float32
	SetArray([]float32) error
	Validate() error
}

// craft is a controller with default settings, and a way to change them.
type craft struct {
	drive.Controller
	settings saved
}

func fleet() []craft {
	boat := &drive.Boat{Settings: drive.DefaultBoatSettings()}
	helicopter := flyingHelicopter()
	plane := &drive.Plane{Settings: drive.DefaultPlaneSettings()}
	rocket := &drive.Rocket{Settings: drive.DefaultRocketSettings()}
	hover := &drive.Hover{Settings: drive.DefaultHoverSettings()}
	return []craft{
		{boat, &boat.Settings}, {helicopter, &helicopter.Settings}, {plane, &plane.Settings},
		{rocket, &rocket.Settings}, {hover, &hover.Settings},
	}
}

func drawInput(t *rapid.T) drive.Input {
	axis := rapid.Float64Range(-2, 2)
	return drive.Input{
		Accelerate: axis.Draw(t, "accelerate"), Right: axis.Draw(t, "right"), Lift: axis.Draw(t, "lift"),
		Vacant: rapid.Bool().Draw(t, "vacant"),
	}
}

func drawVec(t *rapid.T, name string, bound float64) geom.Vec {
	v := rapid.SliceOfN(rapid.Float64Range(-bound, bound), 3, 3).Draw(t, name)
	return geom.V(v[0], v[1], v[2])
}

// deep is water everywhere.
type deep struct{}

func (deep) Depth(geom.Vec) float64 { return 1 }

func drawBody(t *rapid.T) drive.Body {
	body := tonne()
	body.Pose.Rotation = geom.Turn(drawVec(t, "rotation", 3).Add(geom.V(0, 4, 0)))
	body.Velocity, body.Spin = drawVec(t, "velocity", 100), drawVec(t, "spin", 5)
	body.Gravity, body.Water = rapid.SampledFrom([]float64{0, gravity, 30}).Draw(t, "gravity"), deep{}
	return body
}

func TestAnyValidSettingsGiveFiniteOutput(t *testing.T) {
	extremes := rapid.SampledFrom([]float32{0, 1e-40, 0.01, 1, 1.2, 100, 1e3, 1e4, 1e6, -1})
	rapid.Check(t, func(t *rapid.T) {
		for _, c := range fleet() {
			for i := range c.settings.Array()[1:] {
				array := c.settings.Array()
				array[i+1] = extremes.Draw(t, "setting")
				_ = c.settings.SetArray(array) // a refusal keeps the last valid settings
			}
			body, in := drawBody(t), drawInput(t)
			for range 3 {
				if out := c.Step(body, in, dt); !out.Force.Finite() || !out.Torque.Finite() || !out.Spin.Finite() {
					t.Fatalf("%T gave %+v", c.Controller, out)
				}
			}
		}
	})
}

func TestOutputFollowsTheWorldsAxesAndTheMass(t *testing.T) {
	toZUp := geom.ZUp.Heading(0)
	rapid.Check(t, func(t *rapid.T) {
		light, in := drawBody(t), drawInput(t)
		// Keep clear of the poses where rounding picks the way to turn.
		light.Pose.Rotation = light.Pose.Rotation.Mul(geom.Turn(geom.V(0.123, 0.456, 0.789)))
		heavy := light
		heavy.Up, heavy.Mass, heavy.Inertia = geom.ZUp, 100*light.Mass, light.Inertia.Scale(100)
		heavy.Pose.Rotation = toZUp.Mul(light.Pose.Rotation)
		heavy.Velocity, heavy.Spin = toZUp.Rotate(light.Velocity), toZUp.Rotate(light.Spin)
		for i, c := range fleet() {
			want, got := c.Step(light, in, dt), fleet()[i].Step(heavy, in, dt)
			miss := toZUp.Rotate(want.Force).Dist(got.Force.Scale(0.01)) +
				toZUp.Rotate(want.Torque).Dist(got.Torque.Scale(0.01)) + toZUp.Rotate(want.Spin).Dist(got.Spin)
			if !(miss < 1e-5) {
				t.Fatalf("%T: %+v in a Y-up world, %+v in a Z-up one", c.Controller, want, got)
			}
		}
	})
}

func TestBadStepsDoNothing(t *testing.T) {
	body, full := tonne(), drive.Input{Accelerate: 1, Right: 1, Lift: 1}
	body.Water = deep{}
	for i, c := range fleet() {
		for _, out := range []drive.Output{
			c.Step(body, full, 0), c.Step(body, full, -1), c.Step(body, full, math.NaN()), c.Step(body, full, math.Inf(1)),
			c.Step(body, drive.Input{Accelerate: 1, Lift: math.NaN()}, dt),
		} {
			if out != (drive.Output{}) {
				t.Errorf("%T gave %+v", c.Controller, out)
			}
		}
		if c.Step(body, full, dt) != fleet()[i].Step(body, full, dt) {
			t.Errorf("%T changed its state", c.Controller)
		}
	}
}

func TestStepAllocatesNothing(t *testing.T) {
	body := tonne()
	body.Water, body.Velocity = deep{}, geom.V(1, 2, 20)
	for _, c := range fleet() {
		if n := testing.AllocsPerRun(10, func() { c.Step(body, drive.Input{Right: 1, Lift: 1}, dt) }); n != 0 {
			t.Errorf("%T allocates %v times", c.Controller, n)
		}
	}
}
