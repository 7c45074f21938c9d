package stats

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// A life number may be forgotten after this long, or once this many others have left.
const (
	rememberedFor     = time.Hour
	rememberedPlayers = 1 << 16
)

// departedLives holds the life numbers of removed players, so that a late hit
// on an earlier life cannot land after a reconnect. It has two generations,
// and drops the older when the newer is full or old.
type departedLives struct {
	newer, older map[core.PlayerID]LifeNumber
	started      core.Time // the newer
}

// next returns the number that a player who left in this life comes back with, alive.
func (l *Life) next() LifeNumber {
	if l.Phase == Dead {
		return l.Number + 1
	}
	return l.Number
}

func (d *departedLives) remember(id core.PlayerID, number LifeNumber, now core.Time) {
	if number == 1 {
		return
	}
	if d.newer == nil || len(d.newer) == rememberedPlayers || now.Sub(d.started) >= rememberedFor {
		d.older, d.newer = d.newer, map[core.PlayerID]LifeNumber{}
		d.started = now
	}
	d.newer[id] = number
}

// peek returns the life number that a player would join with.
func (d *departedLives) peek(id core.PlayerID) LifeNumber { return max(d.newer[id], d.older[id], 1) }

// take is peek for a player who joins.
func (d *departedLives) take(id core.PlayerID) LifeNumber {
	number := d.peek(id)
	delete(d.newer, id)
	delete(d.older, id)
	return number
}
