// Native is the flat layer as a shared library. Build it with -buildmode=c-shared, and use it through motorpool.h.
package main

// #cgo LDFLAGS: -lm
// #include "runtime.h"
import "C"

import (
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
)

func main() {}

// goAttachThread only has Go set up the calling thread. See signals_linux.c.
//
//export goAttachThread
func goAttachThread() {}

// report returns the status of a call, and puts the message of one that failed in the calling thread's buffer.
func report(message unsafe.Pointer, err error) int32 {
	return int32(abi.Report((*[abi.MessageSize]byte)((*[C.MESSAGE_SIZE]byte)(message)), err)) //nolint:unconvert // compiles only if the two sizes agree
}

func sweepOf(sweep, context unsafe.Pointer) flat.Sweep {
	if sweep == nil {
		return nil
	}
	return func(cast *flat.Cast, hit *flat.Hit) {
		C.call_sweep(sweep, context, unsafe.Pointer(cast), unsafe.Pointer(hit))
	}
}
