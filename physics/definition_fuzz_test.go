package physics_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// FuzzDefinitions reads a definition, compiles it, and drives it.
func FuzzDefinitions(f *testing.F) {
	for _, name := range physics.ReadyNames() {
		f.Add(must(ready(name).MarshalJSON()), []byte{})
	}
	const block = `{"body":{"blocks":[{"at":[0,0,0]},{"at":[0,1,3],"mass":5}],"blockSize":1,"friction":1,"draft":0.5},`
	for _, rest := range []string{
		`"seats":[{"position":{"x":1},"exit":{"z":2}}]}`, `"boat":{"thrust":1e6,"keel":{"y":-9}}}`, `"helicopter":{"maxLift":99,"yawRate":1e3}}`,
		`"plane":{"stallSpeed":0.01,"sideDrag":1e6}}`, `"rocket":{"thrust":99,"burnTime":1e-9}}`, `"hover":{"grip":1e3,"parkWhenEmpty":false}}`,
		`"car":{"gears":[9,1],"antiRoll":1e4,"wheels":[{"mount":{"x":1},"radius":2,"preload":1},{"mount":{"x":-1},"grip":0}]}}`,
		`"car":{"kind":"motorcycle","maxRpm":1e5,"wheels":[{"mount":{"z":3},"steer":1},{"mount":{"z":0},"driveShare":1}]}}`,
	} {
		f.Add([]byte(block+rest), []byte{})
	}
	f.Add([]byte(block+`"car":{"wheels":[{}`+strings.Repeat(",{}", 1000)+`]}}`), []byte{}) // refused before any is decoded
	f.Fuzz(func(t *testing.T, data, twists []byte) {
		var definition physics.Definition
		var err error
		fuzztest.InProportion(t, len(data), func() { definition, err = physics.ParseDefinition(data) })
		if fuzztest.Refused(t, err) {
			return
		}
		fuzztest.Twist(&definition, twists, func() bool { return definition.Validate() == nil })
		written := must(definition.MarshalJSON())
		if again := must(must(physics.ParseDefinition(written)).MarshalJSON()); !bytes.Equal(written, again) {
			t.Fatalf("%s came back as %s", written, again)
		}
		var model *physics.Model
		fuzztest.InProportion(t, len(data), func() { model = must(physics.Compile(definition)) })
		testDrive(t, model)
	})
}

// testDrive runs a model at the shore, into a crate.
func testDrive(t *testing.T, model *physics.Model) {
	space := shore()
	check(space.Add(1, model, moving(at(0, model.SpawnHeight(), 0), 1, -2, 10)))
	check(space.SetInput(1, drive.Input{Accelerate: 1, Right: 0.5, Lift: 1}))
	stepSoundly(t, space)
}

// shore returns a space with shallow water, in which vehicle 2 is a crate.
func shore() *physics.Space {
	space := on(physics.Plane{}, physics.Sea{Level: 0.4})
	check(space.Add(2, must(physics.Compile(crate(1, 1, 1, 200))), at(0, 0.5, 3)))
	return space
}

// stepSoundly fails if either vehicle comes to a state that could not be sent.
func stepSoundly(t *testing.T, space *physics.Space) {
	var state physics.State
	for step := range 12 {
		check(space.Step())
		for _, err := range []error{space.ReadState(1, &state), parseAgain(&state), space.ReadState(2, &state), parseAgain(&state)} {
			if err != nil {
				t.Fatalf("after step %d: %v", step, err)
			}
		}
	}
}

func parseAgain(state *physics.State) error {
	_, err := new(physics.State).Parse(state.Append(nil))
	return err
}
