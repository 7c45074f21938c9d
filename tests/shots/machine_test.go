package shots_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Rows are reused, and things change parents and carriers, between any two shots and ticks.
func TestWhateverHappensAShotHitsOnlyWhatItMay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRange(t, nil)
		players := r.World.Players()
		between := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		spot := func() geom.Vec { return geom.V(float64(between(-3, 3)), 1, float64(between(-3, 3))) }
		player := func() core.PlayerID { return core.PlayerID(between(1, 4)) }
		create := func() core.VehicleID {
			return r.Create(vehicles.Definition{Record: "van", Mode: vehicles.ModeHost, Position: spot()})
		}
		cars := []core.VehicleID{create(), create(), create()}
		car := func() core.VehicleID { return cars[between(0, 2)] }
		ago := func() core.Tick { return r.ago(time.Duration(between(-6, 15)) * 100 * ms) }
		for id := range core.PlayerID(4) {
			r.OK(r.World.JoinDirect(id+1, motorpool.Spawn{Position: spot()}))
		}
		shoot := func() error {
			by := r.WhereIs(player())
			drawn := []wire.Drawn{{Vehicle: car(), Tick: ago(), Pose: upright(spot())}, {Player: player(), Tick: ago(), Pose: upright(spot())}}
			hit, err := r.World.As(by.ID).Shoot(wire.Shot{Ray: towards(by.Position.Add(chest), spot()), Tick: ago(), Drawn: drawn[between(0, 2):]})
			checkHit(r, by, hit)
			return err
		}
		// Refusals are part of the mix.
		actions := []func() error{
			shoot, shoot, shoot,
			func() error { r.run(time.Duration(between(1, 12)) * rig.TickTime); return nil },
			func() error { i := between(0, 2); r.OK(r.Cars.Remove(cars[i])); cars[i] = create(); return nil },
			func() error {
				id := player()
				r.OK(r.World.Leave(id))
				return r.World.JoinDirect(id, motorpool.Spawn{Position: spot()})
			},
			func() error { return r.Cars.Supply(car(), rig.Moving(spot(), spot())) },
			func() error { return r.Cars.SupplyOn(car(), car(), rig.Standing(spot())) },
			func() error {
				return r.Cars.Attach(car(), vehicles.Attachment{Parent: car(), Kind: physics.FixedJoint})
			},
			func() error { return r.Cars.Detach(car()) },
			func() error {
				return r.Cars.Teleport(car(), vehicles.Destination{Position: spot(), Bucket: core.Some(core.Bucket(between(0, 1)))})
			},
			func() error { return r.Cars.Seat(car(), player(), occupancy.Seat(between(0, 1))) },
			func() error {
				return players.SetPose(player(), people.Pose{Vehicle: car() * core.VehicleID(between(0, 1)), Position: spot()})
			},
			func() error { return players.Teleport(player(), motorpool.Spawn{Position: spot()}) },
			func() error { return players.Hide(player(), player()) },
			func() error { return r.Hurt(player(), stats.Hit{Amount: 500}) },
			func() error { _, err := players.PoseAt(player(), r.World.Now().Add(-100*ms)); return err },
			func() error { _, err := r.World.Trace(0, shots.Cast{Ray: towards(head, spot())}); return err },
		}
		for range 80 {
			_ = actions[between(0, len(actions)-1)]()
		}
	})
}

func checkHit(r *shootingRange, by motorpool.Player, hit shots.Hit) {
	ok := hit.Point.Finite()
	if hit.Vehicle != 0 {
		ok = ok && r.Get(hit.Vehicle).Bucket == by.Bucket && hit.Vehicle != by.Place.Vehicle
	}
	if hit.Player != 0 {
		life := r.LifeOf(hit.Player)
		ok = ok && r.WhereIs(hit.Player).Bucket == by.Bucket && hit.Player != by.ID && !r.World.Players().HiddenFrom(hit.Player, by.ID)
		ok = ok && !life.Phase.IsDead() && hit.Life == life.Number
	}
	if !ok {
		r.T.Fatalf("%+v hit %+v", by, hit)
	}
}
