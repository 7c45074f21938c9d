package flat_test

import (
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/clients/internal/flat"
	"github.com/motorpool/motorpool/core"
)

const self flat.PlayerID = 1<<63 + 1

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// result is a record, and the buffer that its lists and texts lie in.
type result[T any] struct {
	record *T
	bytes  buffer
}

type buffer []byte

func (b buffer) text(t flat.Text) string { return string(b[t.Offset:][:t.Length]) }

func items[T any](b buffer, list flat.List[T]) []T {
	if list.Count == 0 {
		return nil
	}
	return unsafe.Slice(at[T](b, list.Offset), list.Count)
}

func at[T any](b buffer, offset uint32) *T { return (*T)(unsafe.Pointer(&b[offset])) }

// read makes a call with a buffer of exactly the size that it asks for.
func read[T any](call func(flat.Buffer[T]) error) result[T] {
	var size uint32
	_ = call(flat.Buffer[T]{Size: &size}) // any other error comes again
	bytes := make(buffer, size)
	check(call(flat.Buffer[T]{Bytes: bytes, Size: &size}))
	return result[T]{at[T](bytes, 0), bytes}
}

// scene is a world and one flat client, on a perfect link.
type scene struct {
	clock    core.ManualClock
	world    *motorpool.World
	owner    motorpool.Owner
	client   flat.ClientHandle
	controls flat.Controls
	frames   []result[flat.Frame] // of the last run
}

func newScene(t *testing.T, config motorpool.Config) *scene {
	s := &scene{client: must(flat.NewClient(flat.Config{ManualClock: true}, ""))}
	t.Cleanup(func() { check(flat.FreeClient(s.client)) })
	config.Clock = &s.clock
	s.world = must(motorpool.New(config))
	s.owner = s.world.Owner("test")
	check(s.world.Join(self, motorpool.Spawn{}))
	s.run(time.Second)
	return s
}

func (s *scene) run(d time.Duration) {
	const step = 20 * time.Millisecond
	s.frames = nil
	for range d / step {
		s.clock.Advance(step)
		check(flat.SetTime(s.client, s.clock.Now()))
		frame := read(func(b flat.Buffer[flat.Frame]) error { return flat.Tick(s.client, s.controls, b) })
		s.frames = append(s.frames, frame)
		for _, packet := range items(frame.bytes, frame.record.Packets) {
			check(s.world.Receive(self, items(frame.bytes, packet.Data)))
		}
		s.world.TickAndSend(func(packet motorpool.Packet) { check(flat.Receive(s.client, packet.Data)) })
	}
}

func (s *scene) lastFrame() result[flat.Frame] { return s.frames[len(s.frames)-1] }

// events returns those of one kind in the last run.
func events[T any](s *scene, kind flat.EventKind) (found []result[T]) {
	for _, frame := range s.frames {
		for _, event := range items(frame.bytes, frame.record.Events) {
			if event.Kind == kind {
				found = append(found, result[T]{at[T](frame.bytes, event.Offset), frame.bytes})
			}
		}
	}
	return found
}

func onlyEvent[T any](t *testing.T, s *scene, kind flat.EventKind) (*T, buffer) {
	t.Helper()
	found := events[T](s, kind)
	if len(found) != 1 {
		t.Fatalf("there are %d events of kind %d", len(found), kind)
	}
	return found[0].record, found[0].bytes
}
