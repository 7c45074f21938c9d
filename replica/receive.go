package replica

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Receive takes one packet from the server, from either channel, and keeps
// none of its bytes. A packet that it refuses has changed nothing. After
// [core.ErrEventsFull], drain the events and give it the same packet again.
// [core.ErrVersionMismatch] means that the two sides cannot talk.
func (r *Replica) Receive(packet []byte) error {
	if err := r.journal.CheckRoom(); err != nil {
		return err
	}
	if len(packet) > wire.MaxServerPacket {
		return core.ErrTooLarge.Because("the packet has %d bytes, and the most is %d", len(packet), wire.MaxServerPacket)
	}
	messages, err := r.decoder.Decode(packet)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(messages, isMismatch) {
		return core.ErrVersionMismatch.Because("the server does not speak version %d", wire.Version)
	}
	now := r.now()
	for _, message := range messages {
		if r.Self() != 0 {
			r.apply(message, now)
		} else if welcome, ok := message.(*wire.Welcome); ok { // only motion can overtake it
			r.welcome = *welcome
			r.server.start(welcome.Tick, now)
			r.pinger.start(now)
			r.journal.Record(Welcomed{welcome.Player})
		}
	}
	r.assemblies.finishPacket(now)
	return nil
}

func isMismatch(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.Welcome:
		return m.Version != wire.Version
	case *wire.Answer:
		return m.Code == core.ErrVersionMismatch
	}
	return false
}

// apply hands a message to the parts that it concerns.
func (r *Replica) apply(message wire.Message, now core.Time) {
	switch m := message.(type) {
	case *wire.Batch:
		r.server.observe(m.Tick, now)
		for i := range m.Records {
			// The handle is unknown if the record is of an old epoch, or has overtaken its own.
			if v := r.ledger.byHandle[m.Records[i].Handle]; v != nil && v.lease == nil {
				r.interpolator.addRecord(v, &m.Records[i], now)
			}
		}
		r.applyLinks(m, now)
	case *wire.Pong:
		r.chase.applyPong(m, now)
	case *wire.People:
		r.crowd.addRecords(m, now)
	case *wire.Person:
		if r.players.byID[m.Player] != nil {
			r.crowd.setPose(m, now)
		}
	case *wire.PlayerRemove:
		r.crowd.remove(m.Player)
		r.players.apply(m, now)
	case *wire.Create:
		r.createVehicle(m, now)
	case wire.VehicleChange:
		if v := r.ledger.byID[wire.VehicleOf(m)]; v != nil {
			r.changeVehicle(v, m, now)
		}
	case *wire.Model:
		r.ledger.defineModel(m)
	case *wire.Terrain:
		r.terrainCheck.server = *m
	case *wire.Answer:
		if m.Code != "" {
			r.journal.Record(Refused{m.Request, m.Code, m.Vehicle})
		}
		r.leases.applyAnswer(m)
		r.claims.applyAnswer(m, now)
	case *wire.Placement:
		r.journal.Record(Placed{m.Position, m.Sequence})
	case *wire.Custom:
		r.journal.Record(Custom{slices.Clone(m.Data)})
	default:
		r.players.apply(message, now)
	}
}

func (r *Replica) createVehicle(m *wire.Create, now core.Time) {
	if old := r.ledger.byID[m.ID]; old != nil {
		r.removeVehicle(old, vehicles.ReasonStreamedOut, now)
	}
	v := r.ledger.add(m, now)
	r.predictor.followSeat(now)
	date := r.server.unwrap(m.Tick, now)
	if m.Still() { // it may have been parked for so long that its tick has wrapped
		date = min(date, r.server.at(now))
	}
	r.startEpoch(v, m.Handle, sample{date, m.Motion, exact}, true, now)
}

func (r *Replica) removeVehicle(v *vehicle, reason vehicles.Reason, now core.Time) {
	r.interpolator.setHorn(v, false)
	r.leases.release(v)
	r.assemblies.remove(v)
	r.ledger.remove(v, reason, now)
	r.predictor.followSeat(now)
}

func (r *Replica) changeVehicle(v *vehicle, change wire.VehicleChange, now core.Time) {
	switch m := change.(type) {
	case *wire.Remove:
		r.removeVehicle(v, m.Reason, now)
	case *wire.Trim:
		r.ledger.setTrim(v, m)
	case *wire.Tuning:
		r.ledger.setTuning(v, m)
	case *wire.Fuel:
		r.ledger.setFuel(v, m)
	case *wire.Appearance:
		r.ledger.setAppearance(v, m)
	case *wire.Damage:
		if m.Stamp.Repairs != v.DamageStamp.Repairs {
			v.claims.forgetRejected()
		}
		r.ledger.setDamage(v, m)
	case *wire.VehicleProp:
		if applyProp(&v.Props, m.Change) {
			r.journal.Record(PropChanged{v.ID, m.Change})
		}
	case *wire.Explosion:
		r.journal.Record(Explosion{v.ID})
	case *wire.Seats:
		before := r.ledger.place
		r.ledger.setSeats(v, m, now)
		v.claims.forgetRejected()
		if r.ledger.place != before {
			r.predictor.followSeat(now)
			r.leases.askAt = now
		}
	case *wire.Simulation:
		r.ledger.setSimulation(v, m)
		r.predictor.followSeat(now)
	case *wire.Wheels:
		v.wheels.setTargets(m.Wheels, !v.animation.listed)
	case *wire.Dashboard:
		r.predictor.applyDashboard(v, m)
	case *wire.Resume:
		r.predictor.applyResume(v, m, now)
	case *wire.Attachment:
		r.assemblies.applyAttachment(v, m, now)
	case *wire.Authority:
		r.changeAuthority(v, m, now)
	case *wire.Motion:
		if m.Epoch == v.Epoch && v.lease == nil {
			r.applyMotion(v, m, now)
		}
	}
}

func (r *Replica) changeAuthority(v *vehicle, m *wire.Authority, now core.Time) {
	local := m.Holder == r.Self()
	// A lease starts from the prediction or the lease that it directly replaces, as both are ahead of the server's pose.
	switch {
	case !local || m.Snap:
	case r.predictor.justStopped(v, now):
		m.Motion = r.predictor.body.motion()
	case v.lease != nil && m.Reason == vehicles.ReasonSimulation && m.Epoch == v.Epoch+1:
		m.Motion = v.lease.latest.Motion
	default:
		r.chase.catchUp(v, m)
	}
	r.decks.startEpoch(v, m, local, r.server.unwrap(m.Tick, now), now)
	v.Holder, v.Epoch = m.Holder, m.Epoch
	r.interpolator.setHorn(v, false)
	r.journal.Record(AuthorityChanged{v.ID, v.Holder, local, v.Epoch, m.Reason, m.Snap, m.Pose, m.Velocity, m.Spin})
	if m.Snap && v == r.predictor.vehicle {
		r.predictor.stop(now) // until the server's first state from the new place
	}
	r.startEpoch(v, m.Handle, sample{r.server.unwrap(m.Tick, now), m.Motion, exact}, m.Snap, now)
}

// startEpoch restarts a vehicle from the server's pose, under its new holder.
func (r *Replica) startEpoch(v *vehicle, handle wire.Handle, start sample, snap bool, now core.Time) {
	start.Rotation = start.Rotation.Unit()
	v.Motion = start.Motion
	if snap {
		v.animation.snappedAt = now
	}
	r.ledger.setHandle(v, handle)
	r.interpolator.startEpoch(v, start, snap, now)
	r.leases.startEpoch(v, now)
	r.assemblies.startEpoch(v, snap)
}
