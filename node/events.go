package node

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// Event is something that has happened to a node: one of the structs below. See [Config.Observe].
type Event = core.Event

// Claimed says that this node now owns a region, and all that was in it.
type Claimed struct {
	Region    string
	Term      Sequence // of the claim in the region's log
	Previous  Sequence // the term before, or 0
	Fresh     bool     // the region has never had a checkpoint, so this is the time to populate it
	Recovered bool     // its last owner did not hand it over
}

// Released says that this node no longer owns a region.
type Released struct {
	Region string
	Term   Sequence
	Lost   bool // it was not handed over, and what happened since its last checkpoint is undone
}

// Frozen says that this node cannot prove its claims. Its world refuses changes with [core.ErrFrozen].
type Frozen struct{}

// Thawed says that this node's world can be changed again.
type Thawed struct{}

// Crossed says that a region of this node has adopted vehicles and people.
type Crossed struct {
	From, To string // From is empty for what was made or has joined outside its node's regions
	Vehicles []core.VehicleID
	Players  []core.PlayerID
	Took     time.Duration // since the source let go
}

// EventName returns "region_claimed".
func (Claimed) EventName() string { return "region_claimed" }

// EventName returns "region_released".
func (Released) EventName() string { return "region_released" }

// EventName returns "node_frozen".
func (Frozen) EventName() string { return "node_frozen" }

// EventName returns "node_thawed".
func (Thawed) EventName() string { return "node_thawed" }

// EventName returns "border_crossed".
func (Crossed) EventName() string { return "border_crossed" }

// RegionStatus is who owns a region, as far as a node knows.
type RegionStatus struct {
	Name  string
	Owner ID       // 0 if none is running it
	Term  Sequence // of the latest claim
}

// Metrics are a node's figures.
type Metrics struct {
	Nodes   int // that are live, this one included
	Regions int // that this node owns
	Guests  int
	Frozen  bool
	Retired bool // it is stopping and has no region left, so its world refuses changes

	// Counts since the start.
	CrossingsOut, CrossingsIn uint64
	Recoveries                uint64 // of regions
	Checkpoints               uint64
	Resends                   uint64 // of cells, after a loss

	// The latest of each.
	Crossing   time.Duration // from letting go to adopting
	Append     time.Duration // that a log took to store an entry
	Lag        time.Duration // from an owner's tick to this node's guests
	ClockError time.Duration // that was still to be slewed away
}
