package stats

import "github.com/motorpool/motorpool/core"

// Sequence numbers one client's spends from 1, for as long as it is connected.
type Sequence uint64

// Spend is a client's report of stamina that its own player has used.
type Spend struct {
	Amount    float64       // points: above 0, and at most the pool's maximum
	Sequence  Sequence      // above every earlier one
	Authority core.Revision // the latest [State.Authority] that the client has
}

// Spend settles regeneration up to now, and then subtracts a client's
// spending, down to 0 at the least.
func (l *Ledger) Spend(id core.PlayerID, spend Spend) error {
	p, err := l.book.admit(id, nil)
	if err != nil {
		return err
	}
	// Before the amount, which may have been fair under an earlier maximum.
	if spend.Authority != p.state.Authority {
		return core.ErrStaleRevision
	}
	if spend.Sequence <= p.state.Applied {
		return core.ErrStaleSequence
	}
	if err := p.state.checkSpending(spend.Amount); err != nil {
		return err
	}
	next := l.book.draft(p)
	next.Stamina.lose(toPoints(spend.Amount))
	next.Applied = spend.Sequence
	l.book.commit(p, next, ReasonSpend)
	return nil
}

func (s *State) checkSpending(amount float64) error {
	if s.Halted {
		return core.ErrDead
	}
	return checkPositive("amount", amount, s.Stamina.Max.Float())
}
