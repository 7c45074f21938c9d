package remote

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pack"
)

// end is one end of a link, with all that it has ever transmitted.
type end struct {
	link
	sent, delivered []byte
	transmitted     [][]byte
}

func (e *end) transmit(now core.Time) {
	e.flush(now, nil, func(_ Node, data []byte) { e.transmitted = append(e.transmitted, slices.Clone(data)) })
}

func (e *end) hear(data []byte) {
	var h header
	c := pack.Reader(data, 0)
	h.pack(&c)
	e.receive(h, c.Bytes, func(messages []byte) { e.delivered = append(e.delivered, messages...) })
}

func TestALinkDeliversOnceAndInOrderWhateverIsLostRepeatedOrLate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ends [2]end
		var now core.Time
		for range rapid.IntRange(0, 400).Draw(t, "steps") {
			side := rapid.IntRange(0, 1).Draw(t, "side")
			from, to := &ends[side], &ends[1-side]
			if len(from.transmitted) > 0 && rapid.Bool().Draw(t, "arrives") {
				to.hear(rapid.SampledFrom(from.transmitted).Draw(t, "transmission"))
				continue
			}
			from.sent = append(from.sent, byte(len(from.sent)))
			from.open = append(from.open, from.sent[len(from.sent)-1])
			now = now.Add(resendAfter / 8)
			from.transmit(now)
		}
		for round := range 20 {
			from, to := &ends[round%2], &ends[1-round%2]
			now = now.Add(resendAfter)
			from.transmitted = nil
			from.transmit(now)
			for _, data := range from.transmitted {
				to.hear(data)
			}
		}
		for side := range ends {
			if diff := cmp.Diff(ends[side].sent, ends[1-side].delivered, cmpopts.EquateEmpty()); diff != "" || len(ends[side].transmitted) > 0 {
				t.Fatalf("end %d still transmits %d packets; (-sent +delivered):\n%s", side, len(ends[side].transmitted), diff)
			}
		}
	})
}
