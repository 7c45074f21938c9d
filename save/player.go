package save

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
)

// Player is what outlasts one player's connection.
type Player struct {
	Stats core.Option[stats.Saved] // left out by a world that keeps none
	Props props.Bag
}
