package riding_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

const ferrySpeed = 15 // m/s

var berth = geom.V(2, 1.5, -12) // on a carrier

// driftWatch finds the farthest, in metres, that any of some clients draws a vehicle from its berth on a carrier.
type driftWatch struct {
	clients     []*motorpooltest.Client
	id, carrier core.VehicleID
	berth       geom.Vec
	worst       float64
}

func (w *driftWatch) see(float64) {
	for _, c := range w.clients {
		w.worst = max(w.worst, placeOn(c, w.id, w.carrier).Dist(w.berth))
	}
}

func TestASuppliedCarIsDrawnOnItsFlatbed(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, link)
			truck, car := r.Car(geom.Vec{}), r.hosted(rig.East(5))
			bed := geom.V(0, 1.2, -2)
			r.OK(r.Cars.SupplyOn(car, truck, rig.Standing(bed)))
			driver, viewer := r.Driver(1, truck), r.Client(2, rig.North(60))
			r.Run(2 * time.Second)
			r.Steer(driver, truck, slalom)
			w := driftWatch{clients: []*motorpooltest.Client{driver, viewer}, id: car, carrier: truck, berth: bed}
			r.play(6*time.Second, w.see)
			t.Logf("the worst drift is %.2g m", w.worst)
			r.Within("the worst drift", w.worst, 0, 0.05)
			r.Within("how far the car has come", r.Get(car).Position.Z, 100, 120)
			r.Within("the car's speed", r.SpeedOf(car), 19, 22)
		})
	}
}

// ferryScene is a client-mode car without physics, which its holder's game has on a hosted ferry.
type ferryScene struct {
	road
	ferry, car     core.VehicleID
	driver, viewer *motorpooltest.Client
	sail           func(float64)
}

func newFerryScene(t rig.Failer, link motorpooltest.Link) *ferryScene {
	r := newRoad(t, link)
	s := &ferryScene{road: r, ferry: r.hosted(geom.Vec{}), car: r.Car(berth)}
	s.driver, s.viewer = r.Driver(1, s.car), r.Client(2, rig.North(60))
	s.driver.OnFrame = func() { r.OK(s.driver.DriveOn(s.car, s.ferry, rig.Standing(berth))) }
	r.Run(2 * time.Second)
	s.sail = r.supply(s.ferry, circle(geom.Vec{}, 150, ferrySpeed))
	return s
}

func (s *ferryScene) watch() *driftWatch {
	return &driftWatch{clients: s.Clients(), id: s.car, carrier: s.ferry, berth: berth}
}

func TestALeasedCarStaysInItsPlaceOnAFerry(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			s := newFerryScene(t, link)
			w := s.watch()
			s.play(4*time.Second, s.sail, w.see)

			s.driver.OnFrame = nil
			s.OK(s.driver.Exit(s.car))
			s.play(3*time.Second, s.sail, w.see)
			s.Equal("the holder", core.PlayerID(0), s.Get(s.car).Holder)
			s.Within("how far the parked car is from its berth", s.Get(s.ferry).ToWorld(berth).Dist(s.Get(s.car).Position), 0, ferrySpeed/30.0)

			s.OK(s.Cars.Seat(s.car, 2, occupancy.Driver))
			s.viewer.OnFrame = func() { _ = s.viewer.DriveOn(s.car, s.ferry, rig.Standing(berth)) } // refused until the grant
			s.play(3*time.Second, s.sail, w.see)
			s.Equal("the holder", core.PlayerID(2), s.Get(s.car).Holder)
			s.Equal("the refusals", []core.Refused{}, s.Refusals())
			t.Logf("the worst drift is %.2g m", w.worst)
			s.Within("the worst drift", w.worst, 0, 0.05)
		})
	}
}

func TestALateJoinerDrawsAParkedCarOnItsFerry(t *testing.T) {
	s := newFerryScene(t, links["usual"])
	s.OK(s.Leave(1))
	s.play(2*time.Second, s.sail)
	late := rig.Must(s.Join(3, motorpool.Spawn{Position: rig.North(40)}))
	for !late.Issued(s.car) || !late.Issued(s.ferry) {
		s.play(time.Millisecond, s.sail)
	}
	s.play(500*time.Millisecond, s.sail)
	w := s.watch()
	s.play(2*time.Second, s.sail, w.see)
	s.Within("the worst drift", w.worst, 0, 0.05)
}

