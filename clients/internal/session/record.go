package session

import (
	"cmp"
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const driver core.PlayerID = 1

// recorder is a world and one client, at the ends of a link that loses packets.
type recorder struct {
	clock    core.ManualClock
	world    *motorpool.World
	player   *Player
	up, down *motorpooltest.Pipe
}

// Record returns the session of a player who weaves through a field of server-simulated cars. It is the same every time.
func Record() (Session, error) {
	link := motorpooltest.Link{Latency: 40 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.02}
	r := &recorder{up: motorpooltest.NewPipe(link, 1), down: motorpooltest.NewPipe(link, 2)}
	var err error
	if r.player, err = NewPlayer(); err != nil {
		return nil, err
	}
	if r.world, err = newWorld(&r.clock); err != nil {
		return nil, err
	}
	session := make(Session, Frames)
	for i := range session {
		r.clock.Advance(frameTime)
		if session[i], err = r.playFrame(i); err != nil {
			return nil, err
		}
		if i >= WarmUp {
			err = r.checkScene()
		}
		if err = cmp.Or(err, r.serve(i)); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i, err)
		}
	}
	return session, nil
}

func newWorld(clock core.Clock) (*motorpool.World, error) {
	config := motorpool.Config{Clock: clock}
	config.Physics.Terrain = physics.Plane{}
	config.Streaming.Near = 1000  // so that every car is sent at the full rate,
	config.Streaming.Budget = 1e6 // whatever that takes
	world, err := motorpool.New(config)
	if err != nil {
		return nil, err
	}
	if err := world.Join(driver, motorpool.Spawn{}); err != nil {
		return nil, err
	}
	return world, addCars(world.Owner("session"))
}

// addCars sets out a grid of cars that drive in circles, and seats the player in one near its middle.
func addCars(owner motorpool.Owner) error {
	const columns, spacing, own = 10, 12, 44
	definition, err := physics.Ready("car")
	if err != nil {
		return err
	}
	model, err := physics.Compile(definition)
	if err != nil {
		return err
	}
	for i := range Vehicles {
		position := geom.V(float64(i%columns*spacing), model.SpawnHeight(), float64(i/columns*spacing))
		id, err := owner.Create(vehicles.Definition{Record: "car", Mode: vehicles.ModeServer, Physics: model, Position: position})
		if err != nil {
			return err
		}
		if i == own {
			err = owner.Seat(id, driver, occupancy.Driver)
		} else {
			err = owner.SetInput(id, drive.Input{Accelerate: 0.4, Right: 0.3})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) playFrame(index int) (frame Frame, err error) {
	now := r.clock.Now()
	frame.Now = now
	for packet := r.down.Receive(now); packet != nil; packet = r.down.Receive(now) {
		frame.Packets = append(frame.Packets, packet)
	}
	if place, seated := r.player.replica.Place(); seated {
		frame.Vehicle = place.Vehicle
		frame.Input = drive.Input{Accelerate: 0.5, Right: float64(index%120)/100 - 0.3}
	}
	send := func(packet replica.Packet) { r.up.Send(now, packet.Channel, packet.Data) }
	frame.Poses, err = r.player.Play(&frame, send, nil)
	return frame, err
}

// checkScene returns an error unless the client does all of the work that a timed frame stands for.
func (r *recorder) checkScene() error {
	moving := 0
	for range r.player.replica.Moving() {
		moving++
	}
	if _, predicts := r.player.replica.Prediction(); !predicts || moving != Vehicles {
		return fmt.Errorf("%d vehicles move, and the prediction runs: %t", moving, predicts)
	}
	return nil
}

// serve gives the server its turn. It ticks in every second frame.
func (r *recorder) serve(index int) error {
	now := r.clock.Now()
	for packet := r.up.Receive(now); packet != nil; packet = r.up.Receive(now) {
		if err := r.world.Receive(driver, packet); err != nil {
			return err
		}
	}
	if index%2 == 0 {
		r.world.TickAndSend(func(packet motorpool.Packet) { r.down.Send(now, packet.Channel, packet.Data) })
	}
	return nil
}
