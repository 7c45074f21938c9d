package motorpool_test

import (
	"testing"

	"github.com/motorpool/motorpool"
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
