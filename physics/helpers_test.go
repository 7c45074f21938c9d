package physics_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

const kmh = 1 / 3.6

// must is for calls that only a mistake in the test could make fail.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func between(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	t.Logf("%s: %.5g", what, got)
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.5g, want %.5g..%.5g", what, got, low, high)
	}
}

func ready(name string) physics.Definition { return must(physics.Ready(name)) }

func cuboid(width, height, length, mass float64) physics.Part {
	half := geom.V(width, height, length).Scale(0.5)
	return physics.Part{Min: half.Neg(), Max: half, Mass: mass}
}

func crate(width, height, length, mass float64) physics.Definition {
	return physics.Definition{Body: physics.Body{Boxes: []physics.Part{cuboid(width, height, length, mass)}}}
}

// testCar is the front-drive saloon on which other engines' handling and speed were measured.
func testCar() physics.Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.SuspensionMin, s.SuspensionMax, s.SuspensionFrequency = 0.3, 0.1, 0.3, 0.5, 1.5
	s.MaxSteerAngle, s.EngineTorque, s.ShiftTime, s.BrakeTorque = math.Pi/6, 500/1.5, 0.5, 1000
	rear := car.NewWheel(geom.V(0.9, -0.18, -1.4), false)
	rear.DriveShare = 0
	s.Wheels = append(car.Axle(car.NewWheel(geom.V(0.9, -0.18, 1.4), true), 0), car.Axle(rear, 0)...)
	d := crate(1.8, 0.4, 4, 0)
	d.Body.Ballast = []physics.Part{{Min: geom.V(-0.9, -0.4, -2), Max: geom.V(0.9, 0, 2), Mass: 1500}}
	d.Car = &s
	return d
}

func at(x, y, z float64) physics.Motion {
	return physics.Motion{Pose: geom.Pose{Position: geom.V(x, y, z)}}
}

func moving(m physics.Motion, x, y, z float64) physics.Motion {
	m.Velocity = geom.V(x, y, z)
	return m
}

func turned(m physics.Motion, x, y, z float64) physics.Motion {
	m.Pose.Rotation = geom.Turn(geom.V(x, y, z))
	return m
}

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: geom.V(x0, y0, z0), Max: geom.V(x1, y1, z1)}
}

// vehicle is one body of a space.
type vehicle struct {
	*physics.Space
	id core.VehicleID
}

func add(space *physics.Space, d physics.Definition, motion physics.Motion) vehicle {
	v := vehicle{space, core.VehicleID(space.Len() + 1)}
	check(space.Add(v.id, must(physics.Compile(d)), motion))
	return v
}

func on(terrain ...physics.Terrain) *physics.Space {
	return must(physics.NewSpace(physics.Config{Terrain: physics.Union(terrain...)}))
}

// parked returns a vehicle that has settled at the origin, on ground at height 0.
func parked(d physics.Definition, terrain ...physics.Terrain) vehicle {
	v := add(on(terrain...), d, at(0, must(physics.Compile(d)).SpawnHeight(), 0))
	v.wait(3)
	return v
}

// rolling returns a vehicle that has settled and then been given a speed.
func rolling(d physics.Definition, speed float64, terrain ...physics.Terrain) vehicle {
	v := parked(d, terrain...)
	check(v.Place(v.id, moving(v.read().Motion, 0, 0, speed)))
	v.press(drive.Input{})
	return v
}

func (v vehicle) read() physics.Reading      { return must(v.Read(v.id)) }
func (v vehicle) position() geom.Vec         { return v.read().Pose.Position }
func (v vehicle) speed() float64             { return v.read().Velocity.Len() }
func (v vehicle) top() geom.Vec              { return v.read().Pose.Rotation.Rotate(geom.V(0, 1, 0)) }
func (v vehicle) dashboard() drive.Dashboard { return must(v.Dashboard(v.id)) }
func (v vehicle) wheels() []car.WheelReading { return must(v.AppendWheels(nil, v.id)) }
func (v vehicle) press(in drive.Input)       { check(v.SetInput(v.id, in)) }
func (v vehicle) wait(seconds float64)       { v.until(seconds, func() bool { return false }) }
func (v vehicle) asleep() bool               { return v.read().Asleep }