func TestAViewerWithoutTheCarrierDrawsTheCarInTheWorld(t *testing.T) {
	s := newFerryScene(t, links["usual"])
	s.play(2*time.Second, s.sail)
	seen := jolts{client: s.viewer, id: s.car}
	for _, visibility := range []vehicles.Visibility{vehicles.Never, vehicles.ByDistance} {
		s.OK(s.Cars.SetVisibility(s.ferry, 2, visibility))
		s.play(2*time.Second, s.sail, seen.see)
		car := drawn(s.viewer, s.car)
		s.Equal("whether it is drawn on the ferry", visibility != vehicles.Never, car.On == s.ferry)
		late := s.World.Now().Sub(car.At).Seconds()
		s.Within("the error of its position", math.Abs(car.Position.Dist(s.Get(s.car).Position)-late*ferrySpeed), 0, 0.75)
	}
	t.Logf("the worst jolt is %.3f m", seen.worst)
	s.Within("the worst jolt, in a frame of 0.25 m", seen.worst, 0, 0.13)
}

func TestDrivingOnAndOffAMovingCarrierShowsNoJump(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, link)
			ferry, car := r.hosted(geom.Vec{}), r.Car(rig.North(-30))
			driver, viewer := r.Driver(1, car), r.Client(2, rig.North(100))
			sail := r.supply(ferry, rig.Cruise(geom.Vec{}, rig.North(ferrySpeed)))
			start := r.Clock.Now()
			driver.OnFrame = func() { // it overtakes by way of the deck, which is 20 m long
				const overtaking = 5 // m/s
				local := rig.Moving(rig.North(overtaking*r.Clock.Now().Sub(start).Seconds()-30), rig.North(overtaking))
				if deck := drawn(driver, ferry); math.Abs(local.Position.Z) > 10 {
					r.OK(driver.Drive(car, rig.Moving(deck.ToWorld(local.Position), deck.Velocity.Add(local.Velocity))))
				} else {
					r.OK(driver.DriveOn(car, ferry, local))
				}
			}
			r.play(3*time.Second, sail)
			seen, aboard := jolts{client: viewer, id: car}, 0
			r.play(8*time.Second, sail, seen.see, func(float64) {
				if drawn(viewer, car).On == ferry {
					aboard++
				}
			})
			t.Logf("the worst jolt is %.3f m", seen.worst)
			r.Within("the frames aboard", float64(aboard), 200, 280)
			r.Within("the worst jolt, in a frame of 0.33 m", seen.worst, 0, 0.2)
		})
	}
}

func TestABrakedCarIsDrawnInItsPlaceOnASimulatedDeck(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			r := road{rig.WithPhysics(t, rig.Tarmac, link)}
			deck := r.ReadyMade("ferry", vehicles.ModeHost, geom.Vec{})
			ferry := r.Create(deck)
			car := r.ServerCar(geom.V(0, deck.Position.Y+deck.Physics.Bounds().Max.Y, 0))
			viewers := []*motorpooltest.Client{r.Client(2, rig.North(100)), r.Client(3, rig.East(900)), r.Client(4, geom.Vec{})}
			r.OK(r.Cars.Seat(car, 4, 1))
			r.AwaitRest(car)
			sail := r.supply(ferry, func(seconds float64) authority.Motion {
				const acceleration = 2.5
				speeding := min(seconds, ferrySpeed/acceleration)
				travel := acceleration*speeding*speeding/2 + ferrySpeed*(seconds-speeding)
				return rig.Moving(deck.Position.Add(rig.North(travel)), rig.North(acceleration*speeding))
			})
			r.play(8*time.Second, sail)
			place, carried := r.Cars.Carrier(car)
			r.Equal("whether it is carried", true, carried)
			w := driftWatch{clients: viewers, id: car, carrier: ferry, berth: place.Position}
			r.play(4*time.Second, sail, w.see)
			t.Logf("the worst drift is %.2g m", w.worst)
			r.Within("its speed", r.SpeedOf(car), ferrySpeed-0.1, ferrySpeed+0.1)
			r.Within("the worst drift", w.worst, 0, 0.05)
		})
	}
}

