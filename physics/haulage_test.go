package physics_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// rig returns a parked vehicle at the origin, with a trailer on joint 1.
func rig(front, back physics.Definition, terrain ...physics.Terrain) (tower, trailer vehicle) {
	tower = parked(front, terrain...)
	place := tower.read().Pose.ToWorld(tower.read().Model.Hitch()).Sub(must(physics.Compile(back)).Coupler())
	trailer = add(tower.Space, back, at(place.X, place.Y, place.Z))
	check(tower.Hitch(1, tower.id, trailer.id))
	tower.wait(5)
	return tower, trailer
}

// ladenSemi returns a semi whose trailer has a container of so many kilograms fixed on it.
func ladenSemi(cargo float64, terrain ...physics.Terrain) (semi, trailer vehicle) {
	semi, trailer = rig(ready("semi"), ready("semitrailer"), terrain...)
	pose, anchor := trailer.read().Pose, geom.V(0, 0.65, 0)
	container := add(semi.Space, crate(2.4, 1, 12, cargo), physics.Motion{Pose: geom.Pose{Position: pose.ToWorld(anchor), Rotation: pose.Rotation}})
	check(semi.AddJoint(2, physics.Joint{Kind: physics.FixedJoint, A: trailer.id, B: container.id, AnchorA: anchor}))
	semi.wait(5)
	return semi, trailer
}

// launch gives every body of a vehicle's space a speed along +Z.
func (v vehicle) launch(speed float64) {
	for each := (vehicle{v.Space, 1}); v.Has(each.id); each.id++ {
		check(v.Place(each.id, moving(each.read().Motion, 0, 0, speed)))
	}
	v.hold(drive.Input{}, 0.5)
}

func (v vehicle) heading() float64 { return geom.YUp.Yaw(v.read().Pose.Rotation) }

// fold returns the angle of a tower against its trailer.
func fold(tower, trailer vehicle) float64 {
	return math.Remainder(tower.heading()-trailer.heading(), 2*math.Pi)
}

// tyreForce returns the forward force, in newtons, of all the tyres of some vehicles.
func tyreForce(vehicles ...vehicle) (force float64) {
	for _, v := range vehicles {
		for _, w := range v.state().Car.Wheels {
			force += w.Along * v.read().Model.Mass()
		}
	}
	return force
}

func TestASemiAcceleratesAndBrakesAsItsWholeMassSays(t *testing.T) {
	const own = 7500 + 7000
	type figures struct{ pull, brake float64 } // m/s²
	measure := func(cargo float64) (f figures) {
		semi, trailer := ladenSemi(cargo, physics.Plane{})
		manual, weight := ready("semi"), 0.0
		manual.Car.ManualGearbox = true
		for _, w := range append(semi.wheels(), trailer.wheels()...) {
			weight += w.Force
		}
		between(t, "weight on the wheels against the whole", weight/((own+cargo)*physics.StandardGravity), 0.995, 1.005)
		check(semi.SetModel(semi.id, must(physics.Compile(manual))))
		change := func(in drive.Input) float64 {
			semi.launch(12)
			check(semi.SetGear(semi.id, 5))
			semi.hold(in, 1)
			before := semi.speed()
			between(t, "gap", semi.widestGap(1, 0.5), 0, 0.002)
			acceleration := (semi.speed() - before) / 0.5
			between(t, "m/s² between what the tyres give and what the whole does", tyreForce(semi, trailer)/(own+cargo)-acceleration, -0.1, 0.1)
			return acceleration
		}
		coasting := change(drive.Input{})
		return figures{change(drive.Input{Accelerate: 1}) - coasting, coasting - change(drive.Input{Brake: 0.4})}
	}
	empty, laden := measure(1), measure(20_000)
	const share = own / (own + 20_000.0)
	between(t, "laden pull against what the masses say", laden.pull/empty.pull/share, 0.9, 1.1)
	between(t, "laden braking against what the masses say", laden.brake/empty.brake/share, 0.9, 1.1)

	semi, trailer := ladenSemi(20_000, physics.Plane{})
	semi.press(drive.Input{Accelerate: 1})
	between(t, "seconds to 80 km/h", semi.until(90, func() bool { return semi.speed() > 80*kmh }), 25, 60)
	between(t, "metres to stop from there", semi.brakingDistance(), 38, 55)
	between(t, "fold", fold(semi, trailer), -0.01, 0.01)
}

