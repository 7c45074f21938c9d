package finder

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/vehicles"
)

// rolls lists the vehicles of each bucket, in no order.
type rolls struct {
	byBucket map[core.Bucket][]vehicles.Slot
	places   []int // by slot, its index in its roll
}

func (r *rolls) add(bucket core.Bucket, slot vehicles.Slot) {
	*dense.At(&r.places, slot) = len(r.byBucket[bucket])
	r.byBucket[bucket] = append(r.byBucket[bucket], slot)
}

func (r *rolls) remove(bucket core.Bucket, slot vehicles.Slot) {
	roll := r.byBucket[bucket]
	r.places[roll[len(roll)-1]] = r.places[slot]
	if r.byBucket[bucket] = dense.Drop(roll, r.places[slot]); len(roll) == 1 {
		delete(r.byBucket, bucket)
	}
}
