package stats_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func TestZeroConfigGivesFullPools(t *testing.T) {
	ledger, err := stats.New(stats.Config{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "Add", ledger.Add(ana), nil)
	equal(t, "health", first(ledger.Health(ana)), stats.Reading{Value: 100, Max: 100, Fraction: 1})
	equal(t, "stamina", first(ledger.Stamina(ana)), stats.Reading{Value: 100, Max: 100, Fraction: 1, RegenEnabled: true, RegenRate: 20})
	equal(t, "life", first(ledger.Life(ana)), stats.Life{Phase: stats.Alive, Number: 1, Revision: 1})
}

func TestValuesAreClampedToTheMaximum(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.ok(r.SetMax(ana, stats.Health, 200), r.Set(ana, stats.Health, 1e300), r.SetMax(ana, stats.Health, 40))
	r.ok(r.Set(ana, stats.Health, 33.3), r.Heal(ana, 0.1), r.Heal(ana, 500))
	var values []float64
	for _, changed := range only[stats.Changed](r.drain()) {
		values = append(values, changed.Health)
	}
	equal(t, "health", values, []float64{100, 200, 40, 33.3, 33.4, 40})
}

func TestAChangeToTheSameValueRaisesNothing(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.clock.Advance(time.Second)
	r.ok(r.Restore(ana, stats.Health), r.Heal(ana, 5), r.SetGodMode(ana, false), r.SetMax(ana, stats.Stamina, 100))
	r.ok(r.SetFlags(ana, stats.Frozen, false), r.hit(ana, stats.Hit{}))
	equal(t, "events", r.drain(), nil)
	equal(t, "revision", r.stats(ana).Revision, 1)
}

func TestSlowRegenerationIsNotRoundedAway(t *testing.T) {
	r := newRig(t, stats.Config{Health: stats.PoolConfig{RegenRate: core.Some(0.05)}})
	r.ok(r.Set(ana, stats.Health, 50), r.Set(ben, stats.Health, 50), r.SetRegenRate(ben, stats.Health, 1e-12))
	r.run(time.Minute, time.Second/128)
	equal(t, "0.05 a second", r.stats(ana).Health.Value, 53)
	equal(t, "the least rate", r.stats(ben).Health.Value, 50.00006)
}

func TestTheFastestRateSurvivesTheLongestPause(t *testing.T) {
	r := newRig(t, stats.Config{Stamina: stats.PoolConfig{Max: 1e6, RegenRate: core.Some(1e6)}})
	r.ok(r.Set(ana, stats.Stamina, 0))
	r.tick(100 * 365 * 24 * time.Hour)
	equal(t, "stamina", r.stats(ana).Stamina.Value, 1e6)
}

func TestOnlyTheTickRegeneratesAndNeverTheDead(t *testing.T) {
	r := newRig(t, stats.Config{Health: stats.PoolConfig{RegenRate: core.Some(5.0)}})
	r.ok(r.spend(ana, 50), r.spend(ben, 50), r.Kill(ben, stats.Death{}))
	r.ok(r.spend(cat, 50), r.SetRegenEnabled(cat, stats.Stamina, false))
	r.clock.Advance(time.Second)
	equal(t, "before the tick", r.stats(ana).Stamina.Value, 50)
	r.tick(0)
	equal(t, "after the tick", r.stats(ana).Stamina.Value, 70)
	equal(t, "the dead's stamina", r.stats(ben).Stamina.Value, 50)
	equal(t, "the dead's health", r.stats(ben).Health.Value, 0)
	equal(t, "switched off", r.stats(cat).Stamina.Value, 50)
}

func TestEachLossRestartsTheDelay(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.ok(r.SetRegenDelay(ana, stats.Stamina, time.Second), r.spend(ana, 30))
	r.tick(900 * ms)
	r.ok(r.spend(ana, 30))
	r.tick(900 * ms)
	want := stats.Reading{Value: 40, Max: 100, Fraction: 0.4, RegenEnabled: true, RegenRate: 20, RegenDelay: time.Second}
	equal(t, "waiting", r.stats(ana).Stamina, want)
	r.tick(600 * ms)
	want.Value, want.Fraction, want.Regenerating = 50, 0.5, true
	equal(t, "regenerating", r.stats(ana).Stamina, want)
}

func TestRegenerationIsAnnouncedFourTimesASecondAndWhenFull(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.ok(r.spend(ana, 22))
	r.run(5*time.Second, 10*ms)
	want := []stats.Changed{}
	for i, stamina := range []float64{78, 83, 88, 93, 98, 100} {
		want = append(want, stats.Changed{
			Player: ana, Health: 100, MaxHealth: 100, Stamina: stamina, MaxStamina: 100,
			Revision: core.Revision(i + 2), Reason: stats.ReasonRegen,
		})
	}
	want[0].Reason = stats.ReasonSpend
	equal(t, "events", only[stats.Changed](r.drain()), want)
}

func TestWhatAdvancesTheStaminaAuthority(t *testing.T) {
	r := newRig(t, stats.Config{})
	advanced := func(what string, err error, want bool, last *core.Revision) {
		t.Helper()
		r.ok(err)
		now := r.stats(ana).Authority
		equal(t, what, now > *last, want)
		*last = now
	}
	last := r.stats(ana).Authority
	advanced("restoring a full pool", r.Restore(ana, stats.Stamina), true, &last)
	advanced("set", r.Set(ana, stats.Stamina, 5), true, &last)
	advanced("maximum", r.SetMax(ana, stats.Stamina, 50), true, &last)
	advanced("rate", r.SetRegenRate(ana, stats.Stamina, 1), false, &last)
	advanced("switch", r.SetRegenEnabled(ana, stats.Stamina, false), false, &last)
	advanced("health", r.Set(ana, stats.Health, 5), false, &last)
	advanced("spend", r.spend(ana, 1), false, &last)
	advanced("kill", r.Kill(ana, stats.Death{}), true, &last)
	advanced("revive", r.Revive(ana, stats.Revival{}), true, &last)
	advanced("confirm", r.Confirm(ana, 2), true, &last)
}

func TestSpendingIsNotErasedAtTheBounds(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.ok(r.spend(ana, 5))
	r.clock.Advance(10 * time.Second)
	r.ok(r.spend(ana, 30))
	r.tick(0)
	equal(t, "from a pool that had filled", r.stats(ana).Stamina.Value, 70)
	r.ok(r.spend(ana, 100))
	r.tick(time.Second)
	equal(t, "no debt below 0", r.stats(ana).Stamina.Value, 20)
}

func TestSavedStatsMoveToAnotherLedger(t *testing.T) {
	from, to := newRig(t, stats.Config{}), newRig(t, stats.Config{})
	from.ok(from.SetMax(ana, stats.Health, 150.5), from.Set(ana, stats.Health, 33.3), from.spend(ana, 41.7))
	from.ok(from.SetArmour(ana, 12.1), from.SetGodMode(ana, true), from.SetRegenDelay(ana, stats.Health, 3*time.Second))
	from.tick(123 * ms)
	data, err := json.Marshal(first(from.Export(ana)))
	var saved stats.Saved
	to.ok(err, json.Unmarshal(data, &saved))
	to.ok(to.Import(ben, saved))

	want := from.stats(ana)
	want.Revision, want.Authority = 2, 2
	equal(t, "stats", to.stats(ben), want)

	from.ok(from.Kill(ana, stats.Death{}))
	to.ok(to.Import(cat, first(from.Export(ana))))
	equal(t, "saved while dead", to.life(cat).Death.Cause, stats.CauseImport)
}
