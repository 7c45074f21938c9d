package fuzztest

import (
	"math"
	"reflect"
	"slices"
)

const (
	twistBytes = 3 // two choose a field, and one its value
	maxTwists  = 64
)

// edges returns numbers at and around the library's bounds.
func edges() []float64 {
	return []float64{
		0, 1, 2, 5e-324, 1e-160, 1e-30, 0.001, 0.01, 0.05, 0.1, 0.5, 0.995, 1.005, 1.2, 1.57, 10, 31, 32, 49, 64, 100, 127, 249, 255, 256,
		577, 999, 1000, 1999, 2000, 1e4, 65_000, 1e5, 1e6, 1e9, math.MaxInt32, math.MaxInt32 + 1, math.MaxUint32, 1e15, 9e18, math.MaxFloat32,
	}
}

// Twist sets the numbers and flags that a pointer leads to, as the bytes choose, to values at the edges
// of their ranges, which changing bytes at random seldom reaches. It undoes each change that is not valid.
func Twist(pointer any, choices []byte, valid func() bool) {
	fields, values := appendFields(nil, reflect.ValueOf(pointer)), edges()
	if len(fields) == 0 {
		return
	}
	for choice := range slices.Chunk(choices[:twistBytes*min(len(choices)/twistBytes, maxTwists)], twistBytes) {
		field, value := fields[(int(choice[0])<<8|int(choice[1]))%len(fields)], values[int(choice[2])%len(values)]
		if choice[2] >= 192 {
			value = -value
		}
		old := reflect.ValueOf(field.Interface())
		switch {
		case field.CanFloat():
			field.SetFloat(value)
		case field.CanInt():
			field.SetInt(int64(value))
		case field.CanUint():
			field.SetUint(uint64(int64(value)))
		default:
			field.SetBool(!field.Bool())
		}
		if !valid() {
			field.Set(old)
		}
	}
}

func appendFields(fields []reflect.Value, v reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return appendFields(fields, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fields = appendFields(fields, v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), 8) {
			fields = appendFields(fields, v.Index(i))
		}
	default:
		if v.CanSet() && (v.CanFloat() || v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool) {
			return append(fields, v)
		}
	}
	return fields
}
