package stats_test

import (
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func TestMultipliersTakeAHitNoFurtherThanTheLargestAmount(t *testing.T) {
	r := newRig(t, stats.Config{})
	const most = stats.MaxMultiplier
	r.ok(r.SetDamageMultiplier(most), r.SetKindMultiplier(stats.Ranged, most), r.SetHeadshotMultiplier(most))
	r.ok(second(r.AddArbiter(1, func(_ core.PlayerID, hit stats.Hit) (float64, bool) {
		equal(t, "what an arbiter sees", hit.Amount, stats.MaxAmount)
		return hit.Amount, true
	})))
	damaged, err := r.Damage(ana, stats.Hit{Amount: stats.MaxAmount, Kind: stats.Ranged, BodyPart: stats.Head})
	r.ok(err)
	equal(t, "amount", damaged.Amount, stats.MaxAmount)
	equal(t, "lethal", damaged.Lethal, true)
	equal(t, "last hit", r.stats(ana).LastHit.Amount, stats.MaxAmount*stats.Point)
}
