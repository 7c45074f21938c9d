package people_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// traffic adds guards and cars, one of each in turn, and returns what moves them all to where they are now.
func (s scene) traffic(count int) (move func(), at func(i int, seconds float64) geom.Vec) {
	at = func(i int, seconds float64) geom.Vec {
		return geom.V(float64(i%50), 0, 10*math.Sin(seconds/4+float64(i)))
	}
	var cars []core.VehicleID
	for i := range count {
		s.OK(s.World.JoinUnconnected(guard+core.PlayerID(i), motorpool.Spawn{Position: at(i, 0)}))
		if i%4 == 0 {
			cars = append(cars, s.Create(vehicles.Definition{Record: "sedan", Mode: vehicles.ModeHost, Position: at(i, 0)}))
		}
	}
	return func() {
		for i := range count {
			_ = s.players.Move(guard+core.PlayerID(i), at(i, s.since(0)))
		}
		for i, car := range cars {
			_ = s.Cars.Supply(car, rig.Standing(at(i, s.since(0))))
		}
	}, at
}

func TestPeopleAndVehiclesShareOneBudgetAndItsPackets(t *testing.T) {
	for _, test := range []struct {
		count                 int
		budget, packets, most float64
	}{{10, 96_000, 1.1, 0.02}, {200, 30_000, 2, 0.1}} {
		s := newScene(t, motorpooltest.Link{}, 1, func(c *motorpool.Config) { c.Streaming.Budget = test.budget })
		v := s.Client(viewer, geom.Vec{})
		move, at := s.traffic(test.count)
		s.OnTick = move
		s.Run(8 * time.Second)
		bytes, packets := v.Down.Bytes[core.Unreliable], v.Down.Packets[core.Unreliable]
		s.Run(2 * time.Second)
		s.atMost("the bytes in a second", float64(v.Down.Bytes[core.Unreliable]-bytes)/2, 1.05*test.budget)
		s.atMost("the packets in a tick", float64(v.Down.Packets[core.Unreliable]-packets)/60, test.packets)
		count := 0
		for id, drawn := range v.People() {
			s.atMost("the error", drawn.Position.Dist(at(int(id-guard), drawn.At.Sub(0).Seconds())), test.most)
			count++
		}
		s.Equal("people drawn", test.count, count)
		s.OnTick = nil
		s.Run(3 * time.Second)
		s.OK(s.Compare())
	}
}

func TestCrowdAllocatesNothing(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	v := s.Client(viewer, geom.Vec{})
	move, _ := s.traffic(100)
	s.OnTick = move
	s.Run(5 * time.Second)
	frame := func() {
		s.Clock.Advance(rig.TickTime)
		move()
		s.World.Tick()
		for packet := range s.World.Packets() {
			_ = v.Receive(packet.Data)
		}
		_ = v.SetPose(people.Pose{Heading: s.since(0)})
		v.Tick()
		for packet := range v.Packets() {
			_ = s.World.Receive(viewer, packet.Data)
		}
		for range v.People() {
		}
	}
	s.Equal("allocations in a frame", 0.0, testing.AllocsPerRun(200, frame))
}

func TestDirectPlayersReportAndAreToldPoses(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	s.OK(s.World.JoinDirect(walker, motorpool.Spawn{}))
	s.OK(s.World.JoinDirect(viewer, motorpool.Spawn{}))
	s.Run(time.Second)
	told := map[core.PlayerID][]people.Pose{}
	s.OnUpdate = func(u motorpool.Update) {
		if m, isPose := u.Message.(*wire.Person); isPose && u.Channel == core.Unreliable {
			told[u.To] = append(told[u.To], m.Pose)
		}
	}
	var pose people.Pose
	for step := range 10 {
		pose = people.Pose{Position: rig.East(0.1 * float64(step)), Velocity: rig.East(3.5), Heading: 1, Pitch: 0.2, Stance: people.Crouching, Bits: 7}
		s.OK(s.World.As(walker).ReportPose(wire.PoseReport{Placement: 1, Tick: s.Clock.Now().Tick(), Pose: pose}))
		s.Run(rig.TickTime)
	}
	s.Equal("echoes", 0, len(told[walker]))
	s.atMost("the error of the last pose told", told[viewer][len(told[viewer])-1].Velocity.Dist(pose.Velocity)+told[viewer][len(told[viewer])-1].Position.Dist(pose.Position), 1e-9)
	pose.Position = rig.East(30)
	s.Refused(s.World.As(walker).ReportPose(wire.PoseReport{Placement: 1, Tick: s.Clock.Now().Tick(), Pose: pose}), core.ErrImplausible)
}

