package shots_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

const driver = shooter

func impactsOnPeople(events []core.Event) (impacts []vehicles.Impact) {
	for _, impact := range motorpooltest.Only[vehicles.Impact](events) {
		if impact.Person != 0 {
			impacts = append(impacts, impact)
		}
	}
	return impacts
}

// approach is a route through the origin after a second.
func approach(speed float64) rig.Route {
	return rig.Cruise(rideHeight.Sub(rig.North(speed+2.5)), rig.North(speed))
}

func TestAVehicleStrikesOnceAtAnySpeed(t *testing.T) {
	for speed, damage := range map[float64]float64{1: 0, 3: 0, 10: 49, 30: 189, 190: 1309} {
		for _, reportsVelocity := range []bool{true, false} {
			r := newRange(t, nil)
			r.direct(driver, geom.Vec{})
			r.direct(target, geom.Vec{})
			r.direct(3, rig.East(1.25))
			car := r.hostCar(func(seconds float64) authority.Motion {
				if !reportsVelocity {
					return rig.Standing(approach(speed)(seconds).Position)
				}
				return approach(speed)(seconds)
			})
			r.OK(r.Cars.Seat(car, driver, 0))
			r.run(8 * time.Second)
			events := r.Events()
			impacts := impactsOnPeople(events)
			if len(impacts) != 1 {
				t.Fatalf("at %v m/s, the impacts are %+v", speed, impacts)
			}
			got := impacts[0]
			r.Equal("parties", vehicles.Impact{Vehicle: car, Driver: driver, Person: target}, vehicles.Impact{Vehicle: got.Vehicle, Driver: got.Driver, Person: got.Person})
			r.Within("speed", got.OtherSpeedChange, speed-1e-3, speed+1e-3)
			r.Within("normal", got.Normal.Dist(rig.North(-1)), 0, 1e-6)
			r.Within("point", got.Point.Z, -0.251, -0.249)
			var dealt float64
			for _, hit := range motorpooltest.Only[stats.Damaged](events) {
				dealt += hit.Amount
				r.Equal("credit", []any{target, driver, stats.Collision}, []any{hit.Victim, hit.Attacker, hit.Kind})
			}
			r.Within("damage", dealt, damage-0.01, damage+0.01)
		}
	}
}

func TestAThinWallShieldsSomebodyWhoReachesThroughIt(t *testing.T) {
	for wallEnd, want := range map[float64]int{50: 0, -10: 1} {
		for _, stance := range []people.Stance{people.Standing, people.Prone} {
			r := newRange(t, func(c *motorpooltest.Config) {
				c.World.Physics.Terrain = wall(geom.V(0.95, 0, -50), geom.V(0.96, 3, wallEnd))
			})
			r.direct(target, geom.Vec{})
			r.OK(r.World.Players().SetPose(target, people.Pose{Position: rig.East(1.1), Heading: -1.5, Stance: stance}))
			r.hostCar(approach(15))
			r.run(2 * time.Second)
			r.Equal("impacts", want, len(impactsOnPeople(r.Events())))
		}
	}
}

func TestTwoVehiclesOverOnePersonStrikeOnceEach(t *testing.T) {
	r := newRange(t, nil)
	r.direct(target, geom.Vec{})
	first, second := r.hostCar(approach(2)), r.hostCar(rig.Cruise(rideHeight.Sub(rig.East(5)), rig.East(2)))
	r.run(6 * time.Second)
	var struckBy []core.VehicleID
	for _, impact := range impactsOnPeople(r.Events()) {
		struckBy = append(struckBy, impact.Vehicle)
	}
	r.Equal("struck by", []core.VehicleID{first, second}, struckBy)
}

func TestASimulatedCarKillsForItsDriver(t *testing.T) {
	r := newRange(t, nil)
	r.direct(target, rig.North(120))
	car := r.ServerCar(geom.Vec{})
	r.OK(r.Pilot(car).Steer(car, rig.FlatOut, false))
	r.Until("the death", func() bool { return r.World.Stats().IsDead(target) })
	r.Equal("death", stats.Death{Killer: driver, Cause: stats.Cause(stats.Collision)}, r.LifeOf(target).Death)
}

func TestALeasedVehicleHurtsOnlyWithinTheHostsBudget(t *testing.T) {
	for _, budget := range []float64{0, 60} {
		r := newRange(t, func(c *motorpooltest.Config) { c.World.RunOver.LeasedBudget = budget })
		for i := range core.PlayerID(4) {
			r.direct(10+i, rig.North([]float64{0, 1, 2, 22}[i]))
		}
		car, c := r.leasedCar(driver, approach(10))
		r.run(2500 * ms)
		c.OnFrame = nil
		r.OK(c.Exit(car)) // it coasts into the last one, still on the driver's word
		r.run(4 * time.Second)
		events := r.Events()
		var dealt float64
		for _, hit := range motorpooltest.Only[stats.Damaged](events) {
			dealt += hit.Amount
			r.Equal("attacker", driver, hit.Attacker)
		}
		r.Equal("impacts", 4, len(impactsOnPeople(events)))
		r.Within("damage", dealt, budget, budget*1.06)
	}
}

