package people_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const direct, onlooker core.PlayerID = 4, 5

func TestAnOccupantIsDrawnAndHitWithoutTheVehicle(t *testing.T) {
	for name, withhold := range map[string]func(s scene, id core.VehicleID, on bool){
		"hidden": func(s scene, id core.VehicleID, on bool) {
			for _, from := range []core.PlayerID{viewer, direct} {
				s.OK(s.Cars.SetVisibility(id, from, map[bool]vehicles.Visibility{true: vehicles.Never}[on]))
			}
		},
		"short radius": func(s scene, id core.VehicleID, on bool) {
			s.OK(s.Cars.Configure(id, vehicles.Settings{StreamRadius: map[bool]float64{true: 50}[on]}))
		},
	} {
		for _, speed := range []float64{0, 15} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) { rideWithheld(t, withhold, speed) })
		}
	}
}

func rideWithheld(t *testing.T, withhold func(s scene, id core.VehicleID, on bool), speed float64) {
	s := newScene(t, usualLink, 1, func(c *motorpool.Config) { c.Shots.On = true })
	route, afar := circling(speed, 20), rig.East(-150)
	start, bus := s.Clock.Now(), s.ferry(route)
	v, near := s.Client(viewer, afar), s.Client(onlooker, geom.V(20, 5, 0))
	s.OK(s.World.JoinDirect(direct, motorpool.Spawn{Position: afar.Add(rig.East(-5))}))
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	withhold(s, bus, true)
	s.Run(2 * time.Second)

	told := s.watchPoses(func(to core.PlayerID, m *wire.Person) {
		if to != onlooker && m.Vehicle != 0 {
			t.Fatalf("player %d was sent %+v", to, *m)
		}
	})
	s.OK(s.Cars.Seat(bus, guard, 0))
	s.Run(2 * time.Second)
	seat, _ := s.players.LocalPose(guard)
	var errors []float64
	for frame := range 120 {
		s.OK(s.players.SetPose(guard, people.Pose{Vehicle: bus, Stance: people.Seated, Pitch: float64(frame) / 200}))
		s.Step()
		drawn := s.drawn(v, guard)
		s.Equal("the stance", people.Seated, drawn.Stance)
		errors = append(errors, drawn.Position.Dist(route(drawn.At.Sub(start).Seconds()).ToWorld(seat.Position)))
		s.atMost("the error in the seat", s.drawn(near, guard).Local.Position.Dist(seat.Position), 0.002)
	}
	s.atMost("the median error", percentile(errors, 50), 0.05)
	s.atMost("the worst error, as for a distant walker", percentile(errors, 100), 0.6)
	s.Within("the pitch", s.drawn(v, guard).Pitch, 0.3, 0.6)
	s.atMost("the direct player's error", told[direct].Position.Dist(s.WhereIs(guard).Position), 0.01+speed/3)

	eye := afar.Add(geom.V(0, 1.6, 0))
	head := s.drawn(v, guard).Position.Add(geom.V(0, 0.52, 0))
	shot := rig.Must(v.Shoot(shots.Ray{Origin: eye, Direction: head.Sub(eye), Reach: 300}, "rifle"))
	s.Run(2 * time.Second)
	traced := motorpooltest.Only[replica.ShotTraced](v.Events())[0]
	s.Equal("hits", []any{guard, guard, stats.Head}, []any{shot.Hit.Player, traced.Player, traced.BodyPart})
	if speed == 0 {
		s.OK(s.Compare())
	}

	s.OnPacket, s.OnUpdate = nil, nil
	for _, on := range []bool{false, true, false} {
		withhold(s, bus, on)
		for range 120 {
			before := s.drawn(v, guard).Position
			s.Step()
			s.atMost("a frame's move", s.drawn(v, guard).Position.Dist(before), 0.01+speed/20)
		}
		s.Equal("drawn in the seat", !on, s.drawn(v, guard).Local.Vehicle == bus)
	}
}

// watchPoses shows a function every whole pose of the guard that is sent, and keeps each player's last.
func (s scene) watchPoses(check func(to core.PlayerID, m *wire.Person)) map[core.PlayerID]wire.Person {
	last, decoder := map[core.PlayerID]wire.Person{}, wire.Decoder{Sender: wire.FromServer}
	watch := func(to core.PlayerID, message wire.Message) {
		if m, isPose := message.(*wire.Person); isPose && m.Player == guard {
			check(to, m)
			last[to] = *m
		}
	}
	s.OnUpdate = func(u motorpool.Update) { watch(u.To, u.Message) }
	s.OnPacket = func(p motorpool.Packet) {
		for _, m := range rig.Must(decoder.Decode(p.Data)) {
			watch(p.To, m)
		}
	}
	return last
}

func TestSomeoneOnAVehicleAtTheEdgeOfViewIsStillDrawn(t *testing.T) {
	for name, board := range map[string]func(s scene, car core.VehicleID) error{
		"seated":   func(s scene, car core.VehicleID) error { return s.Cars.Seat(car, guard, 0) },
		"standing": func(s scene, car core.VehicleID) error { return s.players.SetPose(guard, people.Pose{Vehicle: car}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, usualLink, 1)
			v, car := s.Client(viewer, geom.Vec{}), s.Car(rig.East(380))
			s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: rig.East(340)}))
			s.Run(time.Second)
			s.OK(board(s, car))
			for _, step := range []struct {
				east    float64
				drawnOn core.VehicleID
			}{{0, 0}, {40, car}} {
				s.OK(s.players.Move(viewer, rig.East(step.east)))
				s.Run(2 * time.Second)
				s.Equal("the vehicle", step.drawnOn, s.drawn(v, guard).Local.Vehicle)
				s.atMost("the error", s.drawn(v, guard).Position.Dist(s.WhereIs(guard).Position), 0.002)
			}
		})
	}
}

