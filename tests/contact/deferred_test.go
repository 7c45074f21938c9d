package contact_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// parkAtAnAngle fills a car park north of the origin with cars whose bounds overlap.
func parkAtAnAngle(r *rig.Rig, count int) (cars []core.VehicleID) {
	car := r.ReadyMade("car", vehicles.ModeClient, geom.Vec{})
	car.Settings = vehicles.Settings{}
	car.Rotation = geom.YUp.Heading(math.Pi / 4)
	for i := range count {
		car.Position.X, car.Position.Z = 3.5*float64(i%100), float64(10+i/100*7)
		cars = append(cars, r.Create(car))
	}
	r.TickAlone()
	return cars
}

func TestDrivingPastACarParkCostsOnlyWhatIsNear(t *testing.T) {
	const count = 10_000
	r := onTarmac(t)
	cars := parkAtAnAngle(r, count)
	before := liveBytes()
	mover := r.Create(r.ReadyMade("car", vehicles.ModeHost, geom.Vec{}))
	for range 60 {
		r.OK(r.Cars.Supply(mover, rig.Moving(r.Get(mover).Position.Add(rig.East(1)), rig.East(30))))
		r.TickAlone()
		for _, car := range cars[:100] {
			r.Equal("it is woken", false, r.Get(car).Coasting)
		}
	}
	r.Within("the bytes for each car", (liveBytes()-before)/count, math.Inf(-1), 200)
	r.Equal("the vehicles", count+1, r.Cars.Count())
}

func TestQueriesFindParkedCarsThatNothingHasBeenNear(t *testing.T) {
	r := onTarmac(t)
	cars, world := parkAtAnAngle(r, 1000), r.World.Physics()
	for _, car := range []core.VehicleID{cars[0], cars[555], cars[999]} {
		at := r.Get(car).Position
		hit, err := world.CastRay(0, physics.Ray{Origin: at.Add(geom.V(0, 900, 0)), Direction: geom.V(0, -1, 0), Reach: 1000})
		r.OK(err)
		r.Equal("what the ray hits", car, hit.Vehicle)
	}
	r.OK(r.Cars.Teleport(cars[50], vehicles.Destination{Position: geom.V(-500, 1, 0), Bucket: core.Some[core.Bucket](1)}))
	r.OK(r.Cars.Remove(cars[250]))
	everywhere := geom.Box{}.Grow(1e9)
	r.Equal("the cars in bucket 0", 998, len(rig.Must(world.Overlaps(0, everywhere))))
	r.Equal("the cars in bucket 1", 1, len(rig.Must(world.Overlaps(1, everywhere))))
}

func TestACarThatIsParkedJustAheadOfATruckIsHit(t *testing.T) {
	r := onTarmac(t)
	park(r, "car", rig.North(-500))
	truck := launchTruck(r, 25)
	r.Run(time.Second)
	r.TickAlone()
	car := park(r, "car", rig.North(r.Get(truck).Position.Z+7))
	r.Run(200 * time.Millisecond)
	r.Within("its speed", r.SpeedOf(car), 15, 35)
}

func TestAVehicleThatIsPutInsideASleepingOnePushesItOut(t *testing.T) {
	r := onTarmac(t)
	sleeper := r.ServerCar(geom.Vec{})
	r.AwaitRest(sleeper)
	r.Run(time.Second)
	start := r.Get(sleeper).Position
	r.Car(start.Add(rig.East(0.5)))
	r.Run(3 * time.Second)
	r.Within("how far it slid", r.Get(sleeper).Position.Dist(start), 1, 3)
}

func TestAGreatLoadIsTriedOverManyTicksAndTheNewestFirst(t *testing.T) {
	const count = 3000
	r := onTarmac(t)
	cars := parkAtAnAngle(r, count)
	falling := func() (n int) {
		for _, car := range cars {
			if r.Get(car).Coasting {
				n++
			}
		}
		return n
	}
	r.OK(r.World.Physics().SetTerrain(0, physics.Plane{Height: -50}))
	newest := park(r, "car", rig.North(-100))
	r.TickAlone()
	r.Equal("the newest falls", true, r.Get(newest).Coasting)
	r.Within("the others that fall after one tick", float64(falling()), 1, 500)
	for range 6 {
		r.TickAlone()
	}
	r.Equal("those that fall in the end", count, falling())
}
