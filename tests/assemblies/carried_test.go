package assemblies_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// carLimit is the speed limit of the cars in these tests, in m/s.
const carLimit = 30

// deckScene has a refereed car on a carrier that the host moves.
type deckScene struct {
	yard
	carrier, car core.VehicleID
	onDeck       geom.Vec // where the car starts
}

func newDeckScene(t rig.Failer, carrier string, link motorpooltest.Link) deckScene {
	rules := vehicles.Rules{RecordSpeedLimits: map[string]float64{"car": carLimit}}
	y := yard{rig.New(t, motorpooltest.Config{Link: link, World: motorpool.Config{Vehicles: rules}})}
	s := deckScene{yard: y, onDeck: geom.V(0, 2, -1)}
	s.carrier = y.Create(vehicles.Definition{Record: "carrier", Mode: vehicles.ModeHost, Physics: y.ReadyModel(carrier)})
	s.car = y.Create(rig.Refereed("car", y.ReadyModel("car"), s.onDeck))
	return s
}

// launch has the carrier gain a velocity evenly over some seconds, and then keep it.
func (s deckScene) launch(velocity geom.Vec, over float64) {
	start := s.Clock.Now()
	s.OnTick = func() {
		seconds := s.Clock.Now().Sub(start).Seconds()
		speeding := min(seconds, over)
		s.OK(s.Cars.Supply(s.carrier, rig.Moving(velocity.Scale(speeding*speeding/over/2+seconds-speeding), velocity.Scale(speeding/over))))
	}
}

func TestADriverOnADeckIsNotBlamedForItsSpeed(t *testing.T) {
	for name, velocity := range map[string]geom.Vec{"a ferry": rig.North(15), "sideways": rig.East(15), "an airlift": geom.V(0, 20, 120)} {
		for _, link := range []motorpooltest.Link{{}, rig.BadLink} {
			t.Run(fmt.Sprint(name, " at ", link.Latency), func(t *testing.T) {
				s := newDeckScene(t, "ferry", link)
				driver := s.Driver(1, s.car)
				local := rig.Standing(s.onDeck)
				driver.OnFrame = func() { _ = driver.DriveOn(s.car, s.carrier, local) } // refused between two leases
				s.Run(time.Second)
				s.Drain()
				s.launch(velocity, 12)
				s.Run(14 * time.Second)
				s.OK(s.Cars.RevokeLease(s.car))
				s.Run(2 * time.Second)
				for range 2 * 60 { // it drives up the deck at 3 m/s²
					local.Velocity.Z += 3.0 / 60
					local.Position = local.Position.AddScaled(local.Velocity, 1.0/60)
					s.Step()
				}
				local.Velocity = geom.Vec{}
				s.Run(time.Second)

				events := s.Drain()
				s.Equal("refusals", []core.Refused(nil), motorpooltest.Only[core.Refused](events))
				s.Equal("epochs", []vehicles.Reason{vehicles.ReasonOwner, vehicles.ReasonRequest}, rig.EpochReasons(events))
				on, _ := s.Cars.Carrier(s.car)
				s.isAt("its place on the deck", on.Position, local.Position)
			})
		}
	}
}

func (t trucker) reportOn(carrier core.VehicleID, local authority.Motion, world authority.Motion) error {
	t.y.Step()
	t.y.Step()
	sample := authority.Sample{Epoch: t.y.Get(t.truck).Epoch, Tick: t.y.Clock.Now().Tick(), Motion: world}
	return t.MoveOn(t.truck, sample, vehicles.Relative{To: carrier, Pose: local.Pose, Velocity: local.Velocity, Spin: local.Spin})
}

func TestADeckThatStandsExcusesNothing(t *testing.T) {
	s := newDeckScene(t, "ferry", motorpooltest.Link{})
	driver := s.trucker(s.car)
	var err error
	for seconds := 0.0; err == nil && seconds < 0.7; seconds += rig.TickTime.Seconds() {
		motion := rig.Cruise(s.onDeck, rig.North(25))(seconds)
		err = driver.reportOn(s.carrier, motion, motion)
	}
	s.Refused(err, core.ErrImplausible)
}

func TestARivalLendsNoSpeed(t *testing.T) {
	s := newDeckScene(t, "car", motorpooltest.Link{})
	driver := s.trucker(s.car)
	s.OK(s.Cars.Supply(s.carrier, rig.Moving(geom.Vec{}, rig.North(carLimit+10))))
	s.Refused(driver.reportOn(s.carrier, rig.Standing(s.onDeck), rig.Moving(s.onDeck, rig.North(carLimit+10))), core.ErrTooFast)
}

func TestASpeedOverTheDeckNeedsEvidence(t *testing.T) {
	s := newDeckScene(t, "ferry", motorpooltest.Link{})
	driver := s.trucker(s.car)
	claim := rig.Moving(s.onDeck, rig.North(150))
	claim.Spin = rig.East(100)
	s.OK(driver.reportOn(s.carrier, claim, rig.Standing(s.onDeck)))
	_, carried := s.Cars.Carrier(s.car)
	s.Equal("whether it is carried", true, carried)
	s.Within("its speed", s.SpeedOf(s.car), 0, 1.01)
	s.Within("its spin", s.Get(s.car).Spin.Len(), 0, 0.51)
}
