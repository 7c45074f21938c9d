package shots_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const ms = time.Millisecond

var inTheChest = part{Player: target, BodyPart: shots.Torso}

// withJogger has a target who runs north at 8 m/s, past a shooter at the origin. It returns where the target was some time ago.
func withJogger(t *testing.T, edit func(*motorpooltest.Config)) (*shootingRange, func(ago time.Duration) geom.Vec) {
	r := newRange(t, edit)
	r.direct(shooter, geom.Vec{})
	r.direct(target, geom.V(30, 0, -16))
	r.jog(rig.North(8))
	r.run(2 * time.Second)
	now := r.WhereIs(target).Position.Add(rig.North(8.0 / 60)) // the host's last move was a step ago
	return r, func(ago time.Duration) geom.Vec { return now.Sub(rig.North(8 * ago.Seconds())) }
}

func (r *shootingRange) claim(feet geom.Vec, ago time.Duration) wire.Drawn {
	return wire.Drawn{Player: target, Tick: r.ago(ago), Pose: upright(feet)}
}

func TestTheRewindIsLimitedByTheRoundTripAndByASecond(t *testing.T) {
	for _, c := range []struct {
		roundTrip, drawDelay, ago time.Duration
		hits                      bool
	}{
		{roundTrip: 0, ago: 280 * ms, hits: true},
		{roundTrip: 0, ago: 420 * ms},
		{roundTrip: 200 * ms, ago: 480 * ms, hits: true},
		{roundTrip: 200 * ms, ago: 620 * ms},
		{roundTrip: time.Hour, ago: 880 * ms, hits: true},
		{roundTrip: time.Hour, ago: 1020 * ms},
		{roundTrip: time.Hour, drawDelay: time.Second, ago: 980 * ms, hits: true},
		{roundTrip: time.Hour, drawDelay: time.Second, ago: 1120 * ms},
		{roundTrip: 200 * ms, ago: -150 * ms},
	} {
		r, was := withJogger(t, func(config *motorpooltest.Config) { config.World.Shots.DrawDelay = c.drawDelay })
		r.OK(r.World.Players().SetRoundTrip(shooter, c.roundTrip))
		named, unnamed := r.shoot(was(c.ago).Add(chest), c.ago, r.claim(was(c.ago), c.ago)), r.shoot(was(c.ago).Add(chest), c.ago)
		if (named == inTheChest) != c.hits || (unnamed == inTheChest) != c.hits {
			t.Errorf("%+v: a shot that names its target hit %+v, and one that does not %+v", c, named, unnamed)
		}
	}
}

func TestAPoseCountsOnlyNearTheHistory(t *testing.T) {
	r, was := withJogger(t, nil)
	then := was(100 * ms)
	for off, want := range map[float64]part{0.45: inTheChest, 0.6: {}} {
		drawn := then.Add(geom.V(0, off, 0))
		r.Equal("the hit", want, r.shoot(drawn.Add(chest), 100*ms, r.claim(drawn, 100*ms)))
	}
	r.Equal("the hit on a pose of another allowed time", inTheChest, r.shoot(was(300*ms).Add(chest), 100*ms, r.claim(was(300*ms), 100*ms)))
	r.Equal("the hit on a pose of too long ago", part{}, r.shoot(was(500*ms).Add(chest), 100*ms, r.claim(was(500*ms), 100*ms)))
	prone := r.claim(then, 100*ms)
	prone.Stance = people.Prone
	r.Equal("the hit on somebody who never lay down", inTheChest, r.shoot(then.Add(chest), 100*ms, prone))

	car := r.hostCar(rig.Cruise(geom.V(-30, 0.63, -10), rig.North(10)))
	r.run(time.Second)
	pose := rig.Must(r.Cars.PoseAt(car, r.World.Now().Add(-100*ms))).Pose
	for lift, want := range map[float64]core.VehicleID{0.95: car, 1.05: 0} {
		drawn := wire.Drawn{Vehicle: car, Tick: r.ago(100 * ms), Pose: upright(pose.Position.Add(geom.V(0, lift, 0)))}
		r.Equal("the hit above the true roof", want, r.shoot(drawn.Position.Add(geom.V(0, 0.5, 0)), 100*ms, drawn).Vehicle)
	}
	turned := wire.Drawn{Vehicle: car, Tick: r.ago(100 * ms), Pose: geom.Pose{Position: pose.Position, Rotation: geom.AxisAngle(rig.East(1), math.Pi/2)}}
	r.Equal("the hit on a car stood on end", part{}, r.shoot(pose.Position.Add(geom.V(0, 1.8, 0)), 100*ms, turned))
}

func TestWhatStandsStillCannotBeDrawnElsewhere(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	r.run(2 * time.Second)
	drawn := geom.V(30, 0, 0.4)
	r.Equal("the hit", part{}, r.shoot(drawn.Add(chest), 0, r.claim(drawn, 0)))
}

