package save_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// FuzzSaves reads a whole file, or a payload that is put behind the checksum, and loads it into a world.
func FuzzSaves(f *testing.F) {
	kinds := []string{"snapshot", "vehicle", "player"}
	for i, kind := range kinds {
		var file struct{ Payload json.RawMessage }
		if err := json.Unmarshal(fixture(kind), &file); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), true, fixture(kind))
		f.Add(uint8(i), false, []byte(file.Payload))
	}
	f.Add(uint8(0), false, []byte(`{"lastId":1,"vehicles":[{"id":1,"record":"\""}]}`))
	f.Add(uint8(1), false, []byte(`{"lastId":9,"physics":[{"body":{"blocks":[{}]},"hover":{}}],"vehicles":[
		{"id":9,"record":"r","mode":"server","physics":0,"position":[1e6,9,0],"velocity":[900,0,0],"spin":[0,40,0],"timeToLive":"1s"}]}`))
	f.Fuzz(func(t *testing.T, kind uint8, whole bool, data []byte) {
		name := kinds[int(kind)%len(kinds)]
		if !whole {
			data = fmt.Appendf(nil, `{"motorpool":%q,"version":1,"checksum":"edited","payload":%s}`, name, data)
		}
		switch name {
		case "snapshot":
			if snapshot, ok := trip(t, data, save.DecodeSnapshot, save.EncodeSnapshot); ok {
				load(t, func(w *motorpool.World) error { return w.Load(snapshot) })
			}
		case "vehicle":
			if vehicle, ok := trip(t, data, save.DecodeVehicle, save.EncodeVehicle); ok {
				load(t, func(w *motorpool.World) error { _, err := w.Vehicles().Create(vehicle.Definition); return err })
			}
		default:
			if player, ok := trip(t, data, save.DecodePlayer, save.EncodePlayer); ok {
				load(t, func(w *motorpool.World) error { return w.Players().Import(1, player) })
			}
		}
	})
}

// trip returns what a save holds, if it decodes, and fails unless that can be saved and read again.
func trip[T any](t *testing.T, data []byte, decode func([]byte) (T, error), encode func(T) ([]byte, error)) (value T, ok bool) {
	var err error
	fuzztest.InProportion(t, len(data), func() { value, err = decode(data) })
	if fuzztest.Refused(t, err) {
		return value, false
	}
	written := must(encode(value))
	again := must(decode(written))
	if !reflect.DeepEqual(value, again) {
		t.Fatalf("(-read +read again):\n%s", diff(value, again))
	}
	return value, true
}

// load fails unless a world stays as it was, or else runs on and can be saved.
func load(t *testing.T, put func(*motorpool.World) error) {
	var clock core.ManualClock
	world := must(motorpool.New(motorpool.Config{Clock: &clock, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}))
	if err := world.Join(1, motorpool.Spawn{}); err != nil {
		t.Fatal(err)
	}
	contents := func() (vehicles.Snapshot, save.Player) {
		player, _ := world.Players().Export(1)
		return world.Snapshot(), player
	}
	fleet, player := contents()
	if err := put(world); fuzztest.Refused(t, err) {
		if fleetAfter, playerAfter := contents(); diff(fleet, fleetAfter)+diff(player, playerAfter) != "" {
			t.Fatalf("%v, and yet the world changed", err)
		}
		return
	}
	for range 3 {
		clock.Advance(time.Second / 30)
		world.Tick()
	}
	fleet, player = contents()
	must(save.EncodeSnapshot(fleet))
	must(save.EncodePlayer(player))
}
