package client

import (
	"cmp"
	"errors"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	obstacleRange = 25                   // m between the spheres round two vehicles
	bounceSteps   = physics.StepRate / 5 // that a vehicle may be off its deck and still count as on it
)

// localPhysics stands for a game engine under client authority: it moves the leased
// vehicle and its trailers in a space of its own, and reports the motion and the damage.
type localPhysics struct {
	replica   *replica.Replica
	space     *physics.Space
	root      *localBody
	bodies    map[core.VehicleID]*localBody // the root and its trailers
	obstacles []core.VehicleID

	deck    core.VehicleID // that the root stands on, or 0
	offDeck int            // steps since it touched that
}

// newLocalPhysics carries on from the motion that came with the lease.
func newLocalPhysics(r *replica.Replica, terrain physics.Terrain, v replica.Vehicle, lease replica.AuthorityChanged) (*localPhysics, error) {
	space, err := physics.NewSpace(physics.Config{Terrain: terrain})
	if err != nil {
		return nil, err
	}
	v.Motion = authority.Motion{Pose: lease.Pose, Velocity: lease.Velocity, Spin: lease.Spin}
	root, err := newLocalBody(space, v)
	if err != nil {
		return nil, err
	}
	l := &localPhysics{replica: r, space: space, root: root, bodies: map[core.VehicleID]*localBody{v.ID: root}}
	return l, cmp.Or(l.matchAssembly(), l.placeObstacles())
}

func (l *localPhysics) step(in drive.Input) error {
	// The obstacles are placed after the step, so that a deck is read where it is drawn.
	if err := cmp.Or(l.matchAssembly(), l.space.SetInput(l.root.id, in), l.space.Step(), l.placeObstacles()); err != nil {
		return err
	}
	var trailers []vehicles.MemberPose
	for _, id := range l.replica.Assembly(l.root.id) {
		body := l.bodies[id]
		if err := body.afterStep(l.replica); err != nil {
			return err
		}
		if body != l.root {
			trailers = append(trailers, vehicles.MemberPose{Vehicle: id, Pose: body.reading.Pose})
		}
	}
	l.findDeck()
	if deck, carried := l.replica.Drawn(l.deck); carried {
		return l.replica.DriveOn(l.root.id, l.deck, vehicles.MotionOn(&deck.Motion, &l.root.reading.Motion), trailers...)
	}
	return l.replica.DriveAssembly(l.root.id, l.root.reading.Motion, trailers...)
}

// matchAssembly lets go of what has been unhitched, and joins on what has been hitched.
func (l *localPhysics) matchAssembly() (err error) {
	assembly := l.replica.Assembly(l.root.id)
	for id := range l.bodies {
		if !slices.Contains(assembly, id) {
			delete(l.bodies, id)
			err = errors.Join(err, l.space.Remove(id))
		}
	}
	for _, id := range assembly {
		if l.bodies[id] == nil {
			err = errors.Join(err, l.addTrailer(id))
		}
	}
	return err
}

func (l *localPhysics) addTrailer(id core.VehicleID) error {
	if i := slices.Index(l.obstacles, id); i >= 0 {
		l.obstacles = slices.Delete(l.obstacles, i, i+1)
		_ = l.space.Remove(id) // it is there
	}
	v, _ := l.replica.Vehicle(id)
	body, err := newLocalBody(l.space, v)
	if err != nil {
		return err
	}
	l.bodies[id] = body
	attachment, _ := l.replica.Attachment(id)
	return l.space.AddJoint(physics.JointID(id), attachment.Joint(id))
}

// placeObstacles puts the other vehicles where they are drawn, to be hit or stood on.
func (l *localPhysics) placeObstacles() (err error) {
	var placed []core.VehicleID
	for v := range l.replica.Vehicles() {
		drawn, _ := l.replica.Drawn(v.ID)
		gap := drawn.Position.Dist(l.root.reading.Position) - v.Physics.Radius() - l.root.model.Radius()
		if gap > obstacleRange || l.movesAlong(v.ID) {
			continue
		}
		placed = append(placed, v.ID)
		if motion := vehicles.BodyMotion(v.Physics, &drawn.Motion); l.space.Has(v.ID) {
			err = errors.Join(err, l.space.Carry(v.ID, motion))
		} else {
			err = errors.Join(err, l.space.AddObstacle(v.ID, v.Physics, motion))
		}
	}
	for _, id := range l.obstacles {
		if !slices.Contains(placed, id) {
			err = errors.Join(err, l.space.Remove(id))
		}
	}
	l.obstacles = placed
	return err
}

// movesAlong reports whether a vehicle is one of the bodies, or rides on one. As an obstacle, a car would hold its ferry back.
func (l *localPhysics) movesAlong(id core.VehicleID) bool {
	for id != 0 && l.bodies[id] == nil {
		drawn, _ := l.replica.Drawn(id)
		id = drawn.On
	}
	return id != 0
}

func (l *localPhysics) findDeck() {
	l.offDeck++
	if support := l.root.reading.Support; support != 0 {
		l.deck, l.offDeck = support, 0
	}
	if l.offDeck > bounceSteps {
		l.deck = 0
	}
}

// body returns the body of a vehicle that is moved here, or nil. It may be called without a lease, on nil.
func (l *localPhysics) body(id core.VehicleID) *localBody {
	if l == nil {
		return nil
	}
	return l.bodies[id]
}
