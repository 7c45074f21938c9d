package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/physics"
)

// This file is part of the stored format of checkpoints. See internal/border for its version.

// packShown codes what a guest has of an entry, other than its owner, build, props and link.
func (e *entry) packShown(c *pack.Coder, whole bool) {
	pack.Text(c, &e.StableKey, &e.Record, &e.Appearance)
	pack.Uint(c, &e.Revision)
	pack.Uint(c, &e.reason)
	e.packTrim(c)
	e.Settings.pack(c)
	c.Bools(&e.Coasting, &e.Fallen)
	pack.Int(c, &e.Gear)
	c.Floats(&e.Fuel)
	pack.Pointer(c, &e.tuning, func(t *physics.Tuning) { packTuning(c, t) })
	pack.Uint(c, &e.control.epoch)
	pack.Uint(c, &e.control.player, &e.control.holder)
	pack.Uint(c, &e.cabin.lockedIn)
	pack.List(c, &e.holds, func(h *seatHold) { h.pack(c) })
	pack.List(c, &e.ties, func(t *Tie) { t.pack(c) })
	pack.Option(c, &e.timer.expires, func(at *core.Time) { c.Times(at) })
	pack.Pointer(c, &e.damage.stored, func(l *damage.Ledger) { l.Pack(c, whole) })
	e.damage.blame.pack(c)
	if c.Reading() {
		c.Check(e.validateShown())
	}
}

func (e *entry) validateShown() error {
	for i := 1; i < len(e.ties); i++ {
		if e.ties[i].Player <= e.ties[i-1].Player {
			return core.ErrInvalid.Because("keys and visibilities must be in order of player")
		}
	}
	return cmp.Or(
		bounds.CheckNames(e.Record, e.Appearance), bounds.CheckText("stable key", e.StableKey, 0, maxStableKeyLength),
		Trim.Validate(e.Trim), e.Settings.validate(), core.CheckRange("fuel", e.Fuel, 0, 1),
	)
}

// packBuild codes the mode, the model and the seats.
func (e *entry) packBuild(c *pack.Coder, models *modelCoder) {
	pack.Uint(c, &e.Mode)
	models.pack(c, &e.Physics)
	pack.Int(c, &e.cabin.seats)
	c.Bools(&e.cabin.pointsFromModel)
	pack.List(c, &e.cabin.points, func(p *SeatPoints) { c.Vecs(&p.Seat, &p.Exit) })
	if c.Reading() {
		c.Check(cmp.Or(CheckSimulation(e.Mode, e.Physics != nil), checkSeats(e.cabin.seats, e.cabin.points), checkReferee(e.Settings, e.Physics)))
	}
}

// packPrivate codes what only an owner needs.
func (e *entry) packPrivate(c *pack.Coder) {
	e.control.lease.Pack(c)
	c.Bools(&e.control.assigned)
	pack.Uint(c, &e.control.lapsedFrom)
	e.motion.pack(c)
	pack.Pointer(c, &e.referee.judge, func(j *judge) { j.pack(c) })
	timesync.PackFormer(c, &e.cabin.formerDrivers)
	c.Times(&e.timer.idleSince)
	pack.Uint(c, &e.damage.charged.driver)
	c.Floats(&e.damage.charged.health)
	pack.Pointer(c, &e.electricsWritten, func(w *[4]ElectricsStamp) { pack.Uint(c, &w[0], &w[1], &w[2], &w[3]) })
	if c.Reading() {
		c.Check(e.control.validate(e.Mode))
	}
}

func (s *controlState) validate(mode Mode) error {
	holder := s.player
	if mode != ModeClient {
		holder = 0
	}
	if s.player != s.lease.Holder() || s.epoch != s.lease.Epoch() || s.holder != holder || s.assigned && holder == 0 {
		return core.ErrInvalid.Because("the lease is at odds with its holder or its epoch")
	}
	return nil
}

