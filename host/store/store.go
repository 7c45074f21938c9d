// Package store keeps a world's keyed vehicles and its players' stats in a bbolt file.
//
// The world's goroutine only notes what has changed. Another encodes it with
// package save and writes it in one transaction, so the file always holds the
// state after some tick. Everything stored is also in memory, and no tick reads the disk.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// Why a file cannot be opened. It is left as it was.
const (
	ErrDamaged core.Code = "damaged_file"
	ErrInUse   core.Code = "file_in_use"
)

// Config sets up a [Store]. The zero value works.
type Config struct {
	Interval time.Duration // on the world's clock, between writes; default 250 ms
	MaxSize  int           // bytes in the file, beyond which writes fail; by default any
	// OnError takes each write that fails, on another goroutine. The changes
	// are kept, and tried again with the next. By default it is logged.
	OnError func(error)
}

// Store follows one world, whose goroutine it belongs to. It drains the
// world's Unsaved lists, so nothing else may. Use [Open].
type Store struct {
	world    *motorpool.World
	interval time.Duration
	writer   *writer
	due      core.Time
	staged   changes

	kept     map[string]vehicles.Saved // by key, while their owner is closed
	players  map[string]save.Player    // by subject
	subjects map[core.PlayerID]string
}

// Open reads and checks a file, or creates it, for a world that has no vehicles
// yet. The host's own vehicles return at once, under their ids. An owner's
// return with [Store.Restore]. No id that an earlier run issued is issued again.
func Open(path string, world *motorpool.World, config Config) (*Store, error) {
	if config.OnError == nil {
		config.OnError = func(err error) { slog.Error("saving failed", "error", err) }
	}
	f, found, err := openFile(path, config.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s := &Store{
		world: world, interval: cmp.Or(config.Interval, 250*time.Millisecond), staged: changes{},
		kept: map[string]vehicles.Saved{}, players: found.players, subjects: map[core.PlayerID]string{},
	}
	if err = s.load(found); err == nil {
		// From here on a crash cannot lose this run's range of ids.
		err = f.write(nil, world.Vehicles().LastID())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Join(err, f.db.Close()))
	}
	world.Vehicles().Unsaved() // these start the tracking
	world.Players().Unsaved()
	s.writer = startWriter(f, config.OnError)
	return s, nil
}

func (s *Store) load(found contents) error {
	if s.world.Vehicles().LastID() != 0 {
		return core.ErrInvalid.Because("a store must be opened before any vehicle is created")
	}
	last, used := found.lastID.Get()
	if !used {
		return nil
	}
	snapshot := vehicles.Snapshot{LastID: last}
	for _, v := range found.vehicles {
		if v.Owner == "" {
			snapshot.Vehicles = append(snapshot.Vehicles, v)
		} else {
			s.kept[v.StableKey] = v
		}
	}
	return s.world.Load(snapshot)
}

// Tick hands what has changed to the writer, when that is due. Call it after every tick.
func (s *Store) Tick() {
	if now := s.world.Now(); now >= s.due {
		s.due = now.Add(s.interval)
		s.handOver()
	}
}

func (s *Store) handOver() {
	s.noteVehicles()
	s.notePlayers()
	s.writer.queue(s.staged, s.world.Vehicles().LastID())
	clear(s.staged)
}

// Close writes everything that has changed, and says if any of it is lost. Call it once.
func (s *Store) Close() error {
	s.handOver()
	return s.writer.close()
}
