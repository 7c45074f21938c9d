package replica

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/vehicles"
)

// presented is what the game knows of a vehicle, from the events that it has drained.
type presented struct {
	known     bool
	epoch     authority.Epoch
	electrics vehicles.ElectricsStamp
	damage    damage.Report
}

// presentable is an event that changes what the game's reports are based on.
type presentable interface {
	about() core.VehicleID
	showIn(*presented)
}

func (e Created) about() core.VehicleID          { return e.ID }
func (e TrimChanged) about() core.VehicleID      { return e.Vehicle }
func (e DamageChanged) about() core.VehicleID    { return e.Vehicle }
func (e AuthorityChanged) about() core.VehicleID { return e.Vehicle }

func (e Created) showIn(p *presented) {
	*p = presented{true, e.Epoch, e.ElectricsStamp, damage.Report{Stamp: e.DamageStamp, State: e.Damage}}
}
func (e TrimChanged) showIn(p *presented) { p.electrics = e.ElectricsStamp }
func (e DamageChanged) showIn(p *presented) {
	p.damage = damage.Report{Stamp: e.Stamp, State: e.Damage}
}
func (e AuthorityChanged) showIn(p *presented) { p.epoch = e.Epoch }
