//go:build wasip1

// Wasm is the flat layer as a WebAssembly module. The script beside this file builds it, and clients/web loads it.
package main

import (
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
)

func main() {}

var message [abi.MessageSize]byte

func report(err error) int32 { return int32(abi.Report(&message, err)) }

// lastError returns the message of the last call that did not succeed, which ends with a zero.
//
//go:wasmexport lastError
func lastError() unsafe.Pointer { return unsafe.Pointer(&message) }

// lent keeps the memory that JavaScript is using from the collector.
var lent = map[unsafe.Pointer]bool{}

// allocate lends memory that is aligned for any record.
//
//go:wasmexport allocate
func allocate(size uint32) unsafe.Pointer {
	memory := unsafe.Pointer(unsafe.SliceData(make([]uint64, size/8+1)))
	lent[memory] = true
	return memory
}

//go:wasmexport release
func release(memory unsafe.Pointer) { delete(lent, memory) }

// importedSweep runs the sweep test of the client whose call is under way.
//
//go:wasmimport motorpool sweep
func importedSweep(cast, hit unsafe.Pointer)

func sweepIf(wanted bool) flat.Sweep {
	if !wanted {
		return nil
	}
	return func(cast *flat.Cast, hit *flat.Hit) { importedSweep(unsafe.Pointer(cast), unsafe.Pointer(hit)) }
}
