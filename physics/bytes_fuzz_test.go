package physics_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"testing"

	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// FuzzStatesAndArrays gives a ready-made vehicle a body's state, or one of its settings arrays, and drives it.
func FuzzStatesAndArrays(f *testing.F) {
	names := physics.ReadyNames()
	var models []*physics.Model
	for kind, name := range names {
		definition := ready(name)
		models = append(models, must(physics.Compile(definition)))
		v := parked(definition, physics.Plane{})
		v.hold(drive.Input{Accelerate: 1, Right: 0.3, Lift: 1}, 1)
		f.Add(uint8(kind), uint8(0), v.state().Append(nil), []byte{})
		for i, part := range arraysOf(&definition) {
			f.Add(uint8(kind), uint8(i+1), must(binary.Append(nil, binary.LittleEndian, part.Array())), []byte{})
		}
	}
	f.Fuzz(func(t *testing.T, kind, part uint8, data, twists []byte) {
		model := models[int(kind)%len(models)]
		if part%4 == 0 {
			tryState(t, model, data, twists)
			return
		}
		array := make([]float32, len(data)/4)
		must(binary.Decode(data, binary.LittleEndian, array))
		tryArray(t, model, int(part-1), array)
	})
}

func tryState(t *testing.T, model *physics.Model, data, twists []byte) {
	state := physics.State{Motion: at(1, 2, 3)}
	before := state.Append(nil)
	var err error
	fuzztest.InProportion(t, len(data), func() { _, err = state.Parse(data) })
	written := state.Append(nil)
	if fuzztest.Refused(t, err) {
		if !bytes.Equal(before, written) {
			t.Fatalf("%v, and yet the state changed", err)
		}
		return
	}
	var again physics.State
	if rest := must(again.Parse(written)); len(rest) > 0 || !bytes.Equal(written, again.Append(nil)) {
		t.Fatalf("%+v came back as %+v", state, again)
	}
	fuzztest.Twist(&state, twists, func() bool { return parseAgain(&state) == nil })
	space := shore()
	check(space.Add(1, model, at(0, 1, 0)))
	if !fuzztest.Refused(t, space.SetState(1, &state)) {
		stepSoundly(t, space)
	}
}

type arrayed interface {
	Array() []float32
	SetArray([]float32) error
}

// arraysOf returns the parts of a definition that have an array.
func arraysOf(d *physics.Definition) (parts []arrayed) {
	for _, part := range []arrayed{d.Car, d.Boat, d.Helicopter, d.Plane, d.Rocket, d.Hover} {
		if !reflect.ValueOf(part).IsNil() {
			parts = append(parts, part)
		}
	}
	if d.Car != nil {
		parts = append(parts, &d.Car.Wheels[0])
	}
	return parts
}

func tryArray(t *testing.T, model *physics.Model, index int, array []float32) {
	definition := model.Definition()
	parts := arraysOf(&definition)
	part := parts[index%len(parts)]
	var err error
	fuzztest.InProportion(t, 4*len(array), func() { err = part.SetArray(array) })
	if fuzztest.Refused(t, err) {
		if !reflect.DeepEqual(definition, model.Definition()) {
			t.Fatalf("%v, and yet the settings changed", err)
		}
		return
	}
	written := func() []byte { return must(binary.Append(nil, binary.LittleEndian, part.Array())) }
	before := written()
	if err := part.SetArray(part.Array()); err != nil || !bytes.Equal(before, written()) {
		t.Fatalf("%x came back as %x, with %v", before, written(), err)
	}
	// Parts that are each valid may still not fit together.
	if model, err := physics.Compile(definition); !fuzztest.Refused(t, err) {
		testDrive(t, model)
	}
}
