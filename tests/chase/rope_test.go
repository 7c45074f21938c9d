package chase_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestACarOnARopeBehindAWeavingNeighbourIsDrawnWhereItIs(t *testing.T) {
	t.Parallel()
	for _, who := range []mover{holder, predictor} {
		for _, lock := range []float64{0.5, 0.6} {
			t.Run(fmt.Sprint(who, " at a lock of ", lock), func(t *testing.T) {
				for seed := range *seeds {
					r := newRoad(t, rig.Tarmac, rig.Tarmac, seed)
					own, leader := r.add(who, usualLink, lane(0, 0, 20, 0)), r.add(bot, usualLink, lane(20, 10, 20, 0))
					towed := &car{id: r.Create(r.ReadyMade("car", vehicles.ModeClient, geom.V(20, 0, 0))), mover: "rope"}
					r.OK(r.Cars.Attach(towed.id, vehicles.Attachment{Parent: leader.id, Kind: physics.RopeJoint, Length: 6}))
					record := r.OnTick
					r.OnTick = func() {
						record()
						towed.truth = append(towed.truth, instant{r.seconds(), r.Get(towed.id).Position})
						motion := r.Get(leader.id).Motion
						leader.in = nil
						in := leader.follow(&motion, r.seconds())
						leader.in = &drive.Input{Accelerate: in.Accelerate, Right: min(max(in.Right+lock*math.Sin(2*r.seconds()), -1), 1)}
					}
					r.run(10 * time.Second)
					views, _ := r.watch(15*time.Second, own, towed)
					r.run(time.Second)
					gap := gapError(views, own, towed)
					_, _, lurch := unevenness(views)
					t.Logf("gap %.2f m, lurch %.3f m", gap, lurch)
					r.Within("the distance to the leader", r.Get(own.id).Position.Dist(r.Get(leader.id).Position), 5, 40)
					r.Within("the error of the gap", gap, 0, 0.2)
					r.Within("the lurch", lurch, 0, 0.1)
				}
			})
		}
	}
}
