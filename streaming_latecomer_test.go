package motorpool_test

import (
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestALatecomerGetsACarWhereItHasMovedSinceTheLastStreamIn(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.bareDriver(1, car)
	r.tick(100 * ms)
	r.ok(r.say(1, r.sample(car, standing(east(5)))))
	r.tick(100 * ms)
	r.bare(2, motorpool.Spawn{})
	r.equal("position", east(5), sentOf[*wire.Create](r.tick(100 * ms)[2])[0].Position)
}

func TestAViewerLearnsOfARespawnInAnotherBucketThatIsLeftWithinTheTick(t *testing.T) {
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	r.bare(2, motorpool.Spawn{})
	r.tick(100 * ms)
	r.ok(r.World.Stats().Respawn(1, stats.Placement{Bucket: 7}, stats.Revival{}))
	r.ok(r.World.Players().Teleport(1, motorpool.Spawn{}))
	life, _ := r.World.Stats().Life(1)
	r.equal("lives", []*wire.Life{{Player: 1, Life: life}}, sentOf[*wire.Life](r.tick(100 * ms)[2]))
}

func TestACrossingStraightAfterAStallIsNoticedWithinTheLag(t *testing.T) {
	const cars = 8
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	for range cars {
		r.create(vehicles.Definition{Record: "bus", Mode: vehicles.ModeHost, Position: east(351)})
	}
	r.tick(3000 * ms)
	for v := range r.cars.All() {
		r.ok(r.cars.Supply(v.ID, standing(east(349))))
	}
	streamed := 0
	for range 20 {
		streamed += len(createdIDs(r.tick(10 * ms)[1]))
	}
	r.equal("streamed in", cars, streamed)
}
