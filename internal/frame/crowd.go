package frame

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

const (
	personTagBits = batch.PersonHandleBits - entity.RowBits
	// maxPersonStep is the longest move in one tick, in metres on each axis, that viewers see as a path.
	maxPersonStep = 16
	// anchorRange is how far a person gets from the last reliable pose, in metres on each axis. With one step, it is within half of a record's period.
	anchorRange = 100
	// stopRepeat is how long near viewers are sent a stop again, so that one loss does not carry the person on.
	stopRepeat = 90 * time.Millisecond
	// maxRecordAge is what a record's tick can say.
	maxRecordAge = 2 * time.Second
)

// Crowd is people's poses as viewers are told them. Their records are in [Motion], beside the vehicles'.
type Crowd struct {
	On bool

	exposed bool // it is the one in [Exposed]
	up      geom.Up
	byRow   []sentPose
	aiming  []entity.Row // whose places say so
}

// sentPose is one person's pose in its own frame.
type sentPose struct {
	people.Pose
	date      core.Time
	changedAt core.Time // the tick in which it was noticed
	anchor    geom.Vec  // the position that was last sent reliably
	maxSpeed  float64   // m/s if the pose is the client's word, or else 0
	typed     *wire.Person
	handle    wire.PersonHandle
	snaps     uint32 // of the player
	unpacked  bool
	final     bool // viewers have it reliably
}

// Typed returns a person's record for a direct player, or nil if there was no such player when it was packed.
func (c *Crowd) Typed(row entity.Row) *wire.Person { return c.byRow[row].typed }

func (c *Crowd) message(e *entity.Entity, snap bool) wire.Person {
	sent := &c.byRow[e.Row]
	return wire.Person{Player: e.PlayerID(), Handle: sent.handle, Tick: sent.date.Tick(), Snap: snap, Up: c.up, MaxSpeed: sent.maxSpeed, Pose: sent.Pose}
}

// AddPose adds a person's pose for a viewer who has none, with snap, or has had the other of the two.
func (f *Frame) AddPose(s *Scratch, to *Messages, e *entity.Entity, exposed, snap bool) {
	c := f.CrowdOf(exposed)
	m := c.message(e, snap)
	if !snap { // an old tick may have wrapped
		m.Tick = max(c.byRow[e.Row].date, f.Now.Add(-maxRecordAge)).Tick()
	}
	Add(&s.Encoder, to, m)
}

// changesFrame reports whether a pose is on another vehicle, or in another seat, than the one that was sent.
func (s *sentPose) changesFrame(pose *people.Pose) bool {
	seated := pose.Stance == people.Seated
	return pose.Vehicle != s.Vehicle || seated != (s.Stance == people.Seated) || seated && pose.Vehicle != 0 && pose.Position != s.Position
}

// maxSpeed returns the speed in m/s that viewers hold a person to, or 0 for any.
func (c *Crowd) maxSpeed(player *roster.Player) float64 {
	if c.exposed {
		return 0
	}
	return player.MaxSpeed
}

// crowdPublisher keeps a frame's crowd up to date.
type crowdPublisher struct {
	*publisher
	crowd *Crowd
}

func (p *publisher) people() crowdPublisher { return crowdPublisher{p, &p.frame.Crowd} }

// publish follows everyone who may have changed pose. It comes after the tick's other notices, so a seat is known before its occupant's pose.
func (p crowdPublisher) publish(changes []change, rested []entity.Row) {
	f, table := p.frame, p.sources.Table
	overridesChanged := false
	for i := range changes {
		if e := table.At(changes[i].notice.Row); e.Kind == entity.Person && !e.Removed {
			p.noteChange(e, changes[i].Changes)
		} else if e.Kind == entity.Person {
			f.Decks.set(e.Row, entity.None)
		} else if changes[i].Has(entity.Settings | entity.Visibility | entity.Seats | entity.Authority | entity.Assembly) {
			overridesChanged = true
		}
	}
	if overridesChanged {
		p.followCarried()
	}
	for _, row := range f.Motion.Rows {
		if f.Index.Places[row].Kind == entity.Person {
			p.follow(table.At(row))
		}
	}
	for _, row := range rested {
		if f.Index.Places[row].Kind == entity.Person {
			p.follow(table.At(row))
			p.finish(table.At(row))
		}
	}
	p.crowd.aiming = slices.DeleteFunc(p.crowd.aiming, p.followAim)
}