func TestWhatLosesItsCarrierStaysWhereItWas(t *testing.T) {
	for name, lose := range map[string]func(*ferryScene) error{
		"removal": func(s *ferryScene) error { return s.Cars.Remove(s.ferry) },
		"teleport": func(s *ferryScene) error {
			return s.Cars.Teleport(s.ferry, vehicles.Destination{Position: rig.East(90)})
		},
		"bucket": func(s *ferryScene) error { return s.Cars.SetBucket(s.ferry, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFerryScene(t, links["usual"])
			s.OK(s.Leave(1))
			s.play(2*time.Second, s.sail)
			s.Run(rig.TickTime)
			before := s.Get(s.car).Position
			s.OK(lose(s))
			_, carried := s.Cars.Carrier(s.car)
			s.Equal("whether it is carried", false, carried)
			s.play(4*time.Second, func(float64) {
				s.Within("how far away it is drawn", drawn(s.viewer, s.car).Position.Dist(before), 0, 5)
			})
			s.Equal("its motion", rig.Standing(before).Position, s.Get(s.car).Position)
			s.Within("its speed", s.SpeedOf(s.car), 0, 0)
			s.Settle()
		})
	}
}

func TestNamingACarrierGivesNoReach(t *testing.T) {
	const here = 40 // m north, where the holder's car really is
	for name, c := range map[string]struct {
		carrierAt, speed float64 // m north, and m/s
		place            geom.Vec
		believed         bool
	}{
		"on a standing carrier":           {carrierAt: here, place: geom.V(0, 0.5, 0), believed: true},
		"on one that stands 3 m away":     {carrierAt: here + 3},
		"on one that has just passed":     {carrierAt: here + 6, speed: 15, believed: true},
		"on one that passed 2 s ago":      {carrierAt: here + 30, speed: 15},
		"on one that passes 5 m aside":    {carrierAt: here + 3, speed: 15, place: rig.East(5)},
		"on one that is 30 m short of it": {carrierAt: here - 30, speed: 15},
		"far off the carrier's hull":      {carrierAt: here - 20, place: rig.North(20)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, motorpooltest.Link{})
			car := r.Car(rig.North(here))
			carrier := r.Create(r.ReadyMade("truck", vehicles.ModeHost, geom.Vec{}))
			r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
			r.OK(r.Cars.Seat(car, 1, occupancy.Driver))
			epoch := rig.Must(r.World.As(1).Lease(car))
			r.Run(time.Second)
			r.OK(r.Cars.Supply(carrier, rig.Moving(rig.North(c.carrierAt), rig.North(c.speed))))
			sample := authority.Sample{Epoch: epoch, Motion: rig.Standing(rig.North(here))}
			r.OK(r.World.As(1).MoveOn(car, sample, vehicles.Relative{To: carrier, Pose: rig.Standing(c.place).Pose}))

			want := sample.Position
			if c.believed {
				want = rig.North(c.carrierAt).Add(c.place)
			}
			_, carried := r.Cars.Carrier(car)
			r.Equal("whether it is carried", c.believed, carried)
			r.Equal("its position", want, r.Get(car).Position)
		})
	}
}

func TestBadCarriersAreRefused(t *testing.T) {
	r := newRoad(t, motorpooltest.Link{})
	a, b, leased := r.hosted(geom.Vec{}), r.hosted(geom.Vec{}), r.Car(geom.Vec{})
	elsewhere := r.Create(vehicles.Definition{Record: "ferry", Bucket: 1})
	place := rig.Standing(berth)
	r.OK(r.Cars.SupplyOn(a, b, place))
	before := r.Get(b)
	r.Refused(r.Cars.SupplyOn(b, a, place), core.ErrCycle)
	r.Refused(r.Cars.SupplyOn(b, b, place), core.ErrCycle)
	r.Refused(r.Cars.SupplyOn(b, 99, place), core.ErrUnknownVehicle)
	r.Refused(r.Cars.SupplyOn(b, elsewhere, place), core.ErrWrongBucket)
	r.Refused(r.Cars.SupplyOn(b, leased, rig.Standing(rig.East(2000))), core.ErrOutOfRange)
	r.Refused(r.Cars.SupplyOn(leased, b, place), core.ErrWrongMode)
	r.Equal("the vehicle", before, r.Get(b))

	c := r.Driver(1, leased)
	r.Refused(c.DriveOn(leased, leased, place), core.ErrCycle)
	r.Refused(c.DriveOn(leased, 99, place), core.ErrUnknownVehicle)
	r.Refused(c.DriveOn(a, b, place), core.ErrNotHolder)
	r.Refused(c.DriveOn(leased, b, rig.Standing(rig.East(math.NaN()))), core.ErrNotFinite)
	sample := authority.Sample{Epoch: r.Get(leased).Epoch, Motion: place}
	r.Refused(r.World.As(1).MoveOn(leased, sample, vehicles.Relative{To: b}), core.ErrBadRotation)
}
