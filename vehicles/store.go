package vehicles

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
)

// Slot is a vehicle's index in the registry's dense storage. Unlike an id, it is reused.
type Slot uint32

// MaxSlots bounds every [Slot].
const MaxSlots = 1 << 20

// entry is one vehicle in storage. What every sample touches comes first.
type entry struct {
	slot   Slot
	change Change // what the feed has not handed out yet
	lease  authority.Lease
	Vehicle

	ledger    damage.Ledger // the truth behind Vehicle.Damage
	owner     *owner
	points    []SeatPoints
	written   [4]ElectricsStamp // of the owner's last write to each of the electrics
	revisedIn uint64            // the operation that last raised the revision
	leaseAt   int               // index in the leaseWatch, while there is a holder
}

// Entries live in pages, so that growing moves none of them.
const pageSize = 64

type idSet map[core.VehicleID]struct{}

func (s idSet) sorted() []core.VehicleID { return sortedIDs(s) }

func sortedIDs[V any](m map[core.VehicleID]V) []core.VehicleID {
	ids := slices.AppendSeq(make([]core.VehicleID, 0, len(m)), maps.Keys(m))
	slices.Sort(ids)
	return ids
}

type store struct {
	pages   []*[pageSize]entry
	used    int // slots ever handed out
	free    []Slot
	byID    map[core.VehicleID]*entry
	buckets map[core.Bucket]idSet
	lastID  core.VehicleID
}

func newStore() store {
	return store{byID: map[core.VehicleID]*entry{}, buckets: map[core.Bucket]idSet{}}
}

func (s *store) at(slot Slot) *entry { return &s.pages[slot/pageSize][slot%pageSize] }

func (s *store) find(id core.VehicleID) (*entry, error) {
	if e := s.byID[id]; e != nil {
		return e, nil
	}
	return nil, core.ErrUnknownVehicle
}

// checkRoom refuses count more vehicles past the limit, or while removed ones still hold their slots.
func (s *store) checkRoom(count, limit int) error {
	if len(s.byID)+count > limit || s.used-len(s.free)+count > MaxSlots {
		return core.ErrLimit.Because("there are %d vehicles, and MaxVehicles is %d", len(s.byID), limit)
	}
	return nil
}

// add returns a blank entry with this id, in this bucket.
func (s *store) add(id core.VehicleID, bucket core.Bucket) *entry {
	slot := Slot(s.used)
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else if s.used++; s.used > len(s.pages)*pageSize {
		s.pages = append(s.pages, new([pageSize]entry))
	}
	e := s.at(slot)
	e.slot, e.ID = slot, id
	s.byID[id] = e
	s.enterBucket(e, bucket)
	return e
}

func (s *store) enterBucket(e *entry, bucket core.Bucket) {
	if s.buckets[bucket] == nil {
		s.buckets[bucket] = idSet{}
	}
	e.Bucket, s.buckets[bucket][e.ID] = bucket, struct{}{}
}

func (s *store) leaveBucket(e *entry) {
	if delete(s.buckets[e.Bucket], e.ID); len(s.buckets[e.Bucket]) == 0 {
		delete(s.buckets, e.Bucket)
	}
}

// unlist makes a vehicle's id stale. Its slot stays readable until release.
func (s *store) unlist(e *entry) {
	delete(s.byID, e.ID)
	s.leaveBucket(e)
}

func (s *store) release(e *entry) {
	s.free = append(s.free, e.slot)
	*e = entry{}
}
