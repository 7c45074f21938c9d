package replication

import (
	"cmp"
	"math"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/replication/pb"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/bench/internal/town"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

// crowd adds the rows of people on foot.
func (s *suite) crowd() {
	const row = "Crowd/rate=full"
	scene := city.NewCrowd(drivers, strideTicks)
	protobuf := s.add(row, "protobuf", always, scene, inProcess(newProtobufServer))
	full := s.add(row, runner.Ours, always, scene, measureCrowd(fullRate, false))
	s.add("Crowd/rate=default", runner.Ours, never, scene, measureCrowd(defaultRate, false))
	size := s.add("Update/layout=crowd", runner.Ours, once, scene, measureCrowd(fullRate, true))
	s.want("Faster than protobuf at full rate, crowd", protobuf, runner.Target{Unit: tickUnit, Under: full, AtLeast: 2})
	s.want("Size of an update at full rate, crowd", size, runner.Target{Unit: updateUnit, AtMost: 14})
}

// poseOf returns the pose of one of a crowd, all of whose fields are in use.
func poseOf(person, tick int, m city.Motion) people.Pose {
	return people.Pose{
		Position: m.Pose.Position, Velocity: m.Velocity, Heading: geom.YUp.Yaw(m.Pose.Rotation),
		Pitch: m.Throttle - 0.5, Stance: people.Stance(person % 2), Bits: uint16(person + tick),
	}
}

// crowdServer is a world in which wire player i+1 is the scene's i.
type crowdServer struct {
	world   *motorpool.World
	clock   core.ManualClock
	packet  []byte
	failure error

	counts         bool // it decodes all that is sent after the warm-up
	decoder        wire.Decoder
	now            int
	bytes, updates int
}

// measureCrowd returns a case that times a crowd, or else divides every byte of both channels by the records among them.
func measureCrowd(r rate, counts bool) func(*city.Scene) (runner.Result, error) {
	return func(scene *city.Scene) (result runner.Result, err error) {
		const walkSpeed = 5 * city.Haste * stride // m/s, which the warm-up needs
		s := &crowdServer{counts: counts, decoder: wire.Decoder{Sender: wire.FromServer}}
		config := motorpool.Config{Clock: &s.clock, Streaming: r.streaming, Limits: motorpool.Limits{WalkSpeed: walkSpeed}}
		config.Streaming.People = true
		s.world, err = motorpool.New(config)
		for i := 0; i < scene.Drivers && err == nil; i++ {
			id := core.PlayerID(i + 1)
			err = s.world.Join(id, motorpool.Spawn{Position: scene.Motion(i, 0).Pose.Position})
			err = cmp.Or(err, s.world.Receive(id, wire.Append(nil, &wire.Hello{Version: wire.Version})))
		}
		if err != nil {
			return result, err
		}
		result, err = measure(scene, s, timedTicks, r.tolerance)
		if counts {
			result = runner.Result{Iterations: s.updates, Metrics: []runner.Metric{
				{Value: float64(s.bytes) / float64(s.updates), Unit: updateUnit},
				{Value: float64(s.updates) / timedTicks, Unit: "updates/tick"},
			}}
		}
		return result, cmp.Or(err, s.failure)
	}
}

func (s *crowdServer) receive(tick int, frame []city.Motion) error {
	s.now = tick
	s.clock.Advance(time.Second / city.TickRate)
	report := wire.PoseReport{Placement: 1, Tick: s.clock.Now().Tick()}
	for i := 0; i < len(frame) && s.failure == nil; i++ {
		report.Pose = poseOf(i, tick, frame[i])
		s.packet = wire.Append(s.packet[:0], &report)
		s.failure = s.world.Receive(core.PlayerID(i+1), s.packet)
	}
	return s.failure
}

func (s *crowdServer) tick(send func(packet)) {
	s.world.TickAndSend(func(p motorpool.Packet) {
		send(packet{int(p.To - 1), p.Channel, p.Data})
		if s.counts && s.now >= warmupTicks {
			s.count(p.Data)
		}
	})
	s.failure = cmp.Or(s.failure, town.DrainEvents(s.world))
}

func (s *crowdServer) count(data []byte) {
	messages, err := s.decoder.Decode(data)
	s.bytes, s.failure = s.bytes+len(data), cmp.Or(s.failure, err)
	for _, message := range messages {
		if m, ok := message.(*wire.People); ok {
			s.updates += len(m.Records)
		}
	}
}

func (s *crowdServer) client(int) client {
	return &crowdClient{decoder: wire.Decoder{Sender: wire.FromServer}, seen: view{}, byHandle: map[wire.PersonHandle]int{}}
}

// crowdClient keeps each person's newest position, as the peer's client does. A replica gives only the drawn one.
type crowdClient struct {
	decoder  wire.Decoder
	seen     view
	byHandle map[wire.PersonHandle]int
}

func (c *crowdClient) view() view { return c.seen }

func (c *crowdClient) receive(p packet) error {
	messages, err := c.decoder.Decode(p.data)
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Person:
			c.byHandle[m.Handle], c.seen[int(m.Player-1)] = int(m.Player-1), m.Position
		case *wire.PlayerRemove:
			delete(c.seen, int(m.Player-1))
		case *wire.People:
			for _, r := range m.Records {
				const period = 256 // m
				person := c.byHandle[r.Handle]
				step := r.Position.Sub(c.seen[person])
				c.seen[person] = c.seen[person].Add(geom.V(math.Remainder(step.X, period), math.Remainder(step.Y, period), math.Remainder(step.Z, period)))
			}
		}
	}
	return err
}

func fillPose(out *pb.Pose, person, tick int, m city.Motion) {
	pose := poseOf(person, tick, m)
	out.Player, out.Tick = uint32(person), uint32(tick)
	out.X, out.Y, out.Z = narrow(pose.Position)
	out.Vx, out.Vy, out.Vz = narrow(pose.Velocity)
	out.Heading, out.Pitch, out.Stance, out.Bits = float32(pose.Heading), float32(pose.Pitch), uint32(pose.Stance), uint32(pose.Bits)
}

type protobufCrowdClient view

func (c protobufCrowdClient) view() view { return view(c) }

func (c protobufCrowdClient) receive(p packet) error {
	var decoded pb.PeoplePacket
	err := proto.Unmarshal(p.data, &decoded)
	for _, person := range decoded.Removed {
		delete(c, int(person))
	}
	for _, m := range append(decoded.Created, decoded.Moved...) {
		c[int(m.Player)] = geom.V(float64(m.X), float64(m.Y), float64(m.Z))
	}
	return err
}
