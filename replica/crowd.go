package replica

import (
	"iter"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

// maxTransfer is the longest glide into a seat or out of it, in metres. Beyond it the person snaps.
const maxTransfer = 20

// DrawnPerson is a person as the game should show them in this frame.
type DrawnPerson struct {
	people.Pose             // in the world's frame, so its Vehicle is 0
	Rotation    geom.Quat   // of the body, which leans with a seat or a deck
	Local       people.Pose // in the frame of the vehicle that they sit in or stand on; otherwise the same as Pose
	At          core.Time   // the moment that is shown, comparable with [Replica.ServerTime]; in a seat, the vehicle's
}

// DrawnPerson returns how to show a player as of the last tick. For the local one, that is what the game last gave
// to [Replica.SetPose]. It returns false if the server sends no poses, or the player is not in view.
func (r *Replica) DrawnPerson(id core.PlayerID) (DrawnPerson, bool) {
	if p := r.crowd.byID[id]; p != nil {
		return r.crowd.drawn(p)
	}
	return DrawnPerson{}, false
}

// People lists [Replica.DrawnPerson] for everyone but the local player, in the order that they came into view.
func (r *Replica) People() iter.Seq2[core.PlayerID, DrawnPerson] {
	return func(yield func(core.PlayerID, DrawnPerson) bool) {
		for _, p := range r.crowd.list {
			if p.path.body.removed || p.id == r.Self() {
				continue
			}
			if drawn, known := r.crowd.drawn(p); known && !yield(p.id, drawn) {
				return
			}
		}
	}
}

// person is how one player is drawn.
type person struct {
	id        core.PlayerID
	handle    wire.PersonHandle
	vehicleID core.VehicleID // whose frame the path is in, or 0
	vehicle   *vehicle       // as last found; it may have been removed since
	path      personPath

	transfer      blend // from where the person was drawn before the last change of frame
	transferredAt core.Time
}

// crowd draws the people in view. Each has a path in a frame of its own, which reads put in the world's.
type crowd struct {
	ledger       *ledger
	walk         *walk
	interpolator interpolator // of the people's bodies
	up           geom.Up

	byID       map[core.PlayerID]*person
	byHandle   map[wire.PersonHandle]*person
	list       []*person
	anyRemoved bool
}

func newCrowd(vehicles *interpolator, ledger *ledger, walk *walk) crowd {
	return crowd{
		ledger: ledger, walk: walk, byID: map[core.PlayerID]*person{}, byHandle: map[wire.PersonHandle]*person{},
		interpolator: interpolator{
			config: vehicles.config, welcome: vehicles.welcome, journal: vehicles.journal, server: vehicles.server, lastTick: vehicles.lastTick,
		},
	}
}

func (c *crowd) tick(now core.Time) {
	c.interpolator.tick(now, c.interpolator.startFrame(now))
	if c.anyRemoved {
		c.list = slices.DeleteFunc(c.list, func(p *person) bool { return p.path.body.removed })
		c.anyRemoved = false
	}
}

func (c *crowd) remove(id core.PlayerID) {
	if p := c.byID[id]; p != nil {
		c.forgetHandle(p)
		delete(c.byID, id)
		p.path.body.removed, c.anyRemoved = true, true
	}
}

func (c *crowd) forgetHandle(p *person) {
	if c.byHandle[p.handle] == p {
		delete(c.byHandle, p.handle)
	}
}

func (c *crowd) addRecords(m *wire.People, now core.Time) {
	server := c.interpolator.server
	server.observe(m.Tick, now)
	for i := range m.Records {
		// The handle is unknown if the record is from before a change of frame, or has overtaken one.
		r := &m.Records[i]
		if p := c.byHandle[r.Handle]; p != nil {
			pose := people.Pose{Vehicle: p.vehicleID, Heading: r.Heading, Pitch: r.Pitch, Stance: r.Stance, Bits: r.Bits}
			pose.Position = batch.Nearest(r.Position, p.path.newest())
			p.path.addRecord(&c.interpolator, c.sampleOf(&pose, server.unwrap(r.Tick, now), detailed), r.Still, now)
		}
	}
}

func (c *crowd) sampleOf(pose *people.Pose, at core.Time, kind sampleKind) personSample {
	return personSample{sample{at: at, Motion: entity.MotionOf(pose, c.up), kind: kind}, posture{at, pose.Pitch, pose.Stance, pose.Bits}}
}

// setPose takes a reliable pose of a player in view.
func (c *crowd) setPose(m *wire.Person, now core.Time) {
	ip, p := &c.interpolator, c.byID[m.Player]
	isNew := p == nil
	if isNew {
		p = &person{id: m.Player}
		c.byID[p.id], c.list = p, append(c.list, p)
	}
	c.up, p.path.maxSpeed = m.Up, m.MaxSpeed
	date := ip.server.unwrap(m.Tick, now)
	if m.Snap { // they may have stood for so long that the tick has wrapped
		date = min(date, ip.server.at(now))
	}
	s := c.sampleOf(&m.Pose, date, exact)
	switch {
	case isNew || m.Snap:
		c.restart(p, m, s, now)
	case m.Handle != p.handle || m.Vehicle != p.vehicleID:
		c.changeFrame(p, m, s, now)
	case !m.Position.Sub(p.path.newest()).Within(batch.PersonPeriod / 2): // records after an outage were read a period off
		c.restart(p, m, s, now)
	default:
		p.path.add(ip, s, now)
	}
	if p.id == ip.welcome.Player {
		c.walk.notePose(m, ip.welcome.MotionInterval)
	}
}

func (c *crowd) restart(p *person, m *wire.Person, start personSample, now core.Time) {
	c.forgetHandle(p)
	p.handle, c.byHandle[m.Handle] = m.Handle, p
	p.vehicleID, p.vehicle, p.transfer = m.Vehicle, nil, blend{}
	p.path.restart(&c.interpolator, start, now)
}

// changeFrame restarts a person's path without moving what is drawn.
func (c *crowd) changeFrame(p *person, m *wire.Person, start personSample, now core.Time) {
	before := c.bodyPose(p)
	from := c.vehicleOf(p)
	wasDrawn := from != nil || p.vehicleID == 0
	if own := &c.walk.report.Pose; p.id == c.interpolator.welcome.Player && c.walk.current && own.Stance != people.Seated {
		// The local player was drawn where the game said, and not on the server's path.
		before, from = entity.MotionOf(own, c.up).Pose, c.ledger.byID[own.Vehicle]
		wasDrawn = from != nil || own.Vehicle == 0
	}
	c.restart(p, m, start, now)
	to := c.vehicleOf(p)
	if !wasDrawn || to == nil && p.vehicleID != 0 {
		return
	}
	if from != nil {
		frame := from.animation.drawn.Pose
		before = geom.Pose{Position: frame.ToWorld(before.Position), Rotation: frame.Rotation.Mul(before.Rotation)}
	}
	if to != nil {
		frame := to.animation.drawn.Pose
		before = geom.Pose{Position: frame.ToLocal(before.Position), Rotation: frame.Rotation.Inverse().Mul(before.Rotation)}
	}
	if after := c.bodyPose(p); before.Position.Dist(after.Position) <= maxTransfer {
		p.transfer.absorb(before, after)
		p.transferredAt = c.interpolator.lastTick
	}
}

// vehicleOf returns the vehicle that a person sits in or stands on as it was last in view, or nil.
func (c *crowd) vehicleOf(p *person) *vehicle {
	if p.vehicleID != 0 && (p.vehicle == nil || p.vehicle.removed) {
		if v := c.ledger.byID[p.vehicleID]; v != nil {
			p.vehicle = v
		}
	}
	return p.vehicle
}

// bodyPose returns where a person is drawn in their own frame.
func (c *crowd) bodyPose(p *person) geom.Pose {
	pose := p.path.body.animation.drawn.Pose
	done := float64(c.interpolator.lastTick.Sub(p.transferredAt)) / float64(entity.TransferTime)
	if done >= 1 || p.transfer == (blend{}) {
		return pose
	}
	left := 1 - done*done*(3-2*done)
	gap := blend{offset: p.transfer.offset.Scale(left), turn: p.transfer.turn.Scale(left)}
	return gap.apply(pose)
}

func (c *crowd) drawn(p *person) (DrawnPerson, bool) {
	ip, a := &c.interpolator, &p.path.body.animation
	body, at := c.bodyPose(p), ip.shownAt(a)
	posture, up := p.path.postureAt(at), c.up
	if p.vehicleID != 0 {
		up = geom.YUp
	}
	local := people.Pose{
		Vehicle: p.vehicleID, Position: body.Position, Velocity: a.drawn.Velocity,
		Heading: up.Yaw(body.Rotation), Pitch: posture.pitch, Stance: posture.stance, Bits: posture.bits,
	}
	carrier := c.vehicleOf(p)
	if p.id == ip.welcome.Player && c.walk.overrule(&local) {
		carrier, at = c.ledger.byID[local.Vehicle], ip.server.at(ip.lastTick)
		body.Rotation = entity.MotionOf(&local, c.up).Rotation
	}
	drawn := DrawnPerson{local, body.Rotation, local, at}
	if local.Vehicle == 0 {
		return drawn, true
	}
	if carrier == nil || carrier.removed {
		return DrawnPerson{}, false
	}
	drawn.Pose, drawn.Rotation = entity.PoseToWorld(&carrier.animation.drawn.Motion, &local, c.up)
	if local.Stance == people.Seated && !carrier.animation.drawn.Still() {
		drawn.At = carrier.animation.drawn.At
	}
	return drawn, true
}

// shownAt returns the time that a path is drawn at, also while it rests.
func (ip *interpolator) shownAt(a *animation) core.Time {
	if a.listed {
		return a.drawn.At
	}
	return ip.drawTime(a, ip.lastTick)
}
