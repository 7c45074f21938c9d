package timesync

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
)

// LateFor is how long the packets of such a player count as late, and not as lies.
const LateFor = time.Minute

// Former lists the players who have lost a role, and whose packets may still be on their way. A nil one is empty.
type Former []formerPlayer

type formerPlayer struct {
	player core.PlayerID
	until  core.Time // the role would have lasted
}

// With adds a player, and forgets those who had the role long before.
func (f *Former) With(player core.PlayerID, until core.Time) *Former {
	if f == nil {
		f = new(Former)
	}
	*f = slices.DeleteFunc(*f, func(h formerPlayer) bool { return h.player == player || until.Sub(h.until) > LateFor })
	*f = append(*f, formerPlayer{player, until})
	return f
}

// Has reports whether a player is listed.
func (f *Former) Has(player core.PlayerID) bool {
	return f != nil && slices.ContainsFunc(*f, func(h formerPlayer) bool { return h.player == player })
}