func TestBadPosesAreRefusedAndChangeNothing(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	car, elsewhere := s.Car(geom.Vec{}), s.Create(vehicles.Definition{Record: "sedan", Bucket: 2})
	for pose, want := range map[*people.Pose]core.Code{
		{Heading: math.NaN()}:                      core.ErrNotFinite,
		{Pitch: 2}:                                 core.ErrOutOfRange,
		{Stance: 4}:                                core.ErrOutOfRange,
		{Velocity: rig.East(3000)}:                 core.ErrOutOfRange,
		{Stance: people.Seated}:                    core.ErrInvalid,
		{Stance: people.Seated, Vehicle: car}:      core.ErrNotSeated,
		{Vehicle: 99}:                              core.ErrUnknownVehicle,
		{Vehicle: elsewhere}:                       core.ErrWrongBucket,
		{Vehicle: car, Position: rig.East(20_000)}: core.ErrOutOfRange,
	} {
		s.Refused(s.players.SetPose(guard, *pose), want)
		got, _ := s.players.Pose(guard)
		s.Equal("pose", people.Pose{}, got)
	}
}

func TestUnconnectedPersonSitsDiesAndIsSentNothing(t *testing.T) {
	s := newScene(t, usualLink, 1)
	bus, far := s.Car(rig.East(5)), s.Car(rig.East(5000))
	v := s.Client(viewer, geom.Vec{})
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: rig.East(5000)}))
	s.OnPacket = func(p motorpool.Packet) { s.Equal("addressee", viewer, p.To) }
	s.OnUpdate = func(u motorpool.Update) { t.Errorf("got %+v", u) }
	s.Settle()
	s.Equal("viewers of the car beside it", []core.PlayerID{}, s.Cars.Viewers(far))
	s.Equal("connected", []bool{true, false}, []bool{s.players.Connected(viewer), s.players.Connected(guard)})
	s.OK(s.World.Send(guard, core.Reliable, []byte("dropped")))

	s.OK(s.Cars.Seat(bus, guard, occupancy.Driver))
	s.Settle()
	s.Equal("stance", people.Seated, s.drawn(v, guard).Stance)
	s.Equal("in view", []core.PlayerID{viewer, guard}, s.players.InView(viewer))
	rig.Must(s.World.Stats().Damage(guard, stats.Hit{Attacker: viewer, Amount: 1000}))
	s.Settle()
	s.Equal("dead and out of the seat", []bool{true, true}, []bool{v.IsDead(guard), s.drawn(v, guard).Stance == people.Standing})
	s.OK(s.World.Stats().Revive(guard, stats.Revival{}))
	life, _ := s.World.Stats().Life(guard)
	s.Equal("phase", stats.Alive, life.Phase)
	s.OK(s.World.Leave(guard))
	s.Settle()
	s.Equal("players", []core.PlayerID{viewer}, v.Players())
}

func TestPosesAgreeAfterAnyHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newScene(t, rig.BadLink, rapid.Uint64Range(0, 1000).Draw(t, "seed"), func(c *motorpool.Config) {
			c.Up, c.Streaming.In = geom.Up(rapid.IntRange(0, 1).Draw(t, "up")), 100
		})
		s.Client(walker, geom.Vec{})
		s.Client(viewer, rig.East(120))
		cars := []core.VehicleID{s.Car(rig.East(3)), s.Car(rig.East(110))}
		for range rapid.IntRange(1, 40).Draw(t, "steps") {
			id, slot := core.PlayerID(rapid.IntRange(1, 4).Draw(t, "player")), rapid.IntRange(0, 1).Draw(t, "car")
			spot, car := rig.East(rapid.Float64Range(-100, 300).Draw(t, "x")), cars[slot]
			pose, _ := s.players.LocalPose(id)
			// Many of these are refused, as for a player who has left.
			switch rapid.IntRange(0, 11).Draw(t, "act") {
			case 0:
				_ = s.World.JoinUnconnected(id, motorpool.Spawn{Position: spot})
			case 1:
				_ = s.World.Leave(max(id, guard))
			case 2:
				_ = s.players.Move(id, spot)
			case 3:
				_ = s.players.Teleport(id, motorpool.Spawn{Position: spot})
			case 4:
				_ = s.Cars.Seat(car, id, occupancy.Seat(rapid.IntRange(1, 2).Draw(t, "seat")))
			case 5:
				_ = s.Cars.Eject(car, id)
			case 6:
				_ = s.players.SetPose(id, people.Pose{Vehicle: car, Position: rig.East(1), Velocity: rig.North(1)})
			case 7:
				_ = s.Cars.Teleport(car, vehicles.Destination{Position: spot})
			case 8:
				s.OK(s.Cars.Remove(car))
				cars[slot] = s.Car(spot)
			case 9:
				_ = s.players.SetBucket(id, core.Bucket(slot))
			default:
				pose.Position, pose.Heading, pose.Pitch, pose.Bits = pose.Position.Add(rig.East(0.3)), spot.X, spot.X/300, pose.Bits+1
				_ = s.players.SetPose(id, pose)
			}
			s.Run(rapid.SampledFrom([]time.Duration{0, rig.TickTime, 300 * time.Millisecond, time.Second}).Draw(t, "wait"))
		}
		s.Run(6 * time.Second)
		s.OK(s.Compare())
	})
}

func TestPeopleWithoutAConnectionAreNotOfferedForSaving(t *testing.T) {
	s := newScene(t, usualLink, 1)
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.Equal("after joining", 0, len(s.players.Unsaved()))
	s.OK(s.World.Leave(guard))
	s.Equal("after leaving", 0, len(s.players.Unsaved()))
}
