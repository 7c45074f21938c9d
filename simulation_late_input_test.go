package motorpool_test

import (
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

func TestADirectDriversInputThatCrossesAnEjectionIsNotBlamed(t *testing.T) {
	r := newRig(t, groundedConfig())
	car := r.readyAtOrigin("car", vehicles.ModeServer, 0)
	r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.ok(r.World.JoinDirect(2, motorpool.Spawn{}))
	r.ok(r.cars.Seat(car, 1, occupancy.Driver))
	r.ok(r.cars.Eject(car, 1))
	r.refused(r.World.As(1).Steer(car, flatOut, false), core.ErrStaleEpoch)
	r.equal("refusals of the former driver", 0, len(r.refusals()))
	r.refused(r.World.As(2).Steer(car, flatOut, false), core.ErrNotDriver)
	r.equal("refusals of a bystander", 1, len(r.refusals()))
}
