package referee_test

import (
	"errors"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestRefereeAllJudgesAVehicleWithoutTheSetting(t *testing.T) {
	for all, want := range map[bool]error{false: nil, true: core.ErrImplausible} {
		c := newTrickster(t, motorpool.Config{Vehicles: vehicles.Rules{RefereeAll: all}})
		c.OK(c.Cars.Configure(c.id, vehicles.Settings{}))
		var err error
		for tick := 0; tick < 30 && err == nil; tick++ {
			err = c.report(rig.North(60), rig.North(60))
		}
		if !errors.Is(err, want) {
			t.Errorf("with RefereeAll %v, 60 m/s from a standstill gives %v", all, err)
		}
	}
}
