package assemblies_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestADriverHitchesARoadTrainAndDropsIt(t *testing.T) {
	y := newYard(t)
	truck, first, second := y.Car(geom.Vec{}), y.freeTrailer(rig.North(-6)), y.Car(rig.North(-11))
	driver := y.trucker(truck)
	y.OK(y.Cars.SetKey(second, 1, true))
	y.Refused(driver.Hitch(second), core.ErrTooFar)
	y.OK(driver.Hitch(first))
	y.OK(driver.Hitch(second))
	y.isWhole(truck, first, second)
	want := []vehicles.Attached{{Vehicle: first, Parent: truck, Player: 1}, {Vehicle: second, Parent: first, Player: 1}}
	y.Equal("events", want, motorpooltest.Only[vehicles.Attached](y.Drain()))

	y.OK(driver.Unhitch(first))
	y.isWhole(first, second)
	y.Equal("events", []vehicles.Detached{{Vehicle: first, Parent: truck, Player: 1, Reason: vehicles.ReasonRequest}}, y.detachments())
}

// hitchScene has player 1 at the wheel of a truck, with a free trailer just behind it.
type hitchScene struct {
	yard
	driver         trucker
	truck, trailer core.VehicleID
	vetoes         bool
}

func newHitchScene(t rig.Failer) *hitchScene {
	s := new(hitchScene)
	veto := func(core.PlayerID, core.VehicleID, core.VehicleID) bool { return !s.vetoes }
	s.yard = yardWith(t, vehicles.Rules{AllowHitch: veto, AllowUnhitch: veto, SeatGrace: time.Minute})
	s.truck, s.trailer = s.Car(geom.Vec{}), s.freeTrailer(rig.North(-6))
	s.driver = s.trucker(s.truck)
	return s
}

// load fastens a new vehicle to the trailer.
func (s *hitchScene) load() core.VehicleID {
	cargo := s.Car(geom.Vec{})
	s.OK(s.Cars.Attach(cargo, fastenedAt(s.trailer, geom.V(0, 1, 0))))
	return cargo
}

// changesNothing checks that a request of player 1's is refused, and that the host hears of it.
func (s *hitchScene) changesNothing(request func() error, want core.Code) {
	s.T.Helper()
	s.Run(300 * time.Millisecond)
	before := s.World.Snapshot()
	s.Drain()
	s.Refused(request(), want)
	s.Equal("the vehicles", before, s.World.Snapshot())
	events := s.Drain()
	if refusals := motorpooltest.Only[core.Refused](events); len(events) != 1 || len(refusals) != 1 || refusals[0].Code != want {
		s.T.Errorf("the events are %v, want one refusal", events)
	}
}

func TestNobodyHitchesAgainstTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*hitchScene)
		want    core.Code
	}{
		"not free":      {func(s *hitchScene) { s.OK(s.Cars.Configure(s.trailer, vehicles.Settings{})) }, core.ErrNotHitchable},
		"out of reach":  {func(s *hitchScene) { s.OK(s.driver.report(rig.Standing(rig.North(2.1)))) }, core.ErrTooFar},
		"hitch taken":   {func(s *hitchScene) { s.hitch(s.Car(geom.Vec{}), s.truck) }, core.ErrTooFar},
		"other bucket":  {func(s *hitchScene) { s.OK(s.Cars.SetBucket(s.trailer, 1)) }, core.ErrWrongBucket},
		"on foot":       {func(s *hitchScene) { s.OK(s.driver.Exit(s.truck)) }, core.ErrNotDriver},
		"a passenger":   {func(s *hitchScene) { s.OK(s.driver.Enter(s.truck, 1)) }, core.ErrNotDriver},
		"towed oneself": {func(s *hitchScene) { s.hitch(s.truck, s.Car(rig.North(5))) }, core.ErrNotDriver},
		"its own truck": {func(s *hitchScene) { s.trailer = s.truck }, core.ErrCycle},
		"occupied":      {func(s *hitchScene) { s.sit(2, s.trailer, 1) }, core.ErrOccupied},
		"cargo in use":  {func(s *hitchScene) { s.sit(2, s.load(), 1) }, core.ErrOccupied},
		"a held seat":   {func(s *hitchScene) { s.sit(2, s.trailer, 1); s.OK(s.World.Leave(2)) }, core.ErrOccupied},
		"another's tow": {func(s *hitchScene) { s.hitch(s.trailer, s.Car(rig.North(-1))) }, core.ErrAttached},
		"hidden":        {func(s *hitchScene) { s.OK(s.Cars.SetVisibility(s.trailer, 1, vehicles.Never)) }, core.ErrNotViewer},
		"hidden cargo":  {func(s *hitchScene) { s.OK(s.Cars.SetVisibility(s.load(), 1, vehicles.Never)) }, core.ErrNotViewer},
		"vetoed":        {func(s *hitchScene) { s.vetoes = true }, core.ErrVetoed},
		"another's lease": {func(s *hitchScene) {
			s.sit(2, s.Car(rig.East(9)), occupancy.Driver)
			rig.Must(s.Cars.AssignLease(s.trailer, 2))
		}, core.ErrOccupied},
	} {
		t.Run(name, func(t *testing.T) {
			s := newHitchScene(t)
			c.arrange(s)
			s.changesNothing(func() error { return s.driver.Hitch(s.trailer) }, c.want)
		})
	}
}

func TestNobodyUnhitchesAgainstTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*hitchScene)
		want    core.Code
	}{
		"a passenger":   {func(s *hitchScene) { s.OK(s.driver.Enter(s.trailer, 1)) }, core.ErrNotDriver},
		"another's tow": {func(s *hitchScene) { s.hitch(s.trailer, s.Car(rig.East(4))) }, core.ErrNotDriver},
		"the root":      {func(s *hitchScene) { s.trailer = s.truck }, core.ErrNotAttached},
		"cargo":         {func(s *hitchScene) { s.trailer = s.load() }, core.ErrNotHitchable},
		"cargo's tow":   {func(s *hitchScene) { cargo := s.load(); s.trailer = s.Car(geom.Vec{}); s.hitch(s.trailer, cargo) }, core.ErrNotHitchable},
		"vetoed":        {func(s *hitchScene) { s.vetoes = true }, core.ErrVetoed},
	} {
		t.Run(name, func(t *testing.T) {
			s := newHitchScene(t)
			s.OK(s.driver.Hitch(s.trailer))
			c.arrange(s)
			s.changesNothing(func() error { return s.driver.Unhitch(s.trailer) }, c.want)
		})
	}
}

func poseOf(id core.VehicleID, position geom.Vec, heading float64) vehicles.MemberPose {
	return vehicles.MemberPose{Vehicle: id, Pose: geom.Pose{Position: position, Rotation: geom.YUp.Heading(heading)}}
}

func TestAHolderCannotStretchAJoint(t *testing.T) {
	ball, rope := vehicles.Attachment{}, vehicles.Attachment{Kind: physics.RopeJoint, Length: 4}
	hinge := vehicles.Attachment{Kind: physics.HingeJoint, MinAngle: core.Some(-0.2), MaxAngle: core.Some(0.2)}
	for name, c := range map[string]struct {
		attachment vehicles.Attachment
		pose       vehicles.MemberPose
		want       core.Code
	}{
		"a ball":            {ball, poseOf(0, rig.North(-4.6), 0), core.ErrHitchOpen},
		"a turned trailer":  {ball, poseOf(0, rig.North(-4), 1), core.ErrHitchOpen},
		"a rope":            {rope, poseOf(0, rig.North(-8.6), 0), core.ErrHitchOpen},
		"a hinge's limit":   {hinge, poseOf(0, geom.V(-2.5, 0, -1.5), math.Pi/2), core.ErrHitchOpen},
		"no number":         {ball, poseOf(0, rig.North(math.NaN()), 0), core.ErrNotFinite},
		"no proper heading": {ball, vehicles.MemberPose{Pose: geom.Pose{Position: rig.North(-4)}}, core.ErrBadRotation},
	} {
		t.Run(name, func(t *testing.T) {
			s := newHitchScene(t)
			c.attachment.Parent, c.pose.Vehicle = s.truck, s.trailer
			s.OK(s.Cars.Attach(s.trailer, c.attachment))
			s.changesNothing(func() error { return s.driver.report(rig.Standing(rig.North(1)), c.pose) }, c.want)
		})
	}
}

