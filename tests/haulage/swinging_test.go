package haulage_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// swingAtACar has a holder report its trailer going round the hitch at some rad/s, beside a parked car. The semi
// first shunts to and fro by some metres. It returns the car's health and the trailer's highest speed.
func swingAtACar(t *testing.T, witnesses vehicles.Witnesses, spin, shunt float64) (health, fastest float64) {
	config := motorpool.Config{Vehicles: vehicles.Rules{Witnesses: witnesses}}
	config.Physics.Terrain = rig.Tarmac
	r := rig.New(t, motorpooltest.Config{World: config})
	semi := r.Create(r.ReadyMade("semi", vehicles.ModeClient, geom.Vec{}))
	trailer := attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
	car := r.Create(r.ReadyMade("car", vehicles.ModeServer, geom.V(9, 0, -3)))
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.OK(r.Cars.Seat(semi, 1, occupancy.Driver))
	r.Run(time.Second)
	driver := r.World.As(1)
	epoch := rig.Must(driver.Lease(semi))
	a, _ := r.Cars.Attachment(trailer)
	joint, start := a.Joint(trailer), r.Get(semi).Pose
	for i := range 150 {
		r.Run(rig.TickTime)
		pose := start
		pose.Position.Z += shunt * float64(i%2)
		turned := geom.YUp.Heading(spin * float64(i) * rig.TickTime.Seconds())
		member := geom.Pose{Position: pose.ToWorld(joint.AnchorA).Sub(turned.Rotate(joint.AnchorB)), Rotation: turned}
		sample := authority.Sample{Epoch: epoch, Tick: r.Clock.Now().Tick(), Motion: authority.Motion{Pose: pose}}
		r.OK(driver.MoveAssembly(semi, sample, vehicles.MemberPose{Vehicle: trailer, Pose: member}))
		fastest = max(fastest, r.SpeedOf(trailer))
	}
	return r.Get(car).Damage.Health, fastest
}

func TestAStandingSemiCannotSwingItsTrailerIntoACar(t *testing.T) {
	for _, spin := range []float64{-8, -3, 3, 8} {
		if health, fastest := swingAtACar(t, vehicles.Witnesses{}, spin, 0); health < 0.99 || fastest > 2.5 {
			t.Errorf("at %v rad/s the trailer reached %.1f m/s, and left the car a health of %.2f", spin, fastest, health)
		}
	}
}

func TestASwungTrailerHasAWitnessesLimits(t *testing.T) {
	for _, spin := range []float64{-8, -3, 3, 8} {
		if health, _ := swingAtACar(t, vehicles.Witnesses{NoWrecking: true, Floor: 0.9}, spin, 1); health < 0.899 || health > 0.901 {
			t.Errorf("at %v rad/s the car was left a health of %.3f, want the floor of 0.9", spin, health)
		}
	}
}

func TestTheSwingsOfRealPhysicsAreNotHeldBack(t *testing.T) {
	for name, a := range map[string]vehicles.Attachment{"semitrailer": {}, "trailer": {Hitch: core.Some(geom.V(0, -0.3, -3.5))}, "car": {Kind: physics.RopeJoint, Length: 8}} {
		t.Run(name, func(t *testing.T) {
			game, server := onTarmac(t), onTarmac(t)
			semi := game.Create(game.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
			server.Create(server.ReadyMade("semi", vehicles.ModeClient, geom.Vec{}))
			a.Parent = semi
			member := attach(game, name, a)
			attach(server, name, a)
			server.OK(server.World.JoinDirect(1, motorpool.Spawn{}))
			server.OK(server.Cars.Seat(semi, 1, occupancy.Driver))
			game.Run(3 * time.Second)
			server.Run(3 * time.Second)
			driver := server.World.As(1)
			epoch := rig.Must(driver.Lease(semi))
			var worst float64
			for _, in := range []drive.Input{{Accelerate: 1}, {Accelerate: 1}, {Accelerate: 1, Right: 1}, {Right: -1}, {Brake: 1, Right: 1}, {Brake: 1}} {
				for range 120 {
					game.OK(game.Cars.SetInput(semi, in))
					game.Run(rig.TickTime)
					server.Run(rig.TickTime)
					sample := authority.Sample{Epoch: epoch, Tick: server.Clock.Now().Tick(), Motion: game.Get(semi).Motion}
					server.OK(driver.MoveAssembly(semi, sample, vehicles.MemberPose{Vehicle: member, Pose: game.Get(member).Pose}))
					worst = max(worst, server.Get(member).Position.Dist(game.Get(member).Position))
				}
			}
			server.Within("the member's worst error", worst, 0, 0.01)
		})
	}
}
