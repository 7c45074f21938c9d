package assemblies_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func (y yard) hosted(position geom.Vec) core.VehicleID {
	return y.Create(vehicles.Definition{Record: "truck", Mode: vehicles.ModeHost, Position: position})
}

func TestPosesForTheLastAttachmentAreLateAndNoLie(t *testing.T) {
	y := newYard(t)
	ids := y.train(3)
	driver := y.trucker(ids[0])
	last := vehicles.MemberPose{Vehicle: ids[2], Pose: y.Get(ids[2]).Pose}
	y.OK(y.Cars.Attach(ids[1], fastenedAt(ids[0], geom.V(0, 2, 0))))
	y.OK(driver.report(rig.Standing(rig.North(0.1)), last))
	y.isAt("the truck", y.Get(ids[0]).Position, rig.North(0.1))
	y.isWhole(ids...)

	driver.follow(rig.Cruise(rig.North(0.1), geom.Vec{}), time.Minute)
	y.Refused(driver.report(rig.Standing(rig.North(0.1)), last), core.ErrHitchOpen)
}

func TestInputOfAnyRecentDriverIsLateAndNoLie(t *testing.T) {
	y := newYard(t)
	truck := y.hosted(geom.Vec{})
	for player := core.PlayerID(1); player <= 2; player++ {
		y.OK(y.sit(player, truck, occupancy.Driver).Exit(truck))
	}
	y.Refused(y.World.As(1).Steer(truck, drive.Input{}, false), core.ErrStaleEpoch)
	y.Refused(y.sit(3, truck, 1).Steer(truck, drive.Input{}, false), core.ErrNotDriver)
}

// A truck stops, and gets a trailer from out of view some ticks later: also in the tick in which it comes to rest.
func TestADirectPlayerHasAnAssemblyInOrderAndAtOneInstant(t *testing.T) {
	for _, distance := range []float64{10, 200} {
		for wait := range 18 {
			y := newYard(t)
			truck, trailer := y.hosted(rig.East(distance)), y.Car(rig.East(2000))
			poses := map[core.VehicleID]geom.Pose{}
			y.OnUpdate = func(u motorpool.Update) {
				switch m := u.Message.(type) {
				case *wire.Create:
					poses[m.ID] = m.Pose
				case *wire.Motion:
					if _, created := poses[m.Vehicle]; !created {
						t.Fatalf("after %d ticks, the motion of vehicle %d came before its creation", wait, m.Vehicle)
					}
					poses[m.Vehicle] = m.Pose
				}
			}
			y.OK(y.World.JoinDirect(1, motorpool.Spawn{}))
			for i := range 20 {
				y.OK(y.Cars.Supply(truck, rig.Moving(geom.V(distance, 0, float64(i)), rig.North(30))))
				y.Run(rig.TickTime)
			}
			y.Run(time.Duration(wait) * rig.TickTime)
			y.hitch(trailer, truck)
			attachment, _ := y.Cars.Attachment(trailer)
			for range 8 {
				y.Run(rig.TickTime)
				y.Within("the gap at the hitch", openBy(attachment, poses[truck], poses[trailer]), 0, 1e-6)
			}
		}
	}
}

func TestNothingKeepsASpeedThatNobodyGivesIt(t *testing.T) {
	onDeck := rig.Standing(geom.V(0, 2, 0))
	for name, leave := range map[string]func(y yard, car, deck core.VehicleID){
		"a load in another bucket": func(y yard, car, deck core.VehicleID) {
			y.OK(y.Cars.Supply(deck, rig.Moving(geom.Vec{}, rig.North(10))))
			y.OK(y.Cars.SupplyOn(car, deck, onDeck))
			y.OK(y.Cars.SetMode(car, vehicles.ModeClient))
			y.Run(rig.TickTime)
			y.OK(y.Cars.SetBucket(car, 1))
		},
		"a load that has lost its mover": func(y yard, car, deck core.VehicleID) {
			y.OK(y.Cars.SupplyOn(car, deck, rig.Moving(geom.V(0, 2, 0), rig.North(3))))
			y.OK(y.Cars.SetMode(car, vehicles.ModeClient))
		},
		"the trailer of a load": func(y yard, car, deck core.VehicleID) {
			y.hitch(y.Car(geom.Vec{}), car)
			y.OK(y.Cars.Supply(deck, rig.Moving(geom.Vec{}, rig.North(10))))
			y.OK(y.Cars.SupplyOn(car, deck, onDeck))
			y.OK(y.Cars.Supply(deck, rig.Standing(geom.Vec{})))
		},
	} {
		t.Run(name, func(t *testing.T) {
			y := newYard(t)
			car := y.hosted(rig.East(30))
			leave(y, car, y.hosted(geom.Vec{}))
			y.Run(3 * time.Second)
			for _, id := range y.Cars.Assembly(car) {
				y.Equal("the velocity", geom.Vec{}, y.Get(id).Velocity)
			}
		})
	}
}

