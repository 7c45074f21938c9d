package replication

import (
	"cmp"
	"runtime"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/bench/internal/town"
	"github.com/motorpool/motorpool/wire"
)

const (
	updateUnit    = "B/update"
	vehicleUnit   = "B/vehicle"
	playerUnit    = "B/player"
	allowanceUnit = "of-allowance"

	vehicleAllowance, playerAllowance = 2000, 16_000 // bytes
)

// countingServer decodes all that is sent after the warm-up.
type countingServer struct {
	*ourServer
	decoder        wire.Decoder
	now            int
	bytes, updates int
	broken         error
}

func (s *countingServer) receive(tick int, frame []city.Motion) error {
	s.now = tick
	return s.ourServer.receive(tick, frame)
}

func (s *countingServer) tick(send func(packet)) {
	s.ourServer.tick(func(p packet) {
		if send(p); s.now < warmupTicks {
			return
		}
		messages, err := s.decoder.Decode(p.data)
		s.bytes, s.broken = s.bytes+len(p.data), cmp.Or(s.broken, err)
		for _, message := range messages {
			if batch, ok := message.(*wire.Batch); ok {
				s.updates += len(batch.Records)
			}
		}
	})
}

// measureUpdateSize divides every byte of both channels by the motion records among them.
func measureUpdateSize(scene *city.Scene) (runner.Result, error) {
	const ticks = 20 // a whole number of the cycles in which records carry their slow fields
	ours, err := newOurServer(scene, motorpool.Config{Streaming: fullRate.streaming})
	if err != nil {
		return runner.Result{}, err
	}
	s := &countingServer{ourServer: ours, decoder: wire.Decoder{Sender: wire.FromServer}}
	_, err = measure(scene, s, ticks, exact)
	return runner.Result{Iterations: s.updates, Metrics: []runner.Metric{
		{Value: float64(s.bytes) / float64(s.updates), Unit: updateUnit},
		{Value: float64(s.updates) / ticks, Unit: "updates/tick"},
	}}, cmp.Or(err, s.broken)
}

// measureMemory weighs the world with only its vehicles, and again when the players have driven
// for a while. So all that comes of seeing and of moving counts against the players.
func measureMemory(scene *city.Scene) (runner.Result, error) {
	empty := runner.LiveBytes()
	t, err := town.New(scene, motorpool.Config{})
	if err != nil {
		return runner.Result{}, err
	}
	parked := runner.LiveBytes()
	if err := t.Join(); err != nil {
		return runner.Result{}, err
	}
	_, err = measure(scene, &ourServer{Town: t}, timedTicks, defaultRate.tolerance)
	world := t.World
	driven := runner.LiveBytes()
	runtime.KeepAlive(world)
	return runner.Result{Iterations: 1, Metrics: []runner.Metric{
		{Value: (parked - empty) / float64(scene.Vehicles()), Unit: vehicleUnit},
		{Value: (driven - parked) / float64(scene.Drivers), Unit: playerUnit},
		{Value: (driven - empty) / float64(vehicleAllowance*scene.Vehicles()+playerAllowance*scene.Drivers), Unit: allowanceUnit},
	}}, err
}
