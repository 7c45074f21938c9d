package wire_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const quarterDegree = 0.25 * math.Pi / 180

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decodeOne(t rapid.TB, from wire.Sender, packet []byte) wire.Message {
	t.Helper()
	decoder := wire.Decoder{Sender: from}
	messages, err := decoder.Decode(packet)
	if err != nil || len(messages) != 1 {
		t.Fatalf("%x gave %d messages and %v", packet, len(messages), err)
	}
	return messages[0]
}

func sameMessage(t rapid.TB, want, got wire.Message, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmp.Options(options)); diff != "" {
		t.Fatalf("%v (-want +got):\n%s", want.Kind(), diff)
	}
}

// between draws evenly from a range, or else as rapid does, which favours ends and simple values.
func between(t *rapid.T, low, high float64) float64 {
	if rapid.Bool().Draw(t, "evenly") {
		spread := rapid.Uint32().Draw(t, "share") * 2654435761
		return low + (high-low)*float64(spread)/(1<<32)
	}
	return rapid.Float64Range(low, high).Draw(t, "value")
}

func anyVec(t *rapid.T, bound float64) geom.Vec {
	return geom.V(between(t, -bound, bound), between(t, -bound, bound), between(t, -bound, bound))
}

func anyMotion(t *rapid.T) authority.Motion {
	v, flag := anyVec(t, 1), func() bool { return rapid.Bool().Draw(t, "flag") }
	m := authority.Motion{Pose: geom.Pose{Position: anyVec(t, authority.MaxCoordinate), Rotation: geom.Identity()}}
	if q := (geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: between(t, -1, 1)}); q.Dot(q) > 1e-6 {
		m.Rotation = q.Unit()
	}
	if flag() {
		m.Velocity, m.Spin = anyVec(t, authority.MaxVelocity), anyVec(t, authority.MaxSpin)
	}
	d := &m.Drivetrain
	if flag() {
		*d = authority.Drivetrain{
			Steering: between(t, -1, 1), Throttle: between(t, 0, 1), Brake: between(t, 0, 1),
			RPM: between(t, 0, authority.MaxRPM), MaxRPM: between(t, 0, authority.MaxRPM),
			Speed: between(t, -authority.MaxVelocity, authority.MaxVelocity), WheelPhase: between(t, -1e6, 1e6),
			LongitudinalLoad: between(t, -authority.MaxLoad, authority.MaxLoad), LateralLoad: between(t, -authority.MaxLoad, authority.MaxLoad),
			Gear: rapid.Int8Range(-authority.MaxGear, authority.MaxGear).Draw(t, "gear"),
		}
	}
	d.Burnout, d.Reversing, d.OnGround, d.Horn = flag(), flag(), flag(), flag()
	return m
}

func anyDamage(t *rapid.T) damage.State {
	s := damage.Intact()
	for range rapid.IntRange(0, 3).Draw(t, "crashes") {
		s = s.With(damage.Harm{
			Health: between(t, 0, 1), Cells: damage.Cells(rapid.Uint32().Draw(t, "cells")) & damage.AllCells, Depth: between(t, 0, 1),
			Glass: rapid.Make[damage.Glass]().Draw(t, "glass"), Lights: rapid.Make[damage.Lights]().Draw(t, "lights"),
			Tires: rapid.Make[damage.Tires]().Draw(t, "tires") & damage.AllTires,
		})
	}
	s.Destroyed, s.Exploded = rapid.Bool().Draw(t, "destroyed"), rapid.Bool().Draw(t, "exploded")
	return s
}

