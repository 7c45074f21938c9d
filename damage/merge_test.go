package damage_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/damage"
)

// share draws from 0..1, often at either end or close to a rounding boundary.
func share() *rapid.Generator[float64] {
	return rapid.OneOf(rapid.Float64Range(0, 1), rapid.SampledFrom([]float64{0, 1, 1e-9, 0.0025, 0.49996, 0.5, 0.50004, 0.99996}))
}

func livingState() *rapid.Generator[damage.State] {
	return rapid.Custom(func(t *rapid.T) damage.State {
		s := damage.State{
			Health: max(share().Draw(t, "health"), 1e-9),
			Glass:  damage.Glass(rapid.Uint32().Draw(t, "glass")),
			Lights: damage.Lights(rapid.Uint32().Draw(t, "lights")),
			Tires:  damage.Tires(rapid.Uint64().Draw(t, "tires")),
		}
		for range rapid.IntRange(0, 8).Draw(t, "dents") {
			s.Body[rapid.IntRange(0, damage.CellCount-1).Draw(t, "cell")] = share().Draw(t, "depth")
		}
		return s
	})
}

func anyState() *rapid.Generator[damage.State] {
	return rapid.Custom(func(t *rapid.T) damage.State {
		s := livingState().Draw(t, "state")
		switch rapid.IntRange(0, 11).Draw(t, "fate") {
		case 9:
			s.Health = 0
		case 10:
			s.Destroyed = true
		case 11:
			s.Exploded = true
		}
		return s
	})
}

func same[T any](t rapid.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func TestMergeTakesTheWorseOfEachPart(t *testing.T) {
	a := damage.State{Health: 0.4, Body: damage.Body{0: 0.2, 29: 0.9}, Glass: 0b01, Lights: 1 << 31, Tires: 0b0011, Destroyed: true}
	b := damage.State{Health: 0.7, Body: damage.Body{0: 0.5, 7: 0.1}, Glass: 0b10, Lights: 1, Tires: 0b0110, Exploded: true}
	same(t, "merged", damage.State{
		Health: 0.4, Body: damage.Body{0: 0.5, 7: 0.1, 29: 0.9}, Glass: 0b11, Lights: 1<<31 | 1, Tires: 0b0111,
		Destroyed: true, Exploded: true,
	}, damage.Merge(a, b))
}

func TestMergeLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := anyState().Draw(t, "a"), anyState().Draw(t, "b"), anyState().Draw(t, "c")
		ab := damage.Merge(a, b)
		same(t, "commutative", ab, damage.Merge(b, a))
		same(t, "associative", damage.Merge(ab, c), damage.Merge(a, damage.Merge(b, c)))
		same(t, "idempotent", ab, damage.Merge(ab, b))
		same(t, "intact is neutral", a, damage.Merge(a, damage.Intact()))
		same(t, "commutes with rounding", ab.Rounded(), damage.Merge(a.Rounded(), b.Rounded()))
	})
}

func TestRoundingIsCloseStableAndKillsNobody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyState().Draw(t, "state")
		rounded := s.Rounded()
		same(t, "rounded twice", rounded, rounded.Rounded())
		if math.Abs(rounded.Health-s.Health) > 1e-4 || (rounded.Health == 0) != (s.Health == 0) {
			t.Fatalf("health %v became %v", s.Health, rounded.Health)
		}
		for i := range s.Body {
			if math.Abs(rounded.Body[i]-s.Body[i]) > 0.0025+1e-12 {
				t.Fatalf("dent %v became %v", s.Body[i], rounded.Body[i])
			}
		}
	})
}

func TestBeyondIsExactlyWhatAMergeWouldAdd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seen, known := anyState().Draw(t, "seen"), anyState().Draw(t, "known")
		after := damage.Merge(known, seen.Beyond(known))
		same(t, "after the news", damage.Merge(known, seen).Rounded(), after.Rounded())
		same(t, "news that is left", damage.Intact(), seen.Beyond(after.Rounded()))
	})
}

func BenchmarkMerge(b *testing.B) {
	reports, state := crashes(), damage.Intact()
	b.ReportAllocs()
	b.ResetTimer()
	for i := range b.N {
		if i%len(reports) == 0 {
			state = damage.Intact()
		}
		state = damage.Merge(state, reports[i%len(reports)].State)
	}
	if state == damage.Intact() {
		b.Fatal("nothing was merged")
	}
}

func BenchmarkLedgerApply(b *testing.B) {
	reports, ledger := crashes(), damage.NewLedger()
	b.ReportAllocs()
	b.ResetTimer()
	for i := range b.N {
		if i%len(reports) == 0 {
			ledger = damage.NewLedger()
		}
		if _, err := ledger.Apply(reports[i%len(reports)], damage.Limits{Floor: 0.05}); err != nil {
			b.Fatal(err)
		}
	}
}

// crashes returns the reports of a vehicle that is hit again and again, so that each holds news.
func crashes() []damage.Report {
	zones := []damage.Cells{damage.Front, damage.Left, damage.Roof, damage.BackRight}
	reports, state := make([]damage.Report, 64), damage.Intact()
	for i := range reports {
		state = state.With(damage.Harm{Health: 0.01, Cells: zones[i%len(zones)], Depth: 0.03, Glass: 1 << (i / 2)})
		reports[i].State = state
	}
	return reports
}