func (t *Trim) packTrim(c *pack.Coder) {
	pack.Uint(c, &t.Flags)
	pack.Uint(c, &t.Primary.R, &t.Primary.G, &t.Primary.B, &t.Secondary.R, &t.Secondary.G, &t.Secondary.B)
	pack.Uint(c, &t.Doors, &t.Windows)
	pack.Uint(c, &t.ElectricsStamp)
	pack.Uint(c, &t.Collision.Group)
	pack.Uint(c, &t.Collision.Ignores)
}

func (s *Settings) pack(c *pack.Coder) {
	c.Bools(&s.KeepElectrics, &s.TrustReports, &s.FreeToHitch, &s.Referee)
	c.Floats(&s.StreamRadius)
	pack.Int(c, &s.AbandonAfter)
}

func packOptions(c *pack.Coder, options ...*core.Option[float64]) {
	for _, option := range options {
		pack.Option(c, option, func(value *float64) { c.Floats(value) })
	}
}

func packTuning(c *pack.Coder, tunings ...*physics.Tuning) {
	for _, t := range tunings {
		packOptions(c, &t.TorqueScale, &t.GripScale, &t.TopSpeedScale)
		c.Bools(&t.Immobilized)
		c.Check(t.Validate())
	}
}

func (h *seatHold) pack(c *pack.Coder) {
	pack.Uint(c, &h.player)
	pack.Uint(c, &h.seat)
	c.Bools(&h.lockedIn)
	c.Times(&h.until)
}

func (t *Tie) pack(c *pack.Coder) {
	pack.Uint(c, &t.Player)
	c.Bools(&t.Key)
	pack.Uint(c, &t.Visibility)
	c.Check(core.CheckRange("visibility", float64(t.Visibility), 0, float64(Never)))
}

func (b *blame) pack(c *pack.Coder) {
	pack.Uint(c, &b.player)
	c.Bools(&b.drove)
	c.Times(&b.until)
	c.Vecs(&b.before)
}

func (j *judge) pack(c *pack.Coder) {
	j.Pack(c)
	packTuning(c, &j.allowance.allowed, &j.allowance.actual, &j.allowance.next)
	c.Times(&j.allowance.until)
}

func (m *motionState) pack(c *pack.Coder) {
	c.Times(&m.lateUntil, &m.burntAt)
	c.Bools(&m.datesLag)
	pack.Pointer(c, &m.path, func(p *observedPath) { p.pack(c) })
	pack.Pointer(c, &m.interrupted, func(was *interruptedMotion) {
		was.Pack(c)
		pack.Int(c, &was.age)
		c.Times(&was.at)
	})
	pack.Pointer(c, &m.deck, func(place *deckPlace) {
		if c.Reading() {
			place.carrier = new(entry) // it stands for the carrier until that has its row
		}
		pack.Uint(c, &place.carrier.ID)
		c.Vecs(&place.position)
		c.Times(&place.at, &place.steadySince)
	})
}

func (p *observedPath) pack(c *pack.Coder) {
	pack.Uint(c, &p.epoch)
	for _, pose := range [...]*observedPose{&p.previous, &p.older, &p.newer} {
		c.Poses(&pose.Pose)
		c.Times(&pose.date, &pose.arrival)
	}
	c.Floats(&p.spinSlack)
	c.Bools(&p.unconfirmed, &p.aliased)
}

func (l *link) pack(c *pack.Coder, whole bool) {
	pack.Uint(c, &l.Parent)
	pack.Uint(c, &l.Kind)
	for _, anchor := range [...]*core.Option[geom.Vec]{&l.Hitch, &l.Coupler} {
		pack.Option(c, anchor, func(point *geom.Vec) { c.Vecs(point) })
	}
	c.Floats(&l.Rotation.X, &l.Rotation.Y, &l.Rotation.Z, &l.Rotation.W, &l.Length, &l.BreakForce)
	c.Vecs(&l.Axis)
	packOptions(c, &l.MinAngle, &l.MaxAngle)
	c.Bools(&l.PassThrough)
	if whole {
		c.Times(&l.posedAt)
		c.Floats(&l.momentum)
	}
	c.Check(l.Validate())
}
