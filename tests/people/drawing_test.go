package people_test

import (
	"math"
	"testing"
	"time"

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

func TestWalkerIsDrawnOnTheTruePath(t *testing.T) {
	// A pose is dated by its least delay, which is 50 ms for a server that reads its packets 60 times a second.
	const dating = 0.05 // s
	path := newCourse()
	for _, test := range []struct {
		name           string
		distance, most float64 // m
		short          bool
	}{{"near", 40, 0.1, false}, {"near, with Walk", 40, 0.1, true}, {"far", 200, 0.5, false}} {
		t.Run(test.name, func(t *testing.T) {
			var misses, speeds []float64
			for seed := range uint64(8) {
				s := newScene(t, usualLink, seed)
				w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(test.distance))
				s.Run(time.Second)
				start := s.Clock.Now()
				w.OnFrame = func() {
					if pose := path.at(s.since(start)); test.short {
						s.OK(w.Walk(pose.Position))
					} else {
						s.OK(w.SetPose(pose))
					}
				}
				for s.since(start) < 25 {
					s.Step()
					drawn := s.drawn(v, walker)
					truth := path.at(drawn.At.Sub(start).Seconds() - dating)
					misses, speeds = append(misses, drawn.Position.Dist(truth.Position)), append(speeds, drawn.Velocity.Dist(truth.Velocity))
				}
				s.Equal("refusals", []core.Refused{}, s.Refusals())
				s.Settle()
			}
			t.Logf("%.3f m at the 99th percentile, %.3f m at worst; velocity %.2f m/s at the median", percentile(misses, 99), percentile(misses, 100), percentile(speeds, 50))
			if percentile(misses, 99) > test.most || percentile(speeds, 50) > 0.2 {
				t.Errorf("want at most %v m and 0.2 m/s", test.most)
			}
		})
	}
}

func TestLastPoseArrivesDespiteLossAndThenCostsNothing(t *testing.T) {
	for seed := range uint64(12) {
		s := newScene(t, motorpooltest.Link{Latency: 50 * time.Millisecond, Loss: 0.4}, seed, func(c *motorpool.Config) { c.Up = geom.Up(seed % 2) })
		w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(20))
		s.Run(2 * time.Second)
		start, last := s.Clock.Now(), people.Pose{Position: rig.East(3), Heading: 2, Pitch: -0.5, Stance: people.Prone, Bits: 0xbeef}
		w.OnFrame = func() {
			pose := last
			if seconds := s.since(start); seconds < 1 {
				pose = people.Pose{Position: rig.East(3 * seconds), Velocity: rig.East(3)}
			}
			s.OK(w.SetPose(pose))
		}
		s.Run(6 * time.Second)
		got := s.drawn(v, walker)
		s.atMost("the error of the last pose", got.Position.Dist(last.Position)+math.Abs(got.Heading-2)+math.Abs(got.Pitch+0.5)+got.Velocity.Len(), 0.002)
		s.Equal("stance and bits", []int{int(people.Prone), 0xbeef}, []int{int(got.Stance), int(got.Bits)})
		sent := w.Up.Packets[core.Reliable] + w.Up.Packets[core.Unreliable]
		s.Equal("bytes while standing", 0, s.poseBytes(2*time.Second))
		s.atMost("the walker's packets, pings included", float64(w.Up.Packets[core.Reliable]+w.Up.Packets[core.Unreliable]-sent), 3)
		s.OK(s.Compare())
	}
}

func TestNoPoseIsSentUnlessTheHostSwitchesThatOn(t *testing.T) {
	s := newScene(t, usualLink, 1, func(c *motorpool.Config) { c.Streaming.People = false })
	w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(20))
	s.Stroll(w, geom.Vec{}, 3)
	s.Equal("bytes", 0, s.poseBytes(2*time.Second))
	_, known := v.DrawnPerson(walker)
	s.Equal("drawn", false, known)
}

func TestFalseVelocityMovesNobody(t *testing.T) {
	s := newScene(t, usualLink, 1)
	w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(20))
	s.OK(s.World.JoinDirect(guard, motorpool.Spawn{}))
	s.OnUpdate = func(u motorpool.Update) {
		if m, isPose := u.Message.(*wire.Person); isPose {
			s.atMost("the speed that a direct player is told", m.Velocity.Len(), 0.5)
		}
	}
	for frame := range 300 {
		if frame%60 < 20 { // silence is when a viewer extrapolates
			s.OK(w.SetPose(people.Pose{Position: rig.East(float64(frame%7) * 0.001), Velocity: rig.North(1500)}))
		}
		s.Step()
		if drawn, known := v.DrawnPerson(walker); known {
			s.atMost("the distance from the true place", drawn.Position.Len(), 0.05)
		}
	}
	s.atMost("the last position's error", s.drawn(v, walker).Position.Dist(s.WhereIs(walker).Position), 0.002)
}

