package store

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"github.com/motorpool/motorpool/save"
)

// View reads the file of a running store. Its methods wait for the disk, so call them on another goroutine
// than the world's, and before [Store.Close]. Each sees the state after one tick, at or after [Store.View].
type View struct {
	writer *writer
	after  batch
}

// View hands what has changed to the writer, and returns at once. Call it where [Store.Tick] could be called.
func (s *Store) View() View { return View{s.writer, s.handOver()} }

func (v View) read(visit func(*bolt.Tx) error) error {
	if err := v.writer.await(v.after); err != nil {
		return err
	}
	return v.writer.file.db.View(visit)
}

// Backup writes a new file that [Open] takes, and checks it. The file appears whole or not at all, and replaces none.
func (v View) Backup(path string) error {
	return createWhole(path, func(temporary string) error {
		err := v.read(func(tx *bolt.Tx) error {
			return overwrite(temporary, func(out io.Writer) error {
				_, err := tx.WriteTo(out)
				return err
			})
		})
		if err == nil {
			_, err = read(temporary)
		}
		return err
	})
}

// Export writes each of the [View.Records] as a line of JSON, to a new file as [View.Backup] does.
func (v View) Export(path string) error {
	return createWhole(path, func(temporary string) error {
		return overwrite(temporary, func(out io.Writer) error {
			encoder := json.NewEncoder(out)
			return v.Records(func(record Record) error { return encoder.Encode(record) })
		})
	})
}

func overwrite(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	return errors.Join(cmp.Or(write(buffer), buffer.Flush(), file.Sync()), file.Close())
}

// Record is one stored thing.
type Record struct {
	Kind     string `json:"kind"`               // "vehicles", "values", "players", "ids" or "bans"
	Resource string `json:"resource,omitempty"` // of a vehicle or a value
	Subject  string `json:"subject,omitempty"`
	Key      string `json:"key,omitempty"` // of a vehicle or a value
	// Data is package save's form of a vehicle or a player, the value, the id, or the ban's Unix time.
	Data json.RawMessage `json:"data"`
}

// Records visits every record, kind by kind, until an error. A record's data is valid during its visit.
func (v View) Records(visit func(Record) error) error {
	var decoder save.VehicleDecoder
	return v.read(func(tx *bolt.Tx) error {
		for _, bucket := range []string{vehicleBucket, valueBucket, playerBucket, idBucket, banBucket} {
			err := tx.Bucket([]byte(bucket)).ForEach(func(key, data []byte) error {
				record, err := decodeRecord(name{bucket, string(key)}, data, &decoder)
				if err != nil {
					return err
				}
				return visit(record)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func decodeRecord(n name, data []byte, decoder *save.VehicleDecoder) (Record, error) {
	switch n.bucket {
	case vehicleBucket:
		vehicle, err := decoder.Decode(data)
		return Record{Kind: n.bucket, Resource: vehicle.Owner, Key: n.key, Data: data}, err
	case valueBucket:
		value, err := decodeValue(n, data)
		return Record{n.bucket, value.Resource, value.Subject, value.Name, json.RawMessage(value.Value)}, err
	case playerBucket:
		return Record{Kind: n.bucket, Subject: n.key, Data: data}, nil
	}
	number, err := decodeNumber(n, data)
	return Record{Kind: n.bucket, Subject: n.key, Data: strconv.AppendUint(nil, number, 10)}, err
}