func TestTheServerFindsTheCoverThatAShotLeavesOut(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	car := r.hostCar(rig.Cruise(geom.V(15, 1.2, -30), rig.North(30)))
	r.run(1200 * ms) // so it was in the way 200 ms ago, and is 6 m further now
	aim, claim := rig.East(30).Add(chest), r.claim(rig.East(30), 200*ms)
	r.Equal("behind the car", car, r.shoot(aim, 200*ms, claim).Vehicle)
	r.Equal("with the car drawn elsewhere", part{}, r.shoot(aim, 200*ms, claim, wire.Drawn{Vehicle: car, Tick: claim.Tick, Pose: upright(geom.V(15, 9, 0))}))
	r.Equal("once it has passed", inTheChest, r.shoot(aim, 0, claim))
	r.direct(3, rig.East(20))
	r.Equal("behind a bystander", core.PlayerID(3), r.shoot(aim, 200*ms, claim).Player)
}

func TestTheOriginIsNearTheShooterAndOnTheSameSideOfAWall(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) { c.World.Physics.Terrain = wall(geom.V(0.5, 0, -5), geom.V(0.6, 3, 5)) })
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	r.direct(3, rig.East(-30))
	from := func(origin, at geom.Vec) (part, error) {
		hit, err := r.World.As(shooter).Shoot(wire.Shot{Ray: towards(origin, at.Add(chest)), Tick: r.ago(0)})
		return partOf(hit), err
	}
	r.Equal("from behind the wall", part{Wall: true}, rig.Must(from(head.Add(rig.East(1)), rig.East(30))))
	r.Equal("from 1.9 m away", core.PlayerID(3), rig.Must(from(head.Add(rig.East(-1.9)), rig.East(-30))).Player)
	_, err := from(head.Add(rig.East(-2.1)), rig.East(-30))
	r.Refused(err, core.ErrTooFar)

	// A velocity towards the wall moves the shooter's path through it, but not the shooter.
	r.OK(r.World.Players().SetPose(shooter, people.Pose{Position: rig.East(0.1), Velocity: rig.East(10)}))
	r.run(100 * ms)
	r.Equal("from ahead on the path", part{Wall: true}, rig.Must(from(head.Add(rig.East(2)), rig.East(30))))

	r.OK(r.World.Players().Teleport(shooter, motorpool.Spawn{Position: rig.North(100)}))
	_, err = from(head, rig.East(-30))
	r.Refused(err, core.ErrStaleEpoch)
}

func TestNothingIsHitThatTheShooterHadNotBeenSent(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(380))
	r.Equal("out of range", part{}, r.shoot(rig.East(380).Add(chest), 0, r.claim(rig.East(380), 0)))

	r.direct(3, rig.North(20))
	r.OK(r.World.Players().Hide(3))
	r.Equal("just hidden", part{}, r.shoot(rig.North(20).Add(chest), 0))

	secret := r.Car(geom.V(-20, 1, 0))
	r.Equal("not yet sent", part{}, r.shoot(geom.V(-20, 1, 0), 0))
	r.run(100 * ms)
	r.Equal("before it was made", part{}, r.shoot(geom.V(-20, 1, 0), 200*ms))
	r.Equal("sent", secret, r.shoot(geom.V(-20, 1, 0), 0).Vehicle)
	r.OK(r.Cars.SetVisibility(secret, shooter, vehicles.Never))
	r.run(100 * ms)
	r.Equal("hidden", part{}, r.shoot(geom.V(-20, 1, 0), 0))
}

func TestAHitLandsOnNoLaterLife(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	aim := rig.East(30).Add(chest)
	first := rig.Must(r.World.As(shooter).Shoot(wire.Shot{Ray: towards(head, aim), Tick: r.ago(0)}))
	r.OK(r.Hurt(target, stats.Hit{Amount: 500, Life: first.Life}))
	r.Equal("dead", part{}, r.shoot(aim, 100*ms))
	r.OK(r.World.Stats().Respawn(target, stats.Placement{Position: rig.East(30)}, stats.Revival{}))
	r.OK(r.World.As(target).Confirm(first.Life + 1))
	r.run(100 * ms)

	claim := r.claim(rig.East(30), 200*ms)
	r.Equal("by the time", part{}, r.shoot(aim, 200*ms, claim))
	claim.Life, claim.Tick = first.Life, r.ago(0)
	r.Equal("by the life", part{}, r.shoot(aim, 0, claim))
	r.Refused(r.Hurt(target, stats.Hit{Amount: 1, Life: first.Life}), core.ErrStaleLife)
	claim.Life++
	r.Equal("at the new life", inTheChest, r.shoot(aim, 0, claim))

	_, err := r.World.As(target).Shoot(wire.Shot{Life: first.Life, Ray: towards(aim, head)})
	r.Refused(err, core.ErrStaleLife)
	r.OK(r.Hurt(shooter, stats.Hit{Amount: 500}))
	_, err = r.World.As(shooter).Shoot(wire.Shot{Ray: towards(head, aim)})
	r.Refused(err, core.ErrDead)
}

