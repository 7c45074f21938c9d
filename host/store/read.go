package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// contents is all that a file holds.
type contents struct {
	lastID   core.Option[core.VehicleID] // left out if no world has used it
	vehicles []vehicles.Saved            // in order of id
	players  map[string]save.Player
	names    uint64
}

func byID(a, b vehicles.Saved) int { return cmp.Compare(a.ID, b.ID) }

// read returns a file's contents, without writing to it.
func read(path string) (found contents, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return found, err
	}
	found.players = map[string]save.Player{}
	err = view(path, info.Size(), found.read)
	if err != nil && !errors.Is(err, ErrInUse) && !errors.Is(err, core.ErrVersionMismatch) && !errors.Is(err, fs.ErrPermission) && !info.IsDir() {
		err = ErrDamaged.Because("%v; restore it from a backup, or move it away to start afresh", err)
	}
	slices.SortFunc(found.vehicles, byID)
	return found, err
}

// view reads a file that may be damaged. bbolt trusts its pages, and panics or faults on bad ones.
func view(path string, size int64, read func(*bolt.Tx) error) (err error) {
	if size == 0 {
		return errors.New("it is empty")
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a page is broken: %.200q", fmt.Sprint(cause))
		}
	}()
	db, err := open(path, bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return db.View(func(tx *bolt.Tx) error {
		if size < tx.Size() {
			return fmt.Errorf("it is cut short, at %d of %d bytes", size, tx.Size())
		}
		if err := read(tx); err != nil {
			return err
		}
		return checkPages(tx)
	})
}

// checkPages finds what only writing would trip over. Tx.Check has a goroutine
// of its own, where a fault would end the process, so all that it reads has been read before.
func checkPages(tx *bolt.Tx) (first error) {
	pages, freeList := int(tx.Size())/tx.DB().Info().PageSize, false
	for id := 2; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if freeList = freeList || page.Type == "freelist"; page.Type != "free" {
			if id += page.OverflowCount; id >= pages {
				return fmt.Errorf("page %d runs past the end", page.ID)
			}
		}
	}
	if !freeList {
		return errors.New("the list of free pages is broken")
	}
	for err := range tx.Check(bolt.WithKVStringer(sizes{})) {
		first = cmp.Or(first, err)
	}
	return first
}

// sizes describes keys and values without reading them, as a broken one may reach past the file.
type sizes struct{}

func (sizes) KeyToString(key []byte) string       { return fmt.Sprintf("(%d bytes)", len(key)) }
func (s sizes) ValueToString(value []byte) string { return s.KeyToString(value) }

func (c *contents) read(tx *bolt.Tx) error {
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil {
		return errors.New("it is not a motorpool store")
	}
	var h header
	data := meta.Get([]byte(headerKey))
	_, err := binary.Decode(data, binary.BigEndian, &h)
	if err == nil && h.Version > version {
		return core.ErrVersionMismatch.Because("it has version %d, and this server reads up to %d", h.Version, version)
	}
	if !bytes.Equal(data, h.encode()) {
		return errors.New("its header fails its checksum")
	}
	if h.Used {
		c.lastID = core.Some(core.VehicleID(h.LastID))
	}
	for _, bucket := range []string{vehicleBucket, playerBucket} {
		records := tx.Bucket([]byte(bucket))
		if records == nil {
			return fmt.Errorf("it has no %s", bucket)
		}
		if err := c.readBucket(bucket, records); err != nil {
			return err
		}
	}
	if c.names != h.Names {
		return errors.New("a record is missing, or has the wrong key")
	}
	return tx.ForEach(func(bucket []byte, _ *bolt.Bucket) error {
		if !slices.Contains([]string{vehicleBucket, playerBucket, metaBucket}, string(bucket)) {
			return errors.New("its list of buckets is broken")
		}
		return nil
	})
}

func (c *contents) readBucket(bucket string, records *bolt.Bucket) error {
	var previous []byte
	return records.ForEach(func(key, _ []byte) error {
		if len(key) > bolt.MaxKeySize || bytes.Compare(key, previous) <= 0 { // a broken index may lead in a circle
			return fmt.Errorf("the keys of its %s are broken", bucket)
		}
		previous = key
		return c.add(name{bucket, string(key)}, records.Get(key)) // looking it up reads the index too
	})
}

func (c *contents) add(n name, data []byte) (err error) {
	if c.names += n.hash(); n.bucket == playerBucket {
		c.players[n.key], err = save.DecodePlayer(data)
	} else {
		var v vehicles.Saved
		v, err = save.DecodeVehicle(data)
		c.vehicles = append(c.vehicles, v)
	}
	if err != nil {
		return fmt.Errorf("%s %.300q: %w", n.bucket, n.key, err)
	}
	return nil
}
