package authority

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Rebase gives the last position other coordinates at no cost, as the next ones will be in another frame.
func (o *Odometer) Rebase(position geom.Vec) { o.position = position }

// Spend charges for up to a distance in metres, out of the top half of the travel that can be saved up. It returns how much it took.
func (o *Odometer) Spend(distance float64, now core.Time) float64 {
	spent := min(distance, max(o.allowance.Tokens(o.limit, now)-o.reach(bank/2), 0))
	o.allowance.Charge(o.limit, spent, now)
	return spent
}
