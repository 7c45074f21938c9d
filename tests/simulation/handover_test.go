package simulation_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// unseenLurch is in metres. At 100 km/h a car covers 0.46 m in a frame, so a frame's pause or leap is several times this.
const unseenLurch = 0.12

func TestTheServerBringsADroppedDriversVehicleToRest(t *testing.T) {
	for name, trip := range map[string]struct {
		keys  drive.Input
		going func(vehicles.Vehicle) bool
	}{
		"car":        {rig.FlatOut, func(v vehicles.Vehicle) bool { return v.Velocity.Len() >= 100/3.6 }},
		"helicopter": {drive.Input{Accelerate: 1, Lift: 1}, func(v vehicles.Vehicle) bool { return v.Position.Y > 40 }},
		"boat":       {rig.FlatOut, func(v vehicles.Vehicle) bool { return v.Velocity.Len() > 10 }},
	} {
		for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(name+"/"+mode.String(), func(t *testing.T) {
				r := rig.WithPhysics(t, rig.TerrainFor(name), motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02})
				id := r.Create(r.ReadyMade(name, mode, geom.Vec{}))
				parked := r.Get(id).Position
				next, seen := r.Spectator(2, id)
				first := r.Client(1, parked)
				r.OK(first.Enter(id, occupancy.Driver))
				r.Play(first, id, rig.TerrainFor(name), &trip.keys)
				r.Until("speed", func() bool { return trip.going(r.Get(id)) })

				left := r.Get(id).Position
				r.OK(r.Leave(1))
				t.Log("at rest after", r.AwaitRest(id), "with a lurch of", seen.Worst)
				rest := r.Get(id)
				r.Within("the way it carried on", rest.Position.Dist(left), 10, 400)
				r.Within("its height", rest.Position.Y, parked.Y-0.3, parked.Y+0.3)
				r.Within("its health", rest.Damage.Health, 1, 1)
				r.Within("the lurch", seen.Worst, 0, unseenLurch)
				r.Settle()

				r.OK(r.World.Players().Move(2, rest.Position))
				r.OK(next.Enter(id, occupancy.Driver))
				r.Play(next, id, rig.TerrainFor(name), &trip.keys)
				r.Until("the next driver to get going", func() bool { return trip.going(r.Get(id)) })
			})
		}
	}
}

// leasedAtSpeed returns a car that player 1's game has brought to 100 km/h, and what player 2 sees of it.
func leasedAtSpeed(r *rig.Rig) (core.VehicleID, *motorpooltest.Client, *rig.Lurches) {
	id := r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.Vec{}))
	_, seen := r.Spectator(2, id)
	c := r.Driver(1, id)
	r.Play(c, id, rig.Tarmac, &rig.FlatOut)
	r.Until("speed", func() bool { return r.SpeedOf(id) >= 100/3.6 })
	return id, c, seen
}

func TestACarRollsOnWhenItsLeaseTimesOut(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	id, c, _ := leasedAtSpeed(r)
	c.SetLink(motorpooltest.Link{Cut: true})
	r.Until("the hand-over", func() bool { return r.Get(id).Coasting })
	from := r.Get(id).Position
	r.AwaitRest(id)
	r.Within("the way it carried on", r.Get(id).Position.Dist(from), 30, 200)
}

func TestAPassengerTakesOverACoastingCar(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{Latency: 30 * time.Millisecond})
	id, _, seen := leasedAtSpeed(r)
	passenger := r.Client(3, geom.Vec{})
	r.OK(r.Cars.Seat(id, 3, 1))
	r.OK(r.Leave(1))
	r.Run(500 * time.Millisecond)
	r.Equal("coasting", true, r.Get(id).Coasting)
	r.OK(r.Cars.Seat(id, 3, occupancy.Driver))
	r.Play(passenger, id, rig.Tarmac, &rig.FlatOut)
	r.Run(3 * time.Second)
	r.Equal("holder and coasting", []any{core.PlayerID(3), false}, []any{r.Get(id).Holder, r.Get(id).Coasting})
	r.Within("the speed", r.SpeedOf(id), 25, 60)
	r.Within("the lurch", seen.Worst, 0, 2*unseenLurch)
}

func TestWithoutTerrainOrPhysicsAVehicleStaysWhereItsLeaseEnded(t *testing.T) {
	for name, takeAway := range map[string]func(*rig.Rig, core.VehicleID) error{
		"terrain": func(r *rig.Rig, _ core.VehicleID) error { return r.World.Physics().SetTerrain(0, nil) },
		"physics": func(r *rig.Rig, id core.VehicleID) error { return r.Cars.SetPhysics(id, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
			id, _, _ := leasedAtSpeed(r)
			last := r.Get(id).Pose
			r.OK(takeAway(r, id))
			r.OK(r.Leave(1))
			r.Settle()
			r.Equal("pose", last, r.Get(id).Pose)
			r.Equal("speed", 0.0, r.SpeedOf(id))
		})
	}
}