func (v vehicle) state() *physics.State {
	state := new(physics.State)
	check(v.ReadState(v.id, state))
	return state
}

func (v vehicle) hold(in drive.Input, seconds float64) {
	v.press(in)
	v.wait(seconds)
}

// until steps until done, and returns how long that took, or +Inf if it took over limit seconds.
func (v vehicle) until(limit float64, done func() bool) float64 {
	for step := 1; step <= int(math.Round(limit*physics.StepRate)); step++ {
		if check(v.Step()); done() {
			return float64(step) * physics.StepSeconds
		}
	}
	return math.Inf(1)
}

// cruise steers while holding a speed, and calls watch after each step.
func (v vehicle) cruise(speed, right, seconds float64, watch func()) {
	v.until(seconds, func() bool {
		v.press(drive.Input{Accelerate: min(max(speed-v.speed(), 0), 1), Right: right})
		watch()
		return false
	})
}

// brakingDistance brakes to a stop.
func (v vehicle) brakingDistance() float64 {
	start := v.position()
	v.press(drive.Input{Accelerate: -1})
	v.until(30, func() bool { return v.speed() < 1 })
	return v.position().Dist(start)
}

// hills is the benchmark's heightfield, with so many samples a side around the origin.
func hills(samples int) *physics.Heightfield {
	edge := -1.25 * float64(samples)
	return must(physics.NewHeightfield(physics.HeightfieldConfig{
		X: edge, Z: edge, CellSize: 2.5, Columns: samples, Rows: samples,
		Height: func(x, z float64) float64 {
			sin, _ := geom.Sincos(x / 20)
			_, cos := geom.Sincos(z / 25)
			return 1.5 * sin * cos
		},
	}))
}

// blockFloor is a host's block world that is solid below height 0. Its grip
// alternates a little, so that the blocks do not merge.
func blockFloor() physics.Terrain {
	return must(physics.NewVoxels(1, func(x, y, z int) physics.Cell {
		return physics.Cell{Solid: y < 0, Grip: 1 + physics.Grip((x+z)&1)/1000}
	}))
}

// tiledFloor is a level mesh of squares one metre wide.
func tiledFloor() physics.Terrain {
	const columns, rows = 21, 241
	var vertices []geom.Vec
	var faces []physics.Face
	for i := range columns * rows {
		vertices = append(vertices, geom.V(float64(i%columns-10), 0, float64(i/columns-10)))
		if i%columns > 0 && i > columns {
			faces = append(faces, physics.Face{Corners: [3]int{i, i - 1, i - columns}}, physics.Face{Corners: [3]int{i - 1, i - columns, i - columns - 1}})
		}
	}
	return must(physics.NewMesh(vertices, faces))
}

// floors returns level ground at height 0 of every kind.
func floors() map[string]physics.Terrain {
	level := physics.HeightfieldConfig{X: -50, Z: -50, CellSize: 1, Columns: 101, Rows: 301, Height: func(_, _ float64) float64 { return 0 }}
	grid := must(physics.NewBlockGrid(0.5, [3]int{-20, -2, -20}, [3]int{40, 2, 500}, []physics.Cell{{Solid: true}}))
	var planks []physics.Solid
	for z := -10.0; z < 240; z++ {
		planks = append(planks, physics.Solid{Box: box(-10-z/100, -1, z, 10, 0, z+1)})
	}
	return map[string]physics.Terrain{
		"plane": physics.Plane{}, "heightfield": must(physics.NewHeightfield(level)), "voxels": blockFloor(),
		"block grid": grid, "boxes": must(physics.NewBoxes(planks...)), "mesh": tiledFloor(),
	}
}
