package wire_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/wire"
)

// spoiled returns the packet of a type's first sample, after a change.
func spoiled[M wire.Message](spoil func(M)) []byte {
	for _, s := range samples() {
		if message, is := s.message.(M); is {
			spoil(message)
			return wire.Append(nil, message)
		}
	}
	return nil
}

func TestValuesFromAServerAreChecked(t *testing.T) {
	for name, c := range map[string]struct {
		packet []byte
		want   core.Code
	}{
		"NaN velocity":            {spoiled(func(m *wire.Motion) { m.Velocity.X = math.NaN() }), core.ErrNotFinite},
		"zero rotation":           {spoiled(func(m *wire.Authority) { m.Rotation = geom.Quat{} }), core.ErrBadRotation},
		"outside the world":       {spoiled(func(m *wire.Placement) { m.Position.X = 2e6 }), core.ErrOutOfRange},
		"health above 1":          {spoiled(func(m *wire.Damage) { m.State.Health = 1.5 }), core.ErrOutOfRange},
		"a fifth window":          {spoiled(func(m *wire.Trim) { m.Windows = 16 }), core.ErrOutOfRange},
		"no record":               {spoiled(func(m *wire.Create) { m.Record = "" }), core.ErrOutOfRange},
		"vehicle 0":               {spoiled(func(m *wire.Create) { m.ID = 0 }), core.ErrOutOfRange},
		"beyond the seats":        {spoiled(func(m *wire.Create) { m.Seats = 2 }), core.ErrInvalid},
		"seats out of order":      {spoiled(func(m *wire.Seats) { slices.Reverse(m.Occupants) }), core.ErrInvalid},
		"one player twice":        {spoiled(func(m *wire.Seats) { m.Occupants[1].Player = m.Occupants[0].Player }), core.ErrInvalid},
		"33 occupants":            {spoiled(func(m *wire.Seats) { m.Occupants = make([]occupancy.Occupant, 33) }), core.ErrOutOfRange},
		"128 records":             {spoiled(func(m *wire.Batch) { m.Records = make([]wire.Record, 128) }), core.ErrOutOfRange},
		"a welcome for nobody":    {spoiled(func(m *wire.Welcome) { m.Player = 0 }), core.ErrOutOfRange},
		"a pool over its top":     {spoiled(func(m *wire.Stats) { m.State.Health.Max = 1 }), core.ErrOutOfRange},
		"an unknown phase":        {spoiled(func(m *wire.Life) { m.Life.Phase = 99 }), core.ErrOutOfRange},
		"simulated with no model": {spoiled(func(m *wire.Simulation) { m.Model = 0 }), core.ErrInvalid},
		"an unknown mode":         {spoiled(func(m *wire.Create) { m.Mode = 3 }), core.ErrOutOfRange},
		"a model that is no JSON": {frame(new(wire.Model).Kind(), []byte{1, 1, '{'}), core.ErrInvalid},
		"a NaN body":              {spoiled(func(m *wire.Resume) { m.State.Spin.X = math.NaN() }), core.ErrNotFinite},
		"an endless hit":          {spoiled(func(m *wire.Hit) { m.Amount = math.Inf(1) }), core.ErrNotFinite},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, wire.FromServer, c.packet, c.want) })
	}
}

func TestNumbersTooLargeForTheirFieldAreRefused(t *testing.T) {
	huge := append(bytes.Repeat([]byte{0xff}, 9), 1)
	for name, c := range map[string]struct {
		packet []byte
		want   core.Code
	}{
		"a frame's length":  {slices.Concat([]byte{byte(new(wire.Custom).Kind())}, huge), core.ErrMalformed},
		"a blob's length":   {frame(new(wire.Custom).Kind(), huge), core.ErrOutOfRange},
		"33 bits":           {frame(new(wire.Hello).Kind(), []byte{0x80, 0x80, 0x80, 0x80, 0x10}), core.ErrOutOfRange},
		"an endless varint": {frame(new(wire.Exit).Kind(), bytes.Repeat([]byte{0xff}, 11)), core.ErrOutOfRange},
		"cell 30":           {frame(new(wire.DamageReport).Kind(), []byte{1, 1, 0, 0, 8, 0, 0, 0, 0x40, 1}), core.ErrOutOfRange},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, wire.FromClient, c.packet, c.want) })
	}
}

func TestRandomBytesAreReadOrRefusedWithACode(t *testing.T) {
	all, decoder := samples(), new(wire.Decoder)
	rapid.Check(t, func(t *rapid.T) {
		for _, s := range all {
			noise, mutated := rapid.SliceOf(rapid.Byte()).Draw(t, "noise"), wire.Append(nil, s.message)
			for range rapid.IntRange(1, 4).Draw(t, "mutations") {
				mutated[rapid.IntRange(0, len(mutated)-1).Draw(t, "at")] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
			}
			decoder.Sender = s.from
			for _, packet := range [][]byte{noise, frame(s.message.Kind(), noise), mutated} {
				messages, err := decoder.Decode(packet)
				if err != nil && (core.CodeOf(err) == "" || messages != nil) {
					t.Fatalf("%x gave %d messages and %v", packet, len(messages), err)
				}
				for _, message := range messages { // what was read can be sent on
					decodeOne(t, s.from, wire.Append(nil, message))
				}
			}
		}
	})
}

func TestAnyBitsInARecordAreValidMotion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edges := rapid.OneOf(rapid.Byte(), rapid.SampledFrom([]byte{0, 0x20, 0x7f, 0x80, 0xff}))
		body := rapid.SliceOfN(edges, 11+41+20, 11+41+20).Draw(t, "body")
		body[10] = 1                         // the count
		for _, size := range []int{25, 41} { // whichever the record has, it gets at most one link
			body[11+size+3] &^= 8
		}
		batch := decodeOne(t, wire.FromServer, frame(new(wire.Batch).Kind(), body)).(*wire.Batch)
		must(t, batch.Records[0].Validate())
		for _, link := range batch.Links {
			must(t, (&authority.Motion{Pose: link.Pose, Velocity: link.Velocity}).Validate())
		}
	})
}
