package flat

import (
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/status"
)

// List is a run of records in a result. It is valid only with the buffer that it came in.
type List[T any] struct {
	Offset uint32 // in bytes, from the start of the buffer
	Count  uint32
}

// Text is UTF-8 in a result, with a zero byte after it. It is valid only with the buffer that it came in.
type Text struct {
	Offset uint32 // in bytes, from the start of the buffer
	Length uint32 // in bytes
}

// Buffer is the caller's memory for a result: a T, and then what its lists and texts hold.
type Buffer[T any] struct {
	Bytes []byte
	Size  *uint32 // takes the size of the result, whether or not it fits
}

var errShortBuffer = status.ErrShortBuffer.Because("the buffer is smaller than the size that the call gave")

// fill copies the parts of a result one after another, or none of them.
func (b Buffer[T]) fill(parts ...[]byte) error {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	*b.Size = uint32(size)
	if size > len(b.Bytes) {
		return errShortBuffer
	}
	rest := b.Bytes
	for _, part := range parts {
		rest = rest[copy(rest, part):]
	}
	return nil
}

// deliver fills the buffer with a root record and what has been added to a result for it.
func (b Buffer[T]) deliver(r *result, root T) error {
	setRoot(r, &root)
	return b.fill(r.bytes)
}

// result is the content of a [Buffer], while it is being made. Its length is a multiple of 8, which aligns every record.
type result struct{ bytes []byte }

// startResult empties a result, but for the room of its root.
func startResult[T any](r *result) *result {
	var root T
	r.bytes = r.bytes[:0]
	addRecord(r, root)
	return r
}

func setRoot[T any](r *result, root *T) { copy(r.bytes, bytesOf(unsafe.Slice(root, 1))) }

func (r *result) pad() {
	var zeros [8]byte
	r.bytes = append(r.bytes, zeros[:-len(r.bytes)&7]...)
}

func addList[T any](r *result, items []T) List[T] {
	list := List[T]{uint32(len(r.bytes)), uint32(len(items))}
	r.bytes = append(r.bytes, bytesOf(items)...)
	r.pad()
	return list
}

func addRecord[T any](r *result, record T) (offset uint32) {
	return addList(r, unsafe.Slice(&record, 1)).Offset
}

func addText[S ~string](r *result, s S) Text {
	text := Text{uint32(len(r.bytes)), uint32(len(s))}
	r.bytes = append(r.bytes, s...)
	r.bytes = append(r.bytes, 0)
	r.pad()
	return text
}

// addBytes adds a string that need not be UTF-8.
func addBytes(r *result, s string) List[byte] {
	text := addText(r, s)
	return List[byte]{text.Offset, text.Length}
}

func bytesOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*sizeOf[T]())
}

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}
