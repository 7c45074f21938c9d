package replica_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

func honking(from, to float64) func(float64) authority.Motion {
	return straightWith(func(seconds float64, d *authority.Drivetrain) { d.Horn = seconds >= from && seconds < to })
}

func TestHornHasOneEdgeEachWay(t *testing.T) {
	for seed := range uint64(5) {
		s := newScene(t, motorpooltest.Config{Link: awful, Seed: seed})
		s.drive(honking(1, 3))
		s.wait(5 * time.Second)
		s.same([]replica.HornChanged{{Vehicle: s.car, On: true}, {Vehicle: s.car}}, heard[replica.HornChanged](s.viewer))
		s.same([]replica.HornChanged{}, heard[replica.HornChanged](s.driver))
	}
}

func TestHornHeldAtRestKeepsSounding(t *testing.T) {
	s := over(t, slow)
	s.drive(func(float64) authority.Motion {
		return authority.Motion{Pose: straight(0).Pose, Drivetrain: authority.Drivetrain{Horn: true}}
	})
	s.wait(5 * time.Second)
	s.same([]replica.HornChanged{{Vehicle: s.car, On: true}}, heard[replica.HornChanged](s.viewer))
}

func TestHornStops(t *testing.T) {
	for name, c := range map[string]struct {
		cause    func(*scene) error
		min, max float64 // ms
	}{
		"without a fresh sample": {func(s *scene) error { s.driver.Up.Cut = true; return nil }, 350, 420},
		"with the lease":         {func(s *scene) error { return s.Leave(1) }, 0, 60},
		"with the car":           {func(s *scene) error { s.driver.OnFrame = nil; return s.World.Vehicles().Remove(s.car) }, 0, 60},
	} {
		s := over(t, motorpooltest.Link{})
		s.drive(honking(0, 60))
		s.wait(time.Second)
		s.viewer.Events()
		since := s.Clock.Now()
		s.is(nil, c.cause(s))
		s.await(func() bool {
			return slices.Contains(heard[replica.HornChanged](s.viewer), replica.HornChanged{Vehicle: s.car})
		})
		s.within("the time to silence "+name, 1000*s.Clock.Now().Sub(since).Seconds(), c.min, c.max)
	}
}

func TestEachShiftIsHeardOnce(t *testing.T) {
	for _, link := range []motorpooltest.Link{{}, rough, awful} {
		for seed := range uint64(10) {
			s := newScene(t, motorpooltest.Config{Link: link, Seed: seed})
			s.drive(straightWith(func(seconds float64, d *authority.Drivetrain) { d.Gear = 1 + int8(seconds/2) }))
			s.wait(9900 * ms)
			var want []replica.GearChanged
			for gear := range int8(5) {
				want = append(want, replica.GearChanged{Vehicle: s.car, From: gear, To: gear + 1})
			}
			s.same(want, heard[replica.GearChanged](s.viewer))
		}
	}
}

func TestWheelPhaseStartsFromTheSendersAndFollowsSpeed(t *testing.T) {
	s := newScene(t, motorpooltest.Config{Replica: replica.Config{WheelRadius: 0.5}})
	s.drive(func(float64) authority.Motion {
		return authority.Motion{Pose: straight(0).Pose, Drivetrain: authority.Drivetrain{WheelPhase: 2 + 4*math.Pi}}
	})
	s.wait(500 * ms)
	s.within("the phase", s.drawn().Drivetrain.WheelPhase, 1.97, 2.03)

	s.drive(straight) // which reports a phase of 0 throughout
	s.wait(time.Second)
	s.watch(time.Second, func(before, now replica.Drawn) {
		s.within("the phase", now.Drivetrain.WheelPhase, 0, 2*math.Pi)
		turned := math.Remainder(now.Drivetrain.WheelPhase-before.Drivetrain.WheelPhase, 2*math.Pi)
		s.within("the wheel's spin", turned/frame.Seconds(), 39.5, 40.5)
	})
}

func TestDrivetrainIsSmoothedAndArrives(t *testing.T) {
	s := over(t, slow)
	want := authority.Drivetrain{
		Steering: -0.5, Throttle: 1, Brake: 0.2, RPM: 6000, MaxRPM: 7000, Speed: 20, LongitudinalLoad: 0.5, LateralLoad: -1,
		Gear: -1, Burnout: true, Reversing: true, OnGround: true,
	}
	s.drive(straightWith(func(_ float64, d *authority.Drivetrain) { *d = want }))
	s.watch(2*time.Second, func(before, now replica.Drawn) {
		s.within("the rise in rpm", now.Drivetrain.RPM-before.Drivetrain.RPM, 0, 1500)
	})
	if diff := cmp.Diff(want, s.drawn().Drivetrain, cmpopts.EquateApprox(0.05, 0), cmpopts.IgnoreFields(want, "WheelPhase")); diff != "" {
		t.Error(diff)
	}
}

func TestEngineStartsAndStopsWithTheLease(t *testing.T) {
	s := over(t, slow)
	s.driver.OnFrame = func() { s.is(nil, s.driver.ReportElectrics(s.car, vehicles.EngineOn)) }
	s.wait(500 * ms)
	sent := s.driver.Up.Packets[core.Reliable]
	s.wait(time.Second)
	s.same(sent, s.driver.Up.Packets[core.Reliable])

	s.is(nil, s.Leave(1))
	s.wait(500 * ms)
	var story []string
	for _, event := range s.viewer.Events() {
		switch e := event.(type) {
		case replica.EngineChanged:
			story = append(story, fmt.Sprint("engine ", e.On))
		case replica.AuthorityChanged:
			story = append(story, e.Reason.String())
		}
	}
	s.same([]string{"engine true", "engine false", "disconnect"}, story)
}
