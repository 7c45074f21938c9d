package replica

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// findVehicle returns a vehicle that a request may be sent about.
func (r *Replica) findVehicle(id core.VehicleID) (*vehicle, error) {
	if v := r.ledger.byID[id]; v != nil {
		return v, r.outbox.checkRoom(core.Reliable)
	}
	return nil, core.ErrUnknownVehicle
}

// findSelf returns the local player, if a report about its stats may be sent.
func (r *Replica) findSelf() (*player, error) {
	p := r.players.byID[r.Self()]
	if p == nil {
		return nil, core.ErrUnknownPlayer.Because("the local player has not streamed in yet")
	}
	if !p.hasStats {
		return nil, core.ErrDisabled.Because("the server keeps no stats")
	}
	return p, r.outbox.checkRoom(core.Reliable)
}

// Enter asks for a seat. The answer is a [SeatsChanged] or a [Refused]. For
// the driver's seat, the replica goes on to ask for the lease by itself.
func (r *Replica) Enter(id core.VehicleID, seat occupancy.Seat) error {
	if _, err := r.findVehicle(id); err != nil {
		return err
	}
	r.leases.sendFinalPose(r.now())
	r.outbox.put(core.Reliable, &wire.Enter{Place: occupancy.Place{Vehicle: id, Seat: seat}})
	return nil
}

// Exit leaves a vehicle. A driver's last pose goes with it, reliably.
func (r *Replica) Exit(id core.VehicleID) error {
	if _, err := r.findVehicle(id); err != nil {
		return err
	}
	r.leases.exit(id, r.now())
	return nil
}

// SetMounted tells the replica where the game really has the local player; the
// zero Place is on foot. It asks for nothing. If the server's ledger does not
// agree within 2 s, or at once if the vehicle is not the server's, the replica
// raises [Unmount], and again every 2 s.
func (r *Replica) SetMounted(place occupancy.Place) { r.mount.set(place, r.now()) }

// Drive gives the replica the motion that the game has simulated, as of now.
// Call it every frame; it is sent at the server's rate. It returns
// [core.ErrNotHolder] until the game has drained an [AuthorityChanged] that is Local.
// While an exit is on its way it succeeds, and nothing is sent.
//
// A pose that comes after a stall of the game, and has moved much less than its
// speed says, is dated earlier, so that the next one does not look like a jump.
func (r *Replica) Drive(id core.VehicleID, motion authority.Motion) error {
	return r.DriveAssembly(id, motion)
}

// DriveAssembly is [Replica.Drive] for a game that simulates hitched members too. They go to their
// poses as far as their joints allow. Any that has none trails behind, as all do with Drive.
func (r *Replica) DriveAssembly(id core.VehicleID, motion authority.Motion, members ...vehicles.MemberPose) error {
	return r.drive(id, motion, &vehicles.Relative{}, members)
}

func (r *Replica) drive(id core.VehicleID, motion authority.Motion, relative *vehicles.Relative, members []vehicles.MemberPose) error {
	v, err := r.findVehicle(id)
	if err != nil {
		return err
	}
	r.leases.stopIgnoring(id)
	if v.lease == nil || v.drained.epoch != v.Epoch {
		return core.ErrNotHolder
	}
	if err := cmp.Or(motion.Validate(), checkMemberPoses(members)); err != nil {
		return err
	}
	now := r.now()
	if len(v.attachment.members) > 0 {
		r.towMembers(v, motion.Pose, relative, members, now.Tick())
	}
	v.lease.update(&motion, now.Tick())
	if *relative != v.lease.latest.Relative {
		v.lease.latest.Relative, v.lease.unsent = *relative, true
	}
	if relative.To == 0 && v.carrier() != nil {
		r.riders.stop(v, now)
	}
	v.Motion = motion
	v.animation.drawn = Drawn{Motion: motion, At: r.server.at(now)}
	r.assemblies.update(v)
	r.assemblies.redraw(v, now)
	return nil
}

// Steer gives the replica the controls of a vehicle in server or host mode that
// the local player drives. They hold until the next call, except that gear presses
// count once. It may be called every frame: only changes are sent, with a heartbeat.
func (r *Replica) Steer(id core.VehicleID, in drive.Input, horn bool) error {
	v, err := r.findVehicle(id)
	in, invalid := in.Clamp()
	if err := cmp.Or(err, invalid); err != nil {
		return err
	}
	return r.predictor.steer(v, in, horn, r.now())
}

