package replica

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// spendInterval is the time between reports of stamina. Each one goes on to everyone in range.
const spendInterval = 100 * time.Millisecond

// own is the sending side of the local player's stats.
type own struct {
	predictor stats.Predictor
	unsent    wire.Spend // the spends since the last report, as one
	pacer     core.Pacer
	life      stats.LifeNumber // that the game knows of, from the events that it has drained
}

// findSelf returns the local player, if a report about its stats may be sent.
func (r *Replica) findSelf() (*player, error) {
	switch p := r.players[r.Self()]; {
	case p == nil:
		return nil, core.ErrUnknownPlayer.Because("the local player has not streamed in yet")
	case !p.hasStats:
		return nil, core.ErrDisabled.Because("the server keeps no stats")
	default:
		return p, r.outbox.checkRoom(core.Reliable)
	}
}

// Spend takes points of the local player's stamina. [Replica.Stats] shows it
// at once, and it may be called every frame.
func (r *Replica) Spend(amount float64) error {
	p, err := r.findSelf()
	if err != nil {
		return err
	}
	spend, err := r.own.predictor.Spend(amount, r.ServerTime())
	if err != nil {
		return err
	}
	unsent := &r.own.unsent
	if spend.Authority != unsent.Authority || unsent.Amount+amount > p.state.Stamina.Max.Float() {
		r.flushSpend()
	}
	spend.Amount += unsent.Amount
	unsent.Spend = spend
	return nil
}

func (r *Replica) sendSpend(now core.Time, elapsed time.Duration) {
	if r.own.unsent.Amount > 0 && r.own.pacer.Due(now, elapsed, spendInterval) {
		r.flushSpend()
	}
}

func (r *Replica) flushSpend() {
	if unsent := &r.own.unsent; unsent.Amount > 0 {
		r.outbox.put(core.Reliable, unsent)
		unsent.Amount = 0
	}
}

// ReportLanding says that the local player hit the ground at a downward speed
// in m/s. The server decides what that costs. Under the fall shield it is refused here already.
func (r *Replica) ReportLanding(speed float64) error {
	p, err := r.findSelf()
	if err = cmp.Or(err, core.CheckRange("speed", speed, 0, stats.MaxLandingSpeed)); err != nil {
		return err
	}
	if p.life.Flags.Has(stats.FallShield) {
		return core.ErrFallShield
	}
	r.outbox.put(core.Reliable, &wire.Landing{Landing: stats.Landing{Speed: speed, Life: r.own.life}})
	return nil
}

// Confirm says that the game has carried out the revive or respawn that it was
// last told of, by a [PhaseChanged] to [stats.RevivePending] or by [Respawning].
func (r *Replica) Confirm() error {
	p, err := r.findSelf()
	if err != nil {
		return err
	}
	if !p.life.Phase.IsPending() {
		return core.ErrNotPending
	}
	r.outbox.put(core.Reliable, &wire.Confirm{Life: r.own.life})
	return nil
}
