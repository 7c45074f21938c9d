package motorpool_test

import (
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/stats"
)

// shielded checks that the server and every replica agree on player 1's fall shield.
func (r *rig) shielded(when string, want bool) {
	r.t.Helper()
	r.quiet()
	r.ok(r.Compare())
	r.equal("the shield "+when, want, r.lifeOf(1).Flags.Has(stats.FallShield))
}

func TestTheFallShieldIsUpWhileAnyOwnerHoldsIt(t *testing.T) {
	r := plainRig(t)
	r.client(1, east(0))
	r.client(2, east(0))
	course, admin := r.World.Owner("course"), r.World.Owner("admin")
	r.ok(course.SetFallShield(1, true))
	r.ok(admin.SetFallShield(1, true))
	r.ok(admin.SetFallShield(1, false))
	r.shielded("with one of two holds", true)
	r.ok(r.World.Players().SetBucket(1, 1))
	r.shielded("in another bucket", true)
	r.ok(r.World.Players().SetBucket(1, 0))
	r.shielded("after a re-stream", true)
	r.ok(course.Close())
	r.shielded("after its owner closed", false)
	r.refused(course.SetFallShield(1, true), core.ErrOwnerClosed)

	r.ok(admin.SetFallShield(1, true))
	r.ok(r.Leave(1))
	r.client(1, east(0))
	r.shielded("after a reconnect", false)
}

func TestTheFallShieldStopsFallsAndNothingElse(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	c := r.client(1, east(0))
	r.ok(r.World.Owner("course").SetFallShield(1, true))
	r.ok(c.ReportLanding(30)) // the client has not heard yet
	r.settle()
	r.equal("refusals", []core.Refused{{Player: 1, Request: core.RequestLanding, Code: core.ErrFallShield, Count: 1}}, r.refusals())
	r.refused(c.ReportLanding(30), core.ErrFallShield)
	r.ok(r.hurt(1, stats.Hit{Amount: 10, Kind: stats.Collision}))
	r.equal("health", 90.0, r.statsOf(1).Health.Value)
}

func TestADeathHandlerCanRaiseTheShieldForTheNextLife(t *testing.T) {
	r := plainRig(t)
	confirmLives(r.client(1, east(0)))
	course, admin := r.World.Owner("course"), r.World.Owner("admin")
	r.ok(course.SetFallShield(1, true))
	r.ok(admin.SetFallShield(1, true))
	r.OnEvent = func(event core.Event) {
		if _, died := event.(stats.Died); died {
			r.equal("flags at the death", stats.Flags(0), r.lifeOf(1).Flags)
			r.ok(course.SetFallShield(1, true))
			r.ok(r.World.Stats().Respawn(1, stats.Placement{}, stats.Revival{}))
			r.refused(course.SetFallShield(1, false), core.ErrInTransition)
		}
	}
	r.ok(r.World.Stats().Kill(1, stats.Death{}))
	r.Step()
	r.Step()
	r.shielded("in the next life", true)
	r.ok(course.SetFallShield(1, false))
	r.shielded("without the one new hold", false)
}

func TestAnArbiterReadsTheWorldAndGoesWithItsOwner(t *testing.T) {
	r := plainRig(t)
	r.client(1, east(0))
	mode := r.World.Owner("mode")
	id, err := mode.AddArbiter(func(victim core.PlayerID, _ stats.Hit) (float64, bool) {
		r.refused(r.World.Stats().Respawn(victim, stats.Placement{}, stats.Revival{}), core.ErrInCallback)
		r.refused(r.World.Leave(victim), core.ErrInCallback)
		r.refused(r.World.Players().SetBucket(victim, 1), core.ErrInCallback)
		r.refused(mode.Close(), core.ErrInCallback)
		return r.statsOf(victim).Health.Value / 2, true
	})
	r.ok(err)
	r.refused(r.World.Owner("other").RemoveArbiter(id), core.ErrNotOwner)
	r.ok(r.hurt(1, stats.Hit{Amount: 1}))
	r.ok(mode.Close())
	r.ok(r.hurt(1, stats.Hit{Amount: 1}))
	r.equal("health", 49.0, r.statsOf(1).Health.Value)
	r.settle()
}
