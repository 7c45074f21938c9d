// Package store keeps a world's keyed vehicles, its players' ids, stats and bans, and its resources' values in a bbolt file.
//
// The world's goroutine only notes what has changed. Another encodes it with
// package save and writes it in one transaction, so the file always holds the
// state after some tick, but for god mode: see [Store.Join].
// Everything stored is also in memory, and no tick reads the disk.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/playerid"
	"github.com/motorpool/motorpool/host/internal/relink"
	"github.com/motorpool/motorpool/host/kv"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// Why a file cannot be opened. It is left as it was.
const (
	ErrDamaged core.Code = "damaged_file"
	ErrInUse   core.Code = "file_in_use"
)

// ErrNotSaved refuses a new subject while its id cannot be written.
const ErrNotSaved core.Code = "not_saved"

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
	withdraw func()
	values   *kv.Table

	kept  map[string]vehicles.Saved // by key, while their owner is closed
	links relink.Links
	timed map[string]bool // the keys that have a deadline in the file

	players         map[string]save.Player // by subject
	subjects        map[core.PlayerID]string
	godModeWithheld map[core.PlayerID]bool // until the player leaves
	ids             playerid.Directory
	newIDs          map[string]batch     // by subject, until it is known to be written
	bans            map[string]time.Time // by subject
}

// Open reads and checks a file, or creates it, for a world that has no vehicles
// yet. The host's own vehicles return at once, under their ids. An owner's
// return with [Store.Restore]. No id that an earlier run issued is issued again.
// Until [Store.Close], a hub of the same world takes its subjects' ids from here.
func Open(path string, world *motorpool.World, config Config) (*Store, error) {
	if config.OnError == nil {
		config.OnError = func(err error) { slog.Error("saving failed", "error", err) }
	}
	f, found, err := openFile(path, config.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s := &Store{
		world: world, interval: cmp.Or(config.Interval, 250*time.Millisecond), staged: changes{}, values: found.values,
		kept: map[string]vehicles.Saved{}, timed: map[string]bool{},
		players: found.players, subjects: map[core.PlayerID]string{}, godModeWithheld: map[core.PlayerID]bool{},
		ids: found.ids, newIDs: map[string]batch{}, bans: found.bans,
	}
	if err := s.begin(f, found); err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Join(err, f.db.Close()))
	}
	world.Vehicles().Unsaved() // these start the tracking
	world.Players().Unsaved()
	world.Vehicles().ReserveKeys(s.holderOf)
	s.writer = startWriter(f, config.OnError)
	s.values.OnChange = s.stageValue
	s.withdraw = world.Provide(service{s})
	return s, nil
}

// begin loads the vehicles, and writes this run's range of ids and its deadlines, so that no crash can lose them.
func (s *Store) begin(f *file, found contents) error {
	if err := s.loadVehicles(found); err != nil {
		return err
	}
	s.stageClock()
	if err := f.write(s.staged, s.world.Vehicles().LastID()); err != nil {
		return err
	}
	s.staged = changes{}
	return f.repeatRoot()
}

// Tick hands what has changed to the writer, when that is due. Call it after every tick.
func (s *Store) Tick() {
	if now := s.world.Now(); now >= s.due {
		s.due = now.Add(s.interval)
		s.handOver()
	}
}

func (s *Store) handOver() batch {
	s.noteVehicles()
	s.notePlayers()
	s.stageClock()
	queued := s.writer.queue(s.staged, s.world.Vehicles().LastID())
	s.staged = changes{}
	return queued
}

// Close writes everything that has changed, and says if any of it is lost. Call it once.
func (s *Store) Close() error {
	s.withdraw()
	s.world.Vehicles().ReserveKeys(nil)
	s.noteWithheldGodMode()
	s.handOver()
	return s.writer.close()
}
