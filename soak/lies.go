package main

import (
	"math"
	"reflect"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// forgery makes up a message about a vehicle, or returns nil if it would be no lie.
type forgery func(r *run, p *player, v *vehicles.Vehicle) wire.Message

// lies are what a cheat sends, between the messages of an honest game. Each checks that it gained nothing.
var lies = slices.Concat(assemblyLies, shotLies, []act[*player]{
	{"motion of another's vehicle", 3, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		return when(v.Holder != p.id, nudged(r, p, v, 0.5))
	})},
	{"motion with a bad value", 3, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		m := nudged(r, p, v, 0.5)
		*pick(r.dice, &m.Velocity.X, &m.Velocity.Y, &m.Spin.Z) = pick(r.dice, math.NaN(), math.Inf(1), 1e30)
		return m
	})},
	{"motion of another epoch", 3, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		m := nudged(r, p, v, 0.5)
		m.Epoch = pick(r.dice, m.Epoch+1, m.Epoch-1)
		return m
	})},
	{"speed over the limit", 2, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		m := nudged(r, p, v, 0.5)
		m.Velocity = r.flat(authority.DefaultSpeed+1, 0)
		return m
	})},
	{"lease without the seat", 2, futile(func(_ *run, p *player, v *vehicles.Vehicle) wire.Message {
		return when(v.Driver() != p.id, &wire.LeaseRequest{Vehicle: v.ID})
	})},
	{"seat out of reach", 3, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		return when(r.outOfReach(p, v, 25), &wire.Enter{Place: occupancy.Place{Vehicle: v.ID, Seat: r.someSeat(v.Seats)}})
	})},
	{"door out of reach", 2, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		return when(r.outOfReach(p, v, 25), &wire.OpeningReport{Vehicle: v.ID, Opening: vehicles.Opening{Door: vehicles.Hood, Open: !v.Doors.Has(vehicles.Hood)}})
	})},
	{"repair by report", 2, futile(func(_ *run, _ *player, v *vehicles.Vehicle) wire.Message {
		return &wire.DamageReport{Vehicle: v.ID, Report: damage.Report{Stamp: v.DamageStamp, State: damage.Intact()}}
	})},
	{"jump", 4, jump},
	{"claimed velocity", 8, claimMotion},
	{"seat hopping", 2, hop},
	{"reconnecting", 1, reconnectAndWreck},
	{"wreck from afar", 3, wreck},
	{"refill", 2, func(r *run, p *player) error {
		before, _ := r.world.Stats().Stats(p.id)
		p.send(&wire.Spend{Spend: stats.Spend{Amount: -50, Sequence: 1 << 40, Authority: before.Authority}})
		if after, _ := r.world.Stats().Stats(p.id); after != before {
			r.fail("%v turned %+v into %+v by a refill", p, before, after)
		}
		return nil
	}},
	{"garbled packet", 4, garble},
	{"flood", 1, flood},
})

func when(isLie bool, message wire.Message) wire.Message {
	if !isLie {
		return nil
	}
	return message
}

// target returns the vehicle that a liar drives, or any other.
func (r *run) target(p *player) (vehicles.Vehicle, bool) {
	if place, seated := r.cars.PlaceOf(p.id); seated && !r.oneIn(3) {
		return r.cars.Get(place.Vehicle)
	}
	return r.cars.Get(r.someVehicle())
}

func (r *run) outOfReach(p *player, v *vehicles.Vehicle, metres float64) bool {
	at, _ := r.world.Players().Get(p.id)
	return at.Bucket != v.Bucket || at.Position.Dist(v.Position) > metres
}

// nudged returns a sample that would move a vehicle by some metres.
func nudged(r *run, p *player, v *vehicles.Vehicle, metres float64) *wire.Motion {
	m := &wire.Motion{Vehicle: v.ID, Sample: authority.Sample{Epoch: v.Epoch, Tick: p.clock.Now().Tick() + 1}}
	m.Position, m.Rotation = v.Position.Add(r.flat(metres, 0)), v.Rotation
	return m
}

// futile is for a lie that must leave its vehicle exactly as it was.
func futile(forge forgery) func(*run, *player) error {
	return func(r *run, p *player) error {
		before, exists := r.target(p)
		if !exists {
			return errUnsuited
		}
		message := forge(r, p, &before)
		if message == nil {
			return errUnsuited
		}
		p.send(message)
		if after, _ := r.cars.Get(before.ID); !reflect.DeepEqual(before, after) {
			r.fail("the lie %+v of %v turned\n%+v into\n%+v", message, p, before, after)
		}
		return nil
	}
}

