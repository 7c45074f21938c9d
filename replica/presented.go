package replica

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/stats"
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

// present notes that the game has seen an event.
func (r *Replica) present(event core.Event) {
	switch e := event.(type) {
	case presentable:
		if v := r.vehicles[e.about()]; v != nil {
			e.showIn(&v.presented)
		}
	case Placed:
		r.walk.report.Placement, r.walk.unsent = e.Sequence, false
	case PlayerCreated:
		r.presentLife(e.Player, e.Life)
	case PhaseChanged:
		r.presentLife(e.Player, e.Life)
	}
}

func (r *Replica) presentLife(id core.PlayerID, life stats.Life) {
	if id == r.Self() {
		r.own.life = life.Number
	}
}
