package stats

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
)

const (
	maxUnconfirmed = 2048                   // spends: 400 frames a second for the whole of giveUpAfter
	giveUpAfter    = 5 * time.Second        // by then the server has dropped the spend
	easeFor        = 500 * time.Millisecond // over which an upward correction is shown
	effortGap      = 250 * time.Millisecond // spends that are closer than this are one effort, such as a sprint
)

// Predictor shows a client its own stamina: the server's value, less what the
// client has spent and the server has not yet confirmed. The zero value is ready.
//
// The client cannot know just when a spend arrives, and so when a full pool
// starts to regenerate. When a state proves the bar too low, the difference is
// eased in over half a second, and more slowly if that would make the bar rise
// during a sprint. Only a new [State.Authority] moves it up at once.
//
// Every now is on the timeline of [State.Time]. If the client's estimate of the
// server's time can jump, move each state onto the client's own clock instead.
type Predictor struct {
	state       State
	known       bool
	last        Sequence
	unconfirmed []sentSpend // oldest first
	withheld    Points      // the correction still to be eased in at withheldAt
	withheldAt  core.Time
	effort      effort
}

// effort is the bar just after the latest spend.
type effort struct {
	authority core.Revision
	shown     Points
	at        core.Time
}

type sentSpend struct {
	sequence Sequence
	amount   Points
	at       core.Time
}

func (s sentSpend) abandoned(now core.Time) bool { return now.Sub(s.at) >= giveUpAfter }

// Receive takes the local player's state from the server. It ignores a state
// with an older revision, and reports whether it took this one.
func (p *Predictor) Receive(state State, now core.Time) bool {
	if p.known && state.Revision < p.state.Revision {
		return false
	}
	before := p.shown(now)
	overruled := !p.known || state.Authority != p.state.Authority
	p.state, p.known, p.last = state, true, max(p.last, state.Applied)
	p.unconfirmed = slices.DeleteFunc(p.unconfirmed, func(s sentSpend) bool {
		return overruled || s.sequence <= state.Applied
	})
	p.withheld, p.withheldAt = 0, now
	if !overruled {
		p.withheld = max(p.shown(now)-before, 0)
	}
	return true
}

// Spend takes points off the bar at once, and returns the message to send on
// a reliable channel. It refuses an amount that the server would.
func (p *Predictor) Spend(amount float64, now core.Time) (Spend, error) {
	if !p.known {
		return Spend{}, core.ErrUnknownPlayer
	}
	if err := p.state.checkSpending(amount); err != nil {
		return Spend{}, err
	}
	p.unconfirmed = slices.DeleteFunc(p.unconfirmed, func(s sentSpend) bool { return s.abandoned(now) })
	if len(p.unconfirmed) >= maxUnconfirmed {
		return Spend{}, core.ErrLimit.Because("%d spends are unconfirmed, which is the limit", maxUnconfirmed)
	}
	p.last++
	p.unconfirmed = append(p.unconfirmed, sentSpend{p.last, toPoints(amount), now})
	p.holdDown(toPoints(amount), now)
	return Spend{Amount: amount, Sequence: p.last, Authority: p.state.Authority}, nil
}

// holdDown withholds whatever would lift the bar from one spend to the next,
// in an effort that costs more than regeneration gives.
func (p *Predictor) holdDown(spent Points, now core.Time) {
	gap := now.Sub(p.effort.at)
	draining := gap < effortGap && p.effort.authority == p.state.Authority && spent.Float() > p.state.Stamina.rate()*gap.Seconds()
	if rise := p.shown(now) - p.effort.shown; draining && rise > 0 {
		p.withheld, p.withheldAt = p.stillWithheld(now)+rise, now
	}
	p.effort = effort{p.state.Authority, p.shown(now), now}
}

// Read returns the stats to show, and false until a state has been received.
func (p *Predictor) Read(now core.Time) (Stats, bool) {
	state := p.state.at(now)
	state.Stamina.Value = p.shown(now)
	return state.Read(state.Time), p.known
}

func (p *Predictor) shown(now core.Time) Points {
	value := p.state.at(now).Stamina.Value
	for _, spend := range p.unconfirmed {
		if !spend.abandoned(now) {
			value -= spend.amount
		}
	}
	return max(value-p.stillWithheld(now), 0)
}

func (p *Predictor) stillWithheld(now core.Time) Points {
	easing := easeFor - min(max(now.Sub(p.withheldAt), 0), easeFor)
	return p.withheld * Points(easing.Milliseconds()) / Points(easeFor.Milliseconds())
}
