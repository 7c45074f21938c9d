package store

import (
	"maps"
	"time"

	"github.com/motorpool/motorpool/core"
)

// ErrBanned refuses a subject that is banned, whatever its token.
const ErrBanned core.Code = "banned"

// Ban makes [Store.PlayerID], and so a hub, refuse a subject in this and later runs. It drops nobody who has joined.
func (s *Store) Ban(subject string, at time.Time) error {
	if err := checkSubject(subject); err != nil {
		return err
	}
	s.bans[subject] = at
	s.staged.putNumber(name{banBucket, subject}, uint64(at.Unix()))
	return nil
}

// Unban lifts a ban, and reports whether there was one.
func (s *Store) Unban(subject string) bool {
	_, banned := s.bans[subject]
	if banned {
		delete(s.bans, subject)
		s.staged[name{banBucket, subject}] = nil
	}
	return banned
}

// Bans returns when each banned subject was banned.
func (s *Store) Bans() map[string]time.Time { return maps.Clone(s.bans) }
