package motorpool_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

func TestStoreFedByUnsavedMatchesTheWorld(t *testing.T) {
	models := []*physics.Model{nil, assured(physics.Compile(assured(physics.Ready("car")))), assured(physics.Compile(assured(physics.Ready("rocket"))))}
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}})
		r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
		r.ok(r.World.JoinDirect(2, motorpool.Spawn{}))
		store := map[string]vehicles.Saved{}
		keep := func(in map[string]vehicles.Saved, v vehicles.Saved) {
			if v.TimeToLive = min(v.TimeToLive, 1); v.StableKey != "" { // its passing is no change
				in[v.StableKey] = v
			}
		}
		for range 30 {
			for range rapid.IntRange(1, 4).Draw(t, "changes") {
				r.meddle(t, models)
			}
			for _, change := range r.cars.Unsaved() {
				if keep(store, change.Saved); change.Gone != 0 {
					delete(store, change.StableKey)
				}
			}
			want := map[string]vehicles.Saved{}
			for _, v := range r.World.Snapshot().Vehicles {
				keep(want, v)
			}
			if diff := cmp.Diff(want, store, cmp.Comparer(func(a, b *physics.Model) bool { return a == b })); diff != "" {
				t.Fatalf("(-world +store):\n%s", diff)
			}
		}
	})
}

func TestUnsavedTellsMotionDeletionAndAnOwnerClosingApart(t *testing.T) {
	r := plainRig(t)
	drained := func(want ...string) {
		t.Helper()
		var got []string
		for _, change := range r.cars.Unsaved() {
			got = append(got, fmt.Sprint(change.StableKey, " ", change.Gone))
		}
		r.equal("unsaved", want, got)
	}
	script, ids := r.World.Owner("script"), map[string]core.VehicleID{}
	for _, key := range []string{"", "driven", "parked", "sold"} {
		ids[key] = assured(script.Create(vehicles.Definition{Record: "van", StableKey: key}))
	}
	c := r.driver(1, ids["driven"])
	drained("driven none", "parked none", "sold none")
	r.Run(time.Second)
	drained()
	r.steer(c, ids["driven"], cruise(geom.Vec{}, east(10)))
	r.Run(time.Second)
	drained("driven none")
	r.ok(script.Remove(ids["sold"]))
	r.ok(script.Close())
	drained("driven owner_closed", "parked owner_closed", "sold removed")
	drained()
}

func TestUnsavedPlayersAreThoseWhoChangedOrLeft(t *testing.T) {
	r := plainRig(t)
	players, car := r.World.Players(), r.car(east(0))
	drained := func(want ...core.PlayerID) []motorpool.UnsavedPlayer {
		t.Helper()
		var got []core.PlayerID
		changes := players.Unsaved()
		for _, change := range changes {
			got = append(got, change.ID)
		}
		r.equal("unsaved", want, got)
		return changes
	}
	c := r.driver(1, car)
	r.client(2, east(0))
	r.client(3, east(0))
	drained(1, 2, 3)
	r.Run(time.Second)
	drained()
	r.steer(c, car, cruise(geom.Vec{}, east(10)))
	r.ok(r.World.Stats().SetArmour(3, 5))
	r.Run(time.Second)
	r.equal("where", r.get(car).Position, drained(1, 3)[0].Where.Position)

	r.ok(players.SetProp(2, plate("A")))
	r.ok(r.Leave(2))
	r.ok(r.World.JoinDirect(2, motorpool.Spawn{}))
	changes := drained(2, 2)
	r.equal("left, then back", []any{true, props.Of(plate("A")), false}, []any{changes[0].Left, changes[0].Props, changes[1].Left})
}
