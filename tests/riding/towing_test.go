package riding_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

const towGap = 8 // m

// towScene is a game that holds a truck and, by an assigned lease, a trailer. It restarts either from the server's pose at a grant.
type towScene struct {
	road
	truck, trailer core.VehicleID
	driver, viewer *motorpooltest.Client
}

func newTowScene(t rig.Failer, link motorpooltest.Link) *towScene {
	r := newRoad(t, link)
	s := &towScene{road: r, truck: r.Car(geom.Vec{}), trailer: r.Car(rig.North(-towGap))}
	s.driver, s.viewer = r.Driver(1, s.truck), r.Client(2, rig.North(150))
	var position geom.Vec
	s.driver.OnEvent = func(event core.Event) {
		if grant, ok := event.(replica.AuthorityChanged); ok && grant.Local && grant.Vehicle == s.truck {
			position = grant.Pose.Position
		}
	}
	rig.Must(r.Cars.AssignLease(s.trailer, 1))
	r.AwaitLease(s.driver, s.trailer)
	velocity, frames := rig.North(25), 0
	s.driver.OnFrame = func() {
		frames++
		position = position.AddScaled(velocity, 1.0/60)
		if s.driver.Drive(s.truck, rig.Moving(position, velocity)) == nil && frames > 1 { // so that the two are due in different frames
			_ = s.driver.Drive(s.trailer, rig.Moving(position.Add(rig.North(-towGap)), velocity)) // refused without its lease
		}
	}
	return s
}

// gapError returns by how much the viewer's gap is wrong, at worst, over some time.
func (s *towScene) gapError(length time.Duration) (worst float64) {
	s.play(length, func(float64) { worst = max(worst, math.Abs(placeOn(s.viewer, s.trailer, s.truck).Len()-towGap)) })
	return worst
}

func (s *towScene) outage() {
	link := s.driver.Up.Link
	s.driver.SetLink(motorpooltest.Link{Cut: true})
	s.Run(2500 * time.Millisecond)
	s.driver.SetLink(link)
}

func TestATowedVehicleIsDrawnAtItsTrucksTime(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			s := newTowScene(t, link)
			s.Run(2 * time.Second)
			worst := s.gapError(8 * time.Second)
			t.Logf("the gap is wrong by up to %.3f m", worst)
			s.Within("the worst error of the gap", worst, 0, 0.1)
		})
	}
}

func TestATowComesBackWithTheDriversLeaseAfterAnOutage(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			s := newTowScene(t, link)
			s.Run(2 * time.Second)
			s.outage()
			s.Run(4 * time.Second)
			s.Equal("the holders", [2]core.PlayerID{1, 1}, [2]core.PlayerID{s.Get(s.truck).Holder, s.Get(s.trailer).Holder})
			s.Within("the worst error of the gap", s.gapError(2*time.Second), 0, 0.1)
		})
	}
}

func TestATowThatTheOwnerEndsDuringAnOutageStaysEnded(t *testing.T) {
	s := newTowScene(t, rig.SlowLink)
	s.Run(time.Second)
	s.outage()
	s.OK(s.Cars.RevokeLease(s.trailer))
	s.Run(2 * time.Second)
	s.Equal("the holders", [2]core.PlayerID{1, 0}, [2]core.PlayerID{s.Get(s.truck).Holder, s.Get(s.trailer).Holder})
}
