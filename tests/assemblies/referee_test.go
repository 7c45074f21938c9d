package assemblies_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// ownPhysics is a trucker whose game simulates the whole assembly, and reports every member.
type ownPhysics struct {
	trucker
	space   *physics.Space
	members []core.VehicleID
	strain  float64 // the most so far
}

func (t trucker) withPhysics(terrain physics.Terrain) *ownPhysics {
	y := t.y
	p := &ownPhysics{trucker: t, space: rig.Must(physics.NewSpace(physics.Config{Terrain: terrain})), members: y.Cars.Assembly(t.truck)[1:]}
	for _, id := range y.Cars.Assembly(t.truck) {
		v := y.Get(id)
		y.OK(p.space.Add(id, v.Physics, vehicles.BodyMotion(v.Physics, &v.Motion)))
		if a, attached := y.Cars.Attachment(id); attached {
			y.OK(p.space.AddJoint(physics.JointID(id), a.Joint(id)))
		}
	}
	return p
}

func (p *ownPhysics) read(id core.VehicleID) (reading vehicles.Reading) {
	p.y.OK(reading.Read(p.space, id, p.y.Get(id).Physics))
	return reading
}

func (p *ownPhysics) drive(in drive.Input, length time.Duration) {
	p.y.T.Helper()
	p.y.OK(p.space.SetInput(p.truck, in))
	for range length / rig.TickTime {
		p.y.OK(p.space.Step())
		p.y.OK(p.space.Step())
		var poses []vehicles.MemberPose
		for _, id := range p.members {
			poses = append(poses, vehicles.MemberPose{Vehicle: id, Pose: p.read(id).Pose})
		}
		p.y.OK(p.report(p.read(p.truck).Motion, poses...))
		p.strain = max(p.strain, p.y.Cars.Strain(p.truck))
	}
}

func (y yard) refereed(name string) core.VehicleID {
	d := y.ReadyMade(name, vehicles.ModeClient, geom.Vec{})
	d.Settings.Referee = true
	return y.Create(d)
}

func (y yard) tow(name string, a vehicles.Attachment) core.VehicleID {
	id := y.Create(y.ReadyMade(name, vehicles.ModeClient, rig.East(99)))
	y.OK(y.Cars.Attach(id, a))
	return id
}

func roadOf(height func(z float64) float64) physics.Terrain {
	return rig.Must(physics.NewHeightfield(physics.HeightfieldConfig{
		X: -200, Z: -40, CellSize: 4, Columns: 101, Rows: 300, Height: func(_, z float64) float64 { return height(max(z-20, 0)) },
	}))
}

// With its engine stopped, a root goes only as its members push and pull it.
func TestAnHonestHaulierIsNotBlamed(t *testing.T) {
	roads := map[string]physics.Terrain{
		"down a hill": roadOf(func(z float64) float64 { return -0.15 * (math.Hypot(z, 30) - 30) }),
		"over waves":  roadOf(func(z float64) float64 { return 2 * (math.Cos(z/10) - 1) }),
	}
	carWithTruck := func(a vehicles.Attachment) func(yard) core.VehicleID {
		return func(y yard) core.VehicleID {
			a.Parent = y.refereed("car")
			y.tow("truck", a)
			return a.Parent
		}
	}
	for name, build := range map[string]func(yard) core.VehicleID{
		"a laden semi": func(y yard) core.VehicleID {
			semi := y.refereed("semi")
			trailer := y.tow("semitrailer", vehicles.Attachment{Parent: semi})
			y.tow("truck", fastenedAt(trailer, geom.V(0, 1.3, -1)))
			return semi
		},
		"a truck on a rope": carWithTruck(vehicles.Attachment{Kind: physics.RopeJoint, Length: 6}),
		"a truck on a bar":  carWithTruck(vehicles.Attachment{Hitch: core.Some(rig.North(-2.5)), Coupler: core.Some(geom.V(0, -0.3, 4.5))}),
	} {
		for way, road := range roads {
			t.Run(name+" "+way, func(t *testing.T) {
				y := newYard(t)
				game := y.trucker(build(y)).withPhysics(road)
				game.drive(rig.FlatOut, 5*time.Second)
				y.OK(y.Cars.Update(game.truck, vehicles.Patch{Immobilized: core.Some(true)}))
				game.drive(drive.Input{}, 35*time.Second)
				y.Within("the strain", game.strain, 0, 0.1)
				y.Within("the distance driven", y.Get(game.truck).Position.Z, 50, 1000)
				got, want := y.Get(game.members[0]), game.read(game.members[0])
				y.Within("the error in the member's position", got.Position.Dist(want.Position), 0, 0.02)
				y.Within("the error in its velocity", got.Velocity.Dist(want.Velocity), 0, 0.5)
			})
		}
	}
}

func TestATrailerDoesNotHideACheat(t *testing.T) {
	y := newYard(t)
	semi := y.refereed("semi")
	y.tow("semitrailer", vehicles.Attachment{Parent: semi})
	driver, start := y.trucker(semi), y.Get(semi).Position
	const acceleration = 12 // m/s²
	var err error
	for seconds := 0.0; err == nil && seconds < 3; seconds += rig.TickTime.Seconds() {
		err = driver.report(rig.Moving(start.Add(rig.North(acceleration*seconds*seconds/2)), rig.North(acceleration*seconds)))
	}
	y.Refused(err, core.ErrImplausible)
}
