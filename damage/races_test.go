package damage_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/damage"
)

func anyParts() *rapid.Generator[damage.Parts] {
	return rapid.Custom(func(t *rapid.T) damage.Parts {
		return damage.Parts{
			Health: rapid.Bool().Draw(t, "health"),
			Cells:  damage.Cells(rapid.Uint32().Draw(t, "cells")) & damage.AllCells,
			Glass:  damage.Glass(rapid.Uint32().Draw(t, "glass")),
			Lights: damage.Lights(rapid.Uint32().Draw(t, "lights")),
			Tires:  damage.Tires(rapid.Uint64().Draw(t, "tires")),
			Wreck:  rapid.Bool().Draw(t, "wreck"),
		}
	})
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func apply(t rapid.TB, ledger *damage.Ledger, reports ...damage.Report) {
	t.Helper()
	for _, report := range reports {
		_, err := ledger.Apply(report, damage.Limits{})
		must(t, err)
	}
}

func ledgerAt(t rapid.TB, state damage.State) *damage.Ledger {
	t.Helper()
	ledger := damage.NewLedger()
	must(t, ledger.Write(state))
	return &ledger
}

func heal(t rapid.TB, ledger *damage.Ledger, by float64) {
	t.Helper()
	state := ledger.State()
	state.Health = min(1, state.Health+by)
	must(t, ledger.Write(state))
}

func TestAnyOrderDuplicationOrRoundingOfReportsGivesOneResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := livingState().Draw(t, "start")
		first, second := ledgerAt(t, start), ledgerAt(t, start)
		var reports []damage.Report
		// The owner mends in between, so that the reports carry different stamps.
		for _, state := range rapid.SliceOfN(anyState(), 1, 6).Draw(t, "observed") {
			reports = append(reports, damage.Report{Stamp: first.Stamp(), State: state})
			parts, healed := anyParts().Draw(t, "repair"), rapid.Float64Range(0, 0.2).Draw(t, "healed")
			if rapid.Bool().Draw(t, "mend") {
				for _, ledger := range []*damage.Ledger{first, second} {
					must(t, ledger.Repair(parts))
					heal(t, ledger, healed)
				}
			}
		}
		apply(t, first, reports...)
		repeats := rapid.SliceOfN(rapid.SampledFrom(reports), 0, 6).Draw(t, "repeats")
		for _, report := range rapid.Permutation(slices.Concat(reports, repeats)).Draw(t, "order") {
			if rapid.Bool().Draw(t, "over the wire") {
				report.State = report.State.Rounded()
			}
			apply(t, second, report)
		}
		same(t, "state", first.State(), second.State())
	})
}

func TestAReportThatCrossesRepairsCountsAsIfItHadComeFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := livingState().Draw(t, "start")
		early, late := ledgerAt(t, start), ledgerAt(t, start)
		report := damage.Report{State: livingState().Draw(t, "observed")}
		apply(t, early, report)
		for _, parts := range rapid.SliceOfN(anyParts(), 1, 4).Draw(t, "repairs") {
			must(t, early.Repair(parts))
			must(t, late.Repair(parts))
		}
		apply(t, late, report)
		same(t, "state", early.State(), late.State())
	})
}

func TestAFullRepairVoidsOlderReportsAndNoNewerOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ledger, fresh := ledgerAt(t, anyState().Draw(t, "start")), damage.NewLedger()
		report := damage.Report{Stamp: ledger.Stamp(), State: anyState().Draw(t, "observed")}
		everything, err := damage.ScopeFull.Parts()
		must(t, err)
		must(t, ledger.Repair(everything))
		apply(t, ledger, report)
		same(t, "after the older report", damage.Intact(), ledger.State())

		apply(t, ledger, damage.Report{Stamp: ledger.Stamp(), State: report.State})
		apply(t, &fresh, damage.Report{State: report.State})
		same(t, "after the newer report", fresh.State(), ledger.State())
	})
}

func TestAHitAndAHealThatCrossBothCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hit, healed := rapid.Float64Range(0, 0.49).Draw(t, "hit"), 0.0
		ledger := ledgerAt(t, damage.State{Health: 0.5})
		report := damage.Report{Stamp: ledger.Stamp(), State: damage.State{Health: 0.5 - hit}}
		for _, step := range rapid.SliceOfN(rapid.Float64Range(0, 0.02), 0, 20).Draw(t, "heals") {
			heal(t, ledger, step)
			healed += step
			if rapid.Bool().Draw(t, "a copy arrives") {
				apply(t, ledger, report)
			}
		}
		apply(t, ledger, report)
		if got, want := ledger.State().Health, 0.5-hit+healed; math.Abs(got-want) > 0.002 {
			t.Fatalf("health is %v, want %v", got, want)
		}
	})
}

func TestHealingOnEveryTickMakesNobodyImmune(t *testing.T) {
	const lag = 12 // ticks at 60 Hz: 200 ms
	ledger := ledgerAt(t, damage.State{Health: 0.9})
	for hits := 1; hits <= 5; hits++ {
		report := damage.Report{Stamp: ledger.Stamp(), State: ledger.State().With(damage.Harm{Health: 0.2})}
		for range lag {
			heal(t, ledger, 0.00003) // less than one step of the rounding
		}
		apply(t, ledger, report)
		want := max(0, 0.9-float64(hits)*(0.2-lag*0.00003))
		if got := ledger.State(); math.Abs(got.Health-want) > 0.0005 || got.Destroyed != (hits == 5) {
			t.Fatalf("after %d hits health is %v and destroyed %v, want health %v", hits, got.Health, got.Destroyed, want)
		}
	}
}

func TestAWriteRepairsOnlyWhatItImproves(t *testing.T) {
	ledger := ledgerAt(t, damage.State{Health: 1, Body: damage.Body{0.5, 0.5}, Glass: 0b11, Lights: 0b11, Tires: 0b11})
	report := damage.Report{State: damage.State{Health: 0.6, Body: damage.Body{0.8, 0.8}, Glass: 0b111, Lights: 0b111, Tires: 0b111}}
	must(t, ledger.Write(damage.State{Health: 1, Body: damage.Body{0.1, 0.5}, Glass: 0b10, Lights: 0b10, Tires: 0b10}))
	apply(t, ledger, report)
	same(t, "state", damage.State{Health: 0.6, Body: damage.Body{0.1, 0.8}, Glass: 0b110, Lights: 0b110, Tires: 0b110}, ledger.State())
}

func TestAWreckThatAWriteRevivesIsNotWreckedByTheSameCrash(t *testing.T) {
	ledger, crash := damage.NewLedger(), damage.Report{State: damage.State{Exploded: true}}
	apply(t, &ledger, crash)
	must(t, ledger.Write(damage.State{Health: 0.3}))
	apply(t, &ledger, crash)
	same(t, "state", damage.State{Health: 0.3}, ledger.State())
}