// ReportElectrics says which of [vehicles.Electrics] are on in a vehicle that
// this client drives. It may be called every frame: only news is sent.
func (r *Replica) ReportElectrics(id core.VehicleID, on vehicles.Flags) error {
	v, err := r.findVehicle(id)
	if err != nil {
		return err
	}
	drives := v.lease != nil || v == r.ledger.driven(vehicles.ModeServer)
	if !drives || v.drained.epoch != v.Epoch {
		return core.ErrNotHolder
	}
	report := vehicles.ElectricsReport{Epoch: v.Epoch, Stamp: v.drained.electrics, On: on}
	if err := report.Validate(); err != nil || report == v.sentElectrics {
		return err
	}
	v.sentElectrics = report
	r.outbox.put(core.Reliable, &wire.ElectricsReport{Vehicle: id, ElectricsReport: report})
	return nil
}

// ReportOpening says that the local player opened or closed a door or a window.
func (r *Replica) ReportOpening(id core.VehicleID, opening vehicles.Opening) error {
	_, err := r.findVehicle(id)
	if err := cmp.Or(err, opening.Validate()); err != nil {
		return err
	}
	r.outbox.put(core.Reliable, &wire.OpeningReport{Vehicle: id, Opening: opening})
	return nil
}

// ObserveDamage tells the replica what damage the game has on a vehicle, in
// absolute values. Call it on every change, or every frame. Whatever exceeds
// the server's state is reported until the server answers. If the server turns
// it down, a [DamageChanged] that is Reverted tells the game to go back.
func (r *Replica) ObserveDamage(id core.VehicleID, observed damage.State) error {
	v, err := r.findVehicle(id)
	if err := cmp.Or(err, observed.Validate()); err != nil {
		return err
	}
	if v.drained.created {
		r.claims.observe(v, &observed, r.now())
	}
	return nil
}

// Walk gives the replica the local player's position on foot, for a server
// that accepts it. Call it every frame; it is sent ten times a second.
// [Replica.SetPose] gives more than a position.
func (r *Replica) Walk(position geom.Vec) error {
	if err := bounds.CheckPosition("position", position); err != nil {
		return err
	}
	if r.ledger.place.Vehicle != 0 {
		return core.ErrSeated
	}
	r.walk.update(&people.Pose{Position: position}, false, r.now())
	return nil
}

// Spend takes points of the local player's stamina. [Replica.Stats] shows it
// at once, and it may be called every frame.
func (r *Replica) Spend(amount float64) error {
	p, err := r.findSelf()
	if err != nil {
		return err
	}
	return r.players.stamina.spend(&r.outbox, amount, p.state.Stamina.Max.Float(), r.now())
}

// ReportLanding says that the local player hit the ground at a downward speed
// in m/s. The server decides what that costs. Under the fall shield it is refused here already.
func (r *Replica) ReportLanding(speed float64) error {
	p, err := r.findSelf()
	landing := stats.Landing{Speed: speed, Life: r.players.drainedLife}
	if err := cmp.Or(err, landing.Validate()); err != nil {
		return err
	}
	if p.life.Flags.Has(stats.FallShield) {
		return core.ErrFallShield
	}
	r.outbox.put(core.Reliable, &wire.Landing{Landing: landing})
	return nil
}

// Confirm says that the game has carried out the revive or respawn that it was
// last told of, by a [PhaseChanged] to [stats.RevivePending] or by [Respawning].
func (r *Replica) Confirm() error {
	p, err := r.findSelf()
	if err != nil {
		return err
	}
	if !p.life.Phase.IsPending() {
		return core.ErrNotPending
	}
	r.outbox.put(core.Reliable, &wire.Confirm{Life: r.players.drainedLife})
	return nil
}

// Send copies a message of the game's own into the stream. The server raises it as [core.Custom].
func (r *Replica) Send(channel core.Channel, data []byte) error {
	channel = min(channel, core.Unreliable)
	if r.Self() == 0 {
		return core.ErrHelloRequired.Because("the server has not welcomed this client yet")
	}
	if err := cmp.Or(wire.CheckCustom(channel, data), r.outbox.checkRoom(channel)); err != nil {
		return err
	}
	if limit := r.welcome.MaxPacket - wire.CustomOverhead; len(data) > limit {
		return core.ErrTooLarge.Because("the data has %d bytes, and this server takes %d", len(data), limit)
	}
	r.outbox.put(channel, &wire.Custom{Data: data})
	return nil
}
