package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// MovedBy returns the player whose reports move the assembly of a row's vehicle, or lately set it moving. It is 0 for none.
func (s rows) MovedBy(row entity.Row) core.PlayerID {
	return s.registry.byRow[row].root().movedBy(s.registry.clock.Now())
}
