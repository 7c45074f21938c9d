package arg

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/lua"
)

// Value is one argument, or a field of one.
type Value struct {
	Raw  lua.Value
	name string // of the field, for refusals; empty for an argument
}

// Given reports whether the value is not nil.
func (v Value) Given() bool { return v.Raw != nil }

// Or returns a default in place of nil.
func (v Value) Or(fallback lua.Value) Value {
	if v.Given() {
		return v
	}
	return Value{fallback, v.name}
}

// Optional reads a value that may be nil.
func Optional[T any](v Value, read func(Value) T) (option core.Option[T]) {
	if v.Given() {
		option = core.Some(read(v))
	}
	return option
}

// Text reads a string.
func (v Value) Text() string {
	text, isString := v.Raw.(string)
	if !isString {
		Check(core.ErrInvalid)
	}
	return text
}

// Index reads one of some names, in any letter case, and returns its place among them.
func (v Value) Index(names []string) int {
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, v.Text()) })
	if index < 0 {
		Check(core.ErrUnknownName)
	}
	return index
}

// Label reads a name that games also give as a number, such as a weapon's. Nil is empty.
func (v Value) Label() string {
	if number, isInteger := v.Raw.(int64); isInteger {
		return strconv.FormatInt(number, 10)
	}
	return v.Or("").Text()
}

// Bool reads a boolean, or 1 or 0 as an event passes one.
func (v Value) Bool() bool {
	switch v.Raw {
	case true, "1", int64(1):
		return true
	case false, "0", int64(0):
	default:
		Check(core.ErrInvalid)
	}
	return false
}

func (v Value) number() (float64, bool) {
	switch raw := v.Raw.(type) {
	case int64:
		return float64(raw), true
	case float64:
		return raw, true
	case string:
		number, err := strconv.ParseFloat(raw, 64)
		return number, err == nil
	}
	return 0, false
}

// IsName reports whether the value is a string that is no number.
func (v Value) IsName() bool {
	_, isString := v.Raw.(string)
	_, isNumber := v.number()
	return isString && !isNumber
}

// Number reads a finite number, or a string that is one, as events pass them.
func (v Value) Number() float64 {
	number, isNumber := v.number()
	if !isNumber {
		Check(core.ErrInvalid)
	}
	Check(core.CheckRange("number", number, -math.MaxFloat64, math.MaxFloat64))
	return number
}

// Integer reads a whole number in low..high.
func (v Value) Integer(low, high int64) int64 {
	number := v.Number()
	Check(core.CheckRange("number", number, float64(low), float64(high)))
	if number != math.Trunc(number) {
		Check(core.ErrInvalid)
	}
	return int64(number)
}

// Unsigned reads a whole number that fits a type.
func Unsigned[T ~uint8 | ~uint16 | ~uint32](v Value) T { return T(v.Integer(0, int64(^T(0)))) }

// Milliseconds reads a duration.
func (v Value) Milliseconds() time.Duration {
	const longest = 1e12 // 31 years, and short of an overflow
	Check(core.CheckRange("milliseconds", v.Number(), -longest, longest))
	return time.Duration(v.Number() * float64(time.Millisecond))
}
