package store

import (
	"iter"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/kv"
)

// PurgeOwner deletes a closed owner's vehicles and values, and returns their count.
func (s *Store) PurgeOwner(owner string) int {
	waiting := s.keptBy(owner)
	for _, v := range waiting {
		delete(s.kept, v.StableKey)
		s.links.Forget(v.StableKey)
		s.staged[name{vehicleBucket, v.StableKey}] = nil
	}
	return len(waiting) + s.deleteValues(s.values.Of(owner))
}

// PurgeSubject deletes the stats, props and values of a subject who is not in the world, and returns the count
// of those records. Its id and its ban stay, and so do vehicles, which belong to owners.
func (s *Store) PurgeSubject(subject string) (purged int, err error) {
	if err := checkSubject(subject); err != nil {
		return 0, err
	}
	s.notePlayers()
	if slices.Contains(slices.Collect(maps.Values(s.subjects)), subject) {
		return 0, core.ErrInvalid.Because("%q is in the world", subject)
	}
	if _, stored := s.players[subject]; stored {
		delete(s.players, subject)
		s.staged[name{playerBucket, subject}] = nil
		purged++
	}
	for _, resource := range slices.Collect(s.values.Resources()) {
		purged += s.deleteValues(s.values.WithPrefix(kv.Key{Resource: resource, Subject: subject}))
	}
	return purged, nil
}

func (s *Store) deleteValues(records iter.Seq[kv.Record]) int {
	all := slices.Collect(records)
	for _, record := range all {
		s.values.Delete(record.Key)
	}
	return len(all)
}