// followCarried follows those whose carrier has begun or ceased to be withheld.
func (p crowdPublisher) followCarried() {
	table := p.sources.Table
	for row := range table.Loads {
		if e := table.At(row); e.Kind == entity.Person && !e.Removed && p.onWithheld(e) != (p.crowd.byRow[row].Vehicle == 0) {
			p.noteChange(e, entity.Moved)
		}
	}
}

// onWithheld reports whether somebody stands on a vehicle that not all of their viewers have. They are
// then sent in the world's frame, or stepping on would make them invisible and name the vehicle.
func (p crowdPublisher) onWithheld(e *entity.Entity) bool {
	table := p.sources.Table
	return e.Carried && table.StillCarried(e.Row) && p.frame.Index.withheld(table.Carriage(e.Row).Carrier)
}

func (p crowdPublisher) noteChange(e *entity.Entity, changes entity.Changes) {
	f, sent := p.frame, dense.At(&p.crowd.byRow, e.Row)
	if changes.Has(entity.Created) {
		*sent = sentPose{handle: sent.handle, typed: sent.typed}
	}
	place := &f.Index.Places[e.Row]
	if place.Moving || place.Aiming || !changes.Has(entity.Created|entity.Moved|entity.Placed|entity.Attached) {
		return
	}
	p.follow(e)
	if e.Parent == entity.None {
		p.finish(e)
	} else if !sent.final {
		place.Aiming = true
		p.crowd.aiming = append(p.crowd.aiming, e.Row)
		p.recheck(e.Row)
	}
}

// followAim follows a seated person whose aim has changed lately, and reports whether that is over.
func (p crowdPublisher) followAim(row entity.Row) (over bool) {
	x, e := &p.frame.Index, p.sources.Table.At(row)
	if e.Removed {
		return true
	}
	p.follow(e)
	if e.Parent != entity.None && !p.crowd.byRow[row].final {
		x.Places[row].Site = x.Site(row) // which chooses its lane
		return false
	}
	if !x.Places[row].Moving {
		p.finish(e)
	}
	x.Places[row].Aiming = false
	p.recheck(row)
	return true
}

func (p crowdPublisher) recheck(row entity.Row) {
	p.close(p.notice(row, p.frame.Index.Site(row)), p.open(row))
}

func (p crowdPublisher) follow(e *entity.Entity) {
	table := p.sources.Table
	pose, date := table.LocalPose(e.Row), table.Posture(e.Row).Date
	if p.onWithheld(e) {
		pose, date = table.WorldPose(e.Row), e.Date
	}
	if p.crowd.byRow[e.Row].changesFrame(&pose) {
		deck := entity.None
		if pose.Vehicle != 0 && e.Parent == entity.None {
			deck = table.Support(e.Row)
		}
		p.frame.Decks.set(e.Row, deck)
	}
	p.send(e, &pose, date)
}

// send packs a person's record, or sends the pose reliably if a record would not do.
func (p crowdPublisher) send(e *entity.Entity, pose *people.Pose, date core.Time) {
	f, sent, player := p.frame, &p.crowd.byRow[e.Row], p.sources.Roster.At(e.Row)
	reframed := sent.changesFrame(pose)
	snap := player.Snaps != sent.snaps || !reframed && !pose.Position.Sub(sent.Position).Within(maxPersonStep)
	if date == sent.date && pose.Velocity == (geom.Vec{}) && pose.Position == sent.Position && !sent.final {
		pose.Velocity = sent.Velocity // settling is no change, or it would put the final pose off
	}
	if reframed || snap || !entity.SamePose(pose, &sent.Pose) {
		sent.Pose, sent.date, sent.changedAt = *pose, date, f.Now
		sent.unpacked, sent.final = true, false
	}
	switch {
	case reframed || snap:
		p.renew(e, snap)
	case sent.final:
	case f.Motion.Due && f.Now.Sub(sent.changedAt) >= restAfter || f.Now.Sub(sent.date) >= maxRecordAge:
		p.finish(e)
	case sent.maxSpeed != p.crowd.maxSpeed(player) || !pose.Position.Sub(sent.anchor).Within(anchorRange):
		p.restate(e, false, p.reporter(e))
	}
	if f.Motion.Due && !sent.final {
		p.pack(e, sent)
	}
}

