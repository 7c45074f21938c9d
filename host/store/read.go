package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/playerid"
	"github.com/motorpool/motorpool/host/kv"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// contents is all that a file holds.
type contents struct {
	header    header
	vehicles  []vehicles.Saved // in order of id
	players   map[string]save.Player
	values    *kv.Table
	ids       playerid.Directory
	deadlines map[string]core.Time
	clock     core.Time
	bans      map[string]time.Time
}

func byID(a, b vehicles.Saved) int { return cmp.Compare(a.ID, b.ID) }

func damaged(format string, args ...any) error {
	return ErrDamaged.Because("%s; restore it from a backup, or move it away to start afresh", fmt.Sprintf(format, args...))
}

// read returns a file's contents, without writing to it.
func read(path string) (found contents, err error) {
	file, err := os.Open(path)
	if err != nil {
		return found, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return found, err
	case info.IsDir():
		return found, core.ErrInvalid.Because("it is a folder; name a file in it")
	case info.Size() == 0:
		return found, damaged("it is empty")
	}
	db, err := open(path, bolt.Options{ReadOnly: true}) // for its lock; it reads only the roots
	if err != nil {
		return found, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if info, err = file.Stat(); err != nil { // a server that was stopping may have grown it
		return found, err
	}
	r := reader{contents: contents{values: kv.New(), players: map[string]save.Player{}, deadlines: map[string]core.Time{}, bans: map[string]time.Time{}}}
	names, err := readPages(file, info.Size(), db.Info().PageSize, r.visit)
	if err == nil {
		err = r.finish(names)
	}
	return r.contents, err
}

// reader gathers a file's records.
type reader struct {
	contents
	decoder    save.VehicleDecoder
	headerData []byte
	names      uint64
	badRecord  error // the first; it counts only if the header's version is one that this code reads
}

func (r *reader) visit(n name, data []byte) {
	if n == headerName {
		r.headerData = data
		return
	}
	r.names += uint64(n.hash())
	if r.badRecord != nil {
		return
	}
	switch err := r.add(n, data); {
	case errors.Is(err, core.ErrVersionMismatch):
		r.badRecord = fmt.Errorf("%s %.300q: %w", n.bucket, n.key, err)
	case err != nil:
		r.badRecord = damaged("%.100s %.300q: %v", n.bucket, n.key, err)
	}
}

func (r *reader) add(n name, data []byte) (err error) {
	switch n.bucket {
	case playerBucket:
		r.players[n.key], err = save.DecodePlayer(data)
		return err
	case valueBucket:
		record, err := decodeValue(n, data)
		if err != nil {
			return err
		}
		return r.values.Set(record.Key, record.Value)
	case vehicleBucket:
		v, err := r.decoder.Decode(data)
		if err == nil && v.StableKey != n.key {
			return errors.New("it has the wrong key")
		}
		r.vehicles = append(r.vehicles, v)
		return err
	}
	number, err := decodeNumber(n, data)
	switch {
	case err != nil:
		return err
	case n == clockName:
		r.clock = core.Time(number)
	case n.bucket == deadlineBucket:
		r.deadlines[n.key] = core.Time(number)
	case n.bucket == banBucket:
		r.bans[n.key] = time.Unix(int64(number), 0)
	case n.bucket != idBucket || !r.ids.Add(n.key, core.PlayerID(number)):
		return errors.New("it is no id, or another subject's")
	}
	return nil
}

func (r *reader) finish(found []string) (err error) {
	if r.headerData == nil {
		return damaged("it is not a motorpool store")
	}
	r.header, err = decodeHeader(r.headerData)
	if err = cmp.Or(err, r.badRecord); err != nil {
		return err
	}
	if !slices.Equal(found, buckets[r.header.Version]) {
		return damaged("its list of buckets is broken")
	}
	if r.names != r.header.Names {
		return damaged("a record is missing, or has the wrong key")
	}
	slices.SortFunc(r.vehicles, byID)
	return nil
}
