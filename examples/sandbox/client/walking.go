package client

import (
	"errors"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
)

const (
	walkSpeed, sprintSpeed = 5, 11 // m/s
	jumpSpeed              = 5     // m/s
	turnRate               = 2.6   // rad/s
	sprintCost             = 20    // points of stamina a second
	swimDepth              = 1.2   // m from the surface to the feet
	stepHeight             = 0.5   // m that a person steps up on to a vehicle
	deckRange              = 1.8   // m above a deck within which a person goes with it, which is more than a jump
)

// body is a player on foot.
type body struct {
	position geom.Vec // m, of the feet, in the world
	heading  float64  // rad
	climb    float64  // m/s
	winded   bool     // out of stamina, until Shift is let go
	deck     deck
}

// deck is the vehicle under a person's feet. The zero value is none.
type deck struct {
	id     core.VehicleID
	pose   geom.Pose // as it was drawn when it was found
	height float64   // m, of its top there, in the world
}

// walk moves the player by the keys, and reports the pose, the stamina spent and any landing.
func (p *player) walk() error {
	const dt = physics.StepSeconds
	b, in := &p.body, p.keys.input()
	if drawn, inView := p.Drawn(b.deck.id); inView {
		b.rideTo(drawn.Pose)
	}
	speed, err := p.pace(in.Accelerate != 0)
	b.heading -= in.Right * turnRate * dt
	b.climb = max(b.climb-physics.StandardGravity*dt, -shared.MaxFallSpeed)
	velocity := geom.YUp.Heading(b.heading).Rotate(geom.V(0, 0, in.Accelerate*speed))
	under, blocked := p.deckUnder(b.position.AddScaled(velocity, dt))
	if blocked {
		velocity = geom.Vec{}
		under, _ = p.deckUnder(b.position)
	}
	b.position, b.deck = b.position.AddScaled(geom.V(velocity.X, b.climb, velocity.Z), dt), under

	solid := p.land.FloorAt(b.position.X, b.position.Z)
	if under.id != 0 {
		solid = max(solid, under.height)
	}
	if floor := max(solid, shared.WaterLevel-swimDepth); b.position.Y <= floor {
		if floor == solid && b.climb < -2*jumpSpeed {
			err = errors.Join(err, p.ReportLanding(-b.climb))
		}
		b.position.Y, b.climb = floor, 0
		if p.keys.held("Space") {
			b.climb = jumpSpeed
		}
	}
	velocity.Y = b.climb
	return errors.Join(err, p.SetPose(b.pose(velocity)))
}

// pace returns the speed on foot in m/s, and spends stamina on a sprint.
func (p *player) pace(moving bool) (float64, error) {
	stamina, _ := p.Stamina(p.Self())
	shift := p.keys.held("ShiftLeft") || p.keys.held("ShiftRight")
	p.body.winded = shift && (p.body.winded || stamina.Value < 1)
	if shift && moving && !p.body.winded {
		return sprintSpeed, p.Spend(sprintCost * physics.StepSeconds)
	}
	return walkSpeed, nil
}

// deckUnder looks for a vehicle under a point, and reports whether the point is in a wall of the present deck.
func (p *player) deckUnder(feet geom.Vec) (highest deck, blocked bool) {
	knee := feet.Add(geom.V(0, stepHeight, 0))
	for v := range p.Vehicles() {
		drawn, _ := p.Drawn(v.ID)
		down := physics.Ray{Origin: drawn.ToLocal(knee), Direction: drawn.Rotation.Inverse().Rotate(geom.V(0, -1, 0)), Reach: stepHeight + deckRange}
		hit, found := v.Physics.Cast(physics.Cast{Ray: down})
		height := knee.Y - hit.Distance
		switch {
		case !found || hit.OnWheel:
		case hit.Distance == 0:
			blocked = blocked || v.ID == p.body.deck.id
		case highest.id == 0 || height > highest.height:
			highest = deck{v.ID, drawn.Pose, height}
		}
	}
	return highest, blocked
}

// rideTo keeps the body's place and heading on its deck, which has moved to a pose.
func (b *body) rideTo(pose geom.Pose) {
	b.position = pose.ToWorld(b.deck.pose.ToLocal(b.position))
	b.heading += geom.YUp.Yaw(pose.Rotation) - geom.YUp.Yaw(b.deck.pose.Rotation)
}

// pose returns what to report, at a velocity over the ground or the deck. On a deck it is in that one's frame.
func (b *body) pose(velocity geom.Vec) people.Pose {
	if b.deck.id == 0 {
		return people.Pose{Position: b.position, Velocity: velocity, Heading: b.heading}
	}
	frame := b.deck.pose
	return people.Pose{
		Vehicle:  b.deck.id,
		Position: frame.ToLocal(b.position),
		Velocity: frame.Rotation.Inverse().Rotate(velocity),
		Heading:  b.heading - geom.YUp.Yaw(frame.Rotation),
	}
}