func TestWhatTrailsStopsWhenTheAssemblySleeps(t *testing.T) {
	y := yard{rig.WithPhysics(t, physics.Plane{}, motorpooltest.Link{})}
	car, trailer, cart := y.ServerCar(geom.Vec{}), y.Create(y.ReadyMade("trailer", vehicles.ModeClient, rig.East(9))), y.Car(geom.Vec{})
	y.hitch(trailer, car)
	y.hitch(cart, trailer)
	y.OK(y.Cars.SetInput(car, drive.Input{Accelerate: 0.5, Right: 0.4}))
	y.Run(2 * time.Second)
	y.OK(y.Cars.SetInput(car, drive.EmptySeat()))
	y.Run(15 * time.Second)
	y.Equal("the cart's velocity", geom.Vec{}, y.Get(cart).Velocity)
}

func TestAMemberIsSavedAtRestIfItsRootIs(t *testing.T) {
	y := newYard(t)
	truck, trailer := y.hosted(geom.Vec{}), y.Create(y.ReadyMade("trailer", vehicles.ModeClient, rig.East(9)))
	y.hitch(trailer, truck)
	y.OK(y.Cars.Supply(truck, rig.Moving(rig.North(1), rig.North(10))))
	saved, _ := y.Cars.Export(trailer)
	y.Equal("the saved velocity", geom.Vec{}, saved.Velocity)
}

func TestNearMeasuresToWhereAMemberIsRead(t *testing.T) {
	y := newYard(t)
	ids := y.train(4)
	y.trucker(ids[0]).follow(leftTurn(geom.Vec{}, 20, 10), 3*time.Second)
	for _, id := range ids {
		y.Equal("what is at a vehicle's position", []motorpool.Nearby{{ID: id}}, rig.Must(y.Cars.Near(0, y.Get(id).Position, 0)))
	}
}

func TestALeaseOnAFastDeckStartsWithoutAJump(t *testing.T) {
	for _, outage := range []time.Duration{0, 2 * time.Second} {
		rules := vehicles.Rules{RecordSpeedLimits: map[string]float64{"sedan": 5}}
		y := yard{rig.New(t, motorpooltest.Config{World: motorpool.Config{Vehicles: rules}, Link: motorpooltest.Link{Latency: 40 * time.Millisecond}})}
		car, train := y.Create(vehicles.Definition{Record: "sedan", Mode: vehicles.ModeHost}), y.hosted(geom.Vec{})
		y.OnTick = func() {
			y.OK(y.Cars.Supply(train, rig.Cruise(geom.Vec{}, rig.North(30))(y.Clock.Now().Sub(0).Seconds())))
		}
		y.OK(y.Cars.SupplyOn(car, train, rig.Standing(geom.V(0, 2, 0))))
		y.OK(y.Cars.SetMode(car, vehicles.ModeClient))
		c := y.Client(1, geom.Vec{})
		y.Run(time.Second)
		c.Down.Loss = min(outage.Seconds(), 1)
		y.Run(outage)
		c.Down.Loss = 0
		y.OK(y.Cars.Seat(car, 1, occupancy.Driver))
		c.OnFrame = func() {
			if v, _ := c.Vehicle(car); v.Holder == 1 {
				c.OnFrame = nil
				y.OK(c.Drive(car, rig.Standing(v.Position)))
			}
		}
		y.Run(time.Second)
		y.Equal("the refusals", []core.Refused(nil), y.Refusals())
		y.Equal("the holder", core.PlayerID(1), y.Get(car).Holder)
	}
}
