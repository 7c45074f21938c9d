package assemblies_test

import (
	"math"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// bodyLength is the distance between two vehicles without models that are hitched in line.
const bodyLength = 5 // m

// yard is a rig with the steps that assemblies need.
type yard struct{ *rig.Rig }

func newYard(t rig.Failer) yard { return yard{rig.Plain(t)} }

func yardWith(t rig.Failer, rules vehicles.Rules) yard {
	return yard{rig.New(t, motorpooltest.Config{World: motorpool.Config{Vehicles: rules}})}
}

func (y yard) hitch(id, parent core.VehicleID) {
	y.T.Helper()
	y.OK(y.Cars.Attach(id, vehicles.Attachment{Parent: parent}))
}

func fastenedAt(parent core.VehicleID, spot geom.Vec) vehicles.Attachment {
	return vehicles.Attachment{Parent: parent, Kind: physics.FixedJoint, Hitch: core.Some(spot)}
}

// train adds vehicles without models, hitched in line from the origin backwards.
func (y yard) train(count int) (ids []core.VehicleID) {
	y.T.Helper()
	for i := range count {
		ids = append(ids, y.Car(geom.Vec{}))
		if i > 0 {
			y.hitch(ids[i], ids[i-1])
		}
	}
	return ids
}

// freeTrailer adds a vehicle that any driver may hitch.
func (y yard) freeTrailer(position geom.Vec) core.VehicleID {
	y.T.Helper()
	return y.Create(vehicles.Definition{Record: "trailer", Position: position, Settings: vehicles.Settings{FreeToHitch: true}})
}

// sit joins a direct player, in a seat.
func (y yard) sit(player core.PlayerID, id core.VehicleID, seat occupancy.Seat) motorpool.Requests {
	y.T.Helper()
	y.OK(y.World.JoinDirect(player, motorpool.Spawn{}))
	y.OK(y.Cars.Seat(id, player, seat))
	y.Run(300 * time.Millisecond)
	return y.World.As(player)
}

// trucker is a direct player who holds a lease.
type trucker struct {
	motorpool.Requests
	y     yard
	truck core.VehicleID
}

// trucker gives player 1 the wheel and the lease.
func (y yard) trucker(truck core.VehicleID) trucker {
	y.T.Helper()
	requests := y.sit(1, truck, occupancy.Driver)
	_, err := requests.Lease(truck)
	y.OK(err)
	return trucker{requests, y, truck}
}

// report lets a tick pass, and then reports motion.
func (t trucker) report(motion authority.Motion, members ...vehicles.MemberPose) error {
	t.y.Step()
	t.y.Step()
	return t.MoveAssembly(t.truck, authority.Sample{Epoch: t.y.Get(t.truck).Epoch, Tick: t.y.Clock.Now().Tick(), Motion: motion}, members...)
}

func (t trucker) follow(route rig.Route, length time.Duration) {
	t.y.T.Helper()
	for seconds := rig.TickTime.Seconds(); seconds <= length.Seconds(); seconds += rig.TickTime.Seconds() {
		t.y.OK(t.report(route(seconds)))
	}
}

// leftTurn is a level circle that starts at a point, heading along +Z.
func leftTurn(from geom.Vec, radius, speed float64) rig.Route {
	return func(seconds float64) authority.Motion {
		angle := speed * seconds / radius
		pose := geom.Pose{Position: from.Add(geom.V(1-math.Cos(angle), 0, math.Sin(angle)).Scale(radius)), Rotation: geom.YUp.Heading(angle)}
		return authority.Motion{Pose: pose, Velocity: pose.Forward().Scale(speed), Spin: geom.V(0, speed/radius, 0)}
	}
}

// openBy returns how far apart a joint's anchors are, beyond any rope, in metres.
func openBy(a vehicles.Attachment, parent, member geom.Pose) float64 {
	joint := a.Joint(0)
	distance := parent.ToWorld(joint.AnchorA).Dist(member.ToWorld(joint.AnchorB))
	if a.Kind == physics.RopeJoint {
		return max(distance-a.Length, 0)
	}
	return distance
}

// isWhole checks that an assembly has these vehicles, in the root's bucket and with every joint closed.
func (y yard) isWhole(ids ...core.VehicleID) {
	y.T.Helper()
	y.Equal("the assembly", ids, y.Cars.Assembly(ids[0]))
	for _, id := range ids[1:] {
		if a, attached := y.Cars.Attachment(id); attached {
			y.Within("the gap at a joint", openBy(a, y.Get(a.Parent).Pose, y.Get(id).Pose), 0, 1e-6)
		}
		y.Equal("a member's bucket", y.Get(ids[0]).Bucket, y.Get(id).Bucket)
	}
}

func (y yard) isAt(what string, got, want geom.Vec) {
	y.T.Helper()
	if got.Dist(want) > 1e-3 {
		y.T.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (y yard) detachments() []vehicles.Detached {
	return motorpooltest.Only[vehicles.Detached](y.Drain())
}
