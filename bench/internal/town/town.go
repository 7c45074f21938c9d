// Package town plays a city's scene in a World, with a wire player for each driver.
package town

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Town is a world in which player i+1 drives vehicle i+1, which is the scene's i.
type Town struct {
	World *motorpool.World
	Clock *core.ManualClock
	Scene *city.Scene

	packets  [][]byte         // by driver
	trailers []core.VehicleID // likewise, if they tow any
}

// New returns a world with the scene's vehicles, and nobody in it.
func New(scene *city.Scene, config motorpool.Config) (t *Town, err error) {
	t = &Town{Clock: new(core.ManualClock), Scene: scene, packets: make([][]byte, scene.Drivers)}
	config.Clock = t.Clock
	t.World, err = motorpool.New(config)
	for i := 0; i < scene.Vehicles() && err == nil; i++ {
		pose := scene.Motion(i, 0).Pose
		_, err = t.World.Owner("city").Create(vehicles.Definition{Record: "sedan", Bucket: scene.Bucket(i), Position: pose.Position, Rotation: pose.Rotation})
	}
	if err != nil {
		return nil, err
	}
	return t, t.Tick(func(motorpool.Packet) {})
}

// Join has every driver join, take the wheel and get the lease.
func (t *Town) Join() (err error) {
	for i := 0; i < t.Scene.Drivers && err == nil; i++ {
		player, id := core.PlayerID(i+1), core.VehicleID(i+1)
		packet := wire.Append(t.packets[i][:0], &wire.Hello{Version: wire.Version})
		packet = wire.Append(packet, &wire.Enter{Place: occupancy.Place{Vehicle: id}})
		t.packets[i] = wire.Append(packet, &wire.LeaseRequest{Vehicle: id})
		if err = t.World.Join(player, motorpool.Spawn{Bucket: t.Scene.Bucket(i), Position: t.Scene.Motion(i, 0).Pose.Position}); err == nil {
			err = t.World.Receive(player, t.packets[i])
		}
	}
	return err
}

// Advance moves the clock by a tick, and has every driver's client write its sample.
func (t *Town) Advance(frame []city.Motion) {
	t.Clock.Advance(time.Second / city.TickRate)
	message := wire.Motion{Sample: authority.Sample{Epoch: 1, Tick: t.Clock.Now().Tick()}}
	for i, m := range frame {
		message.Vehicle, message.Pose, message.Velocity, message.Spin = core.VehicleID(i+1), m.Pose, m.Velocity, m.Spin
		message.Drivetrain = authority.Drivetrain{
			Steering: m.Steering, Throttle: m.Throttle, RPM: 3000, MaxRPM: 6000, Speed: m.Velocity.Len(), Gear: 3, OnGround: true,
		}
		if t.trailers == nil {
			t.packets[i] = wire.Append(t.packets[i][:0], &message)
			continue
		}
		rig := wire.AssemblyMotion{Root: message, Members: []vehicles.MemberPose{{Vehicle: t.trailers[i], Pose: trailerPose(&m)}}}
		t.packets[i] = wire.Append(t.packets[i][:0], &rig)
	}
}

// Receive gives the world the samples of the last Advance.
func (t *Town) Receive() (err error) {
	for i := 0; i < len(t.packets) && err == nil; i++ {
		err = t.World.Receive(core.PlayerID(i+1), t.packets[i])
	}
	return err
}

// Tick ticks the world, and drains its events and packets.
func (t *Town) Tick(send func(motorpool.Packet)) error {
	t.World.Tick()
	for packet := range t.World.Packets() {
		send(packet)
	}
	return DrainEvents(t.World)
}

// DrainEvents fails if anything was refused, as every request of a benchmark is honest.
func DrainEvents(world *motorpool.World) (err error) {
	for event := range world.Events() {
		if refused, ok := event.(core.Refused); ok {
			err = fmt.Errorf("an honest request was refused: %+v", refused)
		}
	}
	return err
}