func TestGettingInAndOutShowsNoJumpButPlacementsSnap(t *testing.T) {
	s := newScene(t, usualLink, 1)
	seat := vehicles.SeatPoints{Seat: geom.V(0.4, 0.2, 0), Exit: geom.V(1.5, 0, 0)}
	car := s.Create(vehicles.Definition{Record: "sedan", Position: rig.East(2), Rotation: geom.YUp.Heading(1), Seats: 2, SeatPoints: []vehicles.SeatPoints{seat, seat}})
	w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(20))
	s.Settle()
	steps := func() (count int, longest float64) {
		for range 90 {
			before := s.drawn(v, walker).Position
			s.Step()
			if step := s.drawn(v, walker).Position.Dist(before); step > 0.001 {
				count, longest = count+1, max(longest, step)
			}
		}
		return count, longest
	}
	s.OK(w.Enter(car, occupancy.FrontPassenger))
	_, longest := steps()
	s.atMost("the longest step into the seat", longest, 0.15)
	s.atMost("the distance from the seat", s.drawn(v, walker).Position.Dist(s.Get(car).ToWorld(seat.Seat)), 0.002)
	s.Equal("stance", people.Seated, s.drawn(v, walker).Stance)
	s.OK(w.Exit(car))
	_, longest = steps()
	s.atMost("the longest step out", longest, 0.15)
	s.atMost("the change of heading", math.Abs(s.drawn(v, walker).Heading-1), 0.001)

	s.OK(s.players.Teleport(walker, motorpool.Spawn{Position: rig.North(3)}))
	count, _ := steps()
	s.Equal("frames of a teleport", 1, count)
	s.OK(s.World.Stats().Respawn(walker, stats.Placement{Position: rig.North(5), Heading: -2}, stats.Revival{}))
	count, _ = steps()
	s.Equal("frames of a respawn", 1, count)
	s.atMost("the error of the respawn's heading", math.Abs(s.drawn(v, walker).Heading+2), 0.001)
	s.Settle()
}

func TestSeatedPersonIsDrawnOnTheVehicleAndAims(t *testing.T) {
	s := newScene(t, usualLink, 1, func(c *motorpool.Config) { c.Limits.WalkSpeed = 0 })
	bus := s.ferry(circling(15, 30))
	w, v := s.Client(walker, geom.Vec{}), s.Client(viewer, rig.East(20))
	s.OK(s.Cars.Seat(bus, walker, occupancy.RearLeft))
	s.Run(2 * time.Second)
	s.Equal("bytes while sitting", 0, s.poseBytes(time.Second))
	s.Refused(w.SetPose(people.Pose{}), core.ErrSeated)

	start := s.Clock.Now()
	w.OnFrame = func() {
		turn := min(s.since(start), 2)
		s.OK(w.SetPose(people.Pose{Vehicle: bus, Stance: people.Seated, Position: rig.East(50), Heading: turn, Pitch: turn / 4}))
	}
	s.Run(time.Second / 2)
	for range 60 {
		s.Step()
		person := s.drawn(v, walker)
		vehicle, _ := v.Drawn(bus)
		s.Equal("the drawn time", vehicle.At, person.At)
		s.atMost("the distance from the seat", person.Position.Dist(vehicle.Position), 0.001)
		s.atMost("how far the aim is behind", math.Abs(s.since(start)-0.2-person.Local.Heading), 0.1)
		s.atMost("the error of the pitch", math.Abs(person.Pitch-person.Local.Heading/4), 0.02)
	}
	s.Run(2 * time.Second)
	s.Equal("bytes with a steady aim", 0, s.poseBytes(time.Second))
	s.Equal("refusals", []core.Refused{}, s.Refusals())
}

func TestLongWayIsDrawnRightlyAfterAnOutage(t *testing.T) {
	s := newScene(t, usualLink, 1, func(c *motorpool.Config) { c.Streaming.In, c.Streaming.Near = 5000, 6000 })
	v := s.Client(viewer, geom.Vec{})
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	start := s.Clock.Now()
	s.OnTick = func() { s.OK(s.players.Move(guard, rig.East(60*s.since(start)))) }
	for _, outage := range []time.Duration{0, 7 * time.Second} {
		v.Down.Cut = true
		s.Run(outage)
		v.Down.Cut = false
		s.Run(3 * time.Second)
		for range 300 {
			s.Step()
			drawn := s.drawn(v, guard)
			s.atMost("the error", drawn.Position.Dist(rig.East(60*drawn.At.Sub(start).Seconds())), 0.15)
		}
	}
}
