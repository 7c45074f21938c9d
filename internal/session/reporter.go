package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// reporter tells the host and the players of refusals.
type reporter struct {
	journal  *journal.Journal
	views    *view.Views
	vehicles vehicles.Reader
	warnedIn []uint64 // by row, the tick whose output last told the player that it is over the rate
}

func (r *reporter) resetWarning(p *roster.Player) { *dense.At(&r.warnedIn, p.Row) = 0 }

// reportOverRate answers once in a tick, so that a flood causes no flood.
func (r *reporter) reportOverRate(p *roster.Player, request core.Request) {
	r.journal.Refuse(core.Refused{Player: p.ID, Request: request, Code: core.ErrRateLimited})
	if tick := r.views.Ticks() + 1; r.warnedIn[p.Row] != tick {
		r.warnedIn[p.Row] = tick
		r.views.Connections.Answer(p.Row, wire.Answer{Request: request, Code: core.ErrRateLimited})
	}
}

// report tells the host and the player of a refusal, unless it is one that networks cause.
func (r *reporter) report(p *roster.Player, answer wire.Answer, err error) error {
	if err == nil {
		return nil
	}
	code := core.CodeOf(err)
	if IsStale(code) {
		return err
	}
	// Samples are still on their way when a vehicle is removed under its driver.
	streamed := answer.Request == core.RequestMotion || answer.Request == core.RequestInput
	removed := code == core.ErrUnknownVehicle && answer.Vehicle != 0 && answer.Vehicle <= r.vehicles.LastID()
	if !streamed || !removed {
		r.journal.Refuse(core.Refused{Player: p.ID, Request: answer.Request, Code: code, Vehicle: answer.Vehicle, Detail: core.DetailOf(err)})
	}
	answer.Code = code
	if answer.Vehicle != 0 && !r.views.Sees(p.Row, answer.Vehicle) {
		if streamed {
			return err
		}
		answer.Code = core.ErrUnknownVehicle // any other code would tell of a vehicle out of sight
	}
	r.views.Connections.Answer(p.Row, answer)
	return err
}

// IsStale reports whether a refusal is one that networks cause, and that nobody is told of.
func IsStale(code core.Code) bool {
	switch code {
	case core.ErrStaleTick, core.ErrStaleEpoch, core.ErrStaleLife, core.ErrStaleSequence, core.ErrStaleRevision:
		return true
	default:
		return false
	}
}

// Answer is report that answers a success too, for the requests that have that.
func (r *reporter) Answer(p *roster.Player, answer wire.Answer, err error) error {
	if err == nil && AnswersSuccess(answer.Request) {
		r.views.Connections.Answer(p.Row, answer)
	}
	return r.report(p, answer, err)
}
