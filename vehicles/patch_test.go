package vehicles_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/vehicles"
)

func fullPatch() vehicles.Patch {
	return vehicles.Patch{
		Flags:   core.Some(vehicles.Locked),
		Primary: core.Some(vehicles.Color{R: 9}), Secondary: core.Some(vehicles.Color{G: 8}),
		Doors: core.Some(vehicles.Hood), Windows: core.Some(vehicles.BackRight),
		Health: core.Some(0.5), Body: core.Some(damage.Body{3: 0.25}),
		Glass: core.Some[damage.Glass](1), Lights: core.Some[damage.Lights](2), Tires: core.Some[damage.Tires](4),
	}
}

func TestAPatchRaisesTheRevisionOnceAndOnlyIfItChangesSomething(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.must(l.Update(l.car, fullPatch()))
	l.wantStory("1 revision 2", "1 damage by 0")
	v := l.get(l.car)
	same(t, "trim", vehicles.Trim{
		Flags: vehicles.Locked, Primary: vehicles.Color{R: 9}, Secondary: vehicles.Color{G: 8}, Doors: vehicles.Hood, Windows: vehicles.BackRight,
	}, v.Trim)
	same(t, "damage", damage.State{Health: 0.5, Body: damage.Body{3: 0.25}, Glass: 1, Lights: 2, Tires: 4}, v.Damage)

	l.must(l.Update(l.car, fullPatch()))
	l.must(l.Update(l.car, vehicles.Patch{}))
	l.must(l.SetBucket(l.car, 0))
	l.wantStory()
	same(t, "after patches that change nothing", v, l.get(l.car))
}

func TestAPatchWithOneBadFieldAppliesNothing(t *testing.T) {
	for _, c := range []struct {
		field string
		spoil func(*vehicles.Patch)
		want  core.Code
	}{
		{"flags", func(p *vehicles.Patch) { p.SetFlags = 1024 }, core.ErrOutOfRange},
		{"flags", func(p *vehicles.Patch) { p.ClearFlags = 1024 }, core.ErrOutOfRange},
		{"doors", func(p *vehicles.Patch) { p.Doors = core.Some[vehicles.Doors](64) }, core.ErrOutOfRange},
		{"windows", func(p *vehicles.Patch) { p.Windows = core.Some(vehicles.Trunk) }, core.ErrOutOfRange},
		{"health", func(p *vehicles.Patch) { p.Health = core.Some(math.NaN()) }, core.ErrNotFinite},
		{"body[29]", func(p *vehicles.Patch) { p.Body = core.Some(damage.Body{29: 1.5}) }, core.ErrOutOfRange},
	} {
		t.Run(c.field, func(t *testing.T) {
			l, patch := newLot(t, vehicles.Rules{}), fullPatch()
			l.drive(ana, l.car)
			patch.SetFlags = vehicles.SirenOn
			c.spoil(&patch)
			l.refusesField(c.want, c.field, func() error { return l.Update(l.car, patch) })
		})
	}
}

func TestSingleFlagsAndOpeningsLeaveTheOthers(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.must(l.SetFlags(l.car, vehicles.Locked|vehicles.SirenOn))
	l.must(l.SetFlags(l.car, vehicles.Immortal))
	l.must(l.ClearFlags(l.car, vehicles.SirenOn))
	l.must(l.SetDoors(l.car, vehicles.Hood|vehicles.Trunk, true))
	l.must(l.SetDoors(l.car, vehicles.Trunk, false))
	l.must(l.SetWindows(l.car, vehicles.FrontLeft, true))
	same(t, "trim", vehicles.Trim{Flags: vehicles.Locked | vehicles.Immortal, Doors: vehicles.Hood, Windows: vehicles.FrontLeft}, l.get(l.car).Trim)
	l.refusesField(core.ErrOutOfRange, "windows", func() error { return l.SetWindows(l.car, vehicles.Hood, false) })
	l.must(l.Update(l.car, vehicles.Patch{Flags: core.Some(vehicles.LightsOn)}))
	same(t, "a replaced mask", vehicles.LightsOn, l.get(l.car).Flags)
}

func TestTheOwnersWritesApplyToAProtectedVehicle(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.must(l.SetFlags(l.car, vehicles.Invulnerable|vehicles.Immortal))
	l.must(l.Harm(l.car, damage.Harm{Health: 0.25, Glass: 2}))
	same(t, "harmed", damage.State{Health: 0.75, Glass: 2}, l.get(l.car).Damage)
	l.must(l.Update(l.car, vehicles.Patch{Health: core.Some(0.0)}))
	same(t, "flags", vehicles.Invulnerable|vehicles.Immortal|vehicles.Destroyed, l.get(l.car).Flags)
}

func TestAWreckStaysOneUntilItsOwnerSaysOtherwise(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.must(l.Update(l.car, vehicles.Patch{Health: core.Some(0.0), SetFlags: vehicles.Exploded}))
	l.wantStory("1 revision 2", "1 damage by 0", "1 explosion by 0")
	wreck := vehicles.Destroyed | vehicles.Exploded
	l.refusesField(core.ErrInvalid, "health is 0", func() error { return l.ClearFlags(l.car, wreck) })
	l.must(errOf(l.report(at(ana, 1), l.car, damage.Intact())))
	l.must(l.Update(l.car, vehicles.Patch{Health: core.Some(0.5)}))
	l.must(l.Repair(l.car, damage.ScopeMechanical))
	same(t, "with its health back", wreck, l.get(l.car).Flags)
	l.must(l.ClearFlags(l.car, wreck))
	same(t, "cleared", damage.Intact(), l.get(l.car).Damage)
	l.sit(ana, l.car, 0)
}

func TestRepairsMendTheirScope(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.must(l.Harm(l.car, damage.Harm{Health: 1, Cells: damage.BackLeft | damage.Back, Depth: 0.5, Glass: 1, Tires: 3}))
	l.refusesField(core.ErrUnknownName, "paint", func() error { return l.Repair(l.car, "paint") })
	l.refusesField(core.ErrOutOfRange, "cells", func() error { return l.RepairParts(l.car, damage.Parts{Glass: 1, Cells: 1 << 30}) })
	l.refusesField(core.ErrOutOfRange, "depth", func() error { return l.Harm(l.car, damage.Harm{Glass: 2, Depth: -1}) })
	l.must(l.RepairParts(l.car, damage.Parts{Cells: damage.Back, Tires: 1}))
	l.must(l.Repair(l.car, damage.ScopeGlass))
	same(t, "partly", damage.State{Body: damage.Body{0: 0.5, 15: 0.5}, Tires: 2, Destroyed: true}, l.get(l.car).Damage)
	l.story()
	l.must(l.Repair(l.car, ""))
	l.must(l.Repair(l.car, damage.ScopeFull))
	l.wantStory("1 revision 5", "1 damage by 0")
	same(t, "fully", damage.Intact(), l.get(l.car).Damage)
	same(t, "flags", 0, l.get(l.car).Flags)
}
