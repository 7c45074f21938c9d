package sim

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// muzzleHeights are above a pose's position, in metres, by stance.
var muzzleHeights = [...]float64{people.Standing: 1.5, people.Crouching: 0.9, people.Prone: 0.25, people.Seated: 0.5}

// checkPeople ends a call that needs a world with people.
func (p *player) checkPeople() {
	if !p.players.World.Config().Streaming.People {
		p.players.Logger.Warn("simulated players walk and shoot only in a test with -people")
		arg.Check(core.ErrDisabled)
	}
}

// walk keeps the posture that is left out, but that a player who moves faces that way.
func (p *player) walk(a arg.List) error {
	p.checkPeople()
	next := p.gait.Or(people.Pose{})
	next.Velocity = a.At(1).Vec()
	if next.Velocity.X != 0 || next.Velocity.Y != 0 {
		next.Heading = geom.Atan2(-next.Velocity.X, next.Velocity.Y)
	}
	next = bind.WithPosture(next, a.At(2).Only("heading", "pitch", "stance", "bits"))
	arg.Check(next.Validate())
	p.gait = core.Some(next)
	return nil
}

// stride moves the player on by one frame, from wherever the replica has them.
func (p *player) stride() {
	pose, walks := p.gait.Get()
	drawn, known := p.DrawnPerson(p.ID)
	if !walks || !known {
		return
	}
	pose.Position = drawn.Position.AddScaled(pose.Velocity, Step.Seconds())
	if place, seated := p.Place(); seated {
		pose.Vehicle, pose.Stance = place.Vehicle, people.Seated
	}
	_ = p.SetPose(pose) // refused only at the edge of the world
}

func (p *player) shoot(a arg.List) error {
	p.checkPeople()
	target, weapon := a.At(1).Position(), stats.Weapon(a.At(2).Label())
	return p.do("shoot", 0, func() error {
		self, known := p.DrawnPerson(p.ID)
		if !known {
			return core.ErrUnknownPlayer
		}
		muzzle := self.Position.Add(geom.Vec{Z: muzzleHeights[self.Stance]})
		_, err := p.Shoot(shots.Ray{Origin: muzzle, Direction: target.Sub(muzzle), Reach: shots.MaxReach}, weapon)
		return err
	})
}

func (ps *Players) viewPlayer(a arg.List) lua.Value {
	p, joined := ps.joined[a.At(0).Player()]
	if !joined {
		return nil
	}
	if drawn, inView := p.DrawnPerson(a.At(1).Player()); inView {
		return bind.PoseTable(drawn.Pose)
	}
	return nil
}
