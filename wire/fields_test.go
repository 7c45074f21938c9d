package wire_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// unsentFields has the fields that the protocol leaves out on purpose, with the reasons.
var unsentFields = map[string]string{
	"Create.State.Physics": "a model is sent once, in a Model message, and Create.Model has its number",
	"Simulation.Physics":   "likewise, by Simulation.Model",
}

// samplesWithEveryPart adds the forms of messages that have fields which the other samples lack.
func samplesWithEveryPart() []sample {
	return append(samples(),
		sample{from: wire.FromServer, message: &wire.Batch{Records: []wire.Record{{Detailed: true, Motion: driving()}}}},
		sample{from: wire.FromServer, message: &wire.PlayerCreate{Player: 7, HasStats: true, State: wounded(), Life: stats.Life{Phase: stats.Dead}}},
	)
}

func wounded() stats.State {
	pool := stats.PoolState{Value: stats.Point, Max: 100 * stats.Point}
	return stats.State{Health: pool, Stamina: pool}
}

// field is one innermost field of a message.
type field struct {
	name string
	// in finds the field in a message, in the last element of any slice. The result is invalid if that is empty.
	in func(message reflect.Value) reflect.Value
}

// fieldsOf lists the innermost fields of the part of a message that f is.
func fieldsOf(f field, part reflect.Type) (fields []field) {
	descend := func(suffix string, inner reflect.Type, step func(reflect.Value) reflect.Value) {
		in := func(message reflect.Value) reflect.Value {
			outer := f.in(message)
			if !outer.IsValid() {
				return outer
			}
			return step(outer)
		}
		fields = append(fields, fieldsOf(field{f.name + suffix, in}, inner)...)
	}
	switch kind := part.Kind(); {
	case part == reflect.TypeFor[geom.Quat](), part == reflect.TypeFor[props.Bag](),
		part == reflect.TypeFor[core.Option[float64]](), part == reflect.TypeFor[core.Option[geom.Vec]](): // these only change as a whole
		return []field{f}
	case kind == reflect.Struct:
		for i := range part.NumField() {
			descend("."+part.Field(i).Name, part.Field(i).Type, func(v reflect.Value) reflect.Value { return v.Field(i) })
		}
	case kind == reflect.Array:
		for i := range part.Len() {
			descend(fmt.Sprintf("[%d]", i), part.Elem(), func(v reflect.Value) reflect.Value { return v.Index(i) })
		}
	case kind == reflect.Slice:
		descend("[]", part.Elem(), func(v reflect.Value) reflect.Value {
			if v.Len() == 0 {
				return reflect.Value{}
			}
			return v.Index(v.Len() - 1)
		})
	default:
		return []field{f}
	}
	return fields
}

// otherValues returns values to try in a field's place. Some may be invalid there.
func otherValues(v reflect.Value) []any {
	switch old := v.Interface().(type) {
	case geom.Quat:
		return []any{old.Mul(geom.YUp.Heading(1))}
	case props.Bag:
		return []any{old.With(props.Prop{Key: "other", Value: "1"})}
	case *physics.Model:
		return []any{crate()}
	case core.Option[float64]:
		return []any{core.Some(old.Or(1) + 0.25)}
	case core.Option[geom.Vec]:
		return []any{core.Some(old.Or(geom.Vec{}).Add(geom.V(1, 2, 3)))}
	case core.Code:
		return []any{core.ErrInvalid}
	case core.Time:
		return []any{old.Add(time.Second)}
	case time.Duration:
		return []any{old + time.Second}
	}
	switch {
	case v.Kind() == reflect.Bool:
		return []any{!v.Bool()}
	case v.Kind() == reflect.String:
		return []any{v.String() + "x"}
	case v.CanInt():
		return []any{v.Int() + 1, v.Int() - 1}
	case v.CanUint():
		return []any{v.Uint() + 1, v.Uint() - 1}
	case v.CanFloat():
		return []any{v.Float() + 0.25, v.Float() - 0.25, v.Float() + 1024}
	}
	return nil
}

// difference is how far apart two values of a field are, in any unit.
func difference(a, b reflect.Value) float64 {
	switch x := a.Interface().(type) {
	case geom.Quat:
		return x.AngleTo(b.Interface().(geom.Quat))
	case float32, float64:
		return math.Abs(a.Float() - b.Float())
	}
	if cmp.Equal(a.Interface(), b.Interface()) {
		return 0
	}
	return 1
}

// received returns a field as the other side gets it, or an invalid value if the message is refused.
func (f field) received(s sample) reflect.Value {
	messages, err := (&wire.Decoder{Sender: s.from}).Decode(wire.Append(nil, s.message))
	if err != nil {
		return reflect.Value{}
	}
	return f.in(reflect.ValueOf(messages[0]))
}

// crosses reports whether a change to this field alone, in a sample, comes out at the other side.
func (f field) crosses(s sample) bool {
	sent, before := f.in(reflect.ValueOf(s.message)), f.received(s)
	if !sent.CanSet() || !before.IsValid() {
		return false
	}
	defer sent.Set(reflect.ValueOf(sent.Interface()))
	return slices.ContainsFunc(otherValues(sent), func(other any) bool {
		sent.Set(reflect.ValueOf(other).Convert(sent.Type()))
		after := f.received(s)
		return after.IsValid() && difference(sent, after) < difference(sent, before)/4
	})
}

func TestEveryFieldOfEveryMessageCrossesTheWire(t *testing.T) {
	byKind := map[wire.Kind][]sample{}
	for _, s := range samplesWithEveryPart() {
		byKind[s.message.Kind()] = append(byKind[s.message.Kind()], s)
	}
	unsent := map[string]string{}
	for number := range 256 {
		kind := wire.Kind(number)
		if len(byKind[kind]) == 0 {
			if !strings.HasPrefix(kind.String(), "Kind(") {
				t.Errorf("%v has no sample", kind)
			}
			continue
		}
		for _, f := range fieldsOf(field{kind.String(), reflect.Value.Elem}, reflect.TypeOf(byKind[kind][0].message).Elem()) {
			if !slices.ContainsFunc(byKind[kind], f.crosses) {
				unsent[f.name] = unsentFields[f.name]
			}
		}
	}
	if diff := cmp.Diff(unsentFields, unsent); diff != "" {
		t.Errorf("the fields that do not cross the wire in any sample (-listed +found):\n%s", diff)
	}
}
