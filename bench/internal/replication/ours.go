package replication

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// fullRate sends every pair on every tick, as the peers do.
func fullRate() motorpool.Streaming { return motorpool.Streaming{Near: city.StreamOut, Budget: 1e9} }

// ourServer is a World with wire players. Player i+1 drives vehicle i+1, which is the scene's i.
type ourServer struct {
	world     *motorpool.World
	clock     *core.ManualClock
	packets   [][]byte
	receiving time.Duration // spent in Receive since the warm-up
	failure   error
}

func newOurServer(scene *city.Scene, config motorpool.Config) (*ourServer, error) {
	s := &ourServer{clock: new(core.ManualClock), packets: make([][]byte, scene.Drivers)}
	config.Clock = s.clock
	world, err := motorpool.New(config)
	s.world = world
	for i := 0; i < scene.Vehicles() && err == nil; i++ {
		pose := scene.Motion(i, 0).Pose
		_, err = world.Owner("city").Create(vehicles.Definition{Record: "sedan", Position: pose.Position, Rotation: pose.Rotation})
	}
	for i := 0; i < scene.Drivers && err == nil; i++ {
		player, id := core.PlayerID(i+1), core.VehicleID(i+1)
		packet := wire.Append(nil, &wire.Hello{Version: wire.Version})
		packet = wire.Append(packet, &wire.Enter{Place: occupancy.Place{Vehicle: id}})
		packet = wire.Append(packet, &wire.LeaseRequest{Vehicle: id})
		if err = world.Join(player, motorpool.Spawn{Position: scene.Motion(i, 0).Pose.Position}); err == nil {
			err = world.Receive(player, packet)
		}
	}
	return s, err
}

func (s *ourServer) receive(tick int, frame []city.Motion) error {
	s.clock.Advance(time.Second / city.TickRate)
	message := wire.Motion{Sample: authority.Sample{Epoch: 1, Tick: s.clock.Now().Tick()}}
	for i, m := range frame {
		message.Vehicle, message.Pose, message.Velocity, message.Spin = core.VehicleID(i+1), m.Pose, m.Velocity, m.Spin
		message.Drivetrain = authority.Drivetrain{
			Steering: m.Steering, Throttle: m.Throttle, RPM: 3000, MaxRPM: 6000, Speed: m.Velocity.Len(), Gear: 3, OnGround: true,
		}
		s.packets[i] = wire.Append(s.packets[i][:0], &message)
	}
	began := time.Now()
	for i, packet := range s.packets {
		if err := s.world.Receive(core.PlayerID(i+1), packet); err != nil {
			return err
		}
	}
	if tick >= warmupTicks {
		s.receiving += time.Since(began)
	}
	return s.failure
}

func (s *ourServer) tick(send func(packet)) {
	s.world.Tick()
	for event := range s.world.Events() {
		if refused, ok := event.(core.Refused); ok {
			s.failure = fmt.Errorf("honest traffic was refused: %+v", refused)
		}
	}
	for p := range s.world.Packets() {
		send(packet{int(p.To - 1), p.Channel, p.Data})
	}
}

func (s *ourServer) client(int) client {
	r, _ := replica.New(replica.Config{Clock: s.clock}) // the config is the default one
	return ourClient{r}
}

type ourClient struct{ *replica.Replica }

func (c ourClient) receive(p packet) error { return c.Receive(p.data) }

func (c ourClient) view() view {
	seen := view{}
	for v := range c.Vehicles() {
		seen[int(v.ID-1)] = v.Position
	}
	return seen
}

// measureOurs returns a case that runs a scene through a World.
func measureOurs(config motorpool.Config, tolerance float64) func(*city.Scene) (runner.Result, error) {
	return func(scene *city.Scene) (runner.Result, error) {
		s, err := newOurServer(scene, config)
		if err != nil {
			return runner.Result{}, err
		}
		return measure(scene, s, tolerance)
	}
}

// measureOurReceive times Receive, which decodes, checks and stores a sample, between real ticks.
func measureOurReceive(scene *city.Scene) (runner.Result, error) {
	s, err := newOurServer(scene, motorpool.Config{Streaming: fullRate()})
	if err != nil {
		return runner.Result{}, err
	}
	_, err = measure(scene, s, exact)
	count := timedTicks * scene.Drivers
	return runner.Result{Iterations: count, Metrics: []runner.Metric{{Value: float64(s.receiving) / float64(count), Unit: sampleUnit}}}, err
}
