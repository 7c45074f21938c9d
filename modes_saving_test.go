package motorpool_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// assured returns the value of a set-up step that does not fail.
func assured[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// restarted returns a new world with what this one saves now.
func (r *rig) restarted(config motorpooltest.Config) *rig {
	r.t.Helper()
	data, err := save.EncodeSnapshot(r.World.Snapshot())
	r.ok(err)
	snapshot, err := save.DecodeSnapshot(data)
	r.ok(err)
	next := newRig(r.t, config)
	r.ok(next.World.Load(snapshot))
	return next
}

// lasting returns the vehicles as a host reads them, without what belongs to players and leases.
func (r *rig) lasting() (all []vehicles.Vehicle) {
	for v := range r.cars.All() {
		if (v.Holder != 0 || v.Mode == vehicles.ModeServer && v.Driver() != 0) && !v.Settings.KeepElectrics {
			v.Flags &^= vehicles.Electrics
		}
		var blank vehicles.Vehicle
		if v.Physics == nil || v.Mode == vehicles.ModeHost {
			v.Velocity, v.Spin = blank.Velocity, blank.Spin
		}
		v.Holder, v.Epoch, v.Occupants, v.Drivetrain, v.Coasting = 0, 0, nil, blank.Drivetrain, false
		v.DamageStamp, v.ElectricsStamp = blank.DamageStamp, 0
		all = append(all, v)
	}
	return all
}

// meddle makes one random change. Whether it is refused does not matter.
func (r *rig) meddle(t *rapid.T, models []*physics.Model) {
	car, owner := core.VehicleID(rapid.IntRange(0, int(r.cars.LastID())).Draw(t, "car")), r.World.Owner(rapid.StringMatching("[ab]").Draw(t, "owner"))
	share, model := rapid.Float64Range(0, 1).Draw(t, "share"), models[rapid.IntRange(0, len(models)-1).Draw(t, "model")]
	bits, spot := rapid.Uint32().Draw(t, "bits"), geom.V(100*share, 2, float64(car)*20)
	flags, mode, player := vehicles.Flags(bits)&vehicles.AllFlags, vehicles.Mode(bits%3), core.PlayerID(1+bits%2)
	create := func() error {
		_, err := owner.Create(vehicles.Definition{
			Record: "van", StableKey: strings.Repeat(fmt.Sprint(bits), int(bits%2)), Position: spot, Rotation: geom.YUp.Heading(6 * share),
			Physics: model, Mode: mode, Seats: int(bits % 7), Primary: vehicles.Color{G: uint8(bits)},
		})
		return err
	}
	changes := []func() error{
		create, create, create, owner.Close,
		func() error { return r.cars.Remove(car) },
		func() error {
			return r.cars.Update(car, vehicles.Patch{Flags: core.Some(flags), Health: core.Some(share)})
		},
		func() error { return r.cars.ClearFlags(car, flags) },
		func() error {
			return r.cars.Harm(car, damage.Harm{Health: share, Cells: damage.Front, Depth: share, Glass: damage.Glass(bits)})
		},
		func() error { return r.cars.SetDoors(car, vehicles.Doors(bits)&vehicles.AllDoors, true) },
		func() error {
			return r.cars.SetProp(car, props.Prop{Key: "k", Value: string([]byte{byte(bits)}), ServerOnly: share < 0.5})
		},
		func() error {
			return r.cars.Configure(car, vehicles.Settings{KeepElectrics: share < 0.5, StreamRadius: 50 + share})
		},
		func() error { return r.cars.SetTimeToLive(car, time.Duration(bits)) },
		func() error {
			return r.cars.Teleport(car, vehicles.Destination{Position: spot, Bucket: core.Some(core.Bucket(bits % 2))})
		},
		func() error { return r.cars.Seat(car, player, occupancy.Driver) },
		func() error { _, err := r.World.As(player).Lease(car); return err },
		func() error {
			v, _ := r.cars.Get(car)
			if v.Holder == 0 {
				return r.cars.Supply(car, moving(spot, east(9)))
			}
			return r.World.As(v.Holder).Move(car, r.sample(car, moving(v.Position.Add(east(share/10)), east(9))).Sample)
		},
		func() error { return r.cars.SetMode(car, mode) },
		func() error { return r.cars.SetPhysics(car, model) },
		func() error { return r.cars.SetFuel(car, share) },
		func() error { return r.cars.SetInput(car, drive.Input{Accelerate: 2*share - 1, Lift: 1}) },
		func() error { r.Run(200 * ms); return nil },
	}
	_ = changes[rapid.IntRange(0, len(changes)-1).Draw(t, "change")]()
}

func TestAnyWorldIsTheSameAfterARestartAndReusesNoID(t *testing.T) {
	models := []*physics.Model{nil}
	for _, name := range []string{"car", "rocket", "motorcycle"} {
		models = append(models, assured(physics.Compile(assured(physics.Ready(name)))))
	}
	sameModel := cmp.Comparer(func(a, b *physics.Model) bool {
		return a == b || a != nil && b != nil && cmp.Equal(a.Definition(), b.Definition())
	})
	rapid.Check(t, func(t *rapid.T) {
		config := motorpooltest.Config{World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}}
		r := newRig(t, config)
		r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
		r.ok(r.World.JoinDirect(2, motorpool.Spawn{}))
		for range rapid.IntRange(30, 90).Draw(t, "changes") {
			r.meddle(t, models)
		}
		next := r.restarted(config)
		want, got := []any{r.lasting(), r.World.Snapshot().Vehicles}, []any{next.lasting(), next.World.Snapshot().Vehicles}
		if diff := cmp.Diff(want, got, sameModel); diff != "" {
			t.Fatalf("(-before +after):\n%s", diff)
		}
		lostInACrash := r.car(east(0))
		next.equal("a new id is above every old one", true, next.car(east(0)) > lostInACrash)
		next.refused(next.cars.Remove(lostInACrash), core.ErrUnknownVehicle)
		next.client(1, east(0))
		next.Run(100 * ms)
		next.ok(next.Err())
	})
}

