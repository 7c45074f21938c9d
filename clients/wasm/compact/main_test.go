package main

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestJoinsOnlyNearSegments(t *testing.T) {
	header, otherSection := []byte("\x00asm\x01\x00\x00\x00"), []byte{5, 3, 1, 0, 1}
	far := []byte{0, opI32Const, 0xff, 0x00, opEnd, 1, 9} // at 127, which takes two bytes
	module := slices.Concat(header, otherSection, []byte{dataSection, 20, 3},
		[]byte{0, opI32Const, 1, opEnd, 1, 7}, []byte{0, opI32Const, 4, opEnd, 1, 8}, far)
	want := slices.Concat(header, otherSection, []byte{dataSection, 17, 2},
		[]byte{0, opI32Const, 1, opEnd, 4, 7, 0, 0, 8}, far)
	if diff := cmp.Diff(want, compact(module)); diff != "" {
		t.Error(diff)
	}
}
