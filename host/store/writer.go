package store

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/motorpool/motorpool/core"
)

// changes holds how to encode each record that has changed, or nil for one to delete.
type changes map[name]func() ([]byte, error)

func (c changes) putNumber(n name, number uint64) {
	c[n] = func() ([]byte, error) { return encodeNumber(n, number), nil }
}

// batch counts the calls of [writer.queue], from 1.
type batch uint64

// writer writes on a goroutine of its own. While the disk is slow or failing,
// newer changes replace older ones, so it never holds more than one of each record.
type writer struct {
	file      *file
	report    func(error)
	ready     chan struct{}
	done      chan struct{}
	unwritten changes // the goroutine's

	mutex                  sync.Mutex
	hasTried               sync.Cond
	queued                 changes
	lastID                 core.VehicleID
	newest, tried, written batch
	err                    error // of the last try
}

func startWriter(f *file, report func(error)) *writer {
	w := &writer{file: f, report: report, ready: make(chan struct{}, 1), done: make(chan struct{}), queued: changes{}, unwritten: changes{}}
	w.hasTried.L = &w.mutex
	go func() {
		defer close(w.done)
		for range w.ready {
			w.write()
		}
	}()
	return w
}

func (w *writer) queue(staged changes, lastID core.VehicleID) batch {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	maps.Copy(w.queued, staged)
	w.lastID = lastID
	w.newest++
	select {
	case w.ready <- struct{}{}:
	default:
	}
	return w.newest
}

// status reports whether a batch is on the disk, or else why the last try at it failed, if there was one.
func (w *writer) status(b batch) (written bool, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if b > w.written && b <= w.tried {
		return false, w.err
	}
	return b <= w.written, nil
}

// await returns once a batch is on the disk, or a try at it has failed.
func (w *writer) await(b batch) error {
	w.mutex.Lock()
	for b > w.tried {
		w.hasTried.Wait()
	}
	w.mutex.Unlock()
	_, err := w.status(b)
	return err
}

func (w *writer) write() {
	w.mutex.Lock()
	queued, lastID, newest := w.queued, w.lastID, w.newest
	w.queued = changes{}
	w.mutex.Unlock()

	maps.Copy(w.unwritten, queued)
	var err error
	if len(w.unwritten) > 0 || lastID != w.file.lastID {
		err = w.file.write(w.unwritten, lastID)
	}
	if err != nil {
		err = fmt.Errorf("%s: %d changes are not saved: %w", w.file.db.Path(), len(w.unwritten), err)
		w.report(err)
	}

	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.tried, w.err = newest, err
	w.hasTried.Broadcast()
	if err == nil {
		w.written, w.unwritten = newest, changes{}
	}
}

func (w *writer) close() error {
	close(w.ready)
	<-w.done
	err := w.err
	if err == nil {
		err = w.file.repeatRoot()
	}
	return errors.Join(err, w.file.db.Close())
}
