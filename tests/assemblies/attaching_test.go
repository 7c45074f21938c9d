package assemblies_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAttachingBringsTheMemberToItsParent(t *testing.T) {
	const turned = 0.5 // rad
	beside := geom.V(-2.5*math.Sin(turned), 0, -2.5-2.5*math.Cos(turned))
	for name, c := range map[string]struct {
		from       geom.Vec
		attachment vehicles.Attachment
		want       geom.Vec
		heading    float64
	}{
		"within reach it keeps its heading": {rig.North(-6), vehicles.Attachment{}, beside, turned},
		"from afar it is lined up":          {rig.East(900), vehicles.Attachment{}, rig.North(-5), 0},
		"from ahead it is lined up":         {rig.North(6), vehicles.Attachment{}, rig.North(-5), 0},
		"a slack rope leaves it":            {rig.North(-8), vehicles.Attachment{Kind: physics.RopeJoint, Length: 6}, rig.North(-8), turned},
		"from afar a rope is laid out":      {rig.East(90), vehicles.Attachment{Kind: physics.RopeJoint, Length: 6}, rig.North(-11), 0},
		"a hinge holds it to its limit":     {rig.North(-6), vehicles.Attachment{Kind: physics.HingeJoint, MaxAngle: core.Some(0.0)}, rig.North(-5), 0},
		"cargo stays as it stands":          {geom.V(1, 2, 3), vehicles.Attachment{Kind: physics.FixedJoint}, geom.V(1, 2, 3), turned},
		"cargo goes where it is told":       {rig.East(900), fastenedAt(0, geom.V(0, 2, 0)), geom.V(0, 2, 0), 0},
		"a record has its own hitch":        {rig.East(900), vehicles.Attachment{Coupler: core.Some(rig.North(7))}, rig.North(-9.5), 0},
	} {
		t.Run(name, func(t *testing.T) {
			y := yardWith(t, vehicles.Rules{RecordTowPoints: map[string]vehicles.TowPoints{"sedan": {Hitch: rig.North(-2.5)}}})
			truck := y.Car(geom.Vec{})
			id := y.Create(vehicles.Definition{Record: "trailer", Position: c.from, Rotation: geom.YUp.Heading(turned)})
			y.Drain()
			c.attachment.Parent = truck
			y.OK(y.Cars.Attach(id, c.attachment))
			y.isAt("the member", y.Get(id).Position, c.want)
			y.Within("its heading", geom.YUp.Yaw(y.Get(id).Rotation), c.heading-1e-9, c.heading+1e-9)
			y.isAt("the parent", y.Get(truck).Position, geom.Vec{})
			y.Equal("events", []vehicles.Attached{{Vehicle: id, Parent: truck}}, motorpooltest.Only[vehicles.Attached](y.Drain()))
			y.isWhole(truck, id)
		})
	}
}

func TestAnAttachmentThatCannotBeIsRefusedByName(t *testing.T) {
	y := newYard(t)
	train := y.train(vehicles.MaxDepth + 1)
	pair := y.train(2)
	full := y.Car(geom.Vec{})
	for range vehicles.MaxAssembly - 2 {
		y.OK(y.Cars.Attach(y.Car(geom.Vec{}), fastenedAt(full, geom.Vec{})))
	}
	loose := y.Car(rig.East(500))
	elsewhere := y.Create(vehicles.Definition{Record: "sedan", Bucket: 3})
	wreck := y.Create(vehicles.Definition{Record: "sedan", Health: core.Some(0.0)})
	before := y.World.Snapshot()
	y.Drain()
	for _, c := range []struct {
		id         core.VehicleID
		attachment vehicles.Attachment
		want       core.Code
	}{
		{loose, vehicles.Attachment{Parent: loose}, core.ErrCycle},
		{train[0], vehicles.Attachment{Parent: train[2]}, core.ErrCycle},
		{elsewhere, vehicles.Attachment{Parent: loose}, core.ErrWrongBucket},
		{loose, vehicles.Attachment{Parent: train[4]}, core.ErrLimit},
		{pair[0], vehicles.Attachment{Parent: train[3]}, core.ErrLimit},
		{pair[0], vehicles.Attachment{Parent: full}, core.ErrLimit},
		{loose, vehicles.Attachment{Parent: wreck}, core.ErrDestroyed},
		{loose, vehicles.Attachment{}, core.ErrUnknownVehicle},
		{loose, vehicles.Attachment{Parent: full, Kind: physics.FixedJoint}, core.ErrTooFar},
		{loose, vehicles.Attachment{Parent: full, Kind: 9}, core.ErrOutOfRange},
		{loose, vehicles.Attachment{Parent: full, Length: 101}, core.ErrOutOfRange},
		{loose, vehicles.Attachment{Parent: full, BreakForce: math.NaN()}, core.ErrNotFinite},
		{loose, vehicles.Attachment{Parent: full, Rotation: geom.Quat{W: 3}}, core.ErrBadRotation},
	} {
		y.Refused(y.Cars.Attach(c.id, c.attachment), c.want)
	}
	y.Refused(y.Cars.Detach(loose), core.ErrNotAttached)
	y.Equal("the vehicles", before, y.World.Snapshot())
	y.Equal("events", []core.Event(nil), y.Drain())

	y.hitch(loose, full)
	y.hitch(loose, y.Cars.Assembly(full)[1]) // a move within a full assembly
	y.Equal("its size", vehicles.MaxAssembly, len(y.Cars.Assembly(loose)))
}

