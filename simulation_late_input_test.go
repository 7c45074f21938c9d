package motorpool_test

import (
	"testing"
	"time"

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

func TestADriverMayTakeOverFromTheServerAtItsPredictedPose(t *testing.T) {
	for _, referee := range []bool{false, true} {
		for ahead, want := range map[time.Duration]core.Code{500 * ms: "", 5 * time.Second: core.ErrImplausible} {
			config := groundedConfig()
			config.World.Vehicles.SpeedLimit = 30
			r := newRig(t, config)
			car := r.readyAtOrigin("car", vehicles.ModeServer, 0)
			r.ok(r.cars.Configure(car, vehicles.Settings{Referee: referee}))
			r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
			r.ok(r.cars.Seat(car, 1, occupancy.Driver))
			r.ok(r.cars.SetInput(car, flatOut))
			r.Run(4 * time.Second)
			r.ok(r.cars.SetMode(car, vehicles.ModeClient))

			predicted := r.get(car).Motion
			predicted.Position = predicted.Position.AddScaled(predicted.Velocity, ahead.Seconds())
			r.equal("refusal of a sample "+ahead.String()+" ahead", want, core.CodeOf(r.World.As(1).Move(car, r.sample(car, predicted).Sample)))
		}
	}
}
