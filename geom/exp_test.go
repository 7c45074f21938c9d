package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/geom"
)

func TestExpAgreesWithMath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-700, 700).Draw(t, "x")
		if got, want := geom.Exp(x), math.Exp(x); math.Abs(got/want-1) > 1e-15 {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
	})
	for x, want := range map[float64]float64{0: 1, -1e9: 0, math.Inf(-1): 0, 1e9: math.Inf(1)} {
		if got := geom.Exp(x); got != want {
			t.Errorf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
}
