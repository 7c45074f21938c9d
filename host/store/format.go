package store

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/motorpool/motorpool/core"
)

// The layout of the file. Version 2 added ids and deadlines, and version 3 values and bans.
const (
	version = 3

	vehicleBucket  = "vehicles"  // package save's records, by stable key
	playerBucket   = "players"   // package save's records, by subject
	idBucket       = "ids"       // numbers: player ids, by subject
	deadlineBucket = "deadlines" // numbers: when a time to live ends on the last run's clock, by stable key
	valueBucket    = "values"    // JSON and a checksum, by [valueName]
	banBucket      = "bans"      // numbers: when it was made, in Unix seconds, by subject
	metaBucket     = "meta"      // the header, and the clock
)

var (
	// buckets has those of each version, in order.
	buckets = map[uint32][]string{
		1: {metaBucket, playerBucket, vehicleBucket},
		2: {deadlineBucket, idBucket, metaBucket, playerBucket, vehicleBucket},
		3: {banBucket, deadlineBucket, idBucket, metaBucket, playerBucket, valueBucket, vehicleBucket},
	}
	headerName = name{metaBucket, "header"}
	clockName  = name{metaBucket, "clock"} // a number: the last run's time, written while there are deadlines
)

// name is where a record is in the file.
type name struct{ bucket, key string }

func (n name) hash() uint32 { return crc32.ChecksumIEEE([]byte(n.bucket + "/" + n.key)) }

// header is these fields, big-endian, and their CRC-32.
type header struct {
	Version uint32
	Used    bool   // by a world, which may have issued ids
	LastID  uint64 // that it is known to have issued
	Names   uint64 // the sum of every other record's name.hash, which shows one that is lost or renamed
}

func (h header) encode() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, h) // its size is fixed
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeHeader(data []byte) (h header, err error) {
	_, err = binary.Decode(data, binary.BigEndian, &h)
	if err == nil && h.Version > version {
		return h, core.ErrVersionMismatch.Because("it has version %d, and this server reads up to %d", h.Version, version)
	}
	if !bytes.Equal(data, h.encode()) {
		return h, damaged("its header fails its checksum")
	}
	return h, nil
}

// withChecksum appends a CRC-32 of a record's name and its data.
func withChecksum(n name, data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.Update(n.hash(), crc32.IEEETable, data))
}

func withoutChecksum(n name, record []byte) ([]byte, error) {
	data := record[:max(len(record)-crc32.Size, 0)]
	if !bytes.Equal(record, withChecksum(n, slices.Clip(data))) {
		return nil, core.ErrMalformed.Because("it fails its checksum")
	}
	return data, nil
}

// encodeNumber returns 8 bytes, big-endian, and their checksum.
func encodeNumber(n name, number uint64) []byte {
	return withChecksum(n, binary.BigEndian.AppendUint64(nil, number))
}

func decodeNumber(n name, record []byte) (uint64, error) {
	data, err := withoutChecksum(n, record)
	if err != nil || len(data) != 8 {
		return 0, core.ErrMalformed.Because("it is no number, or fails its checksum")
	}
	return binary.BigEndian.Uint64(data), nil
}
