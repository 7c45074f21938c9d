package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// What a client's word that it stands on a carrier is held to.
const (
	deckSlack = 1  // m
	deckReach = 50 // m from the origin of a carrier without Physics, whose size is unknown
	// The client may have drawn the carrier where it was so long ago, or where it will be so soon.
	maxDeckLag  = time.Second
	maxDeckLead = 500 * time.Millisecond
)

// Carrier returns the vehicle that another stands on, and its motion in that one's frame, if it is carried.
func (rd Reader) Carrier(id core.VehicleID) (Relative, bool) {
	table := rd.source.table
	e := rd.source.get(id)
	if e == nil || !table.StillCarried(e.Row) {
		return Relative{}, false
	}
	on := table.Carriage(e.Row)
	return Relative{table.At(on.Carrier).VehicleID(), on.Pose, on.Velocity, on.Spin}, true
}

// SupplyOn is [Editor.Supply] for a vehicle that stands on another, with its motion in that carrier's frame.
// It then goes with the carrier by itself, so call it again only while it moves on the deck. Supply takes it off.
func (ed Editor) SupplyOn(id, carrier core.VehicleID, local authority.Motion) error {
	e, err := ed.editEvenIfFull(id)
	relative := Relative{carrier, local.Pose, local.Velocity, local.Spin}
	if err := cmp.Or(err, local.Validate(), relative.Validate()); err != nil {
		return err
	}
	r := ed.registry
	below, err := r.find(carrier)
	if err := cmp.Or(err, e.checkRoot(), e.Mode.Require(ModeHost)); err != nil {
		return err
	}
	if err := r.checkCarrier(e, below); err != nil {
		return err
	}
	now := r.clock.Now()
	r.burnFuel(e, now)
	on := carriageOf(below, &relative)
	r.motions.setCarried(e, &on, &local.Drivetrain, nil, now)
	return nil
}

func carriageOf(carrier *entry, relative *Relative) entity.Carriage {
	pose := geom.Pose{Position: relative.Position, Rotation: relative.Rotation.Unit()}
	return entity.Carriage{Carrier: carrier.Row, Pose: pose, Velocity: relative.Velocity, Spin: relative.Spin, Follows: true}
}

// setReported stores a lease holder's checked motion. It goes on the carrier that the holder names, if that is believable.
func (m *motions) setReported(e *entry, motion *authority.Motion, relative *Relative, members []MemberPose, date core.Time) {
	if relative.To != 0 {
		if on, believed := m.believe(e.Row, relative, motion.Position, e.radius(), date); believed {
			m.limitDeckClaims(&on, motion, date)
			m.setCarried(e, &on, &motion.Drivetrain, members, date)
			return
		}
	}
	m.table.EndCarriage(e.Row)
	m.setAssembly(e, motion, members, date)
}

// deckSpeed returns the speed in m/s that a carrier lends a holder's sample at a position. One that is no heavier
// lends none, or a racer could claim to stand on a rival.
func (s *store) deckSpeed(e *entry, relative *Relative, position geom.Vec, now core.Time) float64 {
	if relative.To == 0 {
		return 0
	}
	on, believed := s.believe(e.Row, relative, position, e.radius(), now)
	if !believed {
		return 0
	}
	if carrier := s.byRow[on.Carrier].Physics; carrier != nil && e.Physics != nil && carrier.Mass() <= e.Physics.Mass() {
		return 0
	}
	return s.deckUnder(&on, now).Velocity.Len()
}

// deckUnder returns the motion of the deck where a carriage is.
func (s *store) deckUnder(on *entity.Carriage, date core.Time) authority.Motion {
	return s.table.OnCarrier(&entity.Carriage{Carrier: on.Carrier, Pose: on.Pose}, date)
}

// limitDeckClaims cuts a velocity and a spin over a deck down to what the checked motion in the world leaves room for.
func (s *store) limitDeckClaims(on *entity.Carriage, checked *authority.Motion, date core.Time) {
	const spinTolerance = 0.5 // rad/s
	deck := s.deckUnder(on, date)
	on.Velocity = limitLength(on.Velocity, checked.Velocity.Dist(deck.Velocity)+speedTolerance)
	on.Spin = limitLength(on.Spin, checked.Spin.Dist(deck.Spin)+spinTolerance)
}

