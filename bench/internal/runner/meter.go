package runner

import (
	"runtime"
	"slices"
	"time"
)

// Time returns how long some work takes.
func Time(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// Allocations returns how many heap allocations the process has made so far.
func Allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// LiveBytes collects the garbage, and returns the size of what is left on the heap.
func LiveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// Percentile sorts values, and returns the one that so many in a hundred are below.
func Percentile[T ~int64 | ~float64](values []T, percent int) float64 {
	slices.Sort(values)
	return float64(values[min(len(values)*percent/100, len(values)-1)])
}
