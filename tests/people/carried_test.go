package people_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestPassengerBoardsStandsWalksAndStepsOff(t *testing.T) {
	for name, speed := range map[string]float64{"ferry": 15, "train": 60} {
		t.Run(name, func(t *testing.T) {
			var standing, walking []float64
			for seed := range uint64(6) {
				s := newScene(t, usualLink, seed)
				route := circling(speed, 170)
				ferry := s.ferry(route)
				w, v := s.Client(walker, route(3).Position), s.Client(viewer, rig.East(170))
				onDeck := func(c *motorpooltest.Client) geom.Pose {
					drawn, _ := c.Drawn(ferry)
					return drawn.Pose
				}
				s.OK(s.players.SetViewpoint(viewer, motorpool.Viewpoint{Vehicle: ferry}))
				s.Until("the deck is under the walker", func() bool { return onDeck(w).Position.Dist(route(3).Position) < 3 })
				spot := onDeck(w).ToLocal(route(3).Position)
				pose := people.Pose{Vehicle: ferry, Position: spot}
				w.OnFrame = func() { s.OK(w.SetPose(pose)) }
				s.Run(2 * time.Second)
				s.Equal("bytes while standing", 0, s.poseBytes(time.Second))
				for range 120 {
					s.Step()
					standing = append(standing, onDeck(v).ToLocal(s.drawn(v, walker).Position).Dist(spot))
				}
				s.OnPacket = func(motorpool.Packet) {
					s.atMost("the server's error", s.WhereIs(walker).Position.Dist(s.Get(ferry).ToWorld(spot)), speed/30+0.01)
				}
				s.Run(time.Second / 2)
				s.OnPacket = nil

				start := s.Clock.Now()
				along := func(seconds float64) geom.Vec { return spot.Add(rig.North(2 * max(seconds, 0))) }
				for range 180 {
					pose.Position = along(s.since(start) + 1.0/60)
					s.Step()
					drawn := s.drawn(v, walker)
					walking = append(walking, onDeck(v).ToLocal(drawn.Position).Dist(along(drawn.At.Sub(start).Seconds()-0.05)))
				}
				pose = people.Pose{Position: onDeck(w).ToWorld(pose.Position)}
				s.Run(2 * time.Second)
				s.atMost("the error ashore", s.WhereIs(walker).Position.Dist(pose.Position), 0.002)
				s.Equal("refusals", []core.Refused{}, s.Refusals())
			}
			t.Logf("standing: %.3f m at worst; walking: %.3f m at the 99th percentile", percentile(standing, 100), percentile(walking, 99))
			if percentile(standing, 100) > 0.05 || percentile(walking, 99) > 0.05 {
				t.Error("want at most 0.05 m")
			}
		})
	}
}

func TestFalseCarrierGainsNoTravel(t *testing.T) {
	const speed = 60 // m/s
	straight := func(seconds float64) geom.Pose {
		return geom.Pose{Position: rig.North(speed * seconds), Rotation: geom.Identity()}
	}
	for name, test := range map[string]struct {
		from  geom.Vec
		claim func(frame int, train core.VehicleID, deck geom.Pose, at geom.Vec) people.Pose
	}{
		"from beside the track": {rig.East(70), func(_ int, train core.VehicleID, deck geom.Pose, at geom.Vec) people.Pose {
			return people.Pose{Vehicle: train, Position: deck.ToLocal(at)}
		}},
		"onto a distant deck": {rig.East(70), func(_ int, train core.VehicleID, _ geom.Pose, _ geom.Vec) people.Pose {
			return people.Pose{Vehicle: train}
		}},
		"by stepping on and off": {rig.North(-40), func(frame int, train core.VehicleID, deck geom.Pose, at geom.Vec) people.Pose {
			if frame%2 == 1 {
				return people.Pose{Position: at.Sub(rig.North(0.01))}
			}
			return people.Pose{Vehicle: train, Position: deck.ToLocal(at).Add(rig.North(20))}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, motorpooltest.Link{}, 1)
			train := s.ferry(straight)
			s.OK(s.World.JoinDirect(walker, motorpool.Spawn{Position: test.from}))
			var placement wire.Sequence
			s.OnUpdate = func(u motorpool.Update) {
				if m, placed := u.Message.(*wire.Placement); placed {
					placement = m.Sequence
				}
			}
			s.Run(time.Second / 15)
			gained := 0.0
			for frame := range 12 {
				before := s.WhereIs(walker).Position
				pose := test.claim(frame, train, s.Get(train).Pose, before)
				_ = s.World.As(walker).ReportPose(wire.PoseReport{Placement: placement, Tick: s.Clock.Now().Tick(), Pose: pose})
				gained += s.WhereIs(walker).Position.Dist(before)
				s.Run(time.Second / 30)
			}
			if test.from.X == 0 {
				s.atMost("the travel gained, of which a delayed view explains 0.6 s of the train's", gained, 0.6*speed+walkSpeed)
			} else {
				s.Equal("position", test.from, s.WhereIs(walker).Position)
			}
			s.Equal("the first refusal", core.ErrTooFar, append(s.Refusals(), core.Refused{})[0].Code)
		})
	}
}

