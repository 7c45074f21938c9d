package wire_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

// poseNear is the precision of a person's pose outside a record.
func poseNear(a, b people.Pose) bool {
	return a.Position.Dist(b.Position) < 0.001 && a.Velocity.Dist(b.Velocity) < 0.001 &&
		phaseNear(a.Heading, b.Heading, 1e-4) && near(a.Pitch, b.Pitch, 1e-4) &&
		a.Vehicle == b.Vehicle && a.Stance == b.Stance && a.Bits == b.Bits
}

func TestPersonRecordsKeepTheirPrecisionInAtMost14Bytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		within := func(bound float64) float64 { return rapid.Float64Range(-bound, bound).Draw(t, "value") }
		now := core.Tick(rapid.Uint32().Draw(t, "now"))
		sent := wire.PersonRecord{
			Handle: wire.PersonHandle(rapid.IntRange(0, 1<<23-1).Draw(t, "handle")), Tick: now - core.Tick(rapid.IntRange(0, 2000).Draw(t, "age")),
			Position: geom.V(within(1e6), within(1e6), within(1e6)), Heading: within(10), Pitch: within(math.Pi / 2),
			Stance: people.Stance(rapid.IntRange(0, 3).Draw(t, "stance")), Bits: rapid.Uint16().Draw(t, "bits"), Still: rapid.Bool().Draw(t, "still"),
		}
		packet := wire.Append(nil, &wire.People{Tick: now, Records: []wire.PersonRecord{sent}})
		if size := len(packet) - len(wire.Append(nil, &wire.People{})); size > 14 {
			t.Errorf("the record has %d bytes", size)
		}
		got := decodeOne(t, wire.FromServer, packet).(*wire.People).Records[0]
		gap := got.Position.Sub(sent.Position)
		gap = geom.V(math.Remainder(gap.X, 256), math.Remainder(gap.Y, 256), math.Remainder(gap.Z, 256))
		if gap.Within(1.0/128) && phaseNear(got.Heading, sent.Heading, 0.0062) && near(got.Pitch, sent.Pitch, 0.0125) {
			got.Position, got.Heading, got.Pitch = sent.Position, sent.Heading, sent.Pitch
		}
		if got != sent {
			t.Errorf("got %+v, want %+v", got, sent)
		}
	})
}
