// Package core is the vocabulary that every other package shares: ids, time,
// refusals, and the queue that events wait in.
package core

// PlayerID names a player. The host chooses it; 0 means nobody.
type PlayerID uint64

// VehicleID names a vehicle. It is never reused, so a stale one is refused
// rather than mistaken for another, and it stays below 2^53, so JSON keeps it
// exact. 0 means no vehicle.
type VehicleID uint64

// OwnerID names one life of an owner, from opening to closing. 0 is the host.
type OwnerID uint64

// Bucket is a separate instance of the map. Nothing is seen or done across buckets.
type Bucket uint32

// Revision counts the changes to one piece of state. It only rises.
type Revision uint64

// Channel is one of the two ways that the host's transport carries packets.
type Channel uint8

// The channels.
const (
	Reliable   Channel = iota // every packet arrives, once and in order
	Unreliable                // a packet may be lost, repeated or reordered
)

func (c Channel) String() string {
	if c == Reliable {
		return "reliable"
	}
	return "unreliable"
}
