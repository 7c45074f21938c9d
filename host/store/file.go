package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/motorpool/motorpool/core"
)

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
	return &file{db: db, names: found.header.Names}, found, err
}

func open(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = time.Second
	db, err := bolt.Open(path, 0o600, &options)
	switch {
	case err == nil, errors.As(err, new(*fs.PathError)):
		return db, err
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrInUse.Because("another server has it open")
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, bolterrors.ErrVersionMismatch),
		strings.HasPrefix(err.Error(), "file size too small"): // bbolt has no value for this one
		return nil, damaged("%v", err)
	}
	return nil, fmt.Errorf("the system cannot lock it, or map it into memory: %w", err)
}

// create makes an empty store, unless another server has just done so.
func create(path string) error {
	err := createWhole(path, func(temporary string) error {
		db, err := open(temporary, bolt.Options{})
		if err != nil {
			return err
		}
		err = db.Update(func(tx *bolt.Tx) error { return putHeader(tx, header{Version: version}) })
		return errors.Join(err, db.Close())
	})
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// createWhole fills a file under another name, so that a crash never leaves half of one. It replaces no file.
func createWhole(path string, fill func(temporary string) error) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	if err := temporary.Close(); err != nil {
		return err
	}
	if err := fill(temporary.Name()); err != nil {
		return err
	}
	// A link cannot replace a file, but not every file system has links.
	if os.Link(temporary.Name(), path) != nil {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
		if err := os.Rename(temporary.Name(), path); err != nil {
			return err
		}
	}
	return syncFolder(filepath.Dir(path))
}

// syncFolder makes a new file's name outlast a power cut, where the system can.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	if err = folder.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, folder.Close())
}

// putHeader also adds the buckets that a new file, or one of an older version, lacks.
func putHeader(tx *bolt.Tx, h header) error {
	for _, bucket := range buckets[version] {
		if _, err := tx.CreateBucketIfNotExists([]byte(bucket)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(metaBucket)).Put([]byte(headerName.key), h.encode())
}

// write applies changes whole or not at all.
func (f *file) write(all changes, lastID core.VehicleID) error {
	names := f.names
	// bbolt is slow at many keys in any other order.
	ordered := slices.SortedFunc(maps.Keys(all), func(a, b name) int { return cmp.Compare(a.key, b.key) })
	err := f.db.Update(func(tx *bolt.Tx) error {
		for _, n := range ordered {
			bucket, err := tx.CreateBucketIfNotExists([]byte(n.bucket))
			if err != nil {
				return err
			}
			if bucket.Get([]byte(n.key)) != nil {
				names -= uint64(n.hash())
			}
			if all[n] != nil {
				names += uint64(n.hash())
			}
			if err := apply(bucket, []byte(n.key), all[n]); err != nil {
				return fmt.Errorf("%s %q: %w", n.bucket, n.key, err)
			}
		}
		return putHeader(tx, header{version, true, uint64(lastID), names})
	})
	if err == nil {
		f.lastID, f.names = lastID, names
	}
	return err
}

// repeatRoot makes both of bbolt's roots lead to the same records. It falls
// back to the older one in silence if the newer is damaged, which then loses nothing.
func (f *file) repeatRoot() error { return f.db.Update(func(*bolt.Tx) error { return nil }) }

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
