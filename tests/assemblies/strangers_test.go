package assemblies_test

import (
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAStrangerCannotTakeAMemberFromItsDriver(t *testing.T) {
	y := newYard(t)
	train := y.train(2)
	y.sit(1, train[0], occupancy.Driver)
	y.OK(y.World.JoinDirect(2, motorpool.Spawn{Position: y.Get(train[1]).Position}))
	stranger := y.World.As(2)
	y.Refused(stranger.Enter(train[1], occupancy.Driver), core.ErrAttached)
	y.OK(stranger.Enter(train[1], 1))
	y.Refused(stranger.Enter(train[1], occupancy.Driver), core.ErrAttached)
	y.Equal("the assembly", train, y.Cars.Assembly(train[0]))

	y.OK(y.Cars.SetKey(train[1], 2, true))
	y.OK(stranger.Enter(train[1], occupancy.Driver))
	y.Equal("the assembly after a key", train[:1], y.Cars.Assembly(train[0]))
}

func TestTakingAMembersWheelObeysTheUnhitchVeto(t *testing.T) {
	allowed := false
	y := yardWith(t, vehicles.Rules{AllowUnhitch: func(core.PlayerID, core.VehicleID, core.VehicleID) bool { return allowed }})
	train := y.train(2)
	y.OK(y.World.JoinDirect(1, motorpool.Spawn{Position: y.Get(train[1]).Position}))
	y.Refused(y.World.As(1).Enter(train[1], occupancy.Driver), core.ErrVetoed)
	allowed = true
	y.OK(y.World.As(1).Enter(train[1], occupancy.Driver))
	y.Equal("the assembly", train[:1], y.Cars.Assembly(train[0]))
}
