package metrics

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// linesPerSecond bounds the lines with one message, as strangers can cause some at will.
	linesPerSecond = 20
	// maxWaiting bounds the lines that wait for a slow reader.
	maxWaiting = 4096
)

// Log writes lines of key=value pairs, and quotes whatever text could pass for
// another pair or line. It never makes its caller wait: past 20 lines a second with one
// message, or while the output is stuck, it drops lines, and the next such line
// counts them as "dropped". Use [NewLog].
type Log struct {
	*slog.Logger
	lines *lines
}

type lines struct {
	waiting chan func()
	done    chan struct{}

	mutex     sync.Mutex
	closed    bool
	byMessage map[string]*allowance
}

type allowance struct {
	*rate.Limiter
	dropped int
}

// NewLog returns a log that writes to out on a goroutine of its own. Keep variable text out of its messages.
func NewLog(out io.Writer) Log {
	l := &lines{waiting: make(chan func(), maxWaiting), done: make(chan struct{}), byMessage: map[string]*allowance{}}
	go func() {
		defer close(l.done)
		for write := range l.waiting {
			write()
		}
	}()
	return Log{slog.New(handler{slog.NewTextHandler(out, nil), l}), l}
}

// Close gives the lines that wait a second to be written. Later ones are dropped.
func (l Log) Close() {
	l.lines.mutex.Lock()
	if !l.lines.closed {
		l.lines.closed = true
		close(l.lines.waiting)
	}
	l.lines.mutex.Unlock()
	select {
	case <-l.lines.done:
	case <-time.After(time.Second):
	}
}

type handler struct {
	slog.Handler
	lines *lines
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(attrs), h.lines}
}

func (h handler) WithGroup(name string) slog.Handler {
	return handler{h.Handler.WithGroup(name), h.lines}
}

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	l := h.lines
	l.mutex.Lock()
	defer l.mutex.Unlock()
	a := l.byMessage[record.Message]
	if a == nil {
		if len(l.byMessage) >= maxWaiting {
			clear(l.byMessage)
		}
		a = &allowance{Limiter: rate.NewLimiter(linesPerSecond, linesPerSecond)}
		l.byMessage[record.Message] = a
	}
	if l.closed || len(l.waiting) == maxWaiting || !a.Allow() {
		a.dropped++
		return nil
	}
	if record = record.Clone(); a.dropped > 0 {
		record.Add("dropped", a.dropped)
	}
	a.dropped = 0
	l.waiting <- func() { _ = h.Handler.Handle(ctx, record) } // there is nowhere to report it
	return nil
}
