package course

import (
	"fmt"
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
)

const (
	acceleration   = 8    // m/s²
	reportedSpeed  = 25   // m/s
	simulatedSpeed = 12   // m/s, at which a car holds its circle with a trailer
	lookAhead      = 0.35 // rad of the circle
	askEvery       = 1    // s between requests for the seat or the lease
)

// Role is a person of the game.
type Role struct {
	Lot  Lot
	Seat occupancy.Seat
}

// Subject returns the name under which the person joins.
func (r Role) Subject() string { return fmt.Sprintf("%s-seat-%d", r.Lot.Car(), r.Seat) }

// Roles lists the drivers and the passengers.
func (c Course) Roles() (roles []Role) {
	for _, lot := range c.Lots {
		roles = append(roles, Role{lot, 0})
		if lot.Passenger {
			roles = append(roles, Role{lot, 1})
		}
	}
	return roles
}

// Player is a client's game, for one connection.
type Player struct {
	Role
	View    *replica.Replica
	Parking bool // brake, and stay still

	car     core.VehicleID
	askIn   float64 // s
	driving bool    // with the lease
	height  float64 // m
	angle   float64 // rad
	speed   float64 // m/s
}

// Car returns the id of the player's car, or 0 until that has been in view.
func (p *Player) Car() core.VehicleID { return p.car }

// Seated reports whether the server has the player in the role's seat.
func (p *Player) Seated() bool {
	place, seated := p.View.Place()
	return seated && place == occupancy.Place{Vehicle: p.car, Seat: p.Seat}
}

// Handle takes each of the view's events.
func (p *Player) Handle(event core.Event) {
	switch e := event.(type) {
	case replica.Created:
		if e.Record == p.Lot.Car() {
			p.car = e.ID
		}
	case replica.AuthorityChanged:
		if e.Vehicle == p.car {
			p.driving, p.height, p.angle, p.speed = e.Local, e.Pose.Position.Y, p.Lot.angleOf(e.Pose.Position), e.Velocity.Len()
		}
	}
}

// Play does one frame's work.
func (p *Player) Play(seconds float64) error {
	car, inView := p.View.Vehicle(p.car)
	switch {
	case !inView:
	case !p.Seated():
		return p.askForSeat(seconds)
	case p.Seat != 0:
	case p.Lot.Simulated:
		return p.View.Steer(p.car, p.input(car.Motion), false)
	case p.driving && car.Local:
		return p.View.Drive(p.car, p.advance(seconds))
	}
	return nil
}

func (p *Player) askForSeat(seconds float64) error {
	if p.askIn -= seconds; p.askIn > 0 {
		return nil
	}
	p.askIn = askEvery
	return p.View.Enter(p.car, p.Seat)
}

// input steers for a point ahead on the circle.
func (p *Player) input(car authority.Motion) drive.Input {
	if p.Parking {
		return drive.Input{Brake: 1, Jump: true}
	}
	target := p.Lot.pointAt(p.Lot.angleOf(car.Position) + lookAhead)
	way := car.Rotation.Inverse().Rotate(target.Sub(car.Position))
	return drive.Input{
		Accelerate: min(max((simulatedSpeed-car.Velocity.Len())/2, 0), 1),
		Right:      min(max(-1.5*math.Atan2(way.X, way.Z), -1), 1),
	}
}

// advance moves the car along its circle.
func (p *Player) advance(seconds float64) authority.Motion {
	if p.Parking {
		p.speed = max(p.speed-2*acceleration*seconds, 0)
	} else {
		p.speed = min(p.speed+acceleration*seconds, reportedSpeed)
	}
	p.angle += p.speed / Radius * seconds
	pose := geom.Pose{Position: p.Lot.pointAt(p.angle), Rotation: geom.YUp.Heading(-p.angle)}
	pose.Position.Y = p.height
	return authority.Motion{
		Pose:       pose,
		Velocity:   pose.Rotation.Rotate(geom.V(0, 0, p.speed)),
		Spin:       geom.V(0, -p.speed/Radius, 0),
		Drivetrain: authority.Drivetrain{Speed: p.speed, OnGround: true},
	}
}
