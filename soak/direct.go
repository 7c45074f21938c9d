package main

import (
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// directControls does for a direct player what a replica does for a wire player, from the mirror.
type directControls struct {
	p      *player
	spends stats.Sequence
}

func (r *run) onUpdate(update motorpool.Update) {
	p := r.player(update.To)
	if p.unconnected {
		r.fail("%v has no connection, and was sent %T", p, update.Message)
	}
	p.reflect(update.Message)
	switch m := update.Message.(type) {
	case *wire.Create:
		p.beginEpoch(m.ID, m.Holder == p.id, m.Motion)
	case *wire.Authority:
		p.beginEpoch(m.Vehicle, m.Holder == p.id, m.Motion)
	case *wire.Remove:
		p.beginEpoch(m.Vehicle, false, authority.Motion{})
	case *wire.Placement:
		p.foot, p.placed, p.footing = m.Position, true, footing{}
	case *wire.Custom:
		p.checkCustom(toClient, m.Data)
	}
}

func (d *directControls) as() motorpool.Requests { return d.p.run.world.As(d.p.id) }

func (d *directControls) Vehicle(id core.VehicleID) (replica.Vehicle, bool) {
	if v := d.p.vehicles[id]; v != nil {
		return replica.Vehicle{State: v.State}, true
	}
	return replica.Vehicle{}, false
}

func (d *directControls) Place() (occupancy.Place, bool) { return d.p.place, d.p.place.Vehicle != 0 }

func (d *directControls) Enter(id core.VehicleID, seat occupancy.Seat) error {
	if d.p.vehicles[id] == nil {
		return errUnsuited
	}
	_ = d.as().Enter(id, seat) // like a replica, it has asked, whatever the answer
	return nil
}

func (d *directControls) Exit(id core.VehicleID) error { return d.as().Exit(id) }

func (d *directControls) sample(id core.VehicleID, motion authority.Motion) authority.Sample {
	return authority.Sample{Epoch: d.p.vehicles[id].Epoch, Tick: d.p.clock.Now().Tick(), Motion: motion}
}

func (d *directControls) DriveAssembly(id core.VehicleID, motion authority.Motion, members ...vehicles.MemberPose) error {
	return d.as().MoveAssembly(id, d.sample(id, motion), members...)
}

// DriveOn takes only a vehicle that stands still on its carrier.
func (d *directControls) DriveOn(id, carrier core.VehicleID, local authority.Motion, members ...vehicles.MemberPose) error {
	deck, motion := d.p.vehicles[carrier], local
	motion.Pose, motion.Velocity = poseFrom(deck.Pose, local.Pose), deck.Velocity
	return d.as().MoveOn(id, d.sample(id, motion), vehicles.Relative{To: carrier, Pose: local.Pose}, members...)
}

func (d *directControls) Attachment(id core.VehicleID) (vehicles.Attachment, bool) {
	a, attached := d.p.attachments[id]
	return a, attached
}

func (d *directControls) Assembly(id core.VehicleID) []core.VehicleID {
	for d.p.attachments[id].Parent != 0 {
		id = d.p.attachments[id].Parent
	}
	ids := []core.VehicleID{id}
	for i := 0; i < len(ids); i++ {
		first := len(ids)
		for member, a := range d.p.attachments {
			if a.Parent == ids[i] {
				ids = append(ids, member)
			}
		}
		slices.Sort(ids[first:])
	}
	return ids
}

func (d *directControls) Hitch(id core.VehicleID) error {
	if d.p.vehicles[id] == nil {
		return errUnsuited
	}
	_ = d.as().Hitch(id) // it has asked, whatever the answer
	return nil
}

func (d *directControls) Unhitch(id core.VehicleID) error { return d.as().Unhitch(id) }

func (d *directControls) SetPose(pose people.Pose) error {
	return d.as().ReportPose(wire.PoseReport{Placement: d.p.placement, Tick: d.p.clock.Now().Tick(), Pose: pose})
}

func (d *directControls) PersonAt(id core.PlayerID) (geom.Vec, bool) {
	person, inView := d.p.poses[id]
	if under := d.p.vehicles[person.Vehicle]; under != nil {
		return under.ToWorld(person.Position), true
	}
	return person.Position, inView && person.Vehicle == 0
}

func (d *directControls) Life(id core.PlayerID) (stats.Life, bool) {
	if other := d.p.others[id]; other != nil {
		return other.Life, true
	}
	return stats.Life{}, false
}

// Fire dates a shot by the last tick, whose updates are what the game shows.
func (d *directControls) Fire(ray shots.Ray, weapon stats.Weapon) error {
	_, err := d.as().Shoot(wire.Shot{Weapon: weapon, Ray: ray, Tick: d.p.sightedAt.Tick()})
	return err
}

// Steer also asks for the lease, as it is what a driver calls in every frame.
func (d *directControls) Steer(id core.VehicleID, in drive.Input, horn bool) (err error) {
	if _, attached := d.Attachment(id); attached {
		return errUnsuited
	}
	if v := d.p.vehicles[id]; v.Mode != vehicles.ModeClient {
		err = d.as().Steer(id, in, horn)
	} else if v.Holder != d.p.id {
		_, err = d.as().Lease(id)
	}
	return err
}

func (d *directControls) ObserveDamage(id core.VehicleID, state damage.State) error {
	_, err := d.as().ReportDamage(id, damage.Report{Stamp: d.p.vehicles[id].DamageStamp, State: state})
	return err
}

func (d *directControls) ReportElectrics(id core.VehicleID, on vehicles.Flags) error {
	v := d.p.vehicles[id]
	if _, attached := d.Attachment(id); attached || v.Holder != d.p.id && (v.Mode != vehicles.ModeServer || v.Driver() != d.p.id) {
		return errUnsuited
	}
	return d.as().ReportElectrics(id, vehicles.ElectricsReport{Epoch: v.Epoch, Stamp: v.ElectricsStamp, On: on})
}

func (d *directControls) ReportOpening(id core.VehicleID, opening vehicles.Opening) error {
	return d.as().ReportOpening(id, opening)
}

// Walk is the host's word, as a host with its own netcode gives it.
func (d *directControls) Walk(position geom.Vec) error {
	return d.p.run.world.Players().Move(d.p.id, position)
}

func (d *directControls) Spend(amount float64) error {
	self := d.p.others[d.p.id]
	if self == nil || !self.HasStats || self.Life.Phase.IsDead() {
		return errUnsuited
	}
	d.spends++
	return d.as().Spend(stats.Spend{Amount: amount, Sequence: d.spends, Authority: self.State.Authority})
}

func (d *directControls) ReportLanding(speed float64) error {
	return d.as().Land(stats.Landing{Speed: speed})
}

func (d *directControls) Confirm() error {
	if self := d.p.others[d.p.id]; self != nil && self.Life.Phase.IsPending() {
		return d.as().Confirm(self.Life.Number)
	}
	return errUnsuited
}
