package main

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// deckSpeed is the speed in m/s at which a game's vehicle or character falls off a deck.
const deckSpeed = 25

// footing is where a game has a vehicle or its character on a deck. The zero value is on none.
type footing struct {
	deck  core.VehicleID
	local geom.Pose
}

// follow moves a pose with the deck as the game sees it, and reports whether it is on that.
// It steps on to the player's deck when it is over the hull, and off when the deck goes, jumps or is too fast.
func (f *footing) follow(p *player, pose *geom.Pose) bool {
	const margin = 1.5 // m
	id := f.deck
	if id == 0 {
		id = p.deck
	}
	deck, inView := p.seen(id)
	if !inView || deck.Velocity.Len() > deckSpeed || p.run.calm && f.deck == 0 {
		*f = footing{}
		return false
	}
	if f.deck == 0 {
		v, _ := p.Vehicle(id)
		local := poseIn(deck.Pose, *pose)
		if v.Physics == nil {
			return false
		}
		if hull := v.Physics.Bounds(); local.Position.Dist(local.Position.Max(hull.Min).Min(hull.Max)) > margin {
			return false
		}
		*f, p.deck = footing{id, local}, 0
	}
	next := poseFrom(deck.Pose, f.local)
	underfoot := deck.Velocity.Add(deck.Spin.Cross(next.Position.Sub(deck.Position)))
	if underfoot.Len() > 1.5*deckSpeed || next.Position.Dist(pose.Position) > 1.5*deckSpeed*max(p.run.config.Tick, p.run.config.Step).Seconds() {
		*f = footing{}
		return false
	}
	*pose = next
	return true
}

// seen returns where the game shows a vehicle.
func (p *player) seen(id core.VehicleID) (authority.Motion, bool) {
	if p.client != nil {
		drawn, inView := p.client.Drawn(id)
		return drawn.Motion, inView
	}
	v, inView := p.Vehicle(id)
	return v.Motion, inView
}

func standing(pose geom.Pose) authority.Motion {
	return authority.Motion{Pose: pose, Drivetrain: authority.Drivetrain{OnGround: true}}
}

// poseIn returns a pose of the world in a frame, and poseFrom undoes that.
func poseIn(frame, pose geom.Pose) geom.Pose {
	return geom.Pose{Position: frame.ToLocal(pose.Position), Rotation: frame.Rotation.Inverse().Mul(pose.Rotation).Unit()}
}

func poseFrom(frame, local geom.Pose) geom.Pose {
	return geom.Pose{Position: frame.ToWorld(local.Position), Rotation: frame.Rotation.Mul(local.Rotation).Unit()}
}

// keepsUp reports whether a ride may go with its deck to a position, and takes it off if not. A direct player sees the
// deck move in jerks, and must still keep to the protocol's bound on one step, to which only a heavier deck adds.
func (ride *ride) keepsUp(p *player, to geom.Vec) bool {
	const slack = 1 // m
	own, _ := p.Vehicle(ride.id)
	deck, _ := p.Vehicle(ride.footing.deck)
	longest := slack + topSpeed*p.run.config.Step.Seconds()
	if own.Physics == nil || deck.Physics == nil || deck.Physics.Mass() > own.Physics.Mass() {
		longest += deck.Velocity.Len() * p.run.config.Tick.Seconds()
	}
	if p.client == nil && to.Dist(ride.motion.Position) > longest {
		ride.footing = footing{}
	}
	return ride.footing.deck != 0
}
