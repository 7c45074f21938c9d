package wire_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

func frame(kind wire.Kind, body []byte) []byte {
	return append(binary.AppendUvarint([]byte{byte(kind)}, uint64(len(body))), body...)
}

func bodyOf(framed []byte) []byte {
	_, width := binary.Uvarint(framed[1:])
	return framed[1+width:]
}

func wantRefusal(t *testing.T, from wire.Sender, packet []byte, want core.Code) {
	t.Helper()
	decoder := wire.Decoder{Sender: from}
	if messages, err := decoder.Decode(packet); core.CodeOf(err) != want || messages != nil {
		t.Errorf("%x gave %d messages and %v, want none and %v", packet, len(messages), err, want)
	}
}

func eachSample(t *testing.T, test func(t *testing.T, s sample, packet []byte)) {
	for _, s := range samples() {
		t.Run(s.name, func(t *testing.T) { test(t, s, wire.Append(nil, s.message)) })
	}
}

func TestAMessageCutAtAnyByteSpoilsItsWholePacket(t *testing.T) {
	good := wire.Append(nil, &wire.Custom{Data: []byte{1}})
	wantRefusal(t, wire.FromClient, nil, core.ErrMalformed)
	eachSample(t, func(t *testing.T, s sample, packet []byte) {
		for cut := 1; cut < len(packet); cut++ {
			wantRefusal(t, s.from, slices.Concat(good, packet[:cut]), core.ErrMalformed)
		}
		for cut := range bodyOf(packet) { // in a frame that is whole, so that no field may read on into the next
			if cut != releasedLength(s.message) {
				wantRefusal(t, s.from, slices.Concat(good, frame(s.message.Kind(), bodyOf(packet)[:cut]), good), core.ErrMalformed)
			}
		}
	})
}

// releasedLength returns where the body of a message that has grown ended in the first release, and otherwise -1.
func releasedLength(message wire.Message) int {
	resume, grown := message.(*wire.Resume)
	if !grown {
		return -1
	}
	alone := *resume
	alone.Others = nil
	return len(bodyOf(wire.Append(nil, &alone))) - 1
}

func TestAResumeOfTheFirstReleaseHasNoOthers(t *testing.T) {
	resume := &wire.Resume{Vehicle: 300, Gravity: 9.81, State: rolling()}
	released := frame(resume.Kind(), bodyOf(wire.Append(nil, resume))[:releasedLength(resume)])
	sameMessage(t, resume, decodeOne(t, wire.FromServer, released))
}

func TestUnknownKindsAndTrailingBytesAreSkipped(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, packet []byte) {
		longer := frame(s.message.Kind(), slices.Concat(bodyOf(packet), []byte{0xff, 0x80, 7}))
		padded := slices.Concat(frame(0, nil), frame(63, packet), longer, frame(127, make([]byte, 200)), frame(255, []byte{0x80}))
		sameMessage(t, decodeOne(t, s.from, packet), decodeOne(t, s.from, padded))
	})
}

func TestAKindOfTheOtherSideIsRefused(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, packet []byte) {
		other := wire.FromClient + wire.FromServer - s.from
		if s.message.Kind() < 128 {
			wantRefusal(t, other, packet, core.ErrMalformed)
		} else {
			sameMessage(t, decodeOne(t, s.from, packet), decodeOne(t, other, packet))
		}
	})
}

func TestADecoderCarriesNothingOverAndKeepsNoneOfThePacket(t *testing.T) {
	all := samples()
	for _, first := range all {
		for _, second := range all {
			if first.message.Kind() != second.message.Kind() {
				continue
			}
			decoder := wire.Decoder{Sender: first.from}
			_, err := decoder.Decode(wire.Append(nil, first.message))
			must(t, err)
			packet := wire.Append(nil, second.message)
			want := decodeOne(t, second.from, bytes.Clone(packet))
			messages, err := decoder.Decode(packet)
			must(t, err)
			clear(packet)
			sameMessage(t, want, messages[0])
		}
	}
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, packet []byte) {
		if kind := s.message.Kind(); kind == new(wire.Create).Kind() || kind == new(wire.PlayerCreate).Kind() || kind == new(wire.Model).Kind() {
			return // props and models are for keeping
		}
		decoder := wire.Decoder{Sender: s.from}
		allocations := testing.AllocsPerRun(20, func() {
			packet = wire.Append(wire.Append(packet[:0], s.message), s.message)
			if _, err := decoder.Decode(packet); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations a packet", allocations)
		}
	})
}

func TestSplitCutsBetweenMessagesAndFillsEachPacket(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(1, 600).Draw(t, "limit")
		var rest []byte
		var want [][]byte
		for _, size := range rapid.SliceOfN(rapid.IntRange(0, 300), 1, 12).Draw(t, "sizes") {
			message := wire.Append(nil, &wire.Custom{Data: make([]byte, size)})
			rest = append(rest, message...)
			if last := len(want) - 1; last >= 0 && len(want[last])+len(message) <= limit {
				want[last] = append(want[last], message...)
			} else {
				want = append(want, message)
			}
		}
		for i := range want {
			var packet []byte
			packet, rest = wire.Split(rest, limit)
			if !bytes.Equal(packet, want[i]) {
				t.Fatalf("packet %d has %d bytes, want %d", i, len(packet), len(want[i]))
			}
		}
	})
}

func TestTheLargestCustomMessageFitsItsChannel(t *testing.T) {
	for channel, size := range map[core.Channel][2]int{
		core.Reliable:   {wire.MaxCustom, 16 << 10},
		core.Unreliable: {wire.MaxUnreliableCustom, wire.MaxUnreliable},
	} {
		data := make([]byte, size[0])
		must(t, wire.CheckCustom(channel, data))
		if got := len(wire.Append(nil, &wire.Custom{Data: data})); got > size[1] {
			t.Errorf("%v: the packet has %d bytes, and the most is %d", channel, got, size[1])
		}
		if err := wire.CheckCustom(channel, append(data, 0)); core.CodeOf(err) != core.ErrTooLarge {
			t.Errorf("%v: one byte more gave %v", channel, err)
		}
	}
}
