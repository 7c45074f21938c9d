package vehicles

import (
	"cmp"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// Unsaved is a vehicle with a stable key that has changed, or is gone.
type Unsaved struct {
	Saved // as it is now, or as it last was
	// Gone is 0 while the vehicle exists. After [ReasonOwnerClosed] a store
	// keeps it, for when the owner returns; any other reason is a deletion.
	Gone Reason
}

// saving serves a store that keeps vehicles by stable key.
type saving struct {
	*store
	changes  *entity.Cursor          // nil until the first drain
	gone     map[string]*Unsaved     // by stable key
	holderOf func(key string) string // see ReserveKeys
	guard    func(key string) error  // of a cluster, or nil
	closing  map[*entry]*SavedLink   // of members that were detached on the way out with their owner
}

// Unsaved drains the vehicles with a stable key that have changed in any way
// since the last call, motion included, in order of key. With any of them come all
// such vehicles of its assembly, for one transaction. The first call returns
// them all; from then on, the last state of one that is gone is kept until it is drained.
func (r *Registry) Unsaved() []Unsaved { return r.saving.drain() }

// ReserveKeys lets a store hold the stable keys of the vehicles that it keeps for closed owners.
// holderOf names the only owner that may create a vehicle with a key, or returns "" if any may.
// It may call [Registry.Unsaved], and change nothing. With nil, no key is reserved.
func (r *Registry) ReserveKeys(holderOf func(key string) string) { r.saving.holderOf = holderOf }

func (s *saving) drain() []Unsaved {
	now := s.clock.Now()
	changed := s.changed()
	unsaved := make([]Unsaved, len(changed))
	for i, e := range changed {
		e.export(&unsaved[i].Saved, now, new(exportMemory))
		unsaved[i].Carrier = s.savedCarrier(e)
	}
	for key, gone := range s.gone {
		if s.byKey[key] == nil {
			unsaved = append(unsaved, *gone)
		}
	}
	s.gone = map[string]*Unsaved{}
	slices.SortFunc(unsaved, func(a, b Unsaved) int { return cmp.Compare(a.StableKey, b.StableKey) })
	return unsaved
}

func (s *saving) changed() (entries []*entry) {
	if s.changes == nil {
		s.changes = s.table.Follow(entity.Any &^ (entity.Sight | entity.Visibility | entity.Ties))
		return slices.DeleteFunc(slices.Collect(maps.Values(s.byKey)), func(e *entry) bool { return e.Guest })
	}
	listed := map[*entry]bool{} // the roots of assemblies
	for row := range s.changes.Read() {
		changed := s.live(row)
		if changed == nil || changed.Guest || listed[changed.root()] {
			continue
		}
		root := changed.root()
		if len(root.members) > 0 {
			listed[root] = true
		}
		for e := range root.subtree {
			if e.StableKey != "" {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// noteDetaching keeps the link between two vehicles that go with their owner, for when the owner returns.
func (s *saving) noteDetaching(e *entry, reason Reason) {
	if reason == ReasonOwnerClosed && e.StableKey != "" && e.link.parent.StableKey != "" && e.owner == e.link.parent.owner {
		s.closing[e] = e.savedLink()
	}
}

func (s *saving) checkNotReserved(o *owner, key string) error {
	if s.holderOf == nil || key == "" {
		return nil
	}
	var holder string
	s.journal.Callback(func() { holder = s.holderOf(key) })
	if holder != "" && holder != o.name {
		return core.ErrDuplicateKey.Because("the stable key %q is that of a stored vehicle of %q", key, holder)
	}
	return nil
}

func (s *saving) askGuard(key string) (err error) {
	if s.guard != nil && key != "" {
		s.journal.Callback(func() { err = s.guard(key) })
	}
	return err
}

// noteRemoval returns the last state of a vehicle with a stable key, and keeps a copy for the next drain.
func (s *saving) noteRemoval(e *entry) *Saved {
	if e.StableKey == "" {
		return nil
	}
	if e.reason == ReasonExpired { // or a vehicle made from this state would expire at once
		e.timer.expires = core.Option[core.Time]{}
	}
	now := s.clock.Now()
	last := new(Saved)
	e.export(last, now, new(exportMemory))
	last.Link = s.closing[e]
	delete(s.closing, e)
	if s.changes != nil {
		gone := &Unsaved{Gone: e.reason}
		e.export(&gone.Saved, now, new(exportMemory))
		if last.Link != nil {
			link := *last.Link
			gone.Link = &link
		}
		s.gone[e.StableKey] = gone
	}
	return last
}
