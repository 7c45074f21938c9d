package wire_test

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

var update = flag.Bool("update", false, "rewrite the golden vectors from the samples")

const goldenFile = "testdata/vectors.json"

type vector struct {
	Name   string    `json:"name"`
	From   string    `json:"from"`
	Kind   wire.Kind `json:"kind"`
	Hex    string    `json:"hex"`
	Fields any       `json:"fields"`
}

// plain returns a value as JSON holds it, in the protocol's units, with embedded structs spread out.
func plain(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Duration:
		return float64(value.Milliseconds())
	case core.Time:
		return float64(value.Tick())
	case []byte:
		return hex.EncodeToString(value)
	case *physics.Model:
		return plainModel(value)
	case physics.Tuning:
		return map[string]any{
			"TorqueScale": value.TorqueScale.Or(1), "GripScale": value.GripScale.Or(1), "TopSpeedScale": value.TopSpeedScale.Or(1),
			"Immobilized": value.Immobilized,
		}
	case core.Option[geom.Vec]:
		return plain(reflect.ValueOf(value.Or(geom.Vec{})))
	case core.Option[float64]:
		if number, given := value.Get(); given {
			return number
		}
		return nil
	case props.Bag:
		pairs := map[string]any{}
		for prop := range value.All() {
			pairs[prop.Key] = prop.Value
		}
		return pairs
	}
	switch v.Kind() {
	case reflect.Pointer:
		return plain(v.Elem())
	case reflect.Struct:
		return plainStruct(v)
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = plain(v.Index(i))
		}
		return items
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return v.Bool()
	default:
		return v.Convert(reflect.TypeFor[float64]()).Float()
	}
}

func plainModel(model *physics.Model) (tree any) {
	if model == nil {
		return nil
	}
	text, err := json.Marshal(model.Definition())
	if err := errors.Join(err, json.Unmarshal(text, &tree)); err != nil {
		panic(err)
	}
	return tree
}

func plainStruct(v reflect.Value) map[string]any {
	fields := map[string]any{}
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.Anonymous {
			maps.Copy(fields, plainStruct(v.Field(i)))
		} else {
			fields[field.Name] = plain(v.Field(i))
		}
	}
	return fields
}

func vectorOf(t *testing.T, s sample, packet []byte) vector {
	t.Helper()
	from := map[wire.Sender]string{wire.FromClient: "client", wire.FromServer: "server"}[s.from]
	message := decodeOne(t, s.from, packet)
	return vector{s.name, from, message.Kind(), hex.EncodeToString(packet), plain(reflect.ValueOf(message))}
}

func rewriteVectors(t *testing.T) {
	var lines []string
	for _, s := range samples() {
		line, err := json.Marshal(vectorOf(t, s, wire.Append(nil, s.message)))
		must(t, err)
		lines = append(lines, string(line))
	}
	must(t, os.WriteFile(goldenFile, []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644))
}

func TestGoldenVectorsHoldBothWays(t *testing.T) {
	if *update {
		rewriteVectors(t)
	}
	data, err := os.ReadFile(goldenFile)
	must(t, err)
	var vectors []vector
	must(t, json.Unmarshal(data, &vectors))
	if len(vectors) != len(samples()) {
		t.Fatalf("there are %d vectors for %d samples", len(vectors), len(samples()))
	}
	for i, s := range samples() {
		t.Run(s.name, func(t *testing.T) {
			want := vectors[i]
			packet, err := hex.DecodeString(want.Hex)
			must(t, err)
			if diff := cmp.Diff(want, vectorOf(t, s, packet), cmpopts.EquateApprox(1e-12, 0)); diff != "" {
				t.Errorf("decoded (-want +got):\n%s", diff)
			}
			for _, message := range []wire.Message{s.message, decodeOne(t, s.from, packet)} {
				if got := hex.EncodeToString(wire.Append(nil, message)); got != want.Hex {
					t.Errorf("encoded as %s, want %s", got, want.Hex)
				}
			}
		})
	}
}

func knownKinds() (kinds []wire.Kind) {
	for number := range 256 {
		if kind := wire.Kind(number); !strings.HasPrefix(kind.String(), "Kind(") {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func TestEveryKindHasASample(t *testing.T) {
	for _, kind := range knownKinds() {
		if !slices.ContainsFunc(samples(), func(s sample) bool { return s.message.Kind() == kind }) {
			t.Errorf("%v has no sample", kind)
		}
	}
}

func TestTheManualListsEveryKindAndReason(t *testing.T) {
	manual, err := os.ReadFile("../docs/protocol.md")
	must(t, err)
	var rows []string
	for _, kind := range knownKinds() {
		rows = append(rows, fmt.Sprintf("| %d | %v |", uint8(kind), kind))
	}
	for reason := vehicles.ReasonRequest; reason.String() != "unknown"; reason++ {
		rows = append(rows, fmt.Sprintf("| %d | %v |", uint8(reason), reason))
	}
	for _, row := range rows {
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/protocol.md has no row %q", row)
		}
	}
}
