package node

import (
	"bytes"
	"errors"

	"github.com/motorpool/motorpool/core"
)

// appender adds one entry at a time to a region's log, and finds out what became of it whatever fails.
type appender struct {
	*base
	log  string
	last Sequence

	data      []byte // nil unless an entry is on its way
	done      func(stored bool)
	inDoubt   bool // an attempt has had no answer, so a conflict may be with the entry itself
	waiting   bool // for the transport
	startedAt core.Time
	nextTry   core.Time
}

func (a *appender) isBusy() bool { return a.data != nil }

// append starts storing a record. It is not stored if another node has written first.
func (a *appender) append(r *record, done func(stored bool)) {
	r.Writer, r.After, r.Time = a.self, a.last, a.clock.Now()
	a.data, a.done = encode(r.pack), done
	a.inDoubt, a.startedAt = false, a.now()
	a.try()
}

func (a *appender) poll() {
	if a.isBusy() && !a.waiting && a.now() >= a.nextTry {
		a.try()
	}
}

func (a *appender) try() {
	a.waiting = true
	a.transport.Append(a.log, a.last, a.data, func(sequence Sequence, err error) {
		switch {
		case err == nil:
			a.finish(sequence)
		case !errors.Is(err, ErrConflict):
			a.inDoubt = true
			a.retry()
		case a.inDoubt:
			a.transport.Read(a.log, a.last, a.compare)
		default:
			a.finish(0)
		}
	})
}

func (a *appender) compare(entries []Entry, _ error) {
	switch {
	case len(entries) == 0: // the read has failed, or is stale
		a.retry()
	case bytes.Equal(entries[0].Data, a.data):
		a.finish(entries[0].Sequence)
	default:
		a.finish(0)
	}
}

func (a *appender) retry() {
	a.waiting = false
	a.nextTry = a.now().Add(retryInterval)
}

// finish takes the entry's sequence, or 0 if it was not stored.
func (a *appender) finish(sequence Sequence) {
	a.data, a.waiting = nil, false
	if sequence != 0 {
		a.last = sequence
		a.metrics.Append = a.now().Sub(a.startedAt)
	}
	a.done(sequence != 0)
}
