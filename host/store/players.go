package store

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
)

// maxSubject is the most bytes in a subject.
const maxSubject = 1024

func checkSubject(subject string) error {
	if subject == "" || len(subject) > maxSubject {
		return core.ErrOutOfRange.Because("the subject has %d bytes, and must have 1..%d", len(subject), maxSubject)
	}
	return nil
}

// PlayerID returns the id that a subject has in every run, between 2^32 and 2^53, for a host
// without a hub. It never waits: for a new subject it returns 0 until the id is on the disk,
// so ask again in each tick. While writes fail, it refuses a new subject with [ErrNotSaved].
// It refuses a banned one with [ErrBanned].
func (s *Store) PlayerID(subject string) (core.PlayerID, error) {
	if err := checkSubject(subject); err != nil {
		return 0, err
	}
	if _, banned := s.bans[subject]; banned {
		return 0, ErrBanned
	}
	id, isNew := s.ids.Issue(s.world, subject)
	if isNew {
		record := changes{}
		record.putNumber(name{idBucket, subject}, uint64(id))
		s.newIDs[subject] = s.writer.queue(record, s.world.Vehicles().LastID())
	}
	written, err := s.writer.status(s.newIDs[subject])
	if err != nil {
		return 0, ErrNotSaved.Because("%v", err)
	}
	if !written {
		return 0, nil
	}
	delete(s.newIDs, subject)
	return id, nil
}

// Join gives a player who has just joined the stats and props that are stored
// for a subject, and stores them under it from now on. With no subject, nothing is stored.
//
// God mode that is turned on is stored only when the player leaves or the store closes,
// as after a crash nobody would be left to take it back.
func (s *Store) Join(player core.PlayerID, subject string) error {
	if subject == "" {
		return nil
	}
	if _, joined := s.world.Players().Get(player); !joined {
		return core.ErrUnknownPlayer
	}
	if err := checkSubject(subject); err != nil {
		return err
	}
	if s.subjects[player] != "" || slices.Contains(slices.Collect(maps.Values(s.subjects)), subject) { // one has only just left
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
		subject, stored := s.subjects[p.ID]
		if !stored {
			continue
		}
		delete(s.godModeWithheld, p.ID)
		now, _ := p.Stats.Get()
		before, _ := s.players[subject].Stats.Get()
		switch {
		case p.Left:
			delete(s.subjects, p.ID)
		case now.GodMode && !before.GodMode:
			s.godModeWithheld[p.ID] = true
			now.GodMode = false
			p.Stats = core.Some(now)
		}
		s.notePlayer(subject, p.Player)
	}
}

func (s *Store) noteWithheldGodMode() {
	s.notePlayers()
	for player := range s.godModeWithheld {
		whole, _ := s.world.Players().Export(player)
		s.notePlayer(s.subjects[player], whole)
	}
}

func (s *Store) notePlayer(subject string, p save.Player) {
	if old, known := s.players[subject]; known && old.Stats == p.Stats && old.Props.Equal(p.Props) {
		return // the player only moved
	}
	s.players[subject] = p
	s.staged[name{playerBucket, subject}] = func() ([]byte, error) { return save.EncodePlayer(p) }
}
