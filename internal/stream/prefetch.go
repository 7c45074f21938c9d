package stream

import (
	"github.com/motorpool/motorpool/internal/interest"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/vehicles"
)

// viewersAhead is how many viewers have their stream-in fetched at a time.
const viewersAhead = 64

// prefetchStreamIn readies what the first few of some viewers are about to be sent.
func (s *Streamer) prefetchStreamIn(viewers []roster.Slot) {
	viewers = viewers[:min(len(viewers), viewersAhead)]
	for _, slot := range s.interest.Vehicles.PrefetchQueues(viewers) {
		if create := s.shown[slot].create; len(create) > 0 {
			s.prefetcher.Word(uint32(create[0] + create[len(create)-1]))
		}
	}
	s.interest.Players.PrefetchQueues(viewers)
}

// prefetchStreamOut readies what it takes to tell viewers that vehicles have gone.
func (s *Streamer) prefetchStreamOut(pairs []interest.Pair[vehicles.Slot]) {
	for _, pair := range pairs {
		s.prefetcher.Word(uint32(s.shown[pair.Target].id))
		if box := s.viewers[pair.Viewer].reliable.bytes.items; cap(box) > len(box) {
			s.prefetcher.Word(uint32(box[:cap(box)][len(box)]))
		}
	}
}
