package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// unseenLurch is in metres. At 100 km/h a car covers 0.46 m in a frame, so a frame's pause or leap is several times this.
const unseenLurch = 0.12

func TestTheServerBringsADroppedDriversVehicleToRest(t *testing.T) {
	for name, trip := range map[string]struct {
		keys  drive.Input
		going func(vehicles.Vehicle) bool
	}{
		"car":        {flatOut, func(v vehicles.Vehicle) bool { return v.Velocity.Len() >= 100/3.6 }},
		"helicopter": {drive.Input{Accelerate: 1, Lift: 1}, func(v vehicles.Vehicle) bool { return v.Position.Y > 40 }},
		"boat":       {flatOut, func(v vehicles.Vehicle) bool { return v.Velocity.Len() > 10 }},
	} {
		for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(name+"/"+mode.String(), func(t *testing.T) {
				r := physicsRig(t, terrainFor(name), motorpooltest.Link{Latency: 50 * ms, Jitter: 10 * ms, Loss: 0.02})
				id := r.create(r.readyMade(name, mode, geom.Vec{}))
				parked := r.get(id).Position
				next, seen := r.spectator(2, id)
				first := r.client(1, parked)
				r.ok(first.Enter(id, occupancy.Driver))
				r.play(first, id, terrainFor(name), &trip.keys)
				r.until("speed", func() bool { return trip.going(r.get(id)) })

				left := r.get(id).Position
				r.ok(r.Leave(1))
				t.Log("at rest after", r.awaitRest(id), "with a lurch of", seen.worst)
				rest := r.get(id)
				r.within("the way it carried on", rest.Position.Dist(left), 10, 400)
				r.within("its height", rest.Position.Y, parked.Y-0.3, parked.Y+0.3)
				r.within("its health", rest.Damage.Health, 1, 1)
				r.within("the lurch", seen.worst, 0, unseenLurch)
				r.settle()

				r.ok(r.World.Players().Move(2, rest.Position))
				r.ok(next.Enter(id, occupancy.Driver))
				r.play(next, id, terrainFor(name), &trip.keys)
				r.until("the next driver to get going", func() bool { return trip.going(r.get(id)) })
			})
		}
	}
}

// leasedAtSpeed returns a car that player 1's game has brought to 100 km/h, and what player 2 sees of it.
func leasedAtSpeed(r *rig) (core.VehicleID, *motorpooltest.Client, *lurches) {
	id := r.create(r.readyMade("car", vehicles.ModeClient, geom.Vec{}))
	_, seen := r.spectator(2, id)
	c := r.driver(1, id)
	r.play(c, id, tarmac, &flatOut)
	r.until("speed", func() bool { return r.speedOf(id) >= 100/3.6 })
	return id, c, seen
}

func TestACarRollsOnWhenItsLeaseTimesOut(t *testing.T) {
	r := physicsRig(t, tarmac, slowLink)
	id, c, _ := leasedAtSpeed(r)
	c.SetLink(motorpooltest.Link{Cut: true})
	r.until("the hand-over", func() bool { return r.get(id).Coasting })
	from := r.get(id).Position
	r.awaitRest(id)
	r.within("the way it carried on", r.get(id).Position.Dist(from), 30, 200)
}

func TestAPassengerTakesOverACoastingCar(t *testing.T) {
	r := physicsRig(t, tarmac, motorpooltest.Link{Latency: 30 * ms})
	id, _, seen := leasedAtSpeed(r)
	passenger := r.client(3, geom.Vec{})
	r.ok(r.cars.Seat(id, 3, 1))
	r.ok(r.Leave(1))
	r.Run(500 * ms)
	r.equal("coasting", true, r.get(id).Coasting)
	r.ok(r.cars.Seat(id, 3, occupancy.Driver))
	r.play(passenger, id, tarmac, &flatOut)
	r.Run(3 * time.Second)
	r.equal("holder and coasting", []any{core.PlayerID(3), false}, []any{r.get(id).Holder, r.get(id).Coasting})
	r.within("the speed", r.speedOf(id), 25, 60)
	r.within("the lurch", seen.worst, 0, 2*unseenLurch)
}

func TestWithoutTerrainOrPhysicsAVehicleStaysWhereItsLeaseEnded(t *testing.T) {
	for name, takeAway := range map[string]func(*rig, core.VehicleID) error{
		"terrain": func(r *rig, _ core.VehicleID) error { return r.World.Physics().SetTerrain(0, nil) },
		"physics": func(r *rig, id core.VehicleID) error { return r.cars.SetPhysics(id, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			r := physicsRig(t, tarmac, slowLink)
			id, _, _ := leasedAtSpeed(r)
			last := r.get(id).Pose
			r.ok(takeAway(r, id))
			r.ok(r.Leave(1))
			r.settle()
			r.equal("pose", last, r.get(id).Pose)
			r.equal("speed", 0.0, r.speedOf(id))
		})
	}
}