func TestAnOwnerCannotMoveAnothersVehicleThroughAnAssembly(t *testing.T) {
	y := newYard(t)
	haulier, hirer := y.World.Owner("haulier"), y.World.Owner("hirer")
	truck := rig.Must(haulier.Create(vehicles.Definition{Record: "truck"}))
	trailer := rig.Must(hirer.Create(vehicles.Definition{Record: "trailer"}))
	y.Refused(haulier.Attach(trailer, vehicles.Attachment{Parent: truck}), core.ErrNotOwner)
	y.Refused(hirer.Attach(trailer, vehicles.Attachment{Parent: truck}), core.ErrNotOwner)
	for _, either := range []motorpool.Owner{haulier, hirer} {
		y.hitch(trailer, truck)
		y.Refused(hirer.Teleport(trailer, vehicles.Destination{}), core.ErrNotOwner)
		y.Refused(hirer.SetBucket(trailer, 2), core.ErrNotOwner)
		y.Refused(y.World.Owner("stranger").Detach(trailer), core.ErrNotOwner)
		y.OK(either.Detach(trailer))
	}
}

func TestAMemberIsFoundAndReachedWhereItIs(t *testing.T) {
	y := newYard(t)
	truck := y.Create(vehicles.Definition{Record: "truck", Mode: vehicles.ModeHost})
	coach := y.Create(vehicles.Definition{Record: "coach", SeatPoints: []vehicles.SeatPoints{{}, {Seat: rig.East(1), Exit: rig.East(3)}}})
	y.OK(y.Cars.Attach(coach, fastenedAt(truck, rig.North(-40))))
	for range 200 { // enough for the finder to use its grid
		y.Car(rig.East(-900))
	}
	y.Equal("near the start", []motorpool.Nearby{{ID: coach}}, rig.Must(y.Cars.Near(0, rig.North(-40), 5)))
	y.OK(y.Cars.Supply(truck, rig.Moving(rig.North(1000), rig.North(20))))

	there := rig.North(960)
	y.Equal("near the start", 0, len(rig.Must(y.Cars.Near(0, rig.North(-40), 5))))
	y.Equal("near the coach", []motorpool.Nearby{{ID: coach}}, rig.Must(y.Cars.Near(0, there, 5)))
	y.isAt("its velocity", y.Get(coach).Velocity, rig.North(20))
	y.OK(y.World.JoinDirect(1, motorpool.Spawn{Position: rig.North(-40)}))
	y.OK(y.World.JoinDirect(2, motorpool.Spawn{Position: there}))
	y.Run(time.Second)
	y.Refused(y.World.As(1).Enter(coach, 1), core.ErrTooFar)
	y.OK(y.World.As(2).Enter(coach, 1))
	y.isAt("the passenger", y.WhereIs(2).Position, there.Add(rig.East(1)))
	y.OK(y.World.As(2).Exit(coach))
	y.isAt("the exit", y.WhereIs(2).Position, there.Add(rig.East(3)))
}

func TestOnlyTheRootHasAMover(t *testing.T) {
	y := newYard(t)
	train := y.train(2)
	driver := y.trucker(train[0])
	epoch := y.Get(train[0]).Epoch
	y.OK(y.Cars.SetMode(train[1], vehicles.ModeHost))
	y.Refused(y.Cars.Supply(train[1], rig.Standing(rig.East(9))), core.ErrAttached)
	_, err := y.Cars.AssignLease(train[1], 1)
	y.Refused(err, core.ErrAttached)
	y.OK(driver.report(rig.Standing(rig.North(1))))
	y.isWhole(train...)

	y.OK(y.Cars.Detach(train[1]))
	y.OK(y.Cars.Supply(train[1], rig.Standing(rig.East(9))))
	y.Equal("the root's epoch", epoch, y.Get(train[0]).Epoch)
}