// setCarried stores a root's place on a carrier.
func (m *motions) setCarried(e *entry, on *entity.Carriage, drivetrain *authority.Drivetrain, members []MemberPose, date core.Time) {
	if before := m.table.Carriage(e.Row); before != nil && len(e.members) > 0 { // so that they trail by its travel on the deck alone
		e.Pose = m.table.OnCarrier(before, date).Pose
	}
	date = max(date, e.Date)
	world := m.table.OnCarrier(on, date)
	world.Drivetrain = *drivetrain
	m.setAssembly(e, &world, members, date)
	m.table.SetCarriage(e.Row, *on)
	if len(members) == 0 && on.Velocity == (geom.Vec{}) && on.Spin == (geom.Vec{}) { // it may be the last word on it
		m.haltMembers(e)
	}
}

// believe returns the carriage for a client's valid word that something of a radius stands on a vehicle. That must be on the
// vehicle's hull, and must have been at the checked position a moment ago, so that a standing carrier gives no reach at all.
func (s *store) believe(row entity.Row, relative *Relative, checked geom.Vec, radius float64, date core.Time) (entity.Carriage, bool) {
	carrier := s.get(relative.To)
	if carrier == nil || !carrier.bears(relative.Position, radius) || !s.table.MayCarry(carrier.Row, row) {
		return entity.Carriage{}, false
	}
	on := carriageOf(carrier, relative)
	deck := s.deckUnder(&on, date)
	behind := deck.Position.Sub(checked)
	lag := behind.Dot(deck.Velocity) / cmp.Or(deck.Velocity.Dot(deck.Velocity), 1)
	travel := deck.Velocity.Scale(min(max(lag, -maxDeckLead.Seconds()), maxDeckLag.Seconds()))
	const bend = 0.25 // m that the deck's path may stray from a straight line in each metre
	return on, behind.Dist(travel) <= deckSlack+float64(bend*travel.Len())
}

// bears reports whether something of a radius, at a point in a vehicle's frame, could touch it.
func (e *entry) bears(point geom.Vec, radius float64) bool {
	if e.Physics == nil {
		return point.Len() <= deckReach
	}
	return nearHull(e.Physics, point, radius)
}

func nearHull(model *physics.Model, point geom.Vec, radius float64) bool {
	hull := model.Bounds()
	return point.Dist(point.Max(hull.Min).Min(hull.Max)) <= radius+deckSlack
}

// stepOnDeck has a person who has just got out of a vehicle go with the deck under the exit, which is the vehicle's own or its carrier's.
func (s *store) stepOnDeck(person entity.Row, from *entry) {
	standing, root := s.table.At(person), s.table.Root(from.Row)
	deck, place := from, entity.PoseIn(s.table.WorldMotion(from.Row).Pose, standing.Pose)
	if !deck.isUnder(place.Position) && s.table.StillCarried(root) {
		on := s.table.Carriage(root) // which holds even if the carrier has moved since the last tick
		deck, place = s.byRow[on.Carrier], entity.PoseFrom(on.Pose, entity.PoseIn(s.table.At(root).Pose, standing.Pose))
	}
	if deck.isUnder(place.Position) {
		pose := s.table.WorldPose(person)
		pose.Position, pose.Heading = place.Position, geom.YUp.Yaw(place.Rotation)
		s.table.SetPose(person, deck.Row, &pose, standing.Date)
	}
}

// isUnder reports whether a vehicle's hull is a short drop below a point in its frame.
func (e *entry) isUnder(point geom.Vec) bool {
	const drop = 1.5 // m
	if e.Physics == nil {
		return false
	}
	hit, found := e.Physics.Cast(physics.Cast{Ray: physics.Ray{Origin: point, Direction: geom.V(0, -1, 0), Reach: drop}})
	return found && !hit.OnWheel && hit.Distance > 0
}

// Bears reports whether a person could stand or jump at a point in the frame of the vehicle in a row.
// A vehicle without a model counts as the stand-in, as the claim gives a person all of its travel.
func (s rows) Bears(row entity.Row, point geom.Vec, standIn *physics.Model) bool {
	const reach = 2 // m
	return nearHull(cmp.Or(s.registry.byRow[row].Physics, standIn), point, reach)
}
