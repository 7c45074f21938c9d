package store_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/store"
)

func TestAStuckViewHoldsUpNoTickAndSeesNoLaterChange(t *testing.T) {
	r := open(t, filepath.Join(t.TempDir(), "world.db"))
	r.create("garage", "first")
	view := r.View()
	reading, resume, seen := make(chan struct{}), make(chan struct{}), make(chan []string)
	go func() {
		var keys []string
		err := view.Records(func(record store.Record) error {
			if keys = append(keys, record.Key); len(keys) == 1 {
				close(reading)
				<-resume
			}
			return nil
		})
		seen <- append(keys, fmt.Sprint(err))
	}()
	<-reading
	const later = 500 // enough to grow the file
	for i := range later {
		r.create("garage", fmt.Sprint("later ", i))
		r.second()
	}
	close(resume)
	if got := fmt.Sprint(<-seen); got != "[first <nil>]" {
		t.Errorf("the view saw %s", got)
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	hosttest.Check(t, r.View().Backup(backup))
	hosttest.Check(t, r.Close())
	restored, err := tryOpen(t, backup, store.Config{})
	hosttest.Check(t, err)
	if count := len(restored.Waiting()["garage"]) + restored.world.Vehicles().Count(); count != 1+later {
		t.Errorf("the backup has %d vehicles", count)
	}
	hosttest.Check(t, restored.Close())
}
