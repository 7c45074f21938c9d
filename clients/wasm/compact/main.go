// Compact rewrites a WebAssembly file with its data in few segments. Go's linker starts a segment after every
// few zero bytes, and the offsets of those tens of thousands of segments compress far worse than the zeros do.
package main

import (
	"encoding/binary"
	"log"
	"os"
	"slices"
)

const (
	headerSize  = 8
	dataSection = 11
	maxGap      = 64 // zero bytes that may join two segments

	// A segment of Go's starts with its memory, 0, and the instructions that give its offset.
	opI32Const = 0x41
	opEnd      = 0x0b
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: compact FILE")
	}
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], compact(module), 0o644); err != nil {
		log.Fatal(err)
	}
}

func compact(module []byte) []byte {
	r := reader(module)
	result := slices.Clone(r.take(headerSize))
	for len(r) > 0 {
		id := r.take(1)[0]
		content := r.take(r.number())
		if id == dataSection {
			content = encodeSegments(joinSegments(content))
		}
		result = appendSized(append(result, id), content)
	}
	return result
}

type segment struct {
	offset int
	bytes  []byte
}

func joinSegments(r reader) (joined []segment) {
	for range r.number() {
		r.take(2) // the memory, and opI32Const
		offset := r.number()
		r.take(1) // opEnd
		bytes := r.take(r.number())
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := offset - last.offset - len(last.bytes); 0 <= gap && gap <= maxGap {
				last.bytes = append(last.bytes, make([]byte, gap)...)
				last.bytes = append(last.bytes, bytes...)
				continue
			}
		}
		joined = append(joined, segment{offset, slices.Clone(bytes)})
	}
	return joined
}

func encodeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = appendOffset(append(section, 0, opI32Const), s.offset)
		section = appendSized(append(section, opEnd), s.bytes)
	}
	return section
}

// appendOffset writes a signed LEB128, whose last byte must have a clear sign bit.
func appendOffset(to []byte, offset int) []byte {
	for ; offset >= 0x40; offset >>= 7 {
		to = append(to, byte(offset)|0x80)
	}
	return append(to, byte(offset))
}

func appendSized(to, bytes []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(bytes))), bytes...)
}

// reader is the rest of a module that the linker wrote, and so is trusted.
type reader []byte

func (r *reader) take(count int) []byte {
	taken := (*r)[:count]
	*r = (*r)[count:]
	return taken
}

// number reads a LEB128 that is not negative.
func (r *reader) number() int {
	value, size := binary.Uvarint(*r)
	r.take(size)
	return int(value)
}