func TestADriverWhoseCarIsLoadedGetsItBackAfterwards(t *testing.T) {
	y := newYard(t)
	ferry, car := y.Car(geom.Vec{}), y.Car(rig.East(2))
	driver := y.trucker(car)
	y.OK(y.Cars.Attach(car, vehicles.Attachment{Parent: ferry, Kind: physics.FixedJoint}))
	_, err := driver.Lease(car)
	y.Refused(err, core.ErrAttached)
	y.Refused(driver.report(rig.Standing(rig.East(3))), core.ErrNotHolder)
	y.Equal("its driver", core.PlayerID(1), y.Get(car).Driver())

	y.OK(y.Cars.Teleport(ferry, vehicles.Destination{Position: rig.East(5000)}))
	y.OK(y.Cars.Detach(car))
	y.OK(driver.report(rig.Standing(rig.East(5003))))
}

func TestTakingAMembersWheelDetachesIt(t *testing.T) {
	y := newYard(t)
	train := y.train(3)
	y.sit(1, train[1], 1)
	y.isWhole(train...)
	y.OK(y.World.As(1).Enter(train[1], occupancy.Driver))
	y.Equal("events", []vehicles.Detached{{Vehicle: train[1], Parent: train[0], Player: 1, Reason: vehicles.ReasonSeatChange}}, y.detachments())
	y.isWhole(train[1:]...)
	y.isAt("it", y.Get(train[1]).Position, rig.North(-bodyLength))
}

func TestWhatHungFromAVehicleThatIsGoneRollsOn(t *testing.T) {
	for reason, end := range map[vehicles.Reason]func(yard, core.VehicleID) error{
		vehicles.ReasonRemoved:   func(y yard, id core.VehicleID) error { return y.Cars.Remove(id) },
		vehicles.ReasonDestroyed: func(y yard, id core.VehicleID) error { return y.Cars.Harm(id, damage.Harm{Health: 1}) },
	} {
		for gone := range 2 {
			y := yard{rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{})}
			train := append(y.train(2), y.Create(y.ReadyMade("car", vehicles.ModeClient, geom.Vec{})))
			y.OK(y.Cars.SetPhysics(train[1], y.ReadyModel("car")))
			y.hitch(train[2], train[1])
			y.trucker(train[0]).follow(leftTurn(geom.Vec{}, 50, 15), time.Second)
			before := y.Get(train[gone+1])
			y.Drain()

			y.OK(end(y, train[gone]))
			after := y.Get(train[gone+1])
			y.isAt("its position", after.Position, before.Position)
			y.isAt("its velocity", after.Velocity, before.Velocity)
			y.Within("its speed", after.Velocity.Len(), 14, 16)
			y.Equal("coasting", true, after.Coasting)
			y.Equal("the event", vehicles.Detached{Vehicle: after.ID, Parent: train[gone], Reason: reason}, y.detachments()[0])
			y.isWhole(train[gone+1:]...)
		}
	}
}

func TestNothingIsCleanedUpFromUnderSomeoneAboard(t *testing.T) {
	y := newYard(t)
	train := y.train(3)
	y.sit(1, train[1], 1)
	y.OK(y.Cars.SetTimeToLive(train[0], time.Second))
	y.OK(y.Cars.SetTimeToLive(train[2], time.Second))
	y.Run(3 * time.Second)
	y.isWhole(train...)

	y.OK(y.Cars.Detach(train[2]))
	y.Run(time.Second)
	y.Equal("vehicles left", 2, y.Cars.Count())
	y.OK(y.World.As(1).Exit(train[1]))
	y.Run(time.Second)
	y.Equal("vehicles left", 1, y.Cars.Count())
}

func TestAMemberInViewIsNotAbandoned(t *testing.T) {
	y := newYard(t)
	train := y.train(2)
	y.OK(y.Cars.Configure(train[1], vehicles.Settings{AbandonAfter: 2 * time.Second}))
	y.Client(1, rig.East(50))
	y.Run(5 * time.Second)
	y.isWhole(train...)
	y.OK(y.Leave(1))
	y.GoesAfter(train[1], 2*time.Second, vehicles.ReasonAbandoned)
}