// jump reports a position beyond all the travel that can be saved up.
func jump(r *run, p *player) error {
	before, _ := r.target(p)
	if before.Holder != p.id {
		return errUnsuited
	}
	p.send(nudged(r, p, &before, 6*authority.DefaultSpeed))
	if after, _ := r.cars.Get(before.ID); after.Position != before.Position {
		r.fail("%v jumped from %v to %v", p, before.Position, after.Position)
	}
	return nil
}

func wreck(r *run, p *player) error {
	const wreckRange, floor = 75, 0.05
	before, exists := r.target(p)
	isWitness := before.Holder != p.id && before.Driver() != p.id
	if !exists || !isWitness || len(before.Occupants) == 0 && !r.outOfReach(p, &before, wreckRange+1) {
		return errUnsuited
	}
	p.send(&wire.DamageReport{Vehicle: before.ID, Report: damage.Report{Stamp: before.DamageStamp, State: damage.State{Exploded: true}}})
	after, _ := r.cars.Get(before.ID)
	if after.Damage.Health < min(before.Damage.Health, floor) || after.Damage.Destroyed != before.Damage.Destroyed {
		r.fail("%v, a witness, took vehicle %d from %+v to %+v", p, before.ID, before.Damage, after.Damage)
	}
	return nil
}

// garble sends a valid packet with some bytes changed or cut off. The checks after the tick judge what it did.
func garble(r *run, p *player) error {
	v, exists := r.target(p)
	if !exists || p.client == nil {
		return errUnsuited
	}
	packet := wire.Append(nil, pick[wire.Message](r.dice,
		nudged(r, p, &v, 0.5),
		&wire.Enter{Place: occupancy.Place{Vehicle: v.ID}},
		&wire.AssemblyMotion{Root: *nudged(r, p, &v, 0.5), Members: swing(r.cars, v.ID, v.Pose, 1)},
		&wire.PoseReport{Placement: p.placement, Tick: p.clock.Now().Tick() + 1, Pose: people.Pose{Vehicle: v.ID}},
		&wire.DamageReport{Vehicle: v.ID, Report: damage.Report{Stamp: v.DamageStamp, State: r.worsen(v.Damage)}},
		&wire.Input{Vehicle: v.ID, Epoch: v.Epoch, Timed: true, First: wire.Sequence(r.Uint32()), Changes: []wire.InputChange{{Step: wire.Step(r.Uint32())}}},
	))
	for range r.IntN(3) {
		packet[r.IntN(len(packet))] = byte(r.Uint32())
	}
	if err := r.world.Receive(p.id, packet[:len(packet)-r.IntN(2)]); core.CodeOf(err) == core.ErrVersionMismatch {
		r.disconnect(p) // it came out as a hello, and the answer would stop the liar's replica
	}
	return nil
}

// flood sends until the rate limit bites, and the host then closes the connection.
func flood(r *run, p *player) error {
	const burst = 5 * 300 // messages
	if !r.oneIn(4) {
		return errUnsuited
	}
	for range burst + 1 {
		if core.CodeOf(r.world.As(p.id).Confirm(0)) == core.ErrRateLimited {
			r.disconnect(p)
			return nil
		}
	}
	r.fail("%v sent more than %d messages at once", p, burst)
	return nil
}

// send hands the server a message past the game and the link, by either way in.
func (p *player) send(message wire.Message) {
	as := p.run.world.As(p.id)
	if p.client != nil {
		_ = p.run.world.Receive(p.id, wire.Append(nil, message))
		return
	}
	switch m := message.(type) {
	case *wire.Motion:
		_ = as.MoveOn(m.Vehicle, m.Sample, m.Relative)
	case *wire.AssemblyMotion:
		_ = as.MoveAssembly(m.Root.Vehicle, m.Root.Sample, m.Members...)
	case *wire.Hitch:
		_ = as.Hitch(m.Vehicle)
	case *wire.Unhitch:
		_ = as.Unhitch(m.Vehicle)
	case *wire.LeaseRequest:
		_, _ = as.Lease(m.Vehicle)
	case *wire.Enter:
		_ = as.Enter(m.Vehicle, m.Seat)
	case *wire.OpeningReport:
		_ = as.ReportOpening(m.Vehicle, m.Opening)
	case *wire.DamageReport:
		_, _ = as.ReportDamage(m.Vehicle, m.Report)
	case *wire.Spend:
		_ = as.Spend(m.Spend)
	default:
		p.run.fail("no typed call is known for %T", m)
	}
}
