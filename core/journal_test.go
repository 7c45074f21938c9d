package core_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
)

func joined(id core.PlayerID) core.Event { return core.PlayerJoined{Player: id} }

func wantEvents(t *testing.T, j *core.Journal, want ...core.Event) {
	t.Helper()
	if diff := cmp.Diff(want, slices.Collect(j.Events())); diff != "" {
		t.Errorf("events (-want +got):\n%s", diff)
	}
}

func TestEventsKeepTheirOrderHoweverTheyAreDrained(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var journal core.Journal
		var recorded, drained []core.Event
		record := func() {
			recorded = append(recorded, joined(core.PlayerID(len(recorded))))
			journal.Record(recorded[len(recorded)-1])
		}
		for range 20 {
			for range rapid.IntRange(0, 5).Draw(t, "records") {
				record()
			}
			for event := range journal.Events() {
				drained = append(drained, event)
				if rapid.Bool().Draw(t, "the handler raises one") {
					record()
				}
				if rapid.Bool().Draw(t, "break") {
					break
				}
			}
		}
		if drained = slices.AppendSeq(drained, journal.Events()); !slices.Equal(drained, recorded) {
			t.Fatalf("drained %v, recorded %v", drained, recorded)
		}
	})
}

func TestAFullJournalRefusesChangesButNotRemovalsAndDropsNothing(t *testing.T) {
	journal := &core.Journal{Limit: 2}
	for id := range core.PlayerID(3) {
		if full := errors.Is(journal.Admit(), core.ErrEventsFull); full != (id == 2) {
			t.Errorf("with %d events waiting, full is %v", id, full)
		}
		journal.Record(joined(id))
	}
	if err := journal.AdmitRemoval(); err != nil {
		t.Errorf("a removal was refused: %v", err)
	}
	wantEvents(t, journal, joined(0), joined(1), joined(2))
	if err := journal.Admit(); err != nil {
		t.Errorf("still refused once drained: %v", err)
	}
}

func TestLikeRefusalsAreCountedWhileTheyWait(t *testing.T) {
	journal := new(core.Journal)
	journal.Refuse(core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 7})
	journal.Refuse(core.Refused{Player: 2, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 7})
	journal.Refuse(core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrTooFar, Vehicle: 7})
	journal.Refuse(core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 8})
	wantEvents(t, journal,
		core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 7, Count: 2},
		core.Refused{Player: 2, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 7, Count: 1},
		core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrTooFar, Vehicle: 7, Count: 1},
	)
	journal.Refuse(core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 9})
	wantEvents(t, journal, core.Refused{Player: 1, Request: core.RequestEnter, Code: core.ErrLocked, Vehicle: 9, Count: 1})
}

func TestACallbackCanNeitherChangeNorDrain(t *testing.T) {
	journal := &core.Journal{Limit: 1}
	journal.Record(joined(1))
	journal.Callback(func() {
		journal.Callback(func() {}) // the end of an inner one must not lift the guard
		for _, err := range []error{journal.Admit(), journal.AdmitRemoval()} {
			if !errors.Is(err, core.ErrInCallback) {
				t.Errorf("got %v inside a callback", err)
			}
		}
		wantEvents(t, journal)
	})
	wantEvents(t, journal, joined(1))
}

func TestACallbackThatPanicsLiftsTheGuard(t *testing.T) {
	var journal core.Journal
	defer func() {
		if recovered, err := recover(), journal.Admit(); recovered != "the host's bug" || err != nil {
			t.Errorf("recovered %v, and then Admit gave %v", recovered, err)
		}
	}()
	journal.Callback(func() { panic("the host's bug") })
}
