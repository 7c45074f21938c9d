package borders_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// entrant is a car that is at a point, with a velocity, one second into a scene unless it hits something first.
type entrant struct {
	mode         vehicles.Mode
	at, velocity geom.Vec
}

// wreck is how a car ends.
type wreck struct {
	position geom.Vec // from the scene's origin
	health   float64
}

// crash plays a scene around an origin. It returns the wrecks, and the pairs of entrants for which an impact was raised.
func crash(t *testing.T, origin geom.Vec, entrants []entrant) (wrecks []wreck, pairs map[[2]int]bool) {
	c := newCluster(t)
	var cars []core.VehicleID
	for _, e := range entrants {
		cars = append(cars, c.addCar(e.mode, origin.Add(e.at).Sub(e.velocity), e.velocity, e.velocity))
	}
	c.Run(6 * time.Second)
	for _, car := range cars {
		v := c.ownerOf(car).Get(car)
		wrecks = append(wrecks, wreck{v.Position.Sub(origin), v.Damage.Health})
	}
	pairs = map[[2]int]bool{}
	for _, impact := range raised[vehicles.Impact](c) {
		a, b := slices.Index(cars, impact.Vehicle), slices.Index(cars, impact.Other)
		pairs[[2]int{min(a, b), max(a, b)}] = true
	}
	c.settle()
	return wrecks, pairs
}

// addCar has the far node make a car and hand it over, so that ids, which order contacts, are the same wherever a scene is.
func (c *cluster) addCar(mode vehicles.Mode, at, facing, velocity geom.Vec) core.VehicleID {
	d := readyAt(c.far, "car", mode, at)
	d.Rotation, d.Velocity = geom.AxisAngle(geom.V(0, 1, 0), math.Atan2(facing.X, facing.Z)), velocity
	return c.far.Create(d)
}

func TestACrashAtTheBorderEndsAsOneInsideARegionDoes(t *testing.T) {
	// The two owners are not alike, as one has the earlier region.
	for direction, ahead := range map[string]func(float64) geom.Vec{"northwards": rig.North, "southwards": func(z float64) geom.Vec { return rig.North(-z) }} {
		moving := func(z, speed float64) entrant { return entrant{vehicles.ModeServer, ahead(z), ahead(speed)} }
		parked := func(z float64) entrant { return entrant{mode: vehicles.ModeServer, at: ahead(z)} }
		for name, entrants := range map[string][]entrant{
			"into a parked car":          {moving(0, 25), parked(1)},
			"into one at 60 m/s":         {moving(0, 60), parked(1)},
			"into one in client mode":    {moving(0, 25), {mode: vehicles.ModeClient, at: ahead(1)}},
			"into one far past the line": {moving(55, 60), parked(64)},
			"into a queue":               {moving(-6, 30), parked(-3), parked(2), parked(7)},
			"one into the next":          {moving(-12, 35), parked(-10), parked(4)},
			"head on":                    {moving(0, 30), moving(0, -20)},
			"head on at 60 m/s":          {moving(0, 60), moving(0, -55)},
			"from behind":                {moving(20, 40), moving(20, 12)},
			"from the side":              {moving(2, 20), {vehicles.ModeServer, ahead(3), rig.East(15)}},
		} {
			t.Run(direction+" "+name, func(t *testing.T) {
				want, wantedPairs := crash(t, rig.North(-1000), entrants)
				got, pairs := crash(t, geom.Vec{}, entrants)
				if len(pairs) != len(entrants)-1 || !maps.Equal(pairs, wantedPairs) {
					t.Errorf("the impacts were of %v, and of %v inside a region", pairs, wantedPairs)
				}
				for i := range got {
					if got[i].position.Dist(want[i].position) > 0.1 || math.Abs(got[i].health-want[i].health) > 0.01 {
						t.Errorf("car %d ends as %+v, and as %+v inside a region", i, got[i], want[i])
					}
				}
			})
		}
	}
}

func TestALeasedCarShovesOneThatIsParkedOverTheBorder(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		parked := c.addCar(vehicles.ModeServer, rig.North(4), rig.North(1), geom.Vec{})
		car := c.addCar(vehicles.ModeClient, rig.North(-20), rig.North(1), geom.Vec{})
		driver := c.seat(home, 1, car, occupancy.Driver)
		c.south.AwaitLease(driver, car)
		c.south.Steer(driver, car, rig.Cruise(c.south.Get(car).Position, rig.North(15)))
		c.until("an impact", func() bool { return len(raised[vehicles.Impact](c)) > 0 })
		keepParked(driver, car)
		c.Run(4 * time.Second)

		suffered := slices.DeleteFunc(raised[vehicles.Impact](c), func(i vehicles.Impact) bool { return i.Vehicle != parked })
		if len(suffered) != 1 || suffered[0].OtherDriver != 1 {
			c.Errorf("the parked car's impacts are %+v, want one by player 1", suffered)
		}
		c.south.Within("how far it was shoved", c.ownerOf(parked).Get(parked).Position.Z-4, 1, 60)
		c.settle()
	})
}