// finish sends a person's pose reliably and at rest, unless viewers have that already.
func (p crowdPublisher) finish(e *entity.Entity) {
	if sent := &p.crowd.byRow[e.Row]; !sent.final {
		if !p.crowd.exposed {
			p.sources.Table.Settle(e.Row)
		}
		sent.Velocity = geom.Vec{}
		p.restate(e, false, p.reporter(e))
	}
}

// reporter returns the viewer whose own word a person's pose is, or None.
func (p crowdPublisher) reporter(e *entity.Entity) entity.Row {
	if p.sources.Roster.At(e.Row).MaxSpeed > 0 {
		return e.Row
	}
	return entity.None
}

// renew gives a person a new handle, so that no record is read in the wrong frame or drawn before its snap.
func (p crowdPublisher) renew(e *entity.Entity, snap bool) {
	sent := &p.crowd.byRow[e.Row]
	sent.nextHandle(e.Row)
	if p.frame.Exposed.Has(e.Row) && sent.handle == p.frame.CrowdOf(!p.crowd.exposed).byRow[e.Row].handle {
		sent.nextHandle(e.Row)
	}
	sent.snaps = p.sources.Roster.At(e.Row).Snaps
	p.expire(e.Row)
	p.restate(e, snap, entity.None)
}

func (s *sentPose) nextHandle(row entity.Row) {
	s.handle = wire.PersonHandle(row)<<personTagBits | (s.handle+1)%(1<<personTagBits)
}

// expire makes a person's record older than any that a viewer waits for.
func (p crowdPublisher) expire(row entity.Row) {
	near, far := p.frame.records(p.crowd, row)
	near.Beat, far.Beat = 0, 0
}

// restate sends a person's pose reliably.
func (p crowdPublisher) restate(e *entity.Entity, snap bool, except entity.Row) {
	f, sent := p.frame, &p.crowd.byRow[e.Row]
	sent.anchor, sent.maxSpeed = sent.Position, p.crowd.maxSpeed(p.sources.Roster.At(e.Row))
	sent.final = sent.Velocity == geom.Vec{}
	if sent.final {
		p.expire(e.Row)
	}
	n, start := p.notice(e.Row, f.Index.Site(e.Row)), p.open(e.Row)
	n.Except, n.Recheck = except, false
	n.Pose, n.Exposed = true, p.crowd.exposed
	Add(&p.scratch.Encoder, &p.messages, p.crowd.message(e, snap))
	p.close(n, start)
}

func (p crowdPublisher) pack(e *entity.Entity, sent *sentPose) {
	f := p.frame
	near, far := f.records(p.crowd, e.Row)
	still := sent.Velocity == geom.Vec{}
	if !sent.unpacked {
		if still {
			far.Beat = f.Motion.Beat
		}
		if still && f.Now.Sub(sent.changedAt) < stopRepeat {
			near.Beat = f.Motion.Beat
		}
		return
	}
	sent.unpacked = false
	packed := near.Packed.Person()
	packed.Pack(batch.Handle(sent.handle), sent.date.Tick(), &sent.Pose, still)
	near.Beat, near.Holder, near.Size = f.Motion.Beat, p.reporter(e), uint16(packed.Size())
	*far = *near
	if p.forms&Typed == 0 {
		sent.typed = nil
		return
	}
	if sent.typed == nil {
		sent.typed = new(wire.Person)
	}
	*sent.typed = p.crowd.message(e, false)
}
