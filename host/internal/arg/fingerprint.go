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
// It is the same for 1 and 1.0, for any order of a table's fields, and for JSON and what Lua makes of it.
func Fingerprint(value lua.Value) uint64 {
	switch v := value.(type) {
	case nil:
		return 0
	case int64:
		if int64(float64(v)) != v { // such as a mask of 64 bits
			return maphash.Comparable(seed, v)
		}
		return numberHash(float64(v))
	case float64:
		return numberHash(v)
	case string:
		return maphash.String(seed, v)
	case lua.JSON:
		return Fingerprint(v.Value())
	case *lua.Table:
		sum := uint64(1)
		for i, item := range v.List {
			sum += entryHash(numberHash(float64(i+1)), item)
		}
		for _, field := range v.Fields {
			sum += entryHash(Fingerprint(field.Key), field.Value)
		}
		return mix(sum)
	}
	return maphash.Comparable(seed, value)
}

// entryHash is 0 for a nil value, which a table does not hold.
func entryHash(key uint64, value lua.Value) uint64 {
	if value == nil {
		return 0
	}
	return mix(3*key + Fingerprint(value))
}

func numberHash(number float64) uint64 {
	return mix(math.Float64bits(number + 0)) // adding 0 turns -0 into 0
}

// mix is the output function of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
