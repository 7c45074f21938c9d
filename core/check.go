package core

import "math"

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
