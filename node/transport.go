package node

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/remote"
)

// ID names one run of a node. It is never reused.
type ID = remote.Node

// Everyone addresses all other nodes.
const Everyone ID = 0

// Sequence is the place of an entry in a log. It rises, by any amount, and 0 comes before the first.
type Sequence uint64

// Entry is one record of a log.
type Entry struct {
	Sequence Sequence
	Data     []byte
}

// What can go wrong in a cluster.
const (
	ErrConflict    core.Code = "conflict"         // a log has another last entry than the one expected
	ErrElsewhere   core.Code = "elsewhere"        // another node keeps the stable key; see [Node.CallKey]
	ErrMismatch    core.Code = "cluster_mismatch" // the cluster has another version or other settings
	ErrUnavailable core.Code = "unavailable"      // no owner answered in time
)

// Transport carries a node's messages, and keeps the logs that all nodes share.
//
// No method may block. Each done is called once, later, on the world's goroutine
// and outside its tick. It should get an error if there is no answer in about a second.
type Transport interface {
	// Listen starts passing the messages for a node, and those for [Everyone], to [Node.Receive].
	Listen(self ID)
	// Send borrows a message. It may be lost, repeated or overtaken.
	Send(to ID, data []byte)
	// Append stores an entry durably if after is the log's last sequence, and otherwise
	// fails with [ErrConflict]. After any other error the entry may yet be stored.
	Append(log string, after Sequence, data []byte, done func(Sequence, error))
	// Read gives the entries after a sequence, in order. It may lack the newest, and an error may come with the oldest.
	Read(log string, after Sequence, done func([]Entry, error))
	// Trim may delete the entries before a sequence, oldest first.
	Trim(log string, before Sequence)
}
