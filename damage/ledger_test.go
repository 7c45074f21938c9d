package damage_test

import (
	"math"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
)

func TestLimitsBoundHealthAndNothingElse(t *testing.T) {
	type state = damage.State
	floor, budget := damage.Limits{Floor: 0.05}, damage.Limits{Budget: core.Some(0.25)}
	for name, c := range map[string]struct {
		health  float64
		report  state
		limits  damage.Limits
		want    state
		outcome damage.Outcome
	}{
		"health 0 destroys":           {1, state{}, damage.Limits{}, state{Destroyed: true}, damage.Applied},
		"destroyed is health 0":       {1, state{Health: 1, Destroyed: true}, damage.Limits{}, state{Destroyed: true}, damage.Applied},
		"exploded is destroyed":       {1, state{Health: 1, Exploded: true}, damage.Limits{}, state{Destroyed: true, Exploded: true}, damage.Applied},
		"a report never heals":        {0.5, state{Health: 0.9}, floor, state{Health: 0.5}, damage.Applied},
		"at the floor":                {1, state{Health: 0.05}, floor, state{Health: 0.05}, damage.Applied},
		"through the floor":           {1, state{Glass: 1}, floor, state{Health: 0.05, Glass: 1}, damage.CutOff},
		"exploded through the floor":  {1, state{Health: 1, Exploded: true}, floor, state{Health: 0.05}, damage.CutOff},
		"the floor lifts nobody":      {0.02, state{Health: 0.01}, floor, state{Health: 0.02}, damage.CutOff},
		"all of the budget":           {1, state{Health: 0.75}, budget, state{Health: 0.75}, damage.Applied},
		"over the budget":             {1, state{Exploded: true, Tires: 1}, budget, state{Health: 0.75, Tires: 1}, damage.HeldBack},
		"a wreck within the budget":   {0.25, state{}, budget, state{Destroyed: true}, damage.Applied},
		"no budget left":              {1, state{Health: 0.5}, damage.Limits{Budget: core.Some(0.0)}, state{Health: 1}, damage.HeldBack},
		"the budget before the floor": {1, state{}, damage.Limits{Floor: 0.05, Budget: core.Some(0.5)}, state{Health: 0.5}, damage.HeldBack},
	} {
		t.Run(name, func(t *testing.T) {
			ledger := ledgerAt(t, state{Health: c.health})
			outcome, err := ledger.Apply(damage.Report{State: c.report}, c.limits)
			must(t, err)
			same(t, "outcome", c.outcome.String(), outcome.String())
			same(t, "state", c.want, ledger.State())
		})
	}
}

func TestARefusalNamesTheFieldAndChangesNothing(t *testing.T) {
	report := func(r damage.Report, limits damage.Limits) func(*damage.Ledger) error {
		return func(l *damage.Ledger) error { _, err := l.Apply(r, limits); return err }
	}
	observe := func(s damage.State) func(*damage.Ledger) error {
		return report(damage.Report{State: s}, damage.Limits{})
	}
	write := func(s damage.State) func(*damage.Ledger) error {
		return func(l *damage.Ledger) error { return l.Write(s) }
	}
	repair := func(p damage.Parts) func(*damage.Ledger) error {
		return func(l *damage.Ledger) error { return l.Repair(p) }
	}
	glass := damage.State{Glass: 6}
	for _, c := range []struct {
		field  string
		change func(*damage.Ledger) error
		want   core.Code
	}{
		{"health", observe(damage.State{Health: math.NaN(), Glass: 6}), core.ErrNotFinite},
		{"health", observe(damage.State{Health: -0.1, Glass: 6}), core.ErrOutOfRange},
		{"body[29]", observe(damage.State{Body: damage.Body{0: 1, 29: math.Inf(1)}}), core.ErrNotFinite},
		{"stamp", report(damage.Report{Stamp: damage.Stamp{Repairs: 1}, State: glass}, damage.Limits{}), core.ErrOutOfRange},
		{"stamp", report(damage.Report{Stamp: damage.Stamp{Healed: 1}, State: glass}, damage.Limits{}), core.ErrOutOfRange},
		{"floor", report(damage.Report{State: glass}, damage.Limits{Floor: math.NaN()}), core.ErrNotFinite},
		{"budget", report(damage.Report{State: glass}, damage.Limits{Budget: core.Some(math.NaN())}), core.ErrNotFinite},
		{"budget", report(damage.Report{State: glass}, damage.Limits{Budget: core.Some(-1.0)}), core.ErrOutOfRange},
		{"health", write(damage.State{Health: 1.1}), core.ErrOutOfRange},
		{"destroyed", write(damage.State{Health: 0}), core.ErrInvalid},
		{"destroyed", write(damage.State{Health: 1, Exploded: true}), core.ErrInvalid},
		{"cells", repair(damage.Parts{Wreck: true, Cells: 1 << 30}), core.ErrOutOfRange},
		{"cells", repair(damage.Parts{Wreck: true, Cells: 1 << 30}), core.ErrOutOfRange},
	} {
		t.Run(c.field, func(t *testing.T) {
			wreck := damage.State{Glass: 1, Destroyed: true}
			ledger := ledgerAt(t, wreck)
			if err := c.change(ledger); core.CodeOf(err) != c.want || !strings.Contains(err.Error(), c.field) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			same(t, "state", wreck, ledger.State())
			same(t, "stamp", damage.Stamp{}, ledger.Stamp())
		})
	}
}

func TestEachScopeRepairsItsOwnParts(t *testing.T) {
	type state = damage.State
	dent := damage.Body{4: 0.5}
	for scope, want := range map[damage.Scope]state{
		damage.ScopeGlass:      {Body: dent, Lights: 2, Tires: 4, Destroyed: true, Exploded: true},
		damage.ScopeBody:       {Glass: 1, Lights: 2, Tires: 4, Destroyed: true, Exploded: true},
		damage.ScopeLights:     {Body: dent, Glass: 1, Tires: 4, Destroyed: true, Exploded: true},
		damage.ScopeTires:      {Body: dent, Glass: 1, Lights: 2, Destroyed: true, Exploded: true},
		damage.ScopeVisual:     {Tires: 4, Destroyed: true, Exploded: true},
		damage.ScopeMechanical: {Health: 1, Body: dent, Glass: 1, Lights: 2, Destroyed: true, Exploded: true},
		damage.ScopeFull:       {Health: 1},
		"":                     {Health: 1},
	} {
		ledger := ledgerAt(t, state{Body: dent, Glass: 1, Lights: 2, Tires: 4, Exploded: true})
		parts, err := scope.Parts()
		must(t, err)
		must(t, ledger.Repair(parts))
		same(t, string(scope), want, ledger.State())
	}
	_, err := damage.Scope("paint").Parts()
	same(t, "an unknown scope", core.ErrUnknownName, core.CodeOf(err))
}

func TestHarmAddsUpAndStaysInRange(t *testing.T) {
	state := damage.Intact()
	for i := range 10 {
		state = state.With(damage.Harm{Health: 0.1, Cells: damage.BackLeft, Depth: 0.3, Glass: 1 << i, Lights: 1, Tires: 2})
	}
	same(t, "state", damage.State{Body: damage.Body{0: 1, 15: 1}, Glass: 1<<10 - 1, Lights: 1, Tires: 2}, state)
	for _, harm := range []damage.Harm{{Health: -0.1}, {Depth: 2}, {Cells: 1 << 31}} {
		same(t, "a harm out of range", core.ErrOutOfRange, core.CodeOf(harm.Validate()))
	}
}
