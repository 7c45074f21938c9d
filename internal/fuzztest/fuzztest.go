// Package fuzztest holds the properties that the fuzz targets of every module share.
package fuzztest

import (
	"runtime"
	"testing"

	"github.com/motorpool/motorpool/core"
)

// What a parser may allocate, in bytes.
const (
	fixedAllowance   = 4 << 20
	allowancePerByte = 1 << 10
)

// InProportion fails if parse allocates more than an input of this many bytes accounts for.
func InProportion(t testing.TB, size int, parse func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	parse()
	runtime.ReadMemStats(&after)
	if used, most := after.TotalAlloc-before.TotalAlloc, uint64(fixedAllowance+allowancePerByte*size); used > most {
		t.Fatalf("an input of %d bytes allocated %d, and the most is %d", size, used, most)
	}
}

// Refused reports whether there is an error, and fails if it has no code.
func Refused(t testing.TB, err error) bool {
	t.Helper()
	if err != nil && core.CodeOf(err) == "" {
		t.Fatalf("the refusal has no code: %v", err)
	}
	return err != nil
}

// Must returns a value that cannot fail. The fuzzer reports the panic if it does.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
