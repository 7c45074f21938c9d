package settings_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/settings"
)

type cart struct {
	Kind  uint8
	Tilt  float64
	Roof  bool
	Hitch geom.Vec
	Grip  core.Option[float64]
	Gears []float64
}

func cartTable(c *cart) settings.Table {
	return settings.Table{Name: "cart", Fields: []settings.Field{
		settings.Choice("kind", &c.Kind, "hand", "horse"),
		settings.Number("tilt", &c.Tilt, math.Pi/3, 0, math.Pi),
		settings.Flag("roof", &c.Roof, true),
		settings.Point("hitch", &c.Hitch, geom.V(0, 0, 2)),
		settings.Optional("grip", &c.Grip, 0, 10),
		settings.List("gears", &c.Gears, []float64{2, 1}, nil),
	}}
}

var (
	nan, inf = float32(math.NaN()), float32(math.Inf(1))
	plain    = cart{Tilt: math.Pi / 3, Roof: true, Hitch: geom.V(0, 0, 2), Gears: []float64{2, 1}}
	custom   = cart{Kind: 1, Tilt: math.Pi, Hitch: geom.V(0.1, 0.2, 0.3), Grip: core.Some(0.4), Gears: []float64{2, 1}}
	options  = cmp.Options{cmp.AllowUnexported(core.Option[float64]{}), cmpopts.EquateNaNs()}
)

func TestWriting(t *testing.T) {
	defaults := settings.Default(cartTable)
	if diff := cmp.Diff([]float32{1, 0, math.Pi / 3, 1, 0, 0, 2, nan}, settings.Array(cartTable, defaults), options); diff != "" {
		t.Error(diff)
	}
	for _, want := range []cart{plain, custom} {
		data, err := settings.Marshal(cartTable, want)
		var got cart
		if err := errors.Join(err, settings.Unmarshal(cartTable, &got, data)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, options); diff != "" {
			t.Errorf("%s:\n%s", data, diff)
		}
	}
	if _, err := settings.Marshal(cartTable, cart{Kind: 9}); !errors.Is(err, core.ErrOutOfRange) {
		t.Errorf("an invalid kind gave %v", err)
	}
}

func TestReadingArrays(t *testing.T) {
	for name, test := range map[string]struct {
		start, want cart
		array       []float32
		err         error
	}{
		"round trip":   {plain, custom, settings.Array(cartTable, custom), nil},
		"defaults":     {custom, plain, settings.Array(cartTable, plain), nil},
		"newer":        {plain, custom, []float32{2, 1, math.Pi, 0, 0.1, 0.2, 0.3, 0.4, 99}, nil},
		"short":        {custom, plain, []float32{1, 0}, nil},
		"not finite":   {custom, plain, []float32{1, nan, inf, nan, -inf}, nil},
		"only version": {custom, custom, []float32{1}, nil},
		"version 0":    {custom, custom, []float32{0, 0}, nil},
		"out of range": {custom, custom, []float32{1, 0, 4}, core.ErrOutOfRange},
		"no such kind": {custom, custom, []float32{1, -1}, core.ErrOutOfRange},
	} {
		got := test.start
		if err := settings.SetArray(cartTable, &got, test.array); !errors.Is(err, test.err) {
			t.Errorf("%s: error %v, want %v", name, err, test.err)
		}
		if diff := cmp.Diff(test.want, got, options); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestBadJSONIsNamedAndChangesNothing(t *testing.T) {
	for data, field := range map[string]string{
		`[]`:                       "cart",
		`{"tilt": 1, "wheels": 2}`: "cart.wheels",
		`{"tilt": "steep"}`:        "cart.tilt",
		`{"kind": "ox"}`:           "cart.kind",
		`{"grip": 11}`:             "cart.grip",
		`{"hitch": {"y": 1e9}}`:    "cart.hitch.y",
		`{"hitch": {"w": 1}}`:      "cart.hitch",
	} {
		got := custom
		err := settings.Unmarshal(cartTable, &got, []byte(data))
		if core.CodeOf(err) == "" || !strings.Contains(err.Error(), field) || !cmp.Equal(custom, got, options) {
			t.Errorf("%s gave %v and %+v", data, err, got)
		}
	}
}
