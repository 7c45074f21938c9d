package main

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// playerActs are what an honest player does.
var playerActs = slices.Concat(driverActs, []act[*player]{
	{"shoot", 8, shoot},
	{"enter", 2, onVehicle(func(r *run, p *player, v *replica.Vehicle) error { return p.Enter(v.ID, r.someSeat(v.Seats)) })},
	{"exit", 2, func(_ *run, p *player) error {
		place, seated := p.Place()
		if !seated {
			return errUnsuited
		}
		return p.Exit(place.Vehicle)
	}},
	{"change controls", 12, func(r *run, p *player) error {
		p.input = drive.Input{Accelerate: r.between(-0.3, 1), Right: r.between(-0.5, 0.5), Lift: r.between(-1, 1), Shift: r.IntN(2)}
		p.pace = r.flat(r.between(-1, 1), r.between(-1, 1)).Scale(walkSpeed / 3)
		p.horn, p.sprinting = r.oneIn(6), r.oneIn(8)
		if _, poses := p.posture.Get(); poses {
			p.posture = core.Some(r.somePosture())
		}
		return nil
	}},
	{"report damage", 6, onVehicle(func(r *run, p *player, v *replica.Vehicle) error { return p.ObserveDamage(v.ID, r.worsen(v.Damage)) })},
	{"report electrics", 3, onVehicle(func(r *run, p *player, v *replica.Vehicle) error {
		return p.ReportElectrics(v.ID, vehicles.Flags(r.Uint32())&vehicles.Electrics)
	})},
	{"report opening", 2, onVehicle(func(r *run, p *player, v *replica.Vehicle) error {
		return p.ReportOpening(v.ID, vehicles.Opening{Door: 1 << r.IntN(4), Window: r.oneIn(2), Open: r.oneIn(2)})
	})},
	{"report landing", 1, func(r *run, p *player) error { return p.ReportLanding(r.between(0, 27)) }},
	{"confirm life", 8, func(_ *run, p *player) error { return p.Confirm() }},
	{"custom message", 2, func(_ *run, p *player) error {
		if p.client == nil {
			return errUnsuited
		}
		return p.sendCustom(toServer, 4, func(data []byte) error { return p.client.Send(core.Reliable, data) })
	}},
	{"replay", 1, func(r *run, p *player) error {
		if p.client == nil || !r.oneIn(4) {
			return errUnsuited
		}
		return p.client.Replay()
	}},
})

// onVehicle gives an act the player's own vehicle, or another in view.
func onVehicle(do func(*run, *player, *replica.Vehicle) error) func(*run, *player) error {
	return func(r *run, p *player) error {
		place, _ := p.Place()
		v, inView := p.Vehicle(cmp.Or(pick(r.dice, place.Vehicle, place.Vehicle, 0), r.someVehicle()))
		if !inView {
			return errUnsuited
		}
		return do(r, p, &v)
	}
}

func (r *run) someSeat(seats int) occupancy.Seat {
	return pick(r.dice, occupancy.Driver, occupancy.Driver, occupancy.Seat(r.IntN(seats)))
}

func (r *run) worsen(state damage.State) damage.State {
	cell := &state.Body[r.IntN(damage.CellCount)]
	*cell = min(*cell+r.Float64(), 1)
	state.Health = max(state.Health-r.between(0, 0.15), 0)
	state.Glass |= 1 << r.IntN(32)
	state.Lights |= 1 << r.IntN(32)
	state.Tires |= 1 << r.IntN(8) & damage.Tires(r.Uint32())
	state.Exploded = state.Exploded || r.oneIn(25)
	return state
}

// sendCustom numbers a reliable message of some bytes, for checkCustom.
func (p *player) sendCustom(way, size int, send func([]byte) error) error {
	data := make([]byte, size)
	binary.BigEndian.PutUint32(data, p.sent[way]+1)
	err := send(data)
	if err == nil {
		p.sent[way]++
	}
	return err
}

// checkCustom requires numbered messages to come once and in order. A server with full events may refuse some.
func (p *player) checkCustom(way int, data []byte) {
	if p.liar && way == toServer || len(data) < 4 {
		return
	}
	number := binary.BigEndian.Uint32(data)
	if number <= p.received[way] || way == toClient && number != p.received[way]+1 {
		p.run.fail("%v: custom message %d came after %d", p, number, p.received[way])
	}
	p.received[way] = number
}
