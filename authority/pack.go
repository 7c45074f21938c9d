package authority

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/timesync"
)

// Pack codes the motion for another node of a cluster. Only a World can call it.
func (m *Motion) Pack(c *pack.Coder) {
	d := &m.Drivetrain
	c.Poses(&m.Pose)
	c.Floats(&m.Velocity.X, &m.Velocity.Y, &m.Velocity.Z, &m.Spin.X, &m.Spin.Y, &m.Spin.Z)
	c.Floats(&d.Steering, &d.Throttle, &d.Brake, &d.RPM, &d.MaxRPM, &d.Speed, &d.WheelPhase, &d.LongitudinalLoad, &d.LateralLoad)
	pack.Int(c, &d.Gear)
	c.Bools(&d.Burnout, &d.Reversing, &d.OnGround, &d.Horn)
	if c.Reading() {
		c.Check(m.Validate())
	}
}

// Pack is [Motion.Pack] for a lease.
func (l *Lease) Pack(c *pack.Coder) {
	pack.Int(c, &l.duration)
	pack.Uint(c, &l.holder)
	pack.Uint(c, &l.epoch)
	c.Times(&l.expires)
	l.odometer.Pack(c)
	timesync.PackFormer(c, &l.former)
}

// SkipEpochs passes over epochs that a lost copy of the lease may have issued. Grant or end the lease next.
func (l *Lease) SkipEpochs(count Epoch) { l.epoch += count }

// Pack is [Motion.Pack] for an odometer.
func (o *Odometer) Pack(c *pack.Coder) {
	c.Floats(&o.limit.PerSecond, &o.limit.Burst, &o.credit, &o.carried, &o.deckLead, &o.stride)
	o.allowance.Pack(c)
	c.Vecs(&o.position)
	c.Times(&o.since, &o.date)
	pack.Int(c, &o.spare, &o.elapsed)
	o.outage.pack(c)
	o.order.Pack(c)
	o.offset.Pack(c)
}

func (o *outage) pack(c *pack.Coder) {
	c.Times(&o.until)
	c.Bools(&o.known)
}

// Pack is [Motion.Pack] for a referee, without its Entrant.
func (r *Referee) Pack(c *pack.Coder) {
	c.Poses(&r.pose)
	c.Vecs(&r.heading, &r.legs.travel, &r.legs.unshoved)
	c.Floats(&r.pace, &r.strain, &r.handed, &r.lift, &r.deck, &r.legs.distance, &r.legs.seconds, &r.legs.shoving)
	for i := range r.legs.speeds {
		c.Floats(&r.legs.speeds[i])
	}
	c.Bools(&r.started)
	pack.Uint(c, &r.tick)
	pack.Int(c, &r.spare)
	c.Times(&r.since)
	r.outage.pack(c)
	c.Check(core.CheckRange("a referee's spare time in seconds", r.spare.Seconds(), -bank.Seconds(), 2*bank.Seconds()))
}
