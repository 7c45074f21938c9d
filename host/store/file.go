package store

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/motorpool/motorpool/core"
)

// The layout of the file. Records are package save's, under a stable key or a subject.
const (
	version       = 1
	vehicleBucket = "vehicles"
	playerBucket  = "players"
	metaBucket    = "meta"
	headerKey     = "header"
)

// header is the one record of the meta bucket: these fields, big-endian, and their CRC-32.
type header struct {
	Version uint32
	Used    bool   // by a world, which may have issued ids
	LastID  uint64 // that it is known to have issued
	Names   uint64 // the sum of every record's name.hash, which shows one that is lost or renamed
}

func (h header) encode() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, h) // its size is fixed
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func (n name) hash() uint64 { return uint64(crc32.ChecksumIEEE([]byte(n.bucket + "/" + n.key))) }

type file struct {
	db     *bolt.DB
	lastID core.VehicleID // as written
	names  uint64         // likewise
}

// openFile writes to a file only after all of it has been read and found whole.
func openFile(path string, maxSize int) (*file, contents, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, contents{}, err
		}
	}
	found, err := read(path)
	if err != nil {
		return nil, found, err
	}
	db, err := open(path, bolt.Options{MaxSize: maxSize})
	return &file{db: db, names: found.names}, found, err
}

func open(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = time.Second
	db, err := bolt.Open(path, 0o600, &options)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse.Because("another server has it open")
	}
	return db, err
}

// create builds a file under another name, so that a crash never leaves half of one.
func create(path string) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	db, err := open(temporary.Name(), bolt.Options{})
	if err = errors.Join(err, temporary.Close()); err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, bucket := range []string{vehicleBucket, playerBucket, metaBucket} {
			if _, err := tx.CreateBucket([]byte(bucket)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put([]byte(headerKey), header{Version: version}.encode())
	})
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Link(temporary.Name(), path) // unlike a rename, it replaces nothing
}

// write applies changes whole or not at all.
func (f *file) write(all changes, lastID core.VehicleID) error {
	names := f.names
	err := f.db.Update(func(tx *bolt.Tx) error {
		for _, n := range slices.SortedFunc(maps.Keys(all), func(a, b name) int { return cmp.Compare(a.key, b.key) }) { // bbolt is slow at many in any other order
			bucket, key := tx.Bucket([]byte(n.bucket)), []byte(n.key)
			if bucket.Get(key) != nil {
				names -= n.hash()
			}
			if all[n] != nil {
				names += n.hash()
			}
			if err := apply(bucket, key, all[n]); err != nil {
				return fmt.Errorf("%s %q: %w", n.bucket, n.key, err)
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put([]byte(headerKey), header{version, true, uint64(lastID), names}.encode())
	})
	if err == nil {
		f.lastID, f.names = lastID, names
	}
	return err
}

func apply(bucket *bolt.Bucket, key []byte, encode func() ([]byte, error)) error {
	if encode == nil {
		return bucket.Delete(key)
	}
	data, err := encode()
	if err != nil {
		return err
	}
	return bucket.Put(key, data)
}
