package vehicles_test

import (
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
)

func TestOnlyTheHolderReportsElectricsAndNothingElse(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.drive(ana, l.car)
	l.sit(ben, l.car, 1)
	l.must(l.SetFlags(l.car, vehicles.Locked))
	l.must(l.switchOn(ana, vehicles.EngineOn|vehicles.SirenOn))
	l.must(l.switchOn(ana, vehicles.EngineOn|vehicles.HighBeams))
	same(t, "flags", vehicles.Locked|vehicles.EngineOn|vehicles.HighBeams, l.get(l.car).Flags)

	l.refuses(core.ErrNotHolder, func() error { return l.switchOn(ben, 0) })
	l.refusesField(core.ErrOutOfRange, "electrics", func() error { return l.switchOn(ana, vehicles.LightsOn|vehicles.Invulnerable) })
	l.refuses(core.ErrStaleEpoch, func() error { return l.ReportElectrics(ana, l.car, vehicles.ElectricsReport{}) })
	l.refusesField(core.ErrOutOfRange, "stamp", func() error { return l.ReportElectrics(ana, l.car, vehicles.ElectricsReport{Epoch: 1, Stamp: 1}) })
}

func TestAnElectricsReportDoesNotUndoAWriteThatItCrossed(t *testing.T) {
	const engine, lights, siren = vehicles.EngineOn, vehicles.LightsOn, vehicles.SirenOn
	for name, c := range map[string]struct {
		write vehicles.Patch
		want  vehicles.Flags
	}{
		"switched off":      {vehicles.Patch{ClearFlags: engine}, lights},
		"switched on":       {vehicles.Patch{SetFlags: siren}, engine | lights | siren},
		"already off":       {vehicles.Patch{ClearFlags: lights}, engine},
		"a replaced mask":   {vehicles.Patch{Flags: core.Some(siren)}, lights | siren},
		"not an electric":   {vehicles.Patch{SetFlags: vehicles.Locked}, engine | lights | vehicles.Locked},
		"not a flag at all": {vehicles.Patch{Doors: core.Some(vehicles.Hood)}, engine | lights},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLot(t, vehicles.Rules{})
			l.drive(ana, l.car)
			l.must(l.switchOn(ana, engine))
			l.must(l.Update(l.car, c.write))
			l.must(l.ReportElectrics(ana, l.car, vehicles.ElectricsReport{Epoch: 1, On: engine | lights}))
			same(t, "after the crossing report", c.want, l.get(l.car).Flags)
			l.must(l.switchOn(ana, engine|lights))
			same(t, "after an informed report", engine|lights, l.get(l.car).Flags&vehicles.Electrics)
		})
	}
}

func TestWhoMayReportAnOpening(t *testing.T) {
	door := vehicles.Opening{Door: vehicles.Trunk, Open: true}
	for name, c := range map[string]struct {
		flags   vehicles.Flags
		actor   vehicles.Actor
		opening vehicles.Opening
		want    core.Code
	}{
		"a viewer at 15 m":          {0, at(cat, 15), door, ""},
		"the driver, locked":        {vehicles.Locked, at(ana, 0), door, ""},
		"a passenger, locked":       {vehicles.Locked, at(ben, 0), door, ""},
		"a viewer, locked":          {vehicles.Locked, at(cat, 1), door, core.ErrLocked},
		"beyond 15 m":               {0, at(cat, 15.1), door, core.ErrTooFar},
		"no viewer":                 {0, vehicles.Actor{ID: cat, Unaware: true}, door, core.ErrNotViewer},
		"another bucket":            {0, vehicles.Actor{ID: cat, Bucket: 1}, door, core.ErrWrongBucket},
		"no door":                   {0, at(ana, 0), vehicles.Opening{Open: true}, core.ErrOutOfRange},
		"two doors":                 {0, at(ana, 0), vehicles.Opening{Door: 3, Open: true}, core.ErrOutOfRange},
		"a seventh door":            {0, at(ana, 0), vehicles.Opening{Door: 64, Open: true}, core.ErrOutOfRange},
		"a window that no door has": {0, at(ana, 0), vehicles.Opening{Door: vehicles.Trunk, Window: true, Open: true}, core.ErrOutOfRange},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLot(t, vehicles.Rules{})
			l.drive(ana, l.car)
			l.sit(ben, l.car, 1)
			l.must(l.SetFlags(l.car, c.flags))
			open := func() error { return l.ReportOpening(c.actor, l.car, c.opening) }
			if c.want != "" {
				l.refuses(c.want, open)
				return
			}
			l.must(open())
			same(t, "doors", vehicles.Trunk, l.get(l.car).Doors)
		})
	}
}

func TestOpeningsChangeOneAtATime(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	for _, opening := range []vehicles.Opening{
		{Door: vehicles.FrontLeft, Open: true},
		{Door: vehicles.Hood, Open: true},
		{Door: vehicles.FrontLeft, Window: true, Open: true},
		{Door: vehicles.FrontLeft},
		{Door: vehicles.FrontLeft},
	} {
		l.must(l.ReportOpening(at(ana, 2), l.car, opening))
	}
	same(t, "trim", vehicles.Trim{Doors: vehicles.Hood, Windows: vehicles.FrontLeft}, l.get(l.car).Trim)
	l.wantStory("1 revision 2", "1 revision 3", "1 revision 4", "1 revision 5")
}
