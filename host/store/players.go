package store

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
)

// maxSubject is the most bytes in a subject.
const maxSubject = 1024

// Join gives a player who has just joined the stats and props that are stored
// for a subject, and stores them under it from now on. With no subject, nothing is stored.
func (s *Store) Join(player core.PlayerID, subject string) error {
	if subject == "" {
		return nil
	}
	if _, joined := s.world.Players().Get(player); !joined {
		return core.ErrUnknownPlayer
	}
	if len(subject) > maxSubject {
		return core.ErrOutOfRange.Because("the subject has %d bytes, and the most is %d", len(subject), maxSubject)
	}
	if slices.Contains(slices.Collect(maps.Values(s.subjects)), subject) { // it has only just left
		s.notePlayers()
	}
	if saved, known := s.players[subject]; known {
		if err := s.world.Players().Import(player, saved); err != nil {
			return err
		}
	}
	s.subjects[player] = subject
	return nil
}

func (s *Store) notePlayers() {
	for _, p := range s.world.Players().Unsaved() {
		if subject, stored := s.subjects[p.ID]; stored {
			s.notePlayer(subject, p.Player)
		}
		if p.Left {
			delete(s.subjects, p.ID)
		}
	}
}

func (s *Store) notePlayer(subject string, p save.Player) {
	if old, known := s.players[subject]; known && old.Stats == p.Stats && old.Props.Equal(p.Props) {
		return // the player only moved
	}
	s.players[subject] = p
	s.staged[name{playerBucket, subject}] = func() ([]byte, error) { return save.EncodePlayer(p) }
}
