package save_test

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// must returns the value of a call that a test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The files in testdata stand for saves that users have. They are never written again.
func fixture(kind string) []byte { return must(os.ReadFile("testdata/v1-" + kind + ".json")) }

func readyModel(name string) *physics.Model { return must(physics.Compile(must(physics.Ready(name)))) }

// diff compares numbers by their bits, and models by their definitions.
func diff(want, got any) string {
	return cmp.Diff(want, got,
		cmp.Comparer(func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }),
		cmp.Comparer(func(a, b *physics.Model) bool {
			return a == b || a != nil && b != nil && bytes.Equal(must(a.Definition().MarshalJSON()), must(b.Definition().MarshalJSON()))
		}))
}

func fullProps() props.Bag {
	return props.Of(props.Prop{Key: "plate", Value: `<Ø 1> "null"`}, props.Prop{Key: "cargo", Value: "\x00\xff", ServerOnly: true})
}

// fullVehicle has no field at its zero value.
func fullVehicle(model *physics.Model) vehicles.Saved {
	return vehicles.Saved{ID: 7, Owner: "garage", Revision: 12, Definition: vehicles.Definition{
		Record: "sedan", Appearance: "taxi", StableKey: "KV 204", Bucket: 3,
		Position: geom.V(0.1, -2.5, 1e-7), Rotation: geom.Quat{X: 0.1, Y: -0.5, Z: 0.5, W: 0.7},
		Flags: vehicles.Locked | vehicles.SirenOn, Primary: vehicles.Color{R: 255, G: 128, B: 1}, Secondary: vehicles.Color{R: 2, G: 3, B: 4},
		Doors: vehicles.Hood, Windows: vehicles.BackLeft,
		Health: core.Some(0.75), Body: &damage.Body{1: 0.5, 29: 1}, Glass: 1 << 31, Lights: 5, Tires: 8,
		Seats: 2, SeatPoints: []vehicles.SeatPoints{{Seat: geom.V(0.4, 0.2, 0.1), Exit: geom.V(2, -0.5, 0.3)}},
		Mode: vehicles.ModeServer, Physics: model, Coasting: true,
		Velocity: geom.V(1, 2, 3), Spin: geom.V(4, 5, 6), Gear: -1, Fuel: core.Some(0.25),
		Settings:   vehicles.Settings{KeepElectrics: true, StreamRadius: 900, AbandonAfter: 90 * time.Minute, TrustReports: true, Referee: true},
		TimeToLive: time.Hour + time.Nanosecond, Props: fullProps(),
	}}
}

func fullSnapshot(model *physics.Model) vehicles.Snapshot {
	plain := vehicles.Saved{ID: 1<<32 + 1, Definition: vehicles.Definition{Record: "van", StableKey: "spare", Physics: model}}
	return vehicles.Snapshot{LastID: 1<<32 + 5, Vehicles: []vehicles.Saved{fullVehicle(model), plain}}
}

func fullLink() *vehicles.SavedLink {
	turned := geom.Quat{Y: 0.6, W: 0.8}
	return &vehicles.SavedLink{
		Attachment: vehicles.Attachment{
			Parent: 3, Kind: physics.HingeJoint, Hitch: core.Some(geom.V(1, 2, 3)), Coupler: core.Some(geom.V(4, 5, 6)), Rotation: turned,
			Axis: geom.V(0, 1, 0), MinAngle: core.Some(-1.0), MaxAngle: core.Some(0.5), Length: 2, BreakForce: 9000, PassThrough: true,
		},
		ParentKey: "tractor", Pose: geom.Pose{Position: geom.V(7, 8, 9), Rotation: turned}, Velocity: geom.V(1, 0, 0), Spin: geom.V(0, 1, 0),
	}
}

