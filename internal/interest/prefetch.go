package interest

import (
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/roster"
)

const (
	pairsAhead = 32 // that Evict fetches at a time
	queueAhead = 16 // targets of a queue that are fetched, as a long one is not served in one tick
)

// PrefetchQueues readies what Admit will read for some viewers, and returns the
// targets that are likely to be admitted. The result is borrowed until the next call.
func (r *Relation[Target]) PrefetchQueues(viewers []roster.Slot) []Target {
	r.ahead = r.ahead[:0]
	for _, viewer := range viewers {
		if r.Waiting(viewer) {
			q := &r.queues[viewer]
			r.ahead = append(r.ahead, q.targets[q.head:min(q.head+queueAhead, len(q.targets))]...)
		}
	}
	r.prefetch()
	return r.ahead
}

func (r *Relation[Target]) prefetchPairs(pairs []Pair[Target]) {
	r.ahead = r.ahead[:0]
	for _, p := range pairs[:min(len(pairs), pairsAhead)] {
		r.ahead = append(r.ahead, p.Target)
	}
	r.prefetch()
}

func (r *Relation[Target]) prefetch() {
	for _, target := range r.ahead {
		r.prefetcher.Word(uint32(r.targets.anchors[target].U) + uint32(len(r.Viewers(target))))
	}
	for _, target := range r.ahead {
		dense.Prefetch(&r.prefetcher, r.Viewers(target))
	}
}
