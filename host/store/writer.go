package store

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/motorpool/motorpool/core"
)

// name is where a record is in the file.
type name struct{ bucket, key string }

// changes holds how to encode each record that has changed, or nil for one to delete.
type changes map[name]func() ([]byte, error)

// writer writes on a goroutine of its own. While the disk is slow or failing,
// newer changes replace older ones, so it never holds more than one of each record.
type writer struct {
	file   *file
	report func(error)
	ready  chan struct{}
	done   chan struct{}

	mutex  sync.Mutex
	queued changes
	lastID core.VehicleID

	unwritten changes // the goroutine's
	err       error   // of the last write
}

func startWriter(f *file, report func(error)) *writer {
	w := &writer{file: f, report: report, ready: make(chan struct{}, 1), done: make(chan struct{}), queued: changes{}, unwritten: changes{}}
	go func() {
		defer close(w.done)
		for range w.ready {
			w.write()
		}
	}()
	return w
}

func (w *writer) queue(staged changes, lastID core.VehicleID) {
	w.mutex.Lock()
	maps.Copy(w.queued, staged)
	w.lastID = lastID
	w.mutex.Unlock()
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

func (w *writer) write() {
	w.mutex.Lock()
	queued, lastID := w.queued, w.lastID
	w.queued = changes{}
	w.mutex.Unlock()
	if maps.Copy(w.unwritten, queued); len(w.unwritten) == 0 && lastID == w.file.lastID {
		return
	}
	if w.err = w.file.write(w.unwritten, lastID); w.err != nil {
		w.err = fmt.Errorf("%s: %d changes are not saved: %w", w.file.db.Path(), len(w.unwritten), w.err)
		w.report(w.err)
		return
	}
	clear(w.unwritten)
}

func (w *writer) close() error {
	close(w.ready)
	<-w.done
	return errors.Join(w.err, w.file.db.Close())
}
