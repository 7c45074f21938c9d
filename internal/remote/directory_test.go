package remote

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func anyNews(t *rapid.T) entry {
	c := connection{core.Time(rapid.IntRange(1, 3).Draw(t, "opened")), Node(rapid.IntRange(1, 2).Draw(t, "home"))}
	revision := rapid.Uint64Range(0, 3).Draw(t, "revision")
	news := entry{
		stay:   stay{connection: c, traits: traits{revision: revision, team: stats.Team(revision)}},
		status: rapid.SampledFrom([]status{open, closed, dropped}).Draw(t, "status"),
	}
	if rapid.Bool().Draw(t, "left") {
		news.left, news.nextLife = c, stats.LifeNumber(c.opened)
	}
	return news
}

func TestNewsOfAPlayerMergesToTheSameInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOf(rapid.Custom(anyNews)).Draw(t, "news")
		var inOrder, shuffled entry
		for i, news := range rapid.Permutation(all).Draw(t, "order") {
			inOrder.merge(&all[i])
			shuffled.merge(&news)
		}
		if diff := cmp.Diff(inOrder, shuffled, cmp.AllowUnexported(entry{}, stay{}, connection{}, traits{}, heldSeat{})); diff != "" {
			t.Fatal(diff)
		}
	})
}