func TestASemiReversesRoundACorner(t *testing.T) {
	semi, trailer := ladenSemi(20_000, physics.Plane{})
	widest, gap := 0.0, 0.0
	// The driver folds the rig until the trailer has turned, and then straightens it.
	took := semi.until(90, func() bool {
		left := math.Pi/2 - trailer.heading()
		wanted := -min(max(1.5*left, -0.5), 0.5)
		semi.press(drive.Input{Accelerate: -min(max(1.5-semi.speed(), 0), 1), Right: 4*(wanted-fold(semi, trailer)) - 0.5*wanted})
		widest, gap = max(widest, math.Abs(fold(semi, trailer))), max(gap, semi.joint(1).Gap)
		return math.Abs(left) < 0.02 && math.Abs(fold(semi, trailer)) < 0.05
	})
	between(t, "seconds", took, 15, 60)
	between(t, "widest fold", widest, 0.3, 0.7)
	between(t, "gap", gap, 0, 0.002)
	between(t, "the trailer's move to the side", -trailer.position().X, 15, 50)
}

func TestASemiJackKnifesOnIceAndNotOnTarmac(t *testing.T) {
	for grip, want := range map[physics.Grip][2]float64{1: {0, 0.3}, 0.1: {1.5, 2.5}} {
		semi, trailer := ladenSemi(20_000, physics.Plane{Grip: grip})
		semi.launch(12)
		semi.hold(drive.Input{Right: 0.15}, 2)
		// Full throttle in a bend spins the driven wheels on ice, and the trailer pushes them aside.
		semi.press(drive.Input{Accelerate: 1, Right: 0.15})
		widest, gap := 0.0, 0.0
		semi.until(10, func() bool {
			widest, gap = max(widest, math.Abs(fold(semi, trailer))), max(gap, semi.joint(1).Gap)
			return false
		})
		between(t, "widest fold, which the cab limits", widest, want[0], want[1])
		between(t, "gap", gap, 0, 0.002)
	}
}

func TestASemiBacksUnderAParkedTrailerAndTakesItAway(t *testing.T) {
	trailer := parked(ready("semitrailer"), physics.Plane{})
	start := trailer.position()
	semi := add(trailer.Space, ready("semi"), at(0, 0.8, 12))
	coupler := trailer.read().Pose.ToWorld(trailer.read().Model.Coupler())
	semi.until(20, func() bool {
		semi.press(drive.Input{Accelerate: -min(max(0.7-semi.speed(), 0), 1)})
		return semi.read().Pose.ToWorld(semi.read().Model.Hitch()).Z < coupler.Z+0.1
	})
	between(t, "how far the trailer was pushed", trailer.position().Dist(start), 0, 0.001)
	check(semi.Hitch(1, semi.id, trailer.id))
	semi.hold(drive.Input{Brake: 1}, 1)
	semi.press(drive.Input{Accelerate: 1})
	between(t, "gap", semi.widestGap(1, 8), 0, 0.002)
	between(t, "the trailer's speed", trailer.speed(), 10, 20)
}

func TestACarTowsATrailerOverHills(t *testing.T) {
	tower, trailer := rig(ready("car"), ready("trailer"), hills(512))
	gap, widest, upright := 0.0, 0.0, 1.0
	for _, right := range []float64{0, 0.3, -0.3, 0.3, 0} {
		tower.cruise(20, right, 4, func() {
			gap, widest, upright = max(gap, tower.joint(1).Gap), max(widest, math.Abs(fold(tower, trailer))), min(upright, trailer.top().Y)
		})
	}
	between(t, "gap", gap, 0, 0.002)
	between(t, "widest fold", widest, 0.02, 0.3)
	between(t, "least uprightness", upright, 0.95, 1)
	between(t, "speed", trailer.speed(), 18, 21)
}

// aboard returns where a vehicle is in a carrier's grid.
func (v vehicle) aboard(carrier vehicle) geom.Vec { return carrier.read().Pose.ToLocal(v.position()) }

func TestACarPlacedOnAMovingDeckStaysWhereItIsPut(t *testing.T) {
	v := parked(ready("car"), physics.Plane{})
	under := v.position().Y
	deck := vehicle{v.Space, v.id + 1}
	check(v.AddObstacle(deck.id, must(physics.Compile(ready("ferry"))), moving(at(0, 10, 0), 0, 0, 15)))
	check(v.Place(v.id, moving(at(0, 11.25+under, 8), 0, 0, 15)))
	v.hold(drive.Input{}, 0.5)
	between(t, "its place on the deck", v.aboard(deck).Z, 7.98, 8.02) // the wind moves it a little
	between(t, "its height over the deck", v.aboard(deck).Y-1.25, under-0.05, under+0.05)
}

