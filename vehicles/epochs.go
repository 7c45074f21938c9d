package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// predictionLead is the most, beyond a round trip, by which a driver who takes
// over from the server's physics starts ahead of it, from its own prediction.
const predictionLead = time.Second

func (l *leases) grant(e *entry, player core.PlayerID, reason Reason) {
	wasHeld := e.control.holder != 0
	movedUnseen := e.Coasting || e.Carried || e.Position != e.control.lease.Position() // by the odometer
	if !wasHeld && (movedUnseen || reason == ReasonSimulation) {
		l.resetOdometer(e)
	}
	e.control.lease.Grant(player, l.clock.Now())
	e.Fallen = false
	l.referees.resume(e)
	switch {
	case !wasHeld && reason == ReasonSimulation: // only an owner causes this, so no client can repeat it
		e.giveHeadStart(predictionLead)
	case !wasHeld && (e.Carried || e.Coasting && e.reason == ReasonOwner): // the holder starts where it is drawn
		e.giveHeadStart(l.drawingLead(e))
	case !e.Still() && !e.Coasting: // likewise, by a round trip that may have shrunk since it was measured
		e.control.lease.Lend(l.drawingLead(e), l.clock.Now())
	}
	l.publishEpoch(e, reason)
}

// drawingLead returns how far from the server's position a client may draw a vehicle, as time at its speed limit.
func (l *leases) drawingLead(e *entry) time.Duration {
	limit := cmp.Or(l.rules.leaseLimits(e.Record).Speed, authority.DefaultSpeed)
	return time.Duration(float64(maxDeckLag) * min(e.Velocity.Len()/limit, 1))
}

func (e *entry) giveHeadStart(d time.Duration) {
	e.control.lease.HeadStart(d)
	if e.referee.judge != nil {
		e.referee.judge.HeadStart(d)
	}
}

// end starts an epoch without a holder. In server mode the driver stays in control.
func (l *leases) end(e *entry, reason Reason) {
	if driver := e.activeDriver(); e.Mode == ModeServer && driver != 0 {
		e.control.lease.Grant(driver, l.clock.Now())
	} else {
		e.control.lease.End()
	}
	l.publishEpoch(e, reason)
}

// reconfigure starts an epoch after a change of mode or model. A driver stays in control, if the mode allows.
func (l *leases) reconfigure(e *entry) {
	e.Fallen = false
	if e.link != nil && e.Physics == nil { // it only trails now, and its root may be asleep
		l.haltAssembly(e)
	}
	l.revise(e, entity.Simulation|entity.Trim) // the trim carries the new revision
	l.handToDriver(e, ReasonSimulation)
}

// handToDriver starts an epoch in which a driver is in control without asking, if the mode allows.
func (l *leases) handToDriver(e *entry, reason Reason) {
	if driver := e.activeDriver(); e.Mode == ModeClient && driver != 0 && l.hasClient(driver) {
		l.grant(e, driver, reason)
	} else {
		l.end(e, reason)
	}
}

// hasClient reports whether a player has a game that could simulate a vehicle. Outside a world, all do.
func (l *leases) hasClient(player core.PlayerID) bool {
	person := l.table.Person(player)
	return person == entity.None || !l.table.At(person).Unconnected
}

// activeDriver returns 0 for a member, which its driver does not control.
func (e *entry) activeDriver() core.PlayerID {
	if e.link != nil {
		return 0
	}
	return e.cabin.driver()
}

// publishEpoch brings the vehicle in line with its lease.
func (l *leases) publishEpoch(e *entry, reason Reason) {
	now := l.clock.Now()
	l.noteLapse(e, reason)
	l.transferControl(e, now)
	if e.link == nil {
		l.settleMotion(e, reason, now)
	}
	e.Drivetrain.Horn = false
	e.reason = reason
	l.table.Record(e.Row, entity.Authority)
	l.journal.Record(AuthorityChanged{e.ID, e.control.holder, e.control.epoch, reason})
}

// settleMotion has a root carry on, coast or stop under its new epoch.
func (l *leases) settleMotion(e *entry, reason Reason, now core.Time) {
	holder := e.control.holder
	e.noteHandOver(reason, now)
	e.motion.burntAt = now
	putDown := reason == ReasonTeleport && e.Still()
	e.Coasting = holder == 0 && !putDown && l.wouldCoast(e)
	if e.Mode == ModeClient && holder == 0 && !e.Coasting {
		l.haltAssembly(e)
	}
	if e.Still() || now.Sub(e.Date) > 2*maxDateLag {
		e.Date = now
	}
}

func (l *leases) transferControl(e *entry, now core.Time) {
	c := &e.control
	if c.holder != 0 {
		e.blameHolder(now)
		l.dropHeld(e)
	}
	if c.assigned {
		l.unassign(e)
	}
	if c.lease.Holder() != c.player {
		l.table.Record(e.Row, entity.Controller)
		trim := e.Trim
		trim.Flags = e.parkedFlags()
		l.setTrim(e, trim)
	}
	c.epoch = c.lease.Epoch()
	c.player = c.lease.Holder()
	c.holder = 0
	if e.Mode == ModeClient && c.player != 0 {
		c.holder = c.player
		l.addHeld(e)
	}
}

// wouldCoast reports whether the server's physics carries a vehicle on when nobody has its lease.
func (l *leases) wouldCoast(e *entry) bool {
	if e.Mode != ModeClient || e.Physics == nil || l.hasTerrain == nil || !l.hasTerrain(e.Bucket) {
		return false
	}
	return !e.Still() || e.hovers()
}

// parkedFlags returns the flags as they will be once the player in control has left.
func (e *entry) parkedFlags() Flags {
	if e.control.player == 0 || e.Settings.KeepElectrics {
		return e.Flags
	}
	return e.Flags &^ Electrics
}
