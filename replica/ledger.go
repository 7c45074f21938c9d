package replica

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Vehicle is a vehicle in view. Its motion is the newest that is known; what
// to draw comes from [Replica.Drawn].
type Vehicle struct {
	vehicles.State
	Local bool // this client holds the lease
}

// vehicle is the server's state of a vehicle in view, and what each part of the replica keeps about it.
type vehicle struct {
	vehicles.State
	handle        wire.Handle
	removed       bool // lists may still point to it
	drained       drainedState
	animation     animation
	attachment    attachment
	rider         *rider // nil unless it is drawn on a parent or a carrier
	amongRiders   bool
	wheels        wheels
	sentElectrics vehicles.ElectricsReport
	lease         *lease         // nil unless this client holds it
	claims        *vehicleClaims // nil until the game has observed more damage than the server has
}

// drainedState is what the game knows of a vehicle, from the events that it has drained. Its reports are based on that.
type drainedState struct {
	created   bool
	epoch     authority.Epoch
	electrics vehicles.ElectricsStamp
	damage    damage.Report
}

// isRemote reports whether the vehicle is in view, and not moved by this client's game.
func (v *vehicle) isRemote() bool { return !v.removed && v.lease == nil }

func (v *vehicle) setModel(model *physics.Model) {
	v.Physics = model
	v.wheels = restingWheels(model)
}

// ledger is what the server has said of the vehicles in view, and of who sits in them.
type ledger struct {
	welcome *wire.Welcome
	journal *journal.Journal

	byID     map[core.VehicleID]*vehicle
	byHandle map[wire.Handle]*vehicle
	models   map[wire.ModelNumber]*physics.Model
	place    occupancy.Place // of the local player
	placedAt core.Time       // when that last changed
}

func newLedger(welcome *wire.Welcome, events *journal.Journal) ledger {
	return ledger{
		welcome:  welcome,
		journal:  events,
		byID:     map[core.VehicleID]*vehicle{},
		byHandle: map[wire.Handle]*vehicle{},
		models:   map[wire.ModelNumber]*physics.Model{},
	}
}

// driven returns the vehicle in whose driver's seat the local player is, if it is in this mode.
func (l *ledger) driven(mode vehicles.Mode) *vehicle {
	if v := l.byID[l.place.Vehicle]; v != nil && l.place.Seat == occupancy.Driver && v.Mode == mode && !v.isMember() {
		return v
	}
	return nil
}

func (l *ledger) defineModel(m *wire.Model) {
	if m.Physics == nil {
		delete(l.models, m.Number)
	} else {
		l.models[m.Number] = m.Physics
	}
}

func (l *ledger) add(m *wire.Create, now core.Time) *vehicle {
	v := &vehicle{State: m.State}
	v.setModel(l.models[m.Model])
	l.byID[v.ID] = v
	l.setOccupants(v, m.Occupants, now)
	l.journal.Record(Created{v.Clone()})
	if v.Holder == l.welcome.Player { // the grant came before the vehicle streamed in
		l.journal.Record(AuthorityChanged{v.ID, v.Holder, true, v.Epoch, vehicles.ReasonOwner, true, v.Pose, v.Velocity, v.Spin})
	}
	return v
}

func (l *ledger) remove(v *vehicle, reason vehicles.Reason, now core.Time) {
	l.setOccupants(v, nil, now)
	l.forgetHandle(v)
	delete(l.byID, v.ID)
	v.removed = true
	l.journal.Record(Removed{v.ID, reason})
}

func (l *ledger) setHandle(v *vehicle, handle wire.Handle) {
	l.forgetHandle(v)
	v.handle = handle
	l.byHandle[handle] = v
}

func (l *ledger) forgetHandle(v *vehicle) {
	if l.byHandle[v.handle] == v {
		delete(l.byHandle, v.handle)
	}
}

func (l *ledger) setTrim(v *vehicle, m *wire.Trim) {
	toggled := v.Flags ^ m.Flags
	v.Revision, v.Trim = m.Revision, m.Trim
	l.journal.Record(TrimChanged{v.ID, v.Revision, v.Trim})
	if toggled.Has(vehicles.EngineOn) {
		l.journal.Record(EngineChanged{v.ID, v.Flags.Has(vehicles.EngineOn)})
	}
}

func (l *ledger) setDamage(v *vehicle, m *wire.Damage) {
	v.Revision, v.DamageStamp, v.Damage = m.Revision, m.Stamp, m.State
	l.raiseDamage(v, false)
}

func (l *ledger) raiseDamage(v *vehicle, reverted bool) {
	l.journal.Record(DamageChanged{v.ID, v.Revision, v.Damage, v.DamageStamp, reverted})
}

func (l *ledger) setSimulation(v *vehicle, m *wire.Simulation) {
	v.Mode, v.Seats = m.Mode, m.Seats
	if model := l.models[m.Model]; model != v.Physics {
		v.setModel(model)
	}
	l.journal.Record(SimulationChanged{v.ID, v.Mode, v.Physics, v.Seats})
}

func (l *ledger) setSeats(v *vehicle, m *wire.Seats, now core.Time) {
	noSuchSeat := func(o occupancy.Occupant) bool { return int(o.Seat) >= v.Seats }
	v.Revision = m.Revision
	l.setOccupants(v, slices.DeleteFunc(m.Occupants, noSuchSeat), now)
	l.journal.Record(SeatsChanged{v.ID, v.Revision, slices.Clone(v.Occupants)})
}

func (l *ledger) setOccupants(v *vehicle, occupants []occupancy.Occupant, now core.Time) {
	v.Occupants = append([]occupancy.Occupant(nil), occupants...)
	before := l.place
	if l.place.Vehicle == v.ID {
		l.place = occupancy.Place{}
	}
	for _, occupant := range occupants {
		if occupant.Player == l.welcome.Player {
			l.place = occupancy.Place{Vehicle: v.ID, Seat: occupant.Seat}
		}
	}
	if l.place != before {
		l.placedAt = now
	}
}

func (l *ledger) noteDrained(event core.Event) {
	var discarded drainedState
	stateOf := func(id core.VehicleID) *drainedState {
		if v := l.byID[id]; v != nil {
			return &v.drained
		}
		return &discarded
	}
	switch e := event.(type) {
	case Created:
		*stateOf(e.ID) = drainedState{true, e.Epoch, e.ElectricsStamp, damage.Report{Stamp: e.DamageStamp, State: e.Damage}}
	case TrimChanged:
		stateOf(e.Vehicle).electrics = e.ElectricsStamp
	case DamageChanged:
		stateOf(e.Vehicle).damage = damage.Report{Stamp: e.Stamp, State: e.Damage}
	case AuthorityChanged:
		stateOf(e.Vehicle).epoch = e.Epoch
	}
}

// applyProp reports whether a bag had room for a change. Each change copies the
// bag, so it must not grow without end; no world fills half of this room.
func applyProp(bag *props.Bag, change props.Change) bool {
	if !change.Deleted && bag.Len() >= 2*props.Widest().Keys {
		return false
	}
	*bag = bag.Apply(change)
	return true
}
