package node

import (
	"slices"

	"github.com/motorpool/motorpool/internal/border"
)

// history is the state of a region as its log gives it.
type history struct {
	sequence Sequence // of the last entry
	last     record
	latest   record // the last that is no claim
	term     Sequence

	entities   set[border.Ref]
	keys       keyTable
	parcels    [][]byte // oldest first
	departures []pendingCrossing
}

func newHistory() history { return history{entities: set[border.Ref]{}, keys: newKeyTable()} }

// add takes the log's next entry.
func (h *history) add(entry Entry) error {
	var r record
	if err := decode(entry.Data, r.pack); err != nil {
		return err
	}
	if r.After != h.sequence { // what came between was trimmed, so the rest is complete
		*h = newHistory()
	}
	h.sequence, h.last = entry.Sequence, r
	if r.Kind == recordClaim {
		h.term = entry.Sequence
		return nil
	}
	h.latest, h.term = r, r.Term
	h.entities.remove(r.Removed...)
	h.keys.remove(r.Removed...)
	for _, k := range r.Keys {
		h.keys.add(k)
	}
	for _, x := range r.Departures {
		h.entities.remove(x.Refs...)
		h.departures = append(h.departures, pendingCrossing{crossing: x, committed: true, entry: entry.Sequence})
	}
	for _, p := range r.Parcels {
		h.entities.add(p.Refs...)
		h.parcels = append(h.parcels, p.Data)
	}
	return nil
}

// isFree reports whether the region has been handed over, or never claimed.
func (h *history) isFree() bool { return h.sequence == 0 || h.last.Kind == recordRelease }

// isFresh reports whether the log has nothing but claims.
func (h *history) isFresh() bool { return h.latest.Kind == recordClaim }

func (h *history) newestFirst() [][]byte {
	parcels := slices.Clone(h.parcels)
	slices.Reverse(parcels)
	return parcels
}