func fullPlayer() save.Player {
	return save.Player{Props: fullProps(), Stats: core.Some(stats.Saved{
		Health:  stats.SavedPool{Value: 62.5, Max: 100, RegenEnabled: true, RegenRate: 2, RegenDelay: 5 * time.Second},
		Stamina: stats.SavedPool{Value: 10, Max: 80, RegenEnabled: true, RegenRate: 15, RegenDelay: 1500 * time.Millisecond},
		Armour:  20, GodMode: true,
	})}
}

func TestVersionOneFilesStillLoad(t *testing.T) {
	snapshot, vehicle := must(save.DecodeSnapshot(fixture("snapshot"))), must(save.DecodeVehicle(fixture("vehicle")))
	model := snapshot.Vehicles[0].Physics
	if model.Mass() != 1400 || len(model.Wheels()) != 4 || snapshot.Vehicles[1].Physics != model {
		t.Errorf("the model has %v kg and %d wheels, or is not shared", model.Mass(), len(model.Wheels()))
	}
	want := []any{fullSnapshot(model), fullVehicle(model), fullPlayer()}
	if d := diff(want, []any{snapshot, vehicle, must(save.DecodePlayer(fixture("player")))}); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}

func TestVersionOneIsStillWhatIsWritten(t *testing.T) {
	vehiclesOf := func(data []byte) string { // physics may gain settings
		return string(bytes.Split(data, []byte(`"vehicles"`))[1])
	}
	want := []string{vehiclesOf(fixture("snapshot")), string(fixture("player"))}
	got := []string{vehiclesOf(must(save.EncodeSnapshot(fullSnapshot(readyModel("car"))))), string(must(save.EncodePlayer(fullPlayer())))}
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}

// zeroFields lists the exported fields, at any depth, that have their zero value.
func zeroFields(path string, v reflect.Value) (zero []string) {
	switch {
	case v.IsZero():
		return []string{path}
	case v.Kind() == reflect.Slice:
		return zeroFields(path, v.Index(0))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				zero = append(zero, zeroFields(path+"."+field.Name, v.Field(i))...)
			}
		}
	}
	return zero
}

// A new field is zero in the full values. Once it is set there, it must survive the trip.
func TestEveryFieldIsCarried(t *testing.T) {
	full := fullSnapshot(readyModel("car"))
	full.Vehicles[0].Fallen = true // the fixtures are older
	full.Vehicles[0].Settings.FreeToHitch = true
	full.Vehicles[0].Link = fullLink()
	full.Vehicles[0].Carrier = &vehicles.SavedCarrier{ID: 4, StableKey: "ferry", Pose: fullLink().Pose}
	full.Vehicles[0].Collision = physics.CollisionFilter{Group: 3, Ignores: 9}
	full.Vehicles[0].Tuning = physics.Tuning{TorqueScale: core.Some(2.0), GripScale: core.Some(0.5), TopSpeedScale: core.Some(0.75), Immobilized: true}
	snapshot := must(save.DecodeSnapshot(must(save.EncodeSnapshot(full))))
	if d := diff(fullLink(), snapshot.Vehicles[0].Link); d != "" {
		t.Errorf("the link (-want +got):\n%s", d)
	}
	player := must(save.DecodePlayer(must(save.EncodePlayer(fullPlayer()))))
	playerStats, _ := player.Stats.Get()
	for prop := range player.Props.All() {
		for _, value := range []any{snapshot, player, playerStats, prop} {
			for _, field := range zeroFields(reflect.TypeOf(value).String(), reflect.ValueOf(value)) {
				t.Errorf("%s is not in the format, or not in this test's full value", field)
			}
		}
		break // the first has every field
	}
}

func TestTheManualsSaveLoads(t *testing.T) {
	_, block, _ := bytes.Cut(must(os.ReadFile("../docs/saving.md")), []byte("```json"))
	block, _, _ = bytes.Cut(block, []byte("```"))
	if v := must(save.DecodeSnapshot(block)).Vehicles[0]; v.StableKey != "KV 204" || v.Position.Z != 45.5 {
		t.Errorf("got %+v", v)
	}
}
