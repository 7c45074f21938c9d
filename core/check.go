package core

import (
	"cmp"
	"math"
)

// CheckRange refuses a value that is not a finite number in low..high, and names the field.
func CheckRange(field string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return rangeError(field, value, low, high)
}

func rangeError(field string, value, low, high float64) error {
	code := ErrOutOfRange
	if math.IsNaN(value) || math.IsInf(value, 0) {
		code = ErrNotFinite
	}
	return code.Because("%s is %v, and must be in %.10g..%.10g", field, value, low, high)
}

// CheckVec refuses a vector with a component outside -bound..bound, and names it.
func CheckVec(field string, v struct{ X, Y, Z float64 }, bound float64) error {
	if math.Abs(v.X) <= bound && math.Abs(v.Y) <= bound && math.Abs(v.Z) <= bound {
		return nil
	}
	return cmp.Or(
		CheckRange(field+".x", v.X, -bound, bound),
		CheckRange(field+".y", v.Y, -bound, bound),
		CheckRange(field+".z", v.Z, -bound, bound),
	)
}
