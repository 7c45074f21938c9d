package replica_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

func TestMotionIsCoalescedToTheServersRate(t *testing.T) {
	for _, rate := range []float64{10, 30, 60} {
		s := newScene(t, motorpooltest.Config{Step: time.Second / 144, World: motorpool.Config{Streaming: motorpool.Streaming{MotionRate: rate}}})
		s.drive(straight)
		s.wait(5 * time.Second)
		s.within("samples a second", float64(s.driver.Up.Packets[core.Unreliable])/5, 0.95*rate, 1.05*rate)
	}
}

func TestCarAtRestKeepsItsLeaseCheaplyOnAnAwfulLink(t *testing.T) {
	s := over(t, awful)
	epoch := s.truth(s.car).Epoch
	s.drive(func(float64) authority.Motion { return authority.Motion{Pose: straight(0).Pose} })
	s.wait(time.Minute)
	s.same(epoch, s.truth(s.car).Epoch)
	s.within("keep-alives a second", float64(s.driver.Up.Packets[core.Unreliable])/60, 1, 5)
}

func TestOnlyTheHolderDrivesAndOnlyWithValidMotion(t *testing.T) {
	s := over(t, slow)
	s.is(core.ErrNotHolder, s.viewer.Drive(s.car, straight(0)))
	s.is(core.ErrNotHolder, s.viewer.ReportElectrics(s.car, vehicles.EngineOn))
	s.is(core.ErrUnknownVehicle, s.driver.Drive(777, straight(0)))
	s.is(core.ErrNotFinite, s.driver.Drive(s.car, straight(math.NaN())))
	s.is(core.ErrBadRotation, s.driver.Drive(s.car, authority.Motion{}))
	s.is(core.ErrOutOfRange, s.driver.ReportElectrics(s.car, vehicles.Locked))
	s.is(core.ErrOutOfRange, s.driver.ObserveDamage(s.car, damage.State{Health: 2}))
	s.wait(time.Second)
	s.is(nil, s.Compare())
}

func TestALeaseThatIsGrantedBeforeStreamInIsAnnounced(t *testing.T) {
	s := over(t, slow)
	at := geom.V(10, 0, 0)
	id := s.park(at)
	s.is(nil, s.World.Vehicles().SetMode(id, vehicles.ModeHost))
	s.is(nil, s.World.Vehicles().Seat(id, s.viewer.ID, occupancy.Driver))
	s.is(nil, s.World.Vehicles().SetMode(id, vehicles.ModeClient))
	s.wait(time.Second)
	v, _ := s.World.Vehicles().Get(id)
	grant := replica.AuthorityChanged{
		Vehicle: id, Holder: s.viewer.ID, Local: true, Epoch: v.Epoch, Reason: vehicles.ReasonOwner, Snap: true,
		Pose: geom.Pose{Position: at, Rotation: geom.Identity()},
	}
	s.same([]core.Event{grant}, s.viewer.Events()[1:]) // after Created
	s.same(1, len(s.driver.Events()))
}

func TestGameCannotDriveUnderAnEpochThatItHasNotSeen(t *testing.T) {
	s := over(t, motorpooltest.Link{})
	s.is(nil, s.World.Vehicles().Teleport(s.car, vehicles.Destination{Position: geom.V(40, 0, 0)}))
	_, err := s.World.As(1).Lease(s.car)
	s.is(nil, err)
	s.World.Tick()
	for packet := range s.World.Packets() {
		if packet.To == 1 {
			s.is(nil, s.driver.Receive(packet.Data))
		}
	}
	s.same(true, s.seenBy(s.driver).Local)
	s.is(core.ErrNotHolder, s.driver.Drive(s.car, straight(0)))
	s.Step()
	s.is(nil, s.driver.Drive(s.car, authority.Motion{Pose: s.seenBy(s.driver).Pose}))
}
