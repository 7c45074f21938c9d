package history_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/history"
)

func write(node string, from, to, found history.Instant, first bool) history.Write {
	return history.Write{Span: history.Span{From: from, To: to}, Vehicle: 1, Node: node, Found: found, First: first}
}

func TestOwners(t *testing.T) {
	taken := write("a", 1, 2, 0, true)
	for name, c := range map[string]struct {
		writes history.History
		legal  bool
	}{
		"there and back":               {history.History{taken, write("b", 3, 4, 1, true), write("a", 5, 6, 3, true)}, true},
		"paused in the middle of tick": {history.History{taken, write("a", 3, 9, 1, false), write("b", 5, 6, 1, true), write("b", 10, 11, 5, false)}, true},
		"a former owner goes on":       {history.History{taken, write("b", 3, 4, 1, true), write("a", 5, 6, 1, false)}, false},
	} {
		if err := c.writes.CheckOwners(); (err == nil) != c.legal {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStopsAndLosses(t *testing.T) {
	writes := history.History{write("b", 100, 101, 10, true), write("a", 10, 11, 0, true), write("a", 15, 16, 10, false), write("a", 30, 31, 15, false)}
	for name, c := range map[string]struct{ got, want time.Duration }{
		"stop":         {writes.LongestStop(nil).Length, 70},
		"excused stop": {writes.LongestStop([]history.Span{{From: 25, To: 70}}).Length, 30},
		"loss":         {writes.MostLost().Length, 14},
	} {
		if c.got != c.want {
			t.Errorf("the %s is %v, want %v", name, c.got, c.want)
		}
	}
	if moves := writes.Moves(); moves != 1 {
		t.Errorf("%d moves, want 1", moves)
	}
}
