package replica_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
)

func TestMountThatTheLedgerLacksIsUndoneAfterTwoSeconds(t *testing.T) {
	s := over(t, slow)
	taken := occupancy.Place{Vehicle: s.car, Seat: occupancy.Driver}
	s.viewer.OnFrame = func() { s.viewer.SetMounted(taken) }
	s.driver.SetMounted(taken)
	s.wait(1950 * ms)
	s.same([]replica.Unmount{}, heard[replica.Unmount](s.viewer))
	s.wait(150 * ms)
	s.same([]replica.Unmount{{Place: taken, Code: core.ErrOccupancyMismatch}}, heard[replica.Unmount](s.viewer))

	s.viewer.OnFrame = nil
	s.viewer.SetMounted(occupancy.Place{})
	s.wait(5 * time.Second)
	s.same([]replica.Unmount{}, append(heard[replica.Unmount](s.viewer), heard[replica.Unmount](s.driver)...))

	s.is(nil, s.World.Players().Teleport(1, motorpool.Spawn{}))
	s.wait(2 * time.Second) // the grace runs from when the news arrives
	s.same([]replica.Unmount{}, heard[replica.Unmount](s.driver))
	s.wait(300 * ms)
	s.same([]replica.Unmount{{Place: taken, Code: core.ErrOccupancyMismatch}}, heard[replica.Unmount](s.driver))
}

func TestMountAheadOfTheAnswerIsLeftAlone(t *testing.T) {
	s := over(t, slow)
	s.viewer.SetMounted(occupancy.Place{Vehicle: s.car, Seat: occupancy.RearLeft})
	s.is(nil, s.viewer.Enter(s.car, occupancy.RearLeft))
	_, seated := s.viewer.Place()
	s.same(false, seated)
	s.wait(5 * time.Second)
	s.same([]replica.Unmount{}, heard[replica.Unmount](s.viewer))
}

func TestMountInACarOfTheGamesOwnIsUndoneAtOnce(t *testing.T) {
	s := over(t, slow)
	local := occupancy.Place{Vehicle: 777}
	s.same([]bool{true, false}, []bool{s.viewer.Issued(s.car), s.viewer.Issued(local.Vehicle)})
	s.viewer.SetMounted(local)
	s.Step()
	s.same([]replica.Unmount{{Place: local, Code: core.ErrUnknownVehicle}}, heard[replica.Unmount](s.viewer))
}

func TestOnlyTheLedgersExactOccupantMayBeShown(t *testing.T) {
	s := over(t, slow)
	other := s.park(geom.Vec{})
	s.wait(500 * ms)
	s.is(nil, s.viewer.CheckOccupant(1, occupancy.Place{Vehicle: s.car}))
	s.is(core.ErrOccupancyMismatch, s.viewer.CheckOccupant(3, occupancy.Place{Vehicle: s.car}))
	for _, place := range []occupancy.Place{{Vehicle: s.car, Seat: occupancy.RearLeft}, {Vehicle: other}, {Vehicle: 777}} {
		s.is(core.ErrOccupancyMismatch, s.viewer.CheckOccupant(1, place))
	}
}

func TestExitRightAfterEnterEndsOnFootWithoutBlame(t *testing.T) {
	s := over(t, slow)
	other := s.park(geom.Vec{})
	s.wait(500 * ms)
	for _, c := range s.Clients() { // one from a driver's seat, and one on foot
		s.is(nil, c.Enter(other, occupancy.Driver))
		s.wait(50 * ms)
		s.is(nil, c.Exit(other))
		s.wait(2 * time.Second)
		s.same([]occupancy.Occupant{}, s.truth(other).Occupants)
	}
	for _, refusal := range motorpooltest.Only[core.Refused](s.Events()) {
		t.Errorf("an honest client earned %+v", refusal)
	}
}
