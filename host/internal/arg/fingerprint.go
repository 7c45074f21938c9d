package arg

import (
	"hash/maphash"
	"math"

	"github.com/motorpool/motorpool/host/internal/lua"
)

const largestExactFloat = 1 << 53

var seed = maphash.MakeSeed()

// Equals reports whether two values say the same, as 1, 1.0 and "1" do.
func (v Value) Equals(other Value) bool {
	a, isNumber := v.number()
	b, otherIsNumber := other.number()
	if isNumber && otherIsNumber && math.Abs(a) < largestExactFloat {
		return a == b
	}
	return Fingerprint(v.Raw) == Fingerprint(other.Raw)
}

// Fingerprint returns a hash of a value, for this process alone.
// It is the same for 1 and 1.0, and for any order of a table's fields.
func Fingerprint(value lua.Value) uint64 {
	switch v := value.(type) {
	case int64:
		if int64(float64(v)) != v { // such as a mask of 64 bits
			return maphash.Comparable(seed, v)
		}
		return Fingerprint(float64(v))
	case float64:
		return maphash.Comparable(seed, math.Float64bits(v+0)) // adding 0 turns -0 into 0
	case string:
		return maphash.String(seed, v)
	case *lua.Table:
		const odd = 0x9e3779b97f4a7c15
		sum := uint64(odd)
		for _, item := range v.List {
			sum = sum*odd + Fingerprint(item)
		}
		for _, field := range v.Fields {
			sum += Fingerprint(field.Key) * (Fingerprint(field.Value) | 1)
		}
		return sum
	}
	return maphash.Comparable(seed, value)
}
