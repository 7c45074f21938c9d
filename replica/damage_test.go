package replica_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

func reverts(c *motorpooltest.Client) (states []damage.State) {
	for _, change := range heard[replica.DamageChanged](c) {
		if change.Reverted {
			states = append(states, change.Damage)
		}
	}
	return states
}

// observe has a client's game observe the same damage in every frame, and returns a count of its reliable packets since.
func (s *scene) observe(c *motorpooltest.Client, state damage.State) (reports func() int) {
	before := c.Up.Packets[core.Reliable]
	c.OnFrame = func() { s.is(nil, c.ObserveDamage(s.car, state)) }
	return func() int { return c.Up.Packets[core.Reliable] - before }
}

func TestDamageIsReportedOnceAndAppliedOnlyByTheServer(t *testing.T) {
	s := over(t, slow)
	crash := damage.State{Health: 2.0 / 3, Body: damage.Body{4: 1.0 / 7}, Lights: 3}
	reports := s.observe(s.driver, crash)
	s.wait(150 * ms)
	s.same(damage.Intact(), s.seenBy(s.driver).Damage)
	s.wait(5 * time.Second)
	s.same(crash.Rounded(), s.seenBy(s.driver).Damage)
	s.same(1, reports())
	s.same([]damage.State{}, reverts(s.driver))
}

func TestDamageThatRoundsAwayIsNotReported(t *testing.T) {
	s := over(t, slow)
	reports := s.observe(s.driver, damage.State{Health: 0.99999, Body: damage.Body{0: 0.001}})
	s.wait(time.Second)
	s.same(0, reports())
}

func TestDamageWithoutAnAnswerIsReportedAgain(t *testing.T) {
	s := over(t, motorpooltest.Link{})
	s.is(nil, s.driver.ObserveDamage(s.car, damage.State{Health: 0.5}))
	s.driver.Tick()
	s.same(1, len(slices.Collect(s.driver.Packets()))) // and never delivered
	s.wait(time.Second)
	s.same(1.0, s.truth(s.car).Damage.Health)
	s.wait(2 * time.Second)
	s.same(0.5, s.truth(s.car).Damage.Health)
}

func TestDamageThatTheBudgetHeldBackIsRetried(t *testing.T) {
	s := over(t, slow)
	cars := []core.VehicleID{s.park(geom.Vec{}), s.park(geom.Vec{}), s.park(geom.Vec{}), s.park(geom.Vec{})}
	s.wait(500 * ms)
	for _, car := range cars {
		s.is(nil, s.viewer.ObserveDamage(car, damage.State{Destroyed: true}))
	}
	wrecks := func() (destroyed []bool) {
		for _, car := range cars {
			destroyed = append(destroyed, s.truth(car).Damage.Destroyed)
		}
		return destroyed
	}
	s.wait(9 * time.Second)
	s.same([]bool{true, true, true, false}, wrecks())
	s.wait(4 * time.Second)
	s.same([]bool{true, true, true, true}, wrecks())
	s.same([]damage.State{}, reverts(s.viewer))
}

func TestDamageThatWasCutOffIsRevertedAndNeverResent(t *testing.T) {
	veto := func(core.PlayerID, core.VehicleID, damage.State) bool { return false }
	for name, c := range map[string]struct {
		rules vehicles.Rules
		flags vehicles.Flags
		want  damage.State
	}{
		"by the floor":     {want: damage.State{Health: 0.05, Glass: 1}},
		"by a veto":        {rules: vehicles.Rules{AllowDamage: veto}, want: damage.Intact()},
		"witnesses off":    {rules: vehicles.Rules{Witnesses: vehicles.Witnesses{Off: true}}, want: damage.Intact()},
		"invulnerable car": {flags: vehicles.Invulnerable, want: damage.Intact()},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, motorpooltest.Config{Link: slow, World: motorpool.Config{Vehicles: c.rules}})
			s.is(nil, s.World.Vehicles().SetFlags(s.car, c.flags))
			reports := s.observe(s.viewer, damage.State{Glass: 1, Destroyed: true}) // a game that does not listen
			s.wait(10 * time.Second)
			s.same(1, reports())
			told := reverts(s.viewer)
			s.within("the number of reverts", float64(len(told)), 1, 21)
			s.same([]damage.State{c.want}, slices.Compact(told))
		})
	}
}

func TestNewCrashAfterARevertIsReported(t *testing.T) {
	s := over(t, slow)
	crash := damage.State{Health: 0.5}
	s.is(nil, s.World.Vehicles().SetFlags(s.car, vehicles.Invulnerable))
	s.is(nil, s.driver.ObserveDamage(s.car, crash))
	s.wait(500 * ms)
	s.same([]damage.State{damage.Intact()}, reverts(s.driver))

	s.is(nil, s.World.Vehicles().ClearFlags(s.car, vehicles.Invulnerable))
	s.wait(2 * time.Second)
	s.is(nil, s.driver.ObserveDamage(s.car, crash))
	s.wait(500 * ms)
	s.same(crash, s.truth(s.car).Damage)
}

func TestGameThatObservesEveryFrameDoesNotUndoARepair(t *testing.T) {
	for seed := range uint64(5) {
		s := newScene(t, motorpooltest.Config{Link: awful, Seed: seed})
		shown := damage.State{Health: 0.3, Tires: 1}
		s.driver.OnEvent = func(event core.Event) {
			if change, ok := event.(replica.DamageChanged); ok {
				shown = change.Damage
			}
		}
		s.driver.OnFrame = func() { s.is(nil, s.driver.ObserveDamage(s.car, shown)) }
		s.await(func() bool { return s.truth(s.car).Damage.Health < 1 })
		s.is(nil, s.World.Vehicles().Repair(s.car, damage.ScopeFull))
		s.wait(6 * time.Second)
		s.same([]damage.State{damage.Intact(), damage.Intact()}, []damage.State{s.truth(s.car).Damage, shown})
	}
}

func TestPileUpStaysWithinTheRateLimit(t *testing.T) {
	s := over(t, slow)
	for range 100 {
		s.park(geom.Vec{})
	}
	s.wait(time.Second)
	shown := damage.Intact()
	s.viewer.OnFrame = func() {
		shown.Body[0] = min(shown.Body[0]+0.002, 1)
		for v := range s.viewer.Vehicles() {
			s.is(nil, s.viewer.ObserveDamage(v.ID, shown))
		}
	}
	s.wait(8 * time.Second)
	for v := range s.World.Vehicles().All() {
		s.within(fmt.Sprint("the dent of car ", v.ID), v.Damage.Body[0], 0.3, 1)
	}
	s.is(nil, s.Err())
}
