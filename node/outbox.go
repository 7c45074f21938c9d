package node

import (
	"slices"

	"github.com/motorpool/motorpool/core"
)

// outbox keeps an origin's crossings until their destinations' logs have them.
type outbox struct {
	from        origin
	recoveredAt core.Time
	counts      []sentCount
	pending     []pendingCrossing // in order
}

type pendingCrossing struct {
	crossing
	committed bool
	entry     Sequence // that has it
	nextOffer core.Time
}

func (o *outbox) count(to regionIndex) *sentCount {
	i := slices.IndexFunc(o.counts, func(c sentCount) bool { return c.To == to })
	if i < 0 {
		i = len(o.counts)
		o.counts = append(o.counts, sentCount{To: to})
	}
	return &o.counts[i]
}

// add numbers a crossing.
func (o *outbox) add(x crossing) {
	count := o.count(x.To)
	count.Last++
	x.Number = count.Last
	o.pending = append(o.pending, pendingCrossing{crossing: x})
}

func (o *outbox) uncommitted() (crossings []crossing) {
	for _, p := range o.pending {
		if !p.committed {
			crossings = append(crossings, p.crossing)
		}
	}
	return crossings
}

// commit lets all crossings be offered.
func (o *outbox) commit(entry Sequence) {
	for i := range o.pending {
		if p := &o.pending[i]; !p.committed {
			p.committed, p.entry = true, entry
		}
	}
}

func (o *outbox) confirm(to regionIndex, number uint64) {
	count := o.count(to)
	count.Confirmed = max(count.Confirmed, number)
	o.pending = slices.DeleteFunc(o.pending, func(p pendingCrossing) bool { return p.To == to && p.Number <= count.Confirmed })
}

// dueOffers returns the committed crossings that have not been offered lately.
func (o *outbox) dueOffers(now core.Time) (offers []offer) {
	for i := range o.pending {
		if p := &o.pending[i]; p.committed && now >= p.nextOffer {
			p.nextOffer = now.Add(retryInterval)
			offers = append(offers, offer{o.from, o.count(p.To).Confirmed, p.Time < o.recoveredAt, p.crossing})
		}
	}
	return offers
}

func (o *outbox) uncommittedBytes() (size int) {
	for _, x := range o.uncommitted() {
		size += len(x.Data)
	}
	return size
}

// isOffering reports whether a crossing to a region has no receipt yet.
func (o *outbox) isOffering(to regionIndex) bool {
	return slices.ContainsFunc(o.pending, func(p pendingCrossing) bool { return p.To == to })
}
