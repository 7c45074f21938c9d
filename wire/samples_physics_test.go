package wire_test

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const withAdditions = `{"body": {"blocks": [{"at": [0, 0, 0]}], "restitution": 0.5}, "car": {"abs": true}, "hitch": [0, 0, -1]}`

func crate() *physics.Model {
	return modelOf(`{"body": {"blocks": [{"at": [0, 0, 0], "mass": 100}]}, "seats": [{"exit": {"x": 2}}]}`)
}

func modelOf(text string) *physics.Model {
	definition, err := physics.ParseDefinition([]byte(text))
	if err != nil {
		panic(err)
	}
	model, err := physics.Compile(definition)
	if err != nil {
		panic(err)
	}
	return model
}

func rolling() physics.State {
	state := physics.State{Input: drive.Input{Accelerate: 1, Right: -0.25, Jump: true, Shift: -1}, Placed: true, Rested: 2}
	state.Pose, state.Velocity, state.Spin = driving().Pose, geom.V(0, 0, 12.5), geom.V(0, 0.25, 0)
	state.Car = car.State{Steer: -0.125, Throttle: 0.75, RPM: 3100, TorqueScale: 1, Gear: 2, Wheels: []car.WheelState{
		{Spin: 40, Roll: 1, Steer: 0.1, Length: 0.3, Load: 2.5, Along: 0.5, Across: -0.2, Contact: geom.V(1, 0, 2), OnGround: true, GripScale: 1},
		{Spin: 41, Length: 0.5, SlipAlong: 0.02, SlipSide: -0.01, GripScale: 0.5},
	}}
	return state
}

func limping() physics.State {
	state := rolling()
	state.Input.Brake, state.Car.Wheels[0].Surface, state.Car.Wheels[1].Flat = 0.75, 300, true
	return state
}

func aboutPhysics() []wire.Message {
	return []wire.Message{
		&wire.Model{Number: 1, Physics: crate()},
		&wire.Terrain{Fingerprint: 0x1234_5678_9abc, Fallback: true},
		&wire.Simulation{Vehicle: 300, Mode: vehicles.ModeServer, Seats: 2, Model: 1},
		&wire.Wheels{Vehicle: 300, Wheels: []wire.Wheel{{Length: 0.3, Steer: -0.25}, {Length: 0.41}}},
		&wire.Dashboard{Vehicle: 300, Applied: 8, Dashboard: drive.Dashboard{
			Kind: drive.KindPlane, Speed: 42.5, Climb: -1.5, RPM: 2400, Throttle: 0.75, Fuel: 0.5, Gear: -1, Stalled: true,
		}},
		&wire.Resume{
			Vehicle: 300, Epoch: 3, Step: 4200, Applied: 8, EchoTick: 70_000, EchoStep: 4197, Up: geom.ZUp, Gravity: 9.81, State: rolling(),
			Others: []wire.Body{{Vehicle: 301, State: limping()}},
		},
	}
}

func ghostTrim() *wire.Trim {
	return &wire.Trim{Vehicle: 300, Revision: 7, Trim: vehicles.Trim{Flags: vehicles.Pinned, Collision: physics.CollisionFilter{Group: 3, Ignores: 1<<31 | 1<<3}}}
}
