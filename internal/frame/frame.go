// Package frame turns one tick's changes into a read-only picture of the world, which every viewer's
// pass then reads at once. All that viewers share is worked out and encoded here, once.
package frame

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/wire"
)

// Frame is the world as of one tick. A [Builder] changes it, and nothing else may.
type Frame struct {
	Now core.Time
	Gap time.Duration // since the last tick, and so probably until the next

	Index   Index
	Catalog Catalog
	Motion  Motion
	Crowd   Crowd
	Exposed Exposed
	Decks   Decks
	Notices []Notice
	Retired []wire.ModelNumber // models that no vehicle has any more

	// Removing says that some vehicles in the index have been removed from the table.
	Removing bool

	// Turns says which viewers look around in this tick. Each does once in the streaming lag.
	Turns Turns
	// MaxDrift is how far a viewer may get from where it last looked around. A longer move in one tick is a jump.
	MaxDrift grid.Length
	// Travel bounds how far any entity has come, jumps aside, since any viewer's last turn.
	Travel grid.Length
	// Approaching is the moving entities that have their turn in this tick to wake the dormant viewers near them.
	Approaching []entity.Row
}

// Notice is one tick's changes to one entity, for those who have it in view.
type Notice struct {
	Messages
	Model  *Model     // that a wire player must have first, or nil
	Row    entity.Row // of the entity
	Except entity.Row // a viewer who is not sent the messages, or None

	// Recheck says that the entity may have come into somebody's range or left it, or has started or stopped.
	Recheck bool
	// Jumped says that it is far from where it was.
	Jumped bool
	// Placed says that it has been put somewhere, however near.
	Placed bool
	// Regrouped says that its assembly has gained or lost a vehicle.
	Regrouped bool
	// Pose says that the messages are a person's pose, and Exposed that it is the one in [Frame.Exposed].
	Pose, Exposed bool
	// Those whom it concerns are within Reach of where it was or where it is, or are among Distant.
	From, To grid.Site
	Reach    grid.Length
	Distant  []entity.Row
}

// OnlyLook reports whether the notice tells a viewer nothing that a later search would not.
func (n *Notice) OnlyLook() bool { return n.Empty() && !n.Regrouped }

// BeatsIn returns how many beats make up an interval, at least one.
func BeatsIn(interval, beat time.Duration) Beat { return Beat(max((interval+beat/2)/beat, 1)) }
