package wire_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// The players of the scene. A fuzz target is one of the first four.
const (
	holder   core.PlayerID = iota + 7 // drives leasedCar
	pilot                             // steers and predicts simulatedCar
	walker                            // has a respawn to confirm
	newcomer                          // has not said hello
	watcher
)

const (
	leasedCar core.VehicleID = iota + 1 // under the referee
	simulatedCar
	emptyHelicopter
	plainVan
)

const frameTime = time.Second / 30

var sceneModels = sync.OnceValues(func() (car, helicopter *physics.Model) {
	compile := func(name string) *physics.Model {
		return fuzztest.Must(physics.Compile(fuzztest.Must(physics.Ready(name))))
	}
	return compile("car"), compile("helicopter")
})

// scene is a world in play, which is the same every time.
type scene struct {
	*motorpool.World
	clock core.ManualClock
	sent  []mailing // by each tick so far
}

// mailing is the packets of one tick.
type mailing map[core.PlayerID][][]byte

func newScene(t testing.TB) *scene {
	s := new(scene)
	s.World = fuzztest.Must(motorpool.New(motorpool.Config{
		Clock: &s.clock, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}, Limits: motorpool.Limits{WalkSpeed: 8},
	}))
	car, helicopter := sceneModels()
	for _, definition := range []vehicles.Definition{
		{Record: "leased", Position: geom.V(0, 0.7, 6), Physics: car, Settings: vehicles.Settings{Referee: true}},
		{Record: "simulated", Position: geom.V(0, 0.7, 0), Physics: car, Mode: vehicles.ModeServer, Settings: vehicles.Settings{TrustReports: true}},
		{Record: "helicopter", Position: geom.V(8, 3, 0), Physics: helicopter},
		{Record: "van", Position: geom.V(-4, 0, 0)},
	} {
		fuzztest.Must(s.Owner("scene").Create(definition))
	}
	for player := holder; player <= watcher; player++ {
		must(t, s.Join(player, motorpool.Spawn{}))
		if player != newcomer {
			must(t, s.Receive(player, packetOf(&wire.Hello{Version: wire.Version})))
		}
	}
	s.tick(frameTime)
	must(t, s.Receive(holder, packetOf(driverSeat(leasedCar), &wire.LeaseRequest{Vehicle: leasedCar})))
	must(t, s.Receive(pilot, packetOf(driverSeat(simulatedCar))))
	must(t, s.Stats().Respawn(walker, stats.Placement{Position: geom.V(2, 0, 2)}, stats.Revival{}))
	s.tick(frameTime)
	must(t, s.Vehicles().ApplyImpulse(simulatedCar, geom.V(0, 0, 9000), geom.V(0, 0.7, 0))) // a surprise brings the pilot's state sooner
	for range 4 {
		s.play(t)
	}
	return s
}

// play is one tick of both drivers behaving well.
func (s *scene) play(t testing.TB) {
	must(t, s.Receive(holder, packetOf(s.nextMotion())))
	must(t, s.Receive(pilot, packetOf(s.nextInput())))
	s.tick(frameTime)
}

func (s *scene) nextMotion() *wire.Motion {
	v, _ := s.Vehicles().Get(leasedCar)
	v.Position.Z, v.Velocity.Z = v.Position.Z+frameTime.Seconds(), 1
	return &wire.Motion{Vehicle: v.ID, Sample: authority.Sample{Epoch: v.Epoch, Tick: s.Now().Tick(), Motion: v.Motion}}
}

func (s *scene) nextInput() *wire.Input {
	v, _ := s.Vehicles().Get(simulatedCar)
	changes := []wire.InputChange{{Jump: true}, {Accelerate: 1}, {Accelerate: 1, Right: 0.5, Presses: 1}, {Lift: 1, Horn: true}}
	return &wire.Input{Vehicle: v.ID, Epoch: v.Epoch, Tick: s.Now().Tick(), Predicts: true, First: 1, Changes: changes[:min(len(s.sent), 4)]}
}

func (s *scene) tick(after time.Duration) mailing {
	s.clock.Advance(after)
	s.Tick()
	_ = slices.Collect(s.Events())
	sent := mailing{}
	for packet := range s.Packets() {
		sent[packet.To] = append(sent[packet.To], slices.Clone(packet.Data))
	}
	s.sent = append(s.sent, sent)
	return sent
}

func driverSeat(id core.VehicleID) *wire.Enter {
	return &wire.Enter{Place: occupancy.Place{Vehicle: id, Seat: occupancy.Driver}}
}
