package replica

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

const (
	// A shot is sent unreliably, so that a loss does not delay it past the rewind. So it is sent several times.
	shotCopies     = 3
	shotInterval   = 10 * time.Millisecond // at least, between two of them
	maxUnsentShots = 256
)

// gun numbers the local player's shots, and sends them.
type gun struct {
	aim      aim
	sequence wire.Sequence
	unsent   []unsentShot
}

type unsentShot struct {
	wire.Shot
	drawn  [wire.MaxDrawn]wire.Drawn
	count  int // of drawn
	copies int // that have been sent
	due    core.Time
}

func (g *gun) checkRoom() error {
	if len(g.unsent) >= maxUnsentShots {
		return core.ErrLimit.Because("%d shots are waiting: call Tick", len(g.unsent))
	}
	return nil
}

// fire queues a shot, with the targets of the aim.
func (g *gun) fire(shot wire.Shot) wire.Sequence {
	g.sequence++
	shot.Sequence = g.sequence
	u := unsentShot{Shot: shot, count: min(len(g.aim.targets), wire.MaxDrawn)}
	for i := range u.count {
		u.drawn[i] = g.aim.targets[i].Drawn
	}
	g.unsent = append(g.unsent, u)
	return g.sequence
}

// send queues the copies that are due.
func (g *gun) send(out *outbox, now core.Time) {
	for i := range g.unsent {
		if u := &g.unsent[i]; u.copies == 0 || now >= u.due {
			u.Drawn = u.drawn[:u.count]
			out.put(core.Unreliable, &u.Shot)
			u.copies++
			u.due = now.Add(shotInterval)
		}
	}
	g.unsent = slices.DeleteFunc(g.unsent, func(u unsentShot) bool { return u.copies == shotCopies })
}
