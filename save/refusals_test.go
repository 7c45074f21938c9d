package save_test

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// edit changes a fixture as an administrator would. Each old text is followed by its new one.
func edit(kind string, changes ...string) string {
	text := regexp.MustCompile(`sha256:\w+`).ReplaceAllString(string(fixture(kind)), "edited")
	for i := 0; i < len(changes); i += 2 {
		text = strings.Replace(text, changes[i], changes[i+1], 1)
	}
	return text
}

func wantRefusal(t *testing.T, err error, code core.Code, cause string) {
	t.Helper()
	if !errors.Is(err, code) || !strings.Contains(err.Error(), cause) || len(err.Error()) > 400 {
		t.Errorf("got %.500v, want %v with %q", err, code, cause)
	}
}

func TestSaveCutAnywhereIsCalledTruncated(t *testing.T) {
	whole := bytes.TrimSpace(fixture("snapshot"))
	for length := range whole {
		_, err := save.DecodeSnapshot(whole[:length])
		wantRefusal(t, err, core.ErrMalformed, "truncated")
	}
}

func TestNoByteOfASaveCanBeChangedUnnoticed(t *testing.T) {
	for i := range fixture("player") {
		damaged := fixture("player")
		damaged[i] ^= 1
		if _, err := save.DecodePlayer(damaged); core.CodeOf(err) == "" {
			t.Errorf("got %v for %s", err, damaged)
		}
	}
}

func TestBadSnapshotIsRefusedWithItsCause(t *testing.T) {
	clean, long := string(fixture("snapshot")), strings.Repeat("9", 5000)
	change := func(old, replacement string) string { return edit("snapshot", old, replacement) }
	for _, c := range []struct {
		text  string
		code  core.Code
		cause string
	}{
		{strings.Replace(clean, "0.75", "0.95", 1), core.ErrMalformed, `set "checksum" to "edited"`},
		{strings.Replace(clean, "KV 204", "KV204", 1), core.ErrMalformed, "checksum"},
		{change(`"checksum":"edited",`, ""), core.ErrMalformed, "checksum"},
		{clean + clean, core.ErrMalformed, "goes on after its end"},
		{change(`"id":7,`, `"id":7`), core.ErrMalformed, "line 5"},
		{"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00"), core.ErrMalformed, "not UTF-8"},
		{change("Ø", "\xd8"), core.ErrMalformed, "not UTF-8"},
		{`[1]`, core.ErrMalformed, "not a save"},
		{strings.Repeat("[", 1e6), core.ErrMalformed, "depth"},
		{`{"motorpool":"snapshot","version":1}`, core.ErrMalformed, "no payload"},
		{`{"motorpool":"snapshot","version":1,"checksum":"edited","payload":{}}`, core.ErrInvalid, "no list of vehicles"},
		{string(fixture("player")), core.ErrInvalid, `holds a "player"`},

		{change(`"version":1`, `"version":2,"zip":true`), core.ErrVersionMismatch, "version 2"},
		{change("[1,2,3]", `{"x":1,"up":2}`), core.ErrInvalid, `"up"`},
		{change("[1,2,3]", `{"x":1,"w":2}`), core.ErrInvalid, "velocity has 4 numbers"},
		{change("[1,2,3]", `{"x":1,"X":2}`), core.ErrDuplicateKey, "twice"},
		{change("[1,2,3]", `{"x":"1"}`), core.ErrInvalid, "velocity"},
		{change(`"version":1,`, ""), core.ErrMalformed, "version"},
		{change(`"version":1`, `"version":"1"`), core.ErrInvalid, "version"},

		{change(`"version":1`, `"version":2,"version":1`), core.ErrDuplicateKey, `"version"`},
		{change(`"lastId"`, `"vehicles":[],"lastId"`), core.ErrDuplicateKey, `"vehicles"`},
		{change(`"bucket":3`, `"bucket":3,"\u0042ucket":4`), core.ErrDuplicateKey, `vehicle 7: duplicate_key: the key "bucket"`},
		{change(`"key":"cargo"`, `"key":"cargo","key":"x"`), core.ErrDuplicateKey, `vehicle 7: duplicate_key: the key "key"`},
		{change(`"mass":800`, `"mass":800,"mass":8`), core.ErrDuplicateKey, `physics[0]: duplicate_key: the key "mass"`},
		{change(`"cargo"`, `"plate"`), core.ErrDuplicateKey, `vehicle 7: duplicate_key: the prop "plate"`},
		{change(`"spare"`, `"KV 204"`), core.ErrDuplicateKey, `vehicle 4294967297: duplicate_key: vehicle 7 has the stable key "KV 204"`},
		{change(`"id":4294967297`, `"id":7`), core.ErrInvalid, "vehicle 7: invalid: ids must rise"},

		{change(`"version":1`, `"version":1,"note":1`), core.ErrInvalid, `unknown field "note"`},
		{change(`"health"`, `"helth"`), core.ErrInvalid, `vehicle 7: invalid: unknown field "helth"`},
		{change(`"health"`, `"`+long+`"`), core.ErrInvalid, `vehicle 7: invalid: unknown field`},
		{change(`"antiRoll"`, `"roll"`), core.ErrInvalid, `physics[0]: invalid: car.roll`},

		{change(`0.75`, `1.5`), core.ErrOutOfRange, "vehicle 7: out_of_range: health is 1.5"},
		{change(`0.75`, long), core.ErrInvalid, "vehicle 7: invalid: health"},
		{change(`0.75`, `"0.75"`), core.ErrInvalid, "vehicle 7: invalid: health cannot be this string"},
		{change(`0.75`, `null`), core.ErrInvalid, `vehicle 7: invalid: there is a null at "health"`},
		{change(`-2.5`, `null`), core.ErrInvalid, `null at "position"`},
		{change(`-2.5,`, ``), core.ErrInvalid, "vehicle 7: invalid: position has 2 numbers"},
		{change(`"body":[0,`, `"body":[0,0,`), core.ErrInvalid, "body has 31 numbers"},
		{change(`0.5,0.7]`, `0.5,7]`), core.ErrBadRotation, "vehicle 7"},
		{change(`"tires":8`, `"tires":-8`), core.ErrInvalid, "tires cannot be this number -8"},
		{change(`"id":7`, `"id":-7`), core.ErrInvalid, "vehicles[0]: invalid: id"},
		{change(`#ff8001`, `orange`), core.ErrInvalid, `primary is "orange"`},
		{change(`1h30m0s`, `90`), core.ErrInvalid, `abandonAfter is "90"`},
		{change(`"server"`, `"peer"`), core.ErrUnknownName, `mode is "peer"`},
		{change(`"physics":0`, `"physics":1`), core.ErrOutOfRange, "vehicle 7: out_of_range: physics is 1"},
		{change(`"wheelRadius":0.34`, `"wheelRadius":-1`), core.ErrOutOfRange, "physics[0]"},
		{change(`AP8=`, `!`), core.ErrInvalid, `the prop "cargo"`},
		{change(`"base64"`, `"value":"x","base64"`), core.ErrInvalid, "both value and base64"},
	} {
		snapshot, err := save.DecodeSnapshot([]byte(c.text))
		if wantRefusal(t, err, c.code, c.cause); snapshot.Vehicles != nil {
			t.Errorf("%v came with vehicles", err)
		}
	}
}

