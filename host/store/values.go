package store

import (
	"encoding/binary"
	"errors"

	"github.com/motorpool/motorpool/host/kv"
)

// Values returns what resources have stored. A change to it is written in the
// same transaction as the changes to vehicles and players since the last [Store.Tick].
func (s *Store) Values() *kv.Table { return s.values }

func (s *Store) stageValue(record kv.Record) {
	n := valueName(record.Key)
	if record.Value == "" {
		s.staged[n] = nil
		return
	}
	s.staged[n] = func() ([]byte, error) { return withChecksum(n, []byte(record.Value)), nil }
}

// valueName is the lengths of the resource and the subject, as 2 bytes each, big-endian, and then the key's three parts.
func valueName(key kv.Key) name {
	lengths := binary.BigEndian.AppendUint32(nil, uint32(len(key.Resource)<<16|len(key.Subject)))
	return name{valueBucket, string(lengths) + key.Resource + key.Subject + key.Name}
}

func decodeValue(n name, data []byte) (kv.Record, error) {
	value, err := withoutChecksum(n, data)
	if err != nil {
		return kv.Record{}, err
	}
	var lengths struct{ Resource, Subject uint16 }
	start, err := binary.Decode([]byte(n.key), binary.BigEndian, &lengths)
	resourceEnd := start + int(lengths.Resource)
	subjectEnd := resourceEnd + int(lengths.Subject)
	if err != nil || subjectEnd > len(n.key) {
		return kv.Record{}, errors.New("its key is cut short")
	}
	key := kv.Key{Resource: n.key[start:resourceEnd], Subject: n.key[resourceEnd:subjectEnd], Name: n.key[subjectEnd:]}
	return kv.Record{Key: key, Value: string(value)}, nil
}
