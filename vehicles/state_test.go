package vehicles_test

import (
	"iter"
	"math"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

func ids(list iter.Seq[vehicles.Vehicle]) (ids []core.VehicleID) {
	for v := range list {
		ids = append(ids, v.ID)
	}
	return ids
}

func TestAVehicleStartsAsDefined(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	pose := geom.Pose{Position: geom.V(1e6, -1e6, 3), Rotation: geom.Quat{Y: 1}}
	record, appearance := strings.Repeat("é", 256), strings.Repeat("é", 128)
	trim := vehicles.Trim{Flags: vehicles.Locked, Primary: vehicles.Color{R: 1}, Secondary: vehicles.Color{B: 2}}
	id := l.park(vehicles.Definition{
		Record: record, Appearance: appearance, Bucket: 7, Position: pose.Position, Rotation: pose.Rotation,
		Health: core.Some(0.5), Flags: trim.Flags, Primary: trim.Primary, Secondary: trim.Secondary, Seats: 32,
	})
	same(t, "defined", vehicles.Vehicle{Bucket: 7, State: vehicles.State{
		ID: id, Motion: authority.Motion{Pose: pose}, Record: record, Appearance: appearance, Revision: 1,
		Trim: trim, Damage: damage.State{Health: 0.5}, Seats: 32, Fuel: 1,
	}}, l.get(id))
	same(t, "by default", vehicles.State{
		ID: l.car, Motion: authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}, Record: "sedan", Revision: 1,
		Damage: damage.Intact(), Seats: 4, Fuel: 1,
	}, l.get(l.car).State)
	same(t, "with no health", vehicles.Destroyed, l.get(l.park(vehicles.Definition{Health: core.Some(0.0)})).Flags)
}

func TestAVehicleIsUprightInAZUpWorld(t *testing.T) {
	l := newLotWith(t, vehicles.Config{Up: geom.ZUp})
	if roof := l.get(l.car).ToWorld(geom.V(0, 1, 0)); roof.Dist(geom.V(0, 0, 1)) > 1e-9 {
		t.Errorf("the roof points to %v", roof)
	}
}

func TestABadDefinitionIsRefusedByName(t *testing.T) {
	type def = vehicles.Definition
	for _, c := range []struct {
		field string
		def   def
		want  core.Code
	}{
		{"record", def{}, core.ErrOutOfRange},
		{"record", def{Record: strings.Repeat("a", 257)}, core.ErrOutOfRange},
		{"record", def{Record: "\xff"}, core.ErrInvalid},
		{"appearance", def{Record: "a", Appearance: strings.Repeat("a", 129)}, core.ErrOutOfRange},
		{"position.y", def{Record: "a", Position: geom.V(0, 1_000_001, 0)}, core.ErrOutOfRange},
		{"position.z", def{Record: "a", Position: geom.V(0, 0, math.NaN())}, core.ErrNotFinite},
		{"rotation", def{Record: "a", Rotation: geom.Quat{W: 2}}, core.ErrBadRotation},
		{"rotation", def{Record: "a", Rotation: geom.Quat{W: math.NaN()}}, core.ErrNotFinite},
		{"health", def{Record: "a", Health: core.Some(1.5)}, core.ErrOutOfRange},
		{"flags", def{Record: "a", Flags: 1024}, core.ErrOutOfRange},
		{"seats", def{Record: "a", Seats: 33}, core.ErrOutOfRange},
		{"seats", def{Record: "a", Seats: -1}, core.ErrOutOfRange},
		{"seat points", def{Record: "a", Seats: 1, SeatPoints: make([]vehicles.SeatPoints, 2)}, core.ErrOutOfRange},
		{"exit.x", def{Record: "a", SeatPoints: []vehicles.SeatPoints{{Exit: geom.V(math.Inf(1), 0, 0)}}}, core.ErrNotFinite},
	} {
		t.Run(c.field, func(t *testing.T) {
			l := newLot(t, vehicles.Rules{})
			l.refusesField(c.want, c.field, func() error { return errOf(l.Create(c.def)) })
		})
	}
}

func TestBadRulesAreRefusedByName(t *testing.T) {
	for field, rules := range map[string]vehicles.Rules{
		"MaxVehicles":     {MaxVehicles: -1},
		"Reach":           {Reach: math.NaN()},
		"LeaseDuration":   {LeaseDuration: 2},
		"SpeedLimit":      {SpeedLimit: 2001},
		"jet":             {RecordSpeedLimits: map[string]float64{"jet": math.Inf(1)}},
		"Witnesses.Floor": {Witnesses: vehicles.Witnesses{Floor: 2}},
	} {
		if _, err := vehicles.New(vehicles.Config{Rules: rules}); core.CodeOf(err) == "" || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

func TestTheVehicleLimitCountsOnlyLiveVehicles(t *testing.T) {
	l := newLot(t, vehicles.Rules{MaxVehicles: 1})
	l.refusesField(core.ErrLimit, "MaxVehicles", func() error { return errOf(l.Create(vehicles.Definition{Record: "van"})) })
	l.must(l.Remove(l.car))
	l.park(vehicles.Definition{})
}

func TestFlagsAndDoorsHaveTheirPublishedValues(t *testing.T) {
	for bit, name := range strings.Fields("engineOn locked destroyed exploded invulnerable immortal lightsOn highBeams sirenOn") {
		same(t, "flag", name, vehicles.Flags(1<<bit).String())
	}
	same(t, "flags", []vehicles.Flags{1, 2, 4, 8, 16, 32, 64, 128, 256}, []vehicles.Flags{
		vehicles.EngineOn, vehicles.Locked, vehicles.Destroyed, vehicles.Exploded, vehicles.Invulnerable,
		vehicles.Immortal, vehicles.LightsOn, vehicles.HighBeams, vehicles.SirenOn,
	})
	same(t, "doors", []vehicles.Doors{1, 2, 4, 8, 16, 32}, []vehicles.Doors{
		vehicles.FrontLeft, vehicles.FrontRight, vehicles.BackLeft, vehicles.BackRight, vehicles.Trunk, vehicles.Hood,
	})
	for bit, name := range strings.Fields("frontLeft front_right BACKLEFT backRight trunk Hood") {
		if door, err := vehicles.ParseDoor(name); door != 1<<bit || err != nil {
			t.Errorf("ParseDoor(%q) = %v, %v", name, door, err)
		}
	}
	same(t, "an unknown door", core.ErrUnknownName, core.CodeOf(errOf(vehicles.ParseDoor("hatch"))))
}

func TestListingsAreInOrderOfIDAndSurviveChanges(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	for i := range 4 {
		l.park(vehicles.Definition{Bucket: core.Bucket(i % 2)})
	}
	l.must(l.Remove(1))
	l.park(vehicles.Definition{}) // takes the first one's storage
	l.must(l.SetBucket(2, 1))
	same(t, "bucket 0", []core.VehicleID{4, 6}, ids(l.InBucket(0)))
	same(t, "bucket 1", []core.VehicleID{2, 3, 5}, ids(l.InBucket(1)))
	var seen []core.VehicleID
	for v := range l.All() {
		if seen = append(seen, v.ID); v.ID == 2 {
			l.must(l.Remove(4))
			l.park(vehicles.Definition{})
		}
	}
	same(t, "all", []core.VehicleID{2, 3, 5, 6}, seen)
	same(t, "count", 5, l.Count())
}

func TestReadsReturnCopies(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	l.sit(ana, l.car, 0)
	l.get(l.car).Occupants[0].Player = ben
	same(t, "driver", ana, l.get(l.car).Driver())
}