func TestPersonStaysBehindWhenTheCarrierIsRemoved(t *testing.T) {
	s := newScene(t, usualLink, 1)
	ferry := s.ferry(circling(15, 100))
	v := s.Client(viewer, rig.East(20))
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: geom.Vec{}}))
	s.OK(s.players.SetPose(guard, people.Pose{Vehicle: ferry, Position: rig.East(2)}))
	s.Run(2 * time.Second)
	s.OnTick = nil
	s.OK(s.Cars.Remove(ferry))
	s.Run(3 * time.Second)
	s.atMost("the error", s.drawn(v, guard).Position.Dist(s.WhereIs(guard).Position), 0.002)
	s.OK(s.Compare())
}

func TestPassengerIsToldWhenTheCarrierIsTeleportedAway(t *testing.T) {
	for _, walking := range []float64{0, 1} { // m/s
		s := newScene(t, usualLink, 1)
		ferry := s.Car(geom.Vec{})
		w := s.Client(walker, rig.East(1))
		s.Client(viewer, rig.East(20))
		s.Run(time.Second)
		start := s.Clock.Now()
		w.OnFrame = func() { s.OK(w.SetPose(people.Pose{Vehicle: ferry, Position: rig.East(1 + walking*s.since(start))})) }
		s.Run(time.Second)
		w.OnEvent = func(event core.Event) {
			if _, placed := event.(replica.Placed); placed {
				w.OnFrame = nil
			}
		}
		s.OK(s.Cars.Teleport(ferry, vehicles.Destination{Position: rig.East(100)}))
		s.Settle()
		s.Equal("placed", true, w.OnFrame == nil)
		s.atMost("the distance from where the ferry was", s.WhereIs(walker).Position.Len(), 2.1)
		s.Equal("refusals", []core.Refused{}, s.Refusals())
	}
}

func TestStandingOnAVehicleThatAViewerLacksHidesNobody(t *testing.T) {
	for name, withhold := range map[string]func(s scene, id core.VehicleID, on bool) error{
		"hidden": func(s scene, id core.VehicleID, on bool) error {
			return s.Cars.SetVisibility(id, viewer, map[bool]vehicles.Visibility{true: vehicles.Never}[on])
		},
		"short radius": func(s scene, id core.VehicleID, on bool) error {
			return s.Cars.Configure(id, vehicles.Settings{StreamRadius: map[bool]float64{true: 50}[on]})
		},
	} {
		for _, speed := range []float64{0, 8} {
			t.Run(name, func(t *testing.T) {
				s := newScene(t, usualLink, 1)
				route := circling(speed, 30)
				start, ferry := s.Clock.Now(), s.ferry(route)
				v := s.Client(viewer, rig.East(-150))
				s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
				s.OK(s.players.SetPose(guard, people.Pose{Vehicle: ferry, Position: rig.North(2)}))
				s.Run(3 * time.Second)
				s.OK(withhold(s, ferry, true))
				s.Run(2 * time.Second)
				for range 60 {
					s.Step()
					drawn := s.drawn(v, guard)
					s.Equal("the vehicle that is named", core.VehicleID(0), drawn.Local.Vehicle)
					s.atMost("the error", drawn.Position.Dist(route(drawn.At.Sub(start).Seconds()).ToWorld(rig.North(2))), 0.1)
				}
				if speed == 0 {
					s.OK(s.Compare())
				}
				s.OK(withhold(s, ferry, false))
				s.Run(2 * time.Second)
				s.Equal("the carrier", ferry, s.drawn(v, guard).Local.Vehicle)
			})
		}
	}
}