// vary gives every field of a type that it knows a new valid value.
func vary(t *rapid.T, v reflect.Value) {
	switch field := v.Addr().Interface().(type) {
	case *core.VehicleID:
		*field = core.VehicleID(rapid.Uint64Range(1, uint64(bounds.MaxVehicleID)).Draw(t, "vehicle"))
	case *core.PlayerID:
		*field = core.PlayerID(rapid.Uint64Min(1).Draw(t, "player"))
	case *core.Tick, *core.Revision, *authority.Epoch, *wire.Sequence, *wire.Step, *vehicles.ElectricsStamp, *vehicles.Reason:
		v.SetUint(rapid.Uint64().Draw(t, v.Type().Name()))
	case *damage.Stamp:
		*field = rapid.Make[damage.Stamp]().Draw(t, "stamp")
	case *vehicles.Color:
		*field = rapid.Make[vehicles.Color]().Draw(t, "colour")
	case *bool:
		*field = *field && rapid.Bool().Draw(t, "flag")
	case *[]byte:
		*field = slices.Repeat(rapid.SliceOf(rapid.Byte()).Draw(t, "data"), rapid.IntRange(1, 300).Draw(t, "times"))
	case *props.Change:
		*field = rapid.Make[props.Change]().Draw(t, "change")
	case *damage.State:
		*field = anyDamage(t)
	case *authority.Motion:
		*field = anyMotion(t)
	case *wire.PlayerCreate: // whether it has stats decides its other fields
		vary(t, v.FieldByName("Player"))
	case *physics.Tuning:
		scale := func() core.Option[float64] {
			if steps := rapid.IntRange(0, 10_000).Draw(t, "scale"); steps >= 10 {
				return core.Some(float64(steps) / 1000)
			}
			return core.Option[float64]{}
		}
		*field = physics.Tuning{TorqueScale: scale(), GripScale: scale(), TopSpeedScale: scale(), Immobilized: rapid.Bool().Draw(t, "immobilized")}
	case *vehicles.Relative, *vehicles.Attachment, *props.Bag, *physics.State, *[]occupancy.Occupant:
	default:
		for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
			vary(t, v.Field(i))
		}
	}
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*(1+1e-9) }

func phaseNear(a, b, tolerance float64) bool {
	return near(math.Remainder(a-b, 2*math.Pi), 0, tolerance+1e-9)
}

func switchesOf(d *authority.Drivetrain) [4]bool {
	return [...]bool{d.Burnout, d.Reversing, d.OnGround, d.Horn}
}

// motionNear is the precision of motion outside a batch.
func motionNear(a, b authority.Motion) bool {
	x, y := &a.Drivetrain, &b.Drivetrain
	return a.Position.Dist(b.Position) < 0.001 && a.Rotation.Unit().AngleTo(b.Rotation.Unit()) < quarterDegree/25 &&
		a.Velocity.Dist(b.Velocity) < 0.001 && a.Spin.Dist(b.Spin) < 0.001 &&
		near(x.Steering, y.Steering, 0.005) && near(x.Throttle, y.Throttle, 0.0025) && near(x.Brake, y.Brake, 0.0025) &&
		near(x.RPM, y.RPM, 0.5) && near(x.MaxRPM, y.MaxRPM, 0.5) && near(x.Speed, y.Speed, 0.001) &&
		near(x.LongitudinalLoad, y.LongitudinalLoad, 0.001) && near(x.LateralLoad, y.LateralLoad, 0.001) &&
		phaseNear(x.WheelPhase, y.WheelPhase, math.Pi/65_536) && x.Gear == y.Gear && switchesOf(x) == switchesOf(y)
}

func TestEveryMessageSurvivesTheRoundTrip(t *testing.T) {
	for i, s := range samples() {
		if kind := s.message.Kind(); kind == new(wire.Batch).Kind() || kind == new(wire.People).Kind() { // coarser, and tested by themselves
			continue
		}
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			sent := samples()[i].message
			vary(t, reflect.ValueOf(sent).Elem())
			sameMessage(t, sent, decodeOne(t, s.from, wire.Append(nil, sent)),
				cmp.Comparer(motionNear), cmp.Comparer(poseNear), cmp.Comparer(func(a, b damage.State) bool { return a.Rounded() == b.Rounded() }))
		}))
	}
}

func TestDamageTravelsAsItsOwnRoundingSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state := anyDamage(t)
		packet := wire.Append(nil, &wire.DamageReport{Report: damage.Report{State: state}})
		sameMessage(t, &wire.DamageReport{Report: damage.Report{State: state.Rounded()}}, decodeOne(t, wire.FromClient, packet))
	})
}

func TestServerOnlyPropsAreNeverWritten(t *testing.T) {
	public := props.Prop{Key: "team", Value: "red"}
	packet := wire.Append(nil, &wire.PlayerCreate{Player: 1, Props: props.Of(public, props.Prop{Key: "warrant", ServerOnly: true})})
	sameMessage(t, &wire.PlayerCreate{Player: 1, Props: props.Of(public)}, decodeOne(t, wire.FromServer, packet))
}