func TestWhoIsNotRunOver(t *testing.T) {
	players := func(r *shootingRange) motorpool.Players { return r.World.Players() }
	for name, c := range map[string]struct {
		struck bool
		edit   func(*motorpooltest.Config)
		act    func(r *shootingRange, car core.VehicleID)
	}{
		"somebody in the way": {struck: true},
		"without people":      {edit: func(c *motorpooltest.Config) { c.World.Streaming.People = false }},
		"an occupant":         {act: func(r *shootingRange, car core.VehicleID) { r.OK(r.Cars.Seat(car, target, 1)) }},
		"hidden":              {act: func(r *shootingRange, _ core.VehicleID) { r.OK(players(r).Hide(target)) }},
		"dead":                {act: func(r *shootingRange, _ core.VehicleID) { r.OK(r.Hurt(target, stats.Hit{Amount: 500})) }},
		"ghosted":             {act: func(r *shootingRange, _ core.VehicleID) { r.OK(r.World.Stats().SetFlags(target, stats.Ghosted, true)) }},
		"in another bucket":   {act: func(r *shootingRange, _ core.VehicleID) { r.OK(players(r).SetBucket(target, 1)) }},
		"by a ghost car": {act: func(r *shootingRange, car core.VehicleID) {
			r.OK(r.Cars.Update(car, vehicles.Patch{Collision: core.Some(physics.CollisionFilter{Ignores: physics.AllGroups})}))
		}},
		"getting out in front": {act: func(r *shootingRange, car core.VehicleID) {
			r.OK(r.Cars.Seat(car, target, 1))
			r.run(200 * ms)
			r.OK(r.Cars.Eject(car, target))
			r.OK(players(r).Move(target, r.Get(car).Position.Add(geom.V(0, -0.63, 4))))
		}},
		"carried on the bonnet": {act: func(r *shootingRange, car core.VehicleID) {
			r.OK(players(r).SetPose(target, people.Pose{Vehicle: car, Position: geom.V(0, 0.3, 0.9)}))
		}},
		"on the bonnet, sliding back": {act: func(r *shootingRange, car core.VehicleID) {
			r.OK(players(r).Move(target, r.Get(car).ToWorld(geom.V(0, 0.3, 1.9))))
		}},
		"passed by a teleport": {act: func(r *shootingRange, car core.VehicleID) {
			r.everyStep = nil
			r.OK(r.Cars.Teleport(car, vehicles.Destination{Position: rig.North(50).Add(rideHeight)}))
		}},
	} {
		r := newRange(t, c.edit)
		r.direct(target, geom.Vec{})
		car := r.hostCar(approach(10))
		r.run(200 * ms)
		if c.act != nil {
			c.act(r, car)
		}
		r.run(3 * time.Second)
		if impacts := impactsOnPeople(r.Events()); (len(impacts) > 0) != c.struck {
			t.Errorf("%s: the impacts are %+v", name, impacts)
		}
	}
}

func TestCargoThatSwingsRoundStrikes(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) { c.World.RunOver.Harmless = true })
	r.direct(target, rig.East(10))
	crane := r.hostCar(func(seconds float64) authority.Motion {
		return authority.Motion{Pose: geom.Pose{Position: rideHeight, Rotation: geom.YUp.Heading(25 * seconds)}, Spin: geom.V(0, 25, 0)}
	})
	load := r.Car(geom.Vec{})
	r.OK(r.Cars.Attach(load, vehicles.Attachment{Parent: crane, Kind: physics.FixedJoint, Hitch: core.Some(rig.North(10))}))
	r.run(300 * ms)
	impacts := impactsOnPeople(r.Events())
	if len(impacts) != 1 || impacts[0].Vehicle != load || r.StatsOf(target).Health.Value != 100 {
		t.Errorf("the impacts are %+v, and the health is %v", impacts, r.StatsOf(target).Health.Value)
	}
}

// A runner's poses arrive unevenly, so a touch can begin with the runner already in the hull.
func TestAVehicleStrikesAgainWhoeverItHasLeftSince(t *testing.T) {
	r := newRange(t, nil)
	r.direct(target, geom.Vec{})
	car := r.hostCar(approach(2))
	r.run(8 * time.Second)
	r.Equal("impacts on passing", 1, len(impactsOnPeople(r.Events())))
	r.OK(r.World.Players().SetPose(target, people.Pose{Position: rig.North(r.Get(car).Position.Z + 2.7)}))
	r.run(50 * ms)
	r.Equal("impacts just ahead of it", 0, len(impactsOnPeople(r.Events())))
	r.OK(r.World.Players().SetPose(target, people.Pose{Position: rig.North(r.Get(car).Position.Z + 2.2)}))
	r.run(time.Second)
	r.Equal("impacts after a step back", 1, len(impactsOnPeople(r.Events())))
}