func TestNothingIsHitAcrossATeleport(t *testing.T) {
	r := newRange(t, nil)
	from, to := geom.V(30, 1, 0), geom.V(30, 1, 12)
	car := r.Car(from)
	r.direct(shooter, geom.Vec{})
	r.OK(r.Cars.Teleport(car, vehicles.Destination{Position: to}))
	r.run(100 * ms)
	at := func(position geom.Vec) wire.Drawn {
		return wire.Drawn{Vehicle: car, Tick: r.ago(200 * ms), Pose: upright(position)}
	}
	r.Equal("where it was drawn", part{}, r.shoot(from, 200*ms, at(from)))
	r.Equal("on the way", part{}, r.shoot(from.Lerp(to, 0.5), 110*ms))
	r.Equal("where it is, unknown to the shooter", part{}, r.shoot(to, 200*ms, at(from)))
	r.Equal("where it is, and is drawn at once", car, r.shoot(to, 200*ms, at(to)).Vehicle)
}

func TestSomebodyWithoutAConnectionShootsAndIsShot(t *testing.T) {
	r := newRange(t, nil)
	r.OK(r.World.JoinUnconnected(shooter, motorpool.Spawn{}))
	r.OK(r.World.JoinUnconnected(target, motorpool.Spawn{Position: rig.East(30)}))
	r.run(100 * ms)
	r.Equal("the hit", inTheChest, r.shoot(rig.East(30).Add(chest), 0))
}

func TestBeingPulledBackIsNoEscape(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	r.direct(target, rig.East(30))
	r.Refused(r.World.As(target).Walk(wire.Walk{Placement: 1, Tick: r.ago(0), Position: rig.East(3000)}), core.ErrImplausible)
	r.run(50 * ms)
	r.Equal("the hit", inTheChest, r.shoot(rig.East(30).Add(chest), 200*ms))
}

func TestShotsAreCountedOnceAndHeldToTheRate(t *testing.T) {
	r := newRange(t, func(c *motorpooltest.Config) { c.World.Shots.Rate = 5 })
	r.Bare(shooter, motorpool.Spawn{})
	r.Tick(rig.TickTime)
	for _, sequence := range []wire.Sequence{2, 2, 1, 100, 1, 2, 37, 36, 37, 101, 102, 103, 104, 105, 106, 107} {
		r.OK(r.Say(shooter, &wire.Shot{Sequence: sequence, Ray: towards(head, rig.East(9))}))
	}
	sent := r.Tick(rig.TickTime)[shooter]
	var traced []wire.Sequence
	for _, result := range rig.SentOf[*wire.ShotResult](sent) {
		traced = append(traced, result.Sequence)
	}
	r.Equal("traced", []wire.Sequence{2, 1, 100, 37, 101, 102, 103, 104, 105, 106}, traced)
	r.Equal("answers", []*wire.Answer{{Request: core.RequestShot, Code: core.ErrRateLimited, Sequence: 107}}, rig.SentOf[*wire.Answer](sent))
}

func TestBadShotsAreRefused(t *testing.T) {
	r := newRange(t, nil)
	r.direct(shooter, geom.Vec{})
	good := towards(head, rig.East(9))
	for _, c := range []struct {
		shot wire.Shot
		want core.Code
	}{
		{wire.Shot{Ray: shots.Ray{Origin: head}}, core.ErrOutOfRange},
		{wire.Shot{Ray: shots.Ray{Origin: head, Direction: head, Reach: shots.MaxReach + 1}}, core.ErrOutOfRange},
		{wire.Shot{Ray: towards(rig.East(math.NaN()), head)}, core.ErrNotFinite},
		{wire.Shot{Ray: good, Weapon: stats.Weapon(strings.Repeat("é", 33))}, core.ErrOutOfRange},
		{wire.Shot{Ray: good, Weapon: "\xff"}, core.ErrInvalid},
		{wire.Shot{Ray: good, Drawn: make([]wire.Drawn, 1)}, core.ErrBadRotation},
		{wire.Shot{Ray: good, Drawn: make([]wire.Drawn, wire.MaxDrawn+1)}, core.ErrOutOfRange},
	} {
		_, err := r.World.As(shooter).Shoot(c.shot)
		r.Refused(err, c.want)
	}
	r.Equal("shots fired", []shots.Fired{}, motorpooltest.Only[shots.Fired](r.Drain()))

	off := rig.Plain(t)
	off.OK(off.World.JoinDirect(shooter, motorpool.Spawn{}))
	_, err := off.World.As(shooter).Shoot(wire.Shot{Ray: good})
	r.Refused(err, core.ErrDisabled)
	_, err = off.World.Players().PoseAt(shooter, 0)
	r.Refused(err, core.ErrDisabled)
}
