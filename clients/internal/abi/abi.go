// Package abi is package flat as a foreign caller meets it: with pointers that may be null, and with no panic.
// The exports of the shared library and of the wasm module only pass their arguments on to it.
package abi

import (
	"strings"
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/status"
)

// MessageSize is the room for a refusal's message, in bytes, with its last zero.
const MessageSize = 512

// Report returns the status of a call, and keeps the message of one that failed.
func Report(message *[MessageSize]byte, err error) status.Status {
	if err != nil {
		text := err.Error()
		whole := strings.ToValidUTF8(text[:min(len(text), MessageSize-1)], "") // the cut may split a character
		message[copy(message[:], whole)] = 0
	}
	return status.Of(err)
}

// catch turns a panic into an error. It must be deferred.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = status.ErrInternal.Because("%v", cause)
	}
}

func required[T any](name string, pointer *T) error {
	if pointer == nil {
		return status.ErrNullPointer.Because("%s is null", name)
	}
	return nil
}

// requiredUnlessEmpty lets an array of no items be null.
func requiredUnlessEmpty[T any](name string, first *T, count uint32) error {
	if count == 0 {
		return nil
	}
	return required(name, first)
}

// copyString makes a string that may outlast the caller's memory.
func copyString(first *byte, length uint32) string { return string(unsafe.Slice(first, length)) }
