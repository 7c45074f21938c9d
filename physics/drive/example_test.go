package drive_test

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

// A host with its own physics engine steps a controller and applies what it returns.
func Example() {
	const dt = 1.0 / 60
	ship := drive.Hover{Settings: drive.DefaultHoverSettings()}
	body := drive.Body{Pose: geom.Pose{Rotation: geom.Identity()}, Mass: 800, Gravity: 9.81}
	for range 5 * 60 {
		out := ship.Step(body, drive.Input{Accelerate: 1, Lift: 0.5}, dt)

		// These lines stand in for the engine.
		body.Velocity = body.Velocity.Add(out.Force.Scale(dt / body.Mass)).Sub(geom.V(0, body.Gravity*dt, 0))
		body.Spin = body.Spin.Add(out.Spin)
		body.Pose.Position = body.Pose.Position.Add(body.Velocity.Scale(dt))
		body.Pose.Rotation = geom.Turn(body.Spin.Scale(dt)).Mul(body.Pose.Rotation)
	}
	fmt.Println(ship.Dashboard(body))
	// Output: 90 km/h | climb +4.0 m/s
}

func ExampleInput_Clamp() {
	in, _ := drive.Input{Accelerate: 3, Right: -0.5, Lift: -2, Shift: -20}.Clamp()
	fmt.Println(in.Accelerate, in.Right, in.Lift, in.Shift)
	_, err := drive.Input{Right: math.Inf(1)}.Clamp()
	fmt.Println(err)
	// Output:
	// 1 -0.5 -1 -8
	// not_finite: right is +Inf, and must be in -1..1
}

func ExampleBoatSettings_UnmarshalJSON() {
	var s drive.BoatSettings
	err := json.Unmarshal([]byte(`{"topSpeed": 14, "keel": {"z": -0.3}}`), &s)
	fmt.Println(s.TopSpeed, s.Thrust, s.Keel, err)
	fmt.Println(json.Unmarshal([]byte(`{"sails": 2}`), &s))
	fmt.Println(json.Unmarshal([]byte(`{"reverseShare": 2}`), &s))
	// Output:
	// 14 3000 {0 -0.5 -0.3} <nil>
	// invalid: boat.sails is not a setting
	// out_of_range: boat.reverseShare is 2, and must be in 0..1
}

func ExampleRocketSettings_SetArray() {
	var s drive.RocketSettings
	err := s.SetArray([]float32{1, 3.5, float32(math.NaN()), 120})
	fmt.Println(s.Array(), err)
	// Output: [1 3.5 60 120 0.8 0.3 1.5 40 0.5 4 0.5 3] <nil>
}

func ExampleDashboard_String() {
	for _, d := range []drive.Dashboard{
		{Kind: drive.KindHelicopter, Speed: 20, Climb: -0.01, RPM: 400},
		{Kind: drive.KindPlane, Speed: 10, Throttle: 0.5, Climb: -3, Stalled: true},
		{Kind: drive.KindRocket, Speed: 90, Throttle: 1, Fuel: 0.25},
		{Kind: drive.KindHover, Speed: 25, Climb: 8},
		{Kind: drive.KindWheels, Speed: 20, Gear: 3, RPM: 3400},
		{Kind: drive.KindBoat, Speed: 5, RPM: 1200},
	} {
		fmt.Printf("%v: %v\n", d.Kind, d)
	}
	fmt.Println(drive.Gear(0), drive.Gear(-1), drive.Gear(-2))
	// Output:
	// helicopter: 72 km/h | climb +0.0 m/s | rotor 400 rpm
	// plane: 36 km/h | throttle 50% | climb -3.0 m/s | STALL
	// rocket: 324 km/h | throttle 100% | fuel 25%
	// hover: 90 km/h | climb +8.0 m/s
	// wheels: 72 km/h | D 3 | 3400 rpm
	// boat: 18 km/h | propeller 1200 rpm
	// N R R2
}
