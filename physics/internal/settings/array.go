package settings

import "math"

const version = 1

// Array returns the saved form of s: the version, then its [Values].
func Array[S any](schema Schema[S], s S) []float32 {
	return append([]float32{version}, Values(schema, s)...)
}

// SetArray undoes [Array]. It ignores an array with no values or a version below 1.
func SetArray[S any](schema Schema[S], s *S, array []float32) error {
	if len(array) >= 2 && array[0] >= version {
		return SetValues(schema, s, array[1:])
	}
	return nil
}

// Values returns the fields of s in order, with no version.
func Values[S any](schema Schema[S], s S) []float32 {
	var values []float32
	for _, slot := range schema(&s).slots() {
		values = append(values, float32(slot.get()))
	}
	return values
}

// SetValues undoes [Values]. A missing, NaN or infinite value gives the default,
// and extra values are skipped. A [List] keeps what it held.
func SetValues[S any](schema Schema[S], s *S, values []float32) error {
	loaded := *s
	table := schema(&loaded)
	for _, field := range table.Fields {
		if field.slots != nil {
			field.reset()
		}
	}
	for i, slot := range table.slots() {
		if i < len(values) && math.Abs(float64(values[i])) <= math.MaxFloat32 {
			slot.set(values[i])
		}
	}
	return store(schema, s, loaded)
}

func (t Table) slots() []slot {
	var slots []slot
	for _, field := range t.Fields {
		slots = append(slots, field.slots...)
	}
	return slots
}