func TestBadPlayerOrVehicleIsRefusedWithItsCause(t *testing.T) {
	player := func(changes ...string) error {
		_, err := save.DecodePlayer([]byte(edit("player", changes...)))
		return err
	}
	wantRefusal(t, player("62.5", "162.5"), core.ErrOutOfRange, "Health.Value")
	wantRefusal(t, player(`"value":62.5,`, ""), core.ErrInvalid, "health.value is missing")
	wantRefusal(t, player(`"max":80`, `"max":80,"max":9`), core.ErrDuplicateKey, `"max"`)
	wantRefusal(t, player("armour", "armor"), core.ErrInvalid, `unknown field "armor"`)
	wantRefusal(t, player("plate", ""), core.ErrInvalid, "empty")
	_, err := save.DecodeVehicle([]byte(edit("snapshot", `"snapshot"`, `"vehicle"`)))
	wantRefusal(t, err, core.ErrInvalid, "2 vehicles")
}

func TestWhatCouldNotBeReadBackIsNotWritten(t *testing.T) {
	for cause, spoil := range map[string]func(*vehicles.Saved){
		"position": func(v *vehicles.Saved) { v.Position.X = math.NaN() },
		"owner":    func(v *vehicles.Saved) { v.Owner = "\xff" },
		"mode":     func(v *vehicles.Saved) { v.Mode = 9 },
		"Physics":  func(v *vehicles.Saved) { v.Physics = new(physics.Model) },
		"UTF-8":    func(v *vehicles.Saved) { v.Props = props.Of(props.Prop{Key: "\xff"}) },
	} {
		v := fullVehicle(readyModel("car"))
		spoil(&v)
		if data, err := save.EncodeVehicle(v); data != nil || core.CodeOf(err) == "" || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	_, err := save.EncodePlayer(save.Player{Stats: core.Some(stats.Saved{})})
	wantRefusal(t, err, core.ErrOutOfRange, "Health.Max")
}