func TestACarCrossesOnAFerry(t *testing.T) {
	sea := physics.Sea{}
	ferry := add(on(sea), ready("ferry"), at(0, 0, 0))
	ferry.until(30, ferry.asleep)
	deck := ferry.position().Y + 1.25
	between(t, "freeboard", deck, 0.8, 1.4)
	const far = 900
	quays := must(physics.NewBoxes(physics.Solid{Box: box(-50, -9, -90, 50, deck, -20.1)}, physics.Solid{Box: box(-50, -9, far, 50, deck, far+90)}))
	check(ferry.SetTerrain(physics.Union(sea, quays)))
	v := add(ferry.Space, ready("car"), at(2, deck+0.7, -35))
	quiet := func() {
		for _, impact := range v.Impacts() {
			t.Errorf("got %+v", impact)
		}
	}
	v.cruise(4, 0, 8, quiet)
	v.press(drive.EmptySeat())
	between(t, "seconds until both sleep", v.until(20, func() bool { return v.asleep() && ferry.asleep() }), 0.5, 20)
	place := v.aboard(ferry)
	between(t, "its place on the deck", place.Z, -10, 10)
	between(t, "how much lower the ferry lies", deck-1.25-ferry.position().Y, 0.005, 0.025)

	creep, fastest, shown := 0.0, 0.0, 0.0
	ferry.until(200, func() bool {
		left := far - 20 - ferry.position().Z
		ferry.press(drive.Input{Accelerate: 3 * (min(15.5, left/8+0.2) - ferry.speed())})
		now := v.aboard(ferry)
		creep, fastest = max(creep, math.Hypot(now.X-place.X, now.Z-place.Z)), max(fastest, ferry.speed())
		shown = max(shown, v.dashboard().Speed)
		quiet()
		return left < 0.1
	})
	ferry.hold(drive.Input{}, 5)
	between(t, "the most on the car's speedometer", shown, 0, 0.1)
	between(t, "the ferry's speed", fastest, 15, 15.5)
	between(t, "greatest move on the deck, with its springs' sway", creep, 0, 0.02)
	between(t, "creep", v.aboard(ferry).Dist(place), 0, 0.005)

	v.cruise(4, 0, 10, quiet)
	between(t, "how far it is up the quay", v.position().Z-far, 5, 30)
	between(t, "its height", v.position().Y-deck, 0.6, 0.67)
}

func TestACarStaysOnATrucksBedThroughABend(t *testing.T) {
	truck := parked(ready("truck"), physics.Plane{})
	v := add(truck.Space, ready("car"), at(0, truck.position().Y+1.2, -1.2))
	between(t, "seconds until it sleeps", v.until(10, v.asleep), 0.5, 10)
	place, load := v.aboard(truck), 0.0
	for _, w := range truck.wheels() {
		load += w.Force / physics.StandardGravity
	}
	between(t, "kg on the truck's wheels", load, 9380, 9420)
	sideways := 0.0
	truck.until(12, func() bool { truck.press(drive.Input{Accelerate: min(15-truck.speed(), 0.6)}); return false })
	truck.cruise(15, 0.5, 8, func() { sideways = max(sideways, math.Abs(truck.read().Spin.Y)*truck.speed()) })
	between(t, "m/s² in the bend", sideways, 3, 7)
	truck.cruise(15, 0, 2, func() {})
	truck.hold(drive.Input{Brake: 0.3}, 10)
	between(t, "its move on the bed", v.aboard(truck).Dist(place), 0, 0.03)
}

func TestWheelsPushBackOnWhatTheyStandOn(t *testing.T) {
	for _, mass := range []float64{100, 1400, 20_000} {
		raft := crate(6, 0.3, 60, mass)
		raft.Body.Friction = core.Some(0.0)
		under := parked(raft, physics.Plane{})
		v := add(under.Space, ready("car"), at(0, 1, 0))
		v.wait(2)
		v.hold(drive.Input{Accelerate: 0.3}, 1.5)
		forward, back := 1400*v.read().Velocity.Z, -mass*under.read().Velocity.Z
		between(t, "speed on the raft", v.read().Velocity.Z-under.read().Velocity.Z, 1, 25)
		between(t, "the raft's momentum against the car's", back/forward, 0.99, 1.01)
	}
}

func TestACarRidesAnObstacle(t *testing.T) {
	v := add(on(), ready("car"), moving(at(0, 1.2, 0), 12, 0, 9))
	check(v.AddObstacle(2, must(physics.Compile(crate(9, 1, 60, 1))), moving(at(0, 0, 0), 12, 0, 9)))
	deck := vehicle{v.Space, 2}
	v.wait(3)
	place := v.aboard(deck)
	v.wait(20)
	between(t, "creep", v.aboard(deck).Dist(place), 0, 0.001)
	// Its gearbox goes by the deck, so it reverses where on the road it would brake.
	v.hold(drive.Input{Accelerate: -1}, 2)
	between(t, "its move astern", place.Z-v.aboard(deck).Z, 3, 15)
}