func TestLoadedVehiclesKeepTheirOwnersKeysAndTimers(t *testing.T) {
	r := plainRig(t)
	owned := assured(r.World.Owner("garage").Create(vehicles.Definition{Record: "van", StableKey: "KV 204", Props: props.Of(plate("KV 204"))}))
	rental := r.create(vehicles.Definition{Record: "van", TimeToLive: 5 * time.Second})
	r.driver(1, owned)
	r.ok(r.cars.SetKey(owned, 1, true))
	r.Run(3*time.Second - time.Duration(r.Clock.Now()))

	r = r.restarted(motorpooltest.Config{})
	r.goesAfter(rental, 2*time.Second, vehicles.ReasonExpired)
	c := r.client(1, east(0))
	r.settle()
	found, _ := r.cars.Find("KV 204")
	r.equal("found, seen, empty, keyless", []any{owned, true, 0, false}, []any{found, c.Issued(owned), len(r.get(owned).Occupants), r.cars.Tie(owned, 1).Key})
	_, err := r.cars.Create(vehicles.Definition{Record: "van", StableKey: "KV 204"})
	r.refused(err, core.ErrDuplicateKey)
	r.ok(r.World.Owner("garage").Close())
	r.equal("vehicles", 0, r.cars.Count())
	r.create(vehicles.Definition{Record: "van", StableKey: "KV 204"})
}

func TestRefusedLoadLeavesTheWorldUntouched(t *testing.T) {
	source := plainRig(t)
	for _, key := range []string{"a", "b", "c"} {
		assured(source.World.Owner(key).Create(vehicles.Definition{Record: "van", StableKey: key}))
	}
	for cause, spoil := range map[string]func(*vehicles.Snapshot){
		"vehicle 3: duplicate_key": func(s *vehicles.Snapshot) { s.Vehicles[2].StableKey = "a" },
		"vehicle 3: out_of_range":  func(s *vehicles.Snapshot) { s.Vehicles[2].Health = core.Some(2.0) },
		"vehicle 3: too_large":     func(s *vehicles.Snapshot) { s.Vehicles[2].Props = props.Of(plate(strings.Repeat("v", 5000))) },
		"vehicle 3: invalid":       func(s *vehicles.Snapshot) { s.LastID = 2 },
		"MaxVehicles is 3": func(s *vehicles.Snapshot) {
			s.LastID, s.Vehicles = 4, append(s.Vehicles, vehicles.Saved{ID: 4, Definition: vehicles.Definition{Record: "van"}})
		},
	} {
		r, snapshot := ruledRig(t, vehicles.Rules{MaxVehicles: 3}), source.World.Snapshot()
		spoil(&snapshot)
		if err := r.World.Load(snapshot); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		r.equal("vehicles, events and ids", []int{0, 0, 0}, []int{r.cars.Count(), len(r.drain()), int(r.cars.LastID())})
		r.ok(r.World.Load(source.World.Snapshot()))
		r.refused(r.World.Load(vehicles.Snapshot{}), core.ErrInvalid)
	}
}

func TestSnapshotIsEncodedOnAnotherGoroutineWhileTheWorldChanges(t *testing.T) {
	r := plainRig(t)
	car := r.create(vehicles.Definition{Record: "van", Body: &damage.Body{0.1}, Props: props.Of(plate("A")), SeatPoints: make([]vehicles.SeatPoints, 2)})
	want, snapshot, encoded := assured(save.EncodeSnapshot(r.World.Snapshot())), r.World.Snapshot(), make(chan []byte)
	go func() { encoded <- assured(save.EncodeSnapshot(snapshot)) }()
	r.ok(r.cars.Harm(car, damage.Harm{Cells: damage.AllCells, Depth: 0.5}))
	r.ok(r.cars.SetProp(car, plate("B")))
	r.ok(r.cars.Remove(car))
	r.Run(time.Second)
	r.car(east(1))
	r.equal("unchanged", true, bytes.Equal(want, <-encoded) && bytes.Equal(want, assured(save.EncodeSnapshot(snapshot))))
}

func TestPlayerMovesToAnotherServer(t *testing.T) {
	from, to := plainRig(t), plainRig(t)
	from.client(1, east(0))
	from.ok(from.World.Players().SetProp(1, plate("A")))
	from.ok(from.World.Stats().SetArmour(1, 30))
	exported, _ := from.World.Players().Export(1)

	to.client(9, east(0))
	watcher := to.client(2, east(0))
	to.ok(to.World.Players().SetProp(9, props.Prop{Key: "stale"}))
	to.ok(to.World.Players().Import(9, assured(save.DecodePlayer(assured(save.EncodePlayer(exported))))))
	to.settle()
	imported, _ := to.World.Players().Export(9)
	seen, _ := watcher.Stats(9)
	to.equal("player", []any{exported, props.Of(plate("A")), 30.0}, []any{imported, watcher.PlayerProps(9), seen.Armour})
}