func TestADistantViewpointKeepsTheDeckUnderThePlayer(t *testing.T) {
	for _, bucket := range []core.Bucket{0, 7} {
		s := newScene(t, usualLink, 1)
		route := circling(15, 100)
		start, ferry, w := s.Clock.Now(), s.ferry(route), s.Client(walker, geom.Vec{})
		s.OK(s.players.SetPose(walker, people.Pose{Vehicle: ferry}))
		s.Run(time.Second)
		s.OK(s.players.SetViewpoint(walker, motorpool.Viewpoint{Bucket: bucket, Position: rig.East(9000)}))
		for frame := range 180 {
			s.OK(w.SetPose(people.Pose{Vehicle: ferry, Position: rig.North(float64(frame) / 60)}))
			s.Step()
			deck, _ := w.Drawn(ferry)
			s.atMost("the deck's error", deck.Position.Dist(route(deck.At.Sub(start).Seconds()).Position), 0.3)
		}
		s.Equal("refusals", []core.Refused{}, s.Refusals())
		for _, visibility := range []vehicles.Visibility{vehicles.Never, vehicles.ByDistance} {
			s.OK(s.Cars.SetVisibility(ferry, walker, visibility))
			s.Run(time.Second)
			s.Equal("the deck is in view", visibility != vehicles.Never, w.Issued(ferry))
		}
		s.OK(s.players.Move(walker, s.WhereIs(walker).Position))
		s.Run(time.Second)
		s.Equal("the deck is in view after stepping off", false, w.Issued(ferry))
	}
}

func TestAPassingCarWithoutAModelCarriesNobodyWhoIsNotOnIt(t *testing.T) {
	for aside, carried := range map[float64]bool{0.5: true, 5: false, 40: false} {
		s := newScene(t, motorpooltest.Link{}, 1)
		car := s.Create(vehicles.Definition{Record: "car", Mode: vehicles.ModeHost})
		from := geom.V(aside, 0.7, 0)
		w := s.Client(walker, from)
		s.Run(time.Second)
		s.OK(w.SetPose(people.Pose{Vehicle: car, Position: from}))
		start := s.Clock.Now()
		s.OnTick = func() { s.OK(s.Cars.Supply(car, rig.Moving(rig.North(40*s.since(start)), rig.North(40)))) }
		s.Run(3 * time.Second)
		s.Equal(fmt.Sprint("carried from ", aside, " m"), carried, s.WhereIs(walker).Position.Dist(from) > 1)
	}
}

func TestAViewerWhoJumpsWithAnOccupantOfHiddenCargoIsToldAll(t *testing.T) {
	s := newScene(t, usualLink, 1)
	afar := rig.East(3000)
	v, car, flatbed := s.Client(viewer, rig.East(20)), s.Car(geom.Vec{}), s.Car(afar)
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.OK(s.Cars.Seat(car, guard, 1))
	s.OK(s.Cars.SetVisibility(car, viewer, vehicles.Never))
	s.Run(2 * time.Second)
	s.OK(s.Cars.Attach(car, vehicles.Attachment{Parent: flatbed, Hitch: core.Some(rig.North(-4)), Coupler: core.Some(rig.North(4))}))
	s.OK(s.players.Teleport(viewer, motorpool.Spawn{Position: afar.Add(rig.East(20))}))
	s.Run(2 * time.Second)
	s.atMost("the error", s.drawn(v, guard).Position.Dist(s.WhereIs(guard).Position), 0.01)
}

func TestAnOccupantStaysInTheSeatWhenTheVehicleIsHitchedToOneOutOfView(t *testing.T) {
	s := newScene(t, usualLink, 1)
	v, car, truck := s.Client(viewer, geom.Vec{}), s.Car(rig.East(340)), s.Car(rig.East(360))
	s.Client(onlooker, rig.East(300))
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.OK(s.Cars.Seat(car, guard, 1))
	s.OK(s.Cars.SetVisibility(car, onlooker, vehicles.Never)) // so that there is a pose in the world's frame to be had
	s.Run(2 * time.Second)
	s.OK(s.Cars.Attach(car, vehicles.Attachment{Parent: truck, Hitch: core.Some(rig.North(-4)), Coupler: core.Some(rig.North(4))}))
	s.Run(2 * time.Second)
	s.Equal("the vehicle", car, s.drawn(v, guard).Local.Vehicle)
}

func TestAViewerWhoseViewpointComesBackAsAFellowOccupantGetsOutIsTold(t *testing.T) {
	s := newScene(t, usualLink, 1)
	v, car := s.Client(viewer, geom.Vec{}), s.Car(geom.Vec{})
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.OK(s.Cars.Seat(car, guard, 0))
	s.OK(s.Cars.Seat(car, viewer, 1))
	s.OK(s.players.SetViewpoint(viewer, motorpool.Viewpoint{Position: rig.East(9000)}))
	s.Run(2 * time.Second)
	s.OK(s.players.ResetViewpoint(viewer))
	s.OK(s.Cars.Eject(car, guard))
	s.Run(200 * time.Millisecond)
	s.Equal("the vehicle", core.VehicleID(0), s.drawn(v, guard).Local.Vehicle)
}