func TestAReportMovesOnlyHitchedMembersAndClosesTheirJoints(t *testing.T) {
	s := newHitchScene(t)
	s.OK(s.driver.Hitch(s.trailer))
	cargo, stranger := s.load(), s.Car(rig.East(8))
	for range 120 { // it takes seconds to swing there, and what is let through does not add up
		s.OK(s.driver.report(rig.Standing(geom.Vec{}),
			poseOf(s.trailer, geom.V(-2.9, 0, -2.5), math.Pi/2), poseOf(cargo, rig.East(30), 0), poseOf(stranger, rig.East(30), 0)))
	}
	s.isAt("the trailer", s.Get(s.trailer).Position, geom.V(-2.5, 0, -2.5))
	s.isAt("the cargo", s.Get(cargo).Position, geom.V(-2.5, 1, -2.5))
	s.isAt("the stranger", s.Get(stranger).Position, rig.East(8))
	s.Refused(s.driver.Move(s.trailer, authority.Sample{Epoch: s.Get(s.trailer).Epoch, Motion: rig.Standing(rig.East(3))}), core.ErrNotHolder)
}

func TestReportsAboutMembersHaveAWitnessesLimits(t *testing.T) {
	wreck := func(s *hitchScene, by core.PlayerID, id core.VehicleID) float64 {
		_, err := s.World.As(by).ReportDamage(id, damage.Report{Stamp: s.Get(id).DamageStamp, State: damage.State{Destroyed: true}})
		s.OK(err)
		return s.Get(id).Damage.Health
	}
	t.Run("the driver has the budget", func(t *testing.T) {
		s := newHitchScene(t)
		s.OK(s.driver.Hitch(s.trailer))
		cargo := []core.VehicleID{s.load(), s.load(), s.load(), s.load(), s.load()}
		s.driver.follow(rig.Cruise(geom.Vec{}, rig.North(50)), 15*time.Second) // long enough to be free of limits on the truck
		var taken float64
		for _, id := range cargo {
			taken += 1 - wreck(s, 1, id)
		}
		s.Within("the health taken", taken, 2.99, 3.01)
	})
	t.Run("nobody wrecks what another is towing", func(t *testing.T) {
		s := newHitchScene(t)
		s.OK(s.driver.Hitch(s.trailer))
		cargo := s.load()
		s.OK(s.World.JoinDirect(2, motorpool.Spawn{}))
		s.Run(time.Second)
		s.Within("its health", wreck(s, 2, s.trailer), 0.049, 0.051)
		s.isWhole(s.truck, s.trailer, cargo)
	})
	t.Run("the server's physics takes no reports", func(t *testing.T) {
		s := newHitchScene(t)
		s.OK(s.driver.Hitch(s.trailer))
		s.OK(s.Cars.SetPhysics(s.truck, s.ReadyModel("car")))
		s.OK(s.Cars.SetMode(s.truck, vehicles.ModeServer))
		_, err := s.driver.ReportDamage(s.trailer, damage.Report{State: damage.State{Health: 0.5}})
		s.Refused(err, core.ErrDisabled)
	})
}

func TestATrailerCannotBeFlicked(t *testing.T) {
	s := newHitchScene(t)
	s.OK(s.Cars.Attach(s.trailer, vehicles.Attachment{Parent: s.truck, Kind: physics.RopeJoint, Length: 40}))
	for _, z := range []float64{-44, 34} {
		s.OK(s.driver.report(rig.Standing(geom.Vec{}), poseOf(s.trailer, rig.North(z), 0)))
	}
	s.Within("its speed", s.SpeedOf(s.trailer), 0, 50.01)
}