func TestEverySwitchOfModeOrModelIsSmoothForViewers(t *testing.T) {
	modes := []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer, vehicles.ModeHost}
	for _, from := range modes {
		for _, to := range modes {
			t.Run(from.String()+" to "+to.String(), func(t *testing.T) {
				r := rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{Latency: 40 * time.Millisecond})
				id, _, seen := leasedAtSpeed(r)
				run := func() { // as a host that carries the car straight on whenever it is its turn
					for range 90 {
						if v := r.Get(id); v.Mode == vehicles.ModeHost {
							v.Velocity.Y, v.Spin = 0, geom.Vec{}
							v.Position = v.Position.AddScaled(v.Velocity, 1.0/60)
							r.OK(r.Cars.Supply(id, v.Motion))
						}
						r.Step()
					}
				}
				r.OK(r.Cars.SetMode(id, from))
				run()
				before := r.Get(id)
				if seen.Worst = 0; from == to {
					heavier := before.Physics.Definition()
					heavier.Body.Boxes[0].Mass += 200
					model, err := physics.Compile(heavier)
					r.OK(err)
					r.OK(r.Cars.SetPhysics(id, model))
				}
				r.OK(r.Cars.SetMode(id, to))
				after := r.Get(id)
				r.Equal("pose, velocity and epoch", []any{before.Pose, before.Velocity, before.Epoch + 1}, []any{after.Pose, after.Velocity, after.Epoch})
				run()
				r.Within("the speed", r.SpeedOf(id), 0.9*before.Velocity.Len(), 60)
				allowed := unseenLurch
				if from == vehicles.ModeServer && to == vehicles.ModeClient {
					allowed = 0.3 // the game carries on from its prediction, and viewers blend in the few steps that it was ahead
				}
				r.Within("the lurch", seen.Worst, 0, allowed)
				r.Equal("the driver", core.PlayerID(1), r.Get(id).Driver())
				r.Equal("has a holder", to == vehicles.ModeClient, r.Get(id).Holder != 0)
			})
		}
	}
}

func TestASimulatedVehicleLosesItsDriverWithItsModel(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	id := r.ServerCar(geom.Vec{})
	c := r.Pilot(id)
	r.Play(c, id, nil, &rig.FlatOut)
	r.Run(3 * time.Second)
	last := r.Get(id).Pose
	r.OK(r.Cars.SetPhysics(id, nil))
	r.Settle()
	v := r.Get(id)
	r.Equal("driver, mode and pose", []any{core.PlayerID(0), vehicles.ModeClient, last}, []any{v.Driver(), v.Mode, v.Pose})
	drawn, _ := c.Drawn(id)
	r.Within("how far it is drawn from there", drawn.Position.Dist(last.Position), 0, 0.01)
	r.Refused(r.Cars.SetMode(id, vehicles.ModeServer), core.ErrInvalid)
}

func TestNothingKeepsAVelocityThatNobodyWillFollow(t *testing.T) {
	r := rig.Plain(t) // no terrain
	thrown := r.ReadyMade("car", vehicles.ModeServer, rig.East(20))
	thrown.Velocity = geom.V(0, 0, 20)
	created := r.Create(thrown)
	switched, _, _ := leasedAtSpeed(r)
	r.OK(r.Cars.SetMode(switched, vehicles.ModeServer))
	r.OK(r.Leave(1))
	r.Settle()
	r.Equal("speeds", []float64{0, 0}, []float64{r.SpeedOf(created), r.SpeedOf(switched)})
}

func TestViewersDrawAVehicleThatTheHostMoves(t *testing.T) {
	r := rig.New(t, motorpooltest.Config{Link: rig.RoughLink})
	tram := r.Create(vehicles.Definition{Record: "tram", Mode: vehicles.ModeHost})
	viewer, seen := r.Spectator(1, tram)
	r.OK(viewer.Enter(tram, occupancy.Driver))
	rails, start := rig.Cruise(geom.Vec{}, rig.East(10)), r.Clock.Now()
	for range 300 {
		r.OK(r.Cars.Supply(tram, rails(r.Clock.Now().Sub(start).Seconds())))
		r.Step()
	}
	drawn, _ := viewer.Drawn(tram)
	r.Within("where it is drawn", drawn.Position.X, 45, 50)
	r.Within("the lurch", seen.Worst, 0, 2*unseenLurch)
	r.Equal("driver and holder", []core.PlayerID{1, 0}, []core.PlayerID{r.Get(tram).Driver(), r.Get(tram).Holder})
	r.Refused(r.Cars.SetInput(tram, rig.FlatOut), core.ErrWrongMode)
	r.Refused(r.Cars.Supply(r.Car(rig.East(9)), rig.Standing(rig.East(1))), core.ErrWrongMode)
	r.OK(r.Cars.Supply(tram, rig.Standing(rig.East(50))))
	r.Settle()
}
