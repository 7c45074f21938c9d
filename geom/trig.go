package geom

import "math"

// Sincos returns the sine and cosine of x, to about 1e-15 for angles of a few turns.
func Sincos(x float64) (sin, cos float64) {
	// π/2 in two parts, so that the product with the first is exact.
	const high = 0x1.921fb544p0
	const low = math.Pi/2 - high
	if math.Abs(x) > 1e6 {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	r := x - float64(quarters*high) - float64(quarters*low)
	rr := float64(r * r)
	sin = float64(r * series(rr, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800, 1.0/6227020800, -1.0/1307674368000))
	cos = series(rr, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800, 1.0/479001600, -1.0/87178291200)
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y), in -π..π, and 0 for the origin.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ay > ax:
		angle = math.Pi/2 - atanUnit(ax/ay)
	case ax != 0:
		angle = atanUnit(ay / ax)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit is the arctangent on 0..1. Halving the angle brings it to where the series is short.
func atanUnit(t float64) float64 {
	scale := 1.0
	for t > 0.11 {
		t /= 1 + math.Sqrt(1+float64(t*t))
		scale *= 2
	}
	return float64(scale * t * series(float64(t*t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15))
}

// series returns c0 + c1·x + … + c7·x⁷.
func series(x, c0, c1, c2, c3, c4, c5, c6, c7 float64) float64 { //nolint:unparam // c0 keeps each call readable as its whole series
	xx := float64(x * x)
	lower := c0 + float64(c1*x) + float64(xx*(c2+float64(c3*x)))
	upper := c4 + float64(c5*x) + float64(xx*(c6+float64(c7*x)))
	return lower + float64(float64(xx*xx)*upper)
}