func TestEverySwitchOfModeOrModelIsSmoothForViewers(t *testing.T) {
	modes := []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer, vehicles.ModeHost}
	for _, from := range modes {
		for _, to := range modes {
			t.Run(from.String()+" to "+to.String(), func(t *testing.T) {
				r := physicsRig(t, tarmac, motorpooltest.Link{Latency: 40 * ms})
				id, _, seen := leasedAtSpeed(r)
				run := func() { // as a host that carries the car straight on whenever it is its turn
					for range 90 {
						if v := r.get(id); v.Mode == vehicles.ModeHost {
							v.Velocity.Y, v.Spin = 0, geom.Vec{}
							v.Position = v.Position.AddScaled(v.Velocity, 1.0/60)
							r.ok(r.cars.Supply(id, v.Motion))
						}
						r.Step()
					}
				}
				r.ok(r.cars.SetMode(id, from))
				run()
				before := r.get(id)
				if seen.worst = 0; from == to {
					heavier := before.Physics.Definition()
					heavier.Body.Boxes[0].Mass += 200
					model, err := physics.Compile(heavier)
					r.ok(err)
					r.ok(r.cars.SetPhysics(id, model))
				}
				r.ok(r.cars.SetMode(id, to))
				after := r.get(id)
				r.equal("pose, velocity and epoch", []any{before.Pose, before.Velocity, before.Epoch + 1}, []any{after.Pose, after.Velocity, after.Epoch})
				run()
				r.within("the speed", r.speedOf(id), 0.9*before.Velocity.Len(), 60)
				allowed := unseenLurch
				if from == vehicles.ModeServer && to == vehicles.ModeClient {
					allowed = 0.3 // the game carries on from its prediction, and viewers blend in the few steps that it was ahead
				}
				r.within("the lurch", seen.worst, 0, allowed)
				r.equal("the driver", core.PlayerID(1), r.get(id).Driver())
				r.equal("has a holder", to == vehicles.ModeClient, r.get(id).Holder != 0)
			})
		}
	}
}

func TestASimulatedVehicleLosesItsDriverWithItsModel(t *testing.T) {
	r := physicsRig(t, tarmac, slowLink)
	id := r.serverCar(geom.Vec{})
	c := r.pilot(id)
	r.play(c, id, nil, &flatOut)
	r.Run(3 * time.Second)
	last := r.get(id).Pose
	r.ok(r.cars.SetPhysics(id, nil))
	r.settle()
	v := r.get(id)
	r.equal("driver, mode and pose", []any{core.PlayerID(0), vehicles.ModeClient, last}, []any{v.Driver(), v.Mode, v.Pose})
	drawn, _ := c.Drawn(id)
	r.within("how far it is drawn from there", drawn.Position.Dist(last.Position), 0, 0.01)
	r.refused(r.cars.SetMode(id, vehicles.ModeServer), core.ErrInvalid)
}

func TestNothingKeepsAVelocityThatNobodyWillFollow(t *testing.T) {
	r := plainRig(t) // no terrain
	thrown := r.readyMade("car", vehicles.ModeServer, east(20))
	thrown.Velocity = geom.V(0, 0, 20)
	created := r.create(thrown)
	switched, _, _ := leasedAtSpeed(r)
	r.ok(r.cars.SetMode(switched, vehicles.ModeServer))
	r.ok(r.Leave(1))
	r.settle()
	r.equal("speeds", []float64{0, 0}, []float64{r.speedOf(created), r.speedOf(switched)})
}

func TestViewersDrawAVehicleThatTheHostMoves(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: roughLink})
	tram := r.create(vehicles.Definition{Record: "tram", Mode: vehicles.ModeHost})
	viewer, seen := r.spectator(1, tram)
	r.ok(viewer.Enter(tram, occupancy.Driver))
	rails, start := cruise(geom.Vec{}, east(10)), r.Clock.Now()
	for range 300 {
		r.ok(r.cars.Supply(tram, rails(r.Clock.Now().Sub(start).Seconds())))
		r.Step()
	}
	drawn, _ := viewer.Drawn(tram)
	r.within("where it is drawn", drawn.Position.X, 45, 50)
	r.within("the lurch", seen.worst, 0, 2*unseenLurch)
	r.equal("driver and holder", []core.PlayerID{1, 0}, []core.PlayerID{r.get(tram).Driver(), r.get(tram).Holder})
	r.refused(viewer.Steer(tram, flatOut, false), core.ErrWrongMode)
	r.refused(r.cars.SetInput(tram, flatOut), core.ErrWrongMode)
	r.refused(r.cars.Supply(r.car(east(9)), standing(east(1))), core.ErrWrongMode)
	r.ok(r.cars.Supply(tram, standing(east(50))))
	r.settle()
}
