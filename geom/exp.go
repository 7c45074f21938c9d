package geom

import "math"

// Exp returns e to the power x, to about 1e-15 of the result.
func Exp(x float64) float64 {
	// ln 2 in two parts, so that the product with the first is exact.
	const high = 0x1.62e42feep-1
	const low = math.Ln2 - high
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	doublings := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(doublings*high) - float64(doublings*low)
	rr := float64(r * r)
	even := series(rr, 1, 1.0/2, 1.0/24, 1.0/720, 1.0/40320, 1.0/3628800, 1.0/479001600, 1.0/87178291200)
	odd := series(rr, 1, 1.0/6, 1.0/120, 1.0/5040, 1.0/362880, 1.0/39916800, 1.0/6227020800, 1.0/1307674368000)
	sum := even + float64(r*odd)
	if doublings == 0 {
		return sum
	}
	return math.Ldexp(sum, int(doublings))
}
