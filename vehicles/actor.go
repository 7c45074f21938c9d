package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Actor is the player who asks for something, as the caller knows them.
type Actor struct {
	ID       core.PlayerID
	Bucket   core.Bucket
	Position geom.Vec // m; for an occupant, the seat's
	Dead     bool
	Unaware  bool // the vehicle in question is not streamed to this player
}

func (a Actor) checkAlive() error {
	if a.Dead {
		return core.ErrDead
	}
	return nil
}

// checkSameBucket also refuses player 0.
func (a Actor) checkSameBucket(e *entry) error {
	switch {
	case a.ID == 0:
		return core.ErrUnknownPlayer
	case a.Bucket != e.Bucket:
		return core.ErrWrongBucket
	}
	return nil
}

func (a Actor) checkViewerWithin(e *entry, reach float64) error {
	if a.Unaware {
		return core.ErrNotViewer
	}
	return checkDistance(a.Position.Dist(e.worldPose().Position), reach)
}

func checkDistance(distance, reach float64) error {
	if !(distance <= reach) {
		return core.ErrTooFar.Because("the distance is %.1f m, and the most is %v m", distance, reach)
	}
	return nil
}
