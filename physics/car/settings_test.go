package car_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
)

var (
	unset = float32(math.NaN())
	same  = cmp.Options{cmp.AllowUnexported(core.Option[float64]{}), cmpopts.EquateNaNs()}
)

func TestTheSavedArraysKeepTheirOrder(t *testing.T) {
	got := [][]float32{car.DefaultSettings().Array(), car.NewWheel(geom.V(1, 2, 3), true).Array()}
	want := [][]float32{
		{
			1, 0, 0.5, 0.4, 0.05, 0.45, 1.6, 0.5, 0.55, 450, 1500, 4000, 6000, 0, 1.4, 3.42, 0, 0.25, 0, 3, 5, 4, math.Pi / 3, math.Pi / 4, 25 * math.Pi / 180, unset,
			0, 0, 0, unset, 0, 0, unset, unset, unset, unset, unset, 0,
		},
		{1, 2, 3, 1, unset, unset, unset, unset, unset, unset, 0, unset, 1, unset, unset, 1},
	}
	if diff := cmp.Diff(want, got, same); diff != "" {
		t.Error(diff)
	}
}

func TestAnOldOrDamagedArrayKeepsTheDefaults(t *testing.T) {
	got, want := car.DefaultSettings(), car.DefaultSettings()
	want.Kind, want.WheelWidth = car.Motorcycle, 0.2
	if err := got.SetArray([]float32{1, 1, unset, 0.2}); err != nil || !cmp.Equal(want, got, same) {
		t.Error(err, cmp.Diff(want, got, same))
	}
	var wheel car.Wheel
	if err := wheel.SetArray([]float32{1, 2, 3, 1, 0.7}); err != nil || !cmp.Equal(car.NewWheel(geom.V(1, 2, 3), true), wheel, same) {
		t.Errorf("a short array gave %+v, %v", wheel, err)
	}
}

func TestAChassisWithNoMassOrInertiaIsRefused(t *testing.T) {
	for _, chassis := range []car.Chassis{{Mass: 1}, {Inertia: geom.Diagonal(geom.V(1, 1, 1))}} {
		if _, err := car.NewRig(car.DefaultSettings(), chassis); core.CodeOf(err) == "" {
			t.Errorf("%+v gave %v", chassis, err)
		}
	}
}

func TestSettingsThatContradictEachOtherAreRefusedByName(t *testing.T) {
	for text, name := range map[string]string{
		`{"shiftUpRpm": 6001}`:                                   "car.shiftUpRpm",
		`{"shiftDownRpm": 4001}`:                                 "car.shiftDownRpm",
		`{"shiftUpRpm": 3000, "lightShiftUpRpm": 3001}`:          "car.lightShiftUpRpm",
		`{"lightShiftUpRpm": 2000, "lightShiftDownRpm": 2001}`:   "car.lightShiftDownRpm",
		`{"maxRpm": 3000, "launchRpm": 3001}`:                    "car.launchRpm",
		`{"torqueCurve": [{"rpm": 1000}]}`:                       "car.torqueCurve",
		`{"torqueCurve": [{"rpm": 1000, "torque": -1}]}`:         "car.torqueCurve[0].torque",
		`{"torqueCurve": [{"rpm": 9, "torque": 1}, {"rpm": 9}]}`: "car.torqueCurve[1].rpm",
	} {
		if err := new(car.Settings).UnmarshalJSON([]byte(text)); core.CodeOf(err) == "" || !strings.Contains(err.Error(), name+" ") {
			t.Errorf("%s gave %v, want a refusal of %s", text, err, name)
		}
	}
}
