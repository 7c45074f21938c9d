package api

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/wire"
)

const (
	batches = 200
	opUnit  = "ns/op"
)

var errWrong = errors.New("a call gave a wrong answer")

func expect(right bool) error {
	if !right {
		return errWrong
	}
	return nil
}

// step is something that is done in one bay.
type step func(*lot, *bay) error

// operation is what one row times. A batch does it once in every bay and then turns the
// host's loop, so that work which is left for the tick counts, and so does telling the viewer.
type operation struct {
	name          string
	setUp         step // once
	before, after step // around each batch, and not timed
	do            step
	request       func(*lot, *bay) wire.Message // instead of do, for what a player asks
	quiet         bool                          // nobody is sent anything
}

// measure returns the median batch's time for one operation.
func (op operation) measure(l *lot) (runner.Result, error) {
	if err := l.untimed(op.setUp); err != nil {
		return runner.Result{}, err
	}
	var times []time.Duration
	for l.round = range batches {
		if err := l.untimed(op.before); err != nil {
			return runner.Result{}, err
		}
		do := op.do
		if op.request != nil {
			do = l.asking(op.request)
		}
		var sent int
		var refused, failed error
		times = append(times, runner.Time(func() {
			refused = l.inEachBay(do)
			sent, failed = l.turn()
		}))
		if err := cmp.Or(refused, failed, l.untimed(op.after)); err != nil {
			return runner.Result{}, err
		}
		if !op.quiet && sent < bays {
			return runner.Result{}, fmt.Errorf("%d players were sent %d things", bays, sent)
		}
	}
	return median(times, bays, opUnit), nil
}

// median returns the middle of some times, each of which is for so many things.
func median(times []time.Duration, things int, unit string) runner.Result {
	return runner.Result{Iterations: len(times) * things, Metrics: []runner.Metric{{Value: runner.Percentile(times, 50) / float64(things), Unit: unit}}}
}

func (l *lot) untimed(do step) error {
	if do == nil {
		return nil
	}
	refused := l.inEachBay(do)
	_, err := l.turn()
	return cmp.Or(refused, err)
}

// asking does the clients' work now, and returns the step that hands their requests to the world.
func (l *lot) asking(request func(*lot, *bay) wire.Message) step {
	var messages [bays + 1]wire.Message // by player
	var packets [bays + 1][]byte
	for i := range l.bays {
		b := &l.bays[i]
		messages[b.player] = request(l, b)
		packets[b.player] = wire.Append(nil, messages[b.player])
	}
	if l.via == onWire {
		return func(l *lot, b *bay) error { return l.Receive(b.player, packets[b.player]) }
	}
	return func(l *lot, b *bay) (err error) {
		switch as := l.As(b.player); m := messages[b.player].(type) {
		case *wire.Enter:
			return as.Enter(m.Vehicle, m.Seat)
		case *wire.Exit:
			return as.Exit(m.Vehicle)
		case *wire.Motion:
			return as.Move(m.Vehicle, m.Sample)
		case *wire.Spend:
			return as.Spend(m.Spend)
		case *wire.DamageReport:
			_, err = as.ReportDamage(m.Vehicle, m.Report)
			return err
		default:
			return fmt.Errorf("no typed call is known for a %T", m)
		}
	}
}
