package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// ride is a vehicle that a game simulates under a lease.
type ride struct {
	id     core.VehicleID
	motion authority.Motion
	at     core.Time // of the motion, on the game's clock

	footing footing
	swings  bool // the game gives its members' poses

	// Only a refereed vehicle is worth real physics.
	space   *physics.Space
	model   *physics.Model
	reading vehicles.Reading
}

func (p *player) newRide(v *vehicles.State, from authority.Motion) *ride {
	ride := &ride{id: v.ID, motion: from, at: p.gameClock.Now(), swings: p.run.oneIn(2)}
	if v.Record == refereed && v.Physics != nil {
		space, err := physics.NewSpace(physics.Config{Terrain: ground, Up: p.run.config.World.Up})
		p.run.must(err)
		p.run.must(space.Add(v.ID, v.Physics, vehicles.BodyMotion(v.Physics, &from)))
		ride.space, ride.model = space, v.Physics
		p.run.tally.count("ride", "refereed")
	}
	return ride
}

// drive moves a ride for one frame, and reports it.
func (p *player) drive(ride *ride) {
	if pose := ride.motion.Pose; ride.space == nil && ride.footing.follow(p, &pose) && ride.keepsUp(p, pose.Position) {
		ride.motion.Pose, ride.at = pose, p.gameClock.Now()
		if p.DriveOn(ride.id, ride.footing.deck, standing(ride.footing.local)) == nil {
			return
		}
		ride.footing = footing{}
	}
	p.advance(ride)
	var members []vehicles.MemberPose
	if ride.swings {
		members = swing(p, ride.id, ride.motion.Pose, p.input.Right)
	}
	_ = p.DriveAssembly(ride.id, ride.motion, members...)
}

// assemblyReader is a world or a game.
type assemblyReader interface {
	Assembly(core.VehicleID) []core.VehicleID
	Attachment(core.VehicleID) (vehicles.Attachment, bool)
}

// swing returns the poses of a root's members, with each joint turned by an angle if it allows that.
func swing(from assemblyReader, root core.VehicleID, at geom.Pose, angle float64) []vehicles.MemberPose {
	poses := []vehicles.MemberPose{{Vehicle: root, Pose: at}}
	for _, id := range from.Assembly(root) {
		a, _ := from.Attachment(id)
		if parent := slices.IndexFunc(poses, func(m vehicles.MemberPose) bool { return m.Vehicle == a.Parent }); parent >= 0 {
			local := a.Close(geom.Pose{Position: geom.V(0, 0, -20), Rotation: geom.YUp.Heading(angle)})
			poses = append(poses, vehicles.MemberPose{Vehicle: id, Pose: poseFrom(poses[parent].Pose, local)})
		}
	}
	return poses[1:]
}

// advance brings a ride up to the game's clock.
func (p *player) advance(ride *ride) {
	const physicsStep = time.Second / physics.StepRate
	r, now := p.run, p.gameClock.Now()
	if ride.space == nil {
		speed := topSpeed * min(max(1.5*p.input.Accelerate, 0), 1)
		ride.motion = r.cruise(ride.motion, speed, p.input.Right, now.Sub(ride.at).Seconds())
		ride.motion.Drivetrain.Horn, ride.at = p.horn, now
		return
	}
	v, _ := p.Vehicle(ride.id)
	r.must(cmp.Or(ride.space.SetTuning(ride.id, v.Tuning), ride.space.SetFuel(ride.id, v.Fuel)))
	for ; now.Sub(ride.at) >= physicsStep; ride.at = ride.at.Add(physicsStep) {
		r.must(ride.space.SetInput(ride.id, p.input))
		r.must(ride.space.Step())
	}
	r.must(ride.reading.Read(ride.space, ride.id, ride.model))
	ride.motion = ride.reading.Motion
}

// cruise moves a vehicle along an arc at a speed in m/s, and turns it back at the edge of the map.
func (r *run) cruise(from authority.Motion, speed, right, seconds float64) authority.Motion {
	if speed == 0 {
		return standing(from.Pose)
	}
	up := r.config.World.Up
	turn := -right // rad/s
	rotation := up.Heading(up.Yaw(from.Rotation) + turn*seconds)
	ahead := geom.Pose{Rotation: rotation}.ToWorld(geom.V(0, 0, 1))
	if r.level(from.Position).Len() > 1.5*r.config.World.Streaming.In && ahead.Dot(from.Position) > 0 {
		turn += 3
		rotation = up.Heading(up.Yaw(from.Rotation) + turn*seconds)
	}
	return authority.Motion{
		Pose:       geom.Pose{Position: from.Position.AddScaled(ahead, speed*seconds), Rotation: rotation},
		Velocity:   ahead.Scale(speed),
		Spin:       up.Vec().Scale(turn),
		Drivetrain: authority.Drivetrain{Speed: speed, Throttle: speed / topSpeed, Steering: right, Gear: int8(1 + speed/10), OnGround: true},
	}
}
