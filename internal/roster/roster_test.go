package roster_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/statetest"
	"github.com/motorpool/motorpool/wire"
)

func TestARefusedJoinTakesNoRow(t *testing.T) {
	s := statetest.New(t)
	refuse := func(id core.PlayerID, x float64, want core.Code) {
		t.Helper()
		rows := s.Table.Rows()
		_, err := s.Roster.Join(id, entity.Spot{Position: geom.V(x, 0, 0)})
		s.Refused(err, want)
		if s.Table.Rows() != rows {
			t.Errorf("a join that was refused with %v took a row", want)
		}
	}
	refuse(0, 0, core.ErrOutOfRange)
	refuse(1, math.NaN(), core.ErrNotFinite)
	for id := range core.PlayerID(statetest.MaxPlayers) {
		s.Join(id + 1)
	}
	refuse(1, 0, core.ErrAlreadyJoined)
	refuse(99, 0, core.ErrLimit)
}

func TestAWalkerWhoIsTooFastIsPutBack(t *testing.T) {
	s := statetest.New(t)
	p := s.Join(1)
	walk := func(placement uint32, x float64) error {
		s.Clock.Advance(time.Second)
		return s.Roster.Walk(p, &wire.Walk{Placement: wire.Sequence(placement), Tick: s.Clock.Now().Tick(), Position: geom.V(x, 0, 0)})
	}
	first := p.Placements
	s.OK(walk(first, statetest.WalkSpeed/2))
	s.Refused(walk(first, 1000), core.ErrImplausible)
	s.Refused(walk(first, 6), core.ErrStaleEpoch) // sent before the client heard of that
	if p.Position.X != statetest.WalkSpeed/2 {
		t.Errorf("the walker is at %v", p.Position)
	}
	s.OK(walk(first+1, 6))
}

func TestUnsavedGivesThoseWhoLeftAndThenThoseWhoChanged(t *testing.T) {
	s := statetest.New(t)
	s.OK(s.Roster.Welcome(s.Join(1)))
	s.OK(s.Roster.Welcome(s.Join(2)))
	leaver := s.Join(3)
	s.OK(s.Roster.Welcome(leaver))
	if first := s.Roster.Unsaved(); len(first) != 3 {
		t.Fatalf("the first call gave %+v", first)
	}
	s.OK(s.Roster.SetBucket(2, 9))
	s.OK(s.Roster.Leave(leaver, 0))
	if got := s.Roster.Unsaved(); len(got) != 2 || got[0].ID != 3 || !got[0].Left || got[1].ID != 2 || got[1].Left || got[1].Bucket != 9 {
		t.Errorf("got %+v", got)
	}
	if again := s.Roster.Unsaved(); len(again) > 0 {
		t.Errorf("with no change it gave %+v", again)
	}
}
