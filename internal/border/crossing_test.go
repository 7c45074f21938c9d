package border_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	car, trailer, cargo core.VehicleID = 1, 2, 3
	driver, passenger   core.PlayerID  = 1, 2
)

// adorned is a definition with every field set that a moving car can have.
func adorned(mode vehicles.Mode) vehicles.Definition {
	d := ready("car", mode, 10)
	d.Appearance, d.StableKey, d.Bucket, d.Rotation = "taxi", "car", 3, geom.Identity()
	d.Flags, d.Doors, d.Windows = vehicles.EngineOn|vehicles.Locked, 1, 2
	d.Primary, d.Secondary = vehicles.Color{R: 1, G: 2, B: 3}, vehicles.Color{R: 4, G: 5, B: 6}
	d.Health, d.Body, d.Glass, d.Lights, d.Tires = core.Some(0.9), &damage.Body{0.25}, 1, 2, 4
	d.Seats, d.SeatPoints = 3, []vehicles.SeatPoints{{Seat: geom.V(0.4, 0, 0), Exit: geom.V(2, 0, 0)}}
	d.Collision = physics.CollisionFilter{Group: 1, Ignores: 4}
	d.Velocity, d.Spin, d.Coasting, d.Gear, d.Fuel = geom.V(0, 0, 5), geom.V(0, 0.01, 0), true, 1, core.Some(0.75)
	d.Tuning = physics.Tuning{TorqueScale: core.Some(1.5), GripScale: core.Some(1.25), TopSpeedScale: core.Some(0.5)}
	d.Settings = vehicles.Settings{KeepElectrics: true, StreamRadius: 500, AbandonAfter: time.Hour, TrustReports: true, FreeToHitch: true, Referee: true}
	d.TimeToLive = time.Minute
	d.Props = props.Bag{}.With(props.Prop{Key: "plate", Value: "AB 12"}).With(props.Prop{Key: "price", Value: "9", ServerOnly: true})
	return d
}

// newConvoy returns two worlds. In the first, a car with two people aboard pulls a trailer with cargo.
func newConvoy(t *testing.T, mode vehicles.Mode) *rig {
	r := newRig(t, 2)
	s, towed := r.sites[0], ready("trailer", mode, 5)
	towed.Bucket = 3
	garage := s.World.Owner("garage")
	for _, d := range []vehicles.Definition{adorned(mode), towed, {Record: "crate", Bucket: 3}} {
		must(garage.Create(d))
	}
	r.ok(garage.Attach(trailer, vehicles.Attachment{Parent: car, BreakForce: 1e7, PassThrough: true}))
	r.ok(garage.Attach(cargo, vehicles.Attachment{Parent: trailer, Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 1, 0))}))
	for seat, player := range []core.PlayerID{driver, passenger} {
		r.ok(s.JoinUnconnected(player, motorpool.Spawn{Bucket: 3}))
		r.ok(garage.SetKey(car, player, true))
		r.ok(garage.Seat(car, player, occupancy.Seat(seat)))
	}
	r.ok(garage.LockIn(car, passenger, true))
	r.ok(garage.SetVisibility(trailer, passenger, vehicles.Always))
	r.ok(garage.SetFallShield(driver, true))
	r.ok(s.Players().SetProp(driver, props.Prop{Key: "name", Value: "Ada"}))
	r.ok(s.Players().Hide(passenger))
	r.ok(s.Combat().SetTeam(driver, 7))
	r.ok(s.Stats().SetArmour(driver, 5))
	r.ok(s.Stats().SetRegenRate(driver, stats.Health, 2))
	r.ok(s.Stats().SetRegenDelay(driver, stats.Health, time.Second))
	r.ok(s.Stats().SetRegenEnabled(driver, stats.Health, true))
	must(s.Stats().Damage(driver, stats.Hit{Amount: 30, Attacker: passenger, Kind: "punch"}))
	r.ok(s.Stats().SetGodMode(passenger, true))
	if mode == vehicles.ModeServer {
		r.ok(s.As(driver).Steer(car, drive.Input{Accelerate: 1, Right: 0.2}, true))
	}
	r.run(time.Second / 5)
	return r
}

// seeConvoy returns all that a host can read of the convoy.
func (s *site) seeConvoy() (seen []any) {
	for _, id := range []core.VehicleID{car, trailer, cargo} {
		saved, _ := s.cars.Export(id)
		seen = append(seen, s.seeVehicle(id), saved)
	}
	return append(seen, s.seePlayer(driver), s.seePlayer(passenger), s.Players().HiddenFrom(passenger, driver))
}

func TestTheConvoySetsEveryFieldOfADefinition(t *testing.T) {
	var unset []string
	for _, value := range []any{adorned(vehicles.ModeServer), adorned(vehicles.ModeServer).Settings} {
		for i := range reflect.TypeOf(value).NumField() {
			if reflect.ValueOf(value).Field(i).IsZero() {
				unset = append(unset, reflect.TypeOf(value).Field(i).Name)
			}
		}
	}
	if !slices.Equal(unset, []string{"Fallen"}) {
		t.Errorf("adorned leaves out %v, so no test shows that they cross", unset)
	}
}

func TestAConvoyArrivesAsItLeftAndItsGuestsAgree(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
		r := newConvoy(t, mode)
		from, to := r.sites[0], r.sites[1]
		want := from.seeConvoy()
		to.adopt(from.release(border.VehicleRef(car), to))
		r.equal("the new owner's convoy", want, to.seeConvoy())
		r.equal("the former owner's convoy", want, from.seeConvoy())
		r.equal("the guests of each", []int{5, 0}, []int{from.port.Guests(), to.port.Guests()})
	}
}

func TestAConvoyThatCrossesGoesOnAsOneThatStays(t *testing.T) {
	// A joint's solver starts afresh in the new world.
	nearly := cmpopts.EquateApprox(0.001, 0.02)
	for name, test := range map[string]struct {
		mode      vehicles.Mode
		unhitched bool
		onTheWay  time.Duration
		leeway    cmp.Option
	}{
		"coasting":                 {vehicles.ModeClient, true, 0, nil},
		"coasting, late":           {vehicles.ModeClient, true, 5 * tickTime, nil},
		"driven":                   {vehicles.ModeServer, true, 0, nil},
		"driven, late":             {vehicles.ModeServer, true, 5 * tickTime, nil},
		"coasting with trailer":    {vehicles.ModeClient, false, 0, nearly},
		"driven late with trailer": {vehicles.ModeServer, false, 5 * tickTime, nearly},
	} {
		t.Run(name, func(t *testing.T) {
			stays, crosses := newConvoy(t, test.mode), newConvoy(t, test.mode)
			for _, r := range []*rig{stays, crosses} {
				if test.unhitched {
					r.ok(r.sites[0].cars.Remove(cargo))
					r.ok(r.sites[0].cars.Remove(trailer))
					r.step()
				}
			}
			from, to := crosses.sites[0], crosses.sites[1]
			parcel := from.release(border.VehicleRef(car), to)
			crosses.run(test.onTheWay)
			to.adopt(parcel)
			crosses.run(120 * tickTime)
			stays.run(test.onTheWay + 120*tickTime)
			crosses.equal("2 s later", stays.sites[0].seeConvoy(), to.seeConvoy(), test.leeway)
		})
	}
}

func TestARecoveryGoesOnAboveAllThatTheLostOwnerIssued(t *testing.T) {
	r := newConvoy(t, vehicles.ModeClient)
	lost, heir := r.sites[0], r.sites[1]
	checkpoint := lost.port.Pack(nil, border.VehicleRef(car))
	want := lost.seeVehicle(car)
	for range 50 {
		r.ok(lost.cars.Harm(car, damage.Harm{Health: 0.001}))
		r.ok(lost.cars.Repair(car, damage.ScopeFull))
		r.ok(lost.cars.Teleport(car, vehicles.Destination{Position: geom.V(0, 1, 0)}))
		r.ok(lost.Stats().Kill(driver, stats.Death{}))
		r.ok(lost.Stats().Revive(driver, stats.Revival{}))
	}
	r.run(2 * tickTime)
	last, lastLife := lost.seeVehicle(car), lost.seePlayer(driver).Life
	lost.port.Disown(border.VehicleRef(car))
	must(heir.port.Adopt(border.Adoption{Recovered: true}, checkpoint))

	got, life := heir.seeVehicle(car), heir.seePlayer(driver).Life
	r.equal("the damage and the seats", []any{want.Damage, want.Occupants}, []any{got.Damage, got.Occupants})
	for name, rose := range map[string]bool{
		"epoch": got.Epoch > last.Epoch, "revision": got.Revision > last.Revision, "damage stamp": got.DamageStamp.Repairs > last.DamageStamp.Repairs,
		"life": life.Number > lastLife.Number, "life's revision": life.Revision > lastLife.Revision,
	} {
		if !rose {
			t.Errorf("the %s is not above the lost owner's", name)
		}
	}
	r.run(3 * time.Second)
	r.equal("the former owner's guest", heir.seeVehicle(car).Damage, lost.seeVehicle(car).Damage)
}

func TestAFormerOwnersLateFeedDoesNotBringBackARemovedVehicle(t *testing.T) {
	n := newNeighbours(t)
	unit, _ := n.there.port.Unit(border.VehicleRef(n.guestCar))
	n.here.delayed[unit.Feed] = true
	n.here.adopt(n.there.release(unit.Root, n.here))
	n.step()
	n.ok(n.here.cars.Remove(n.guestCar))
	clear(n.here.delayed)
	n.step()
	n.equal("it exists", []bool{false, false}, []bool{n.here.has(n.guestCar), n.there.has(n.guestCar)})
}

func TestWhatIsDisownedGoesSoonIfTheWholeFeedLacksIt(t *testing.T) {
	n := newNeighbours(t)
	unit, _ := n.here.port.Unit(border.VehicleRef(n.ownCar))
	n.here.port.Disown(unit.Root)
	must(n.here.port.Apply(unit.Feed, n.there.port.AppendFeed(nil, unit.Feed)))
	n.run(1100 * time.Millisecond)
	n.equal("it exists", false, n.here.has(n.ownCar))
}

func TestACutParcelOrFeedChangesNothing(t *testing.T) {
	source := newConvoy(t, vehicles.ModeServer).sites[0]
	unit, _ := source.port.Unit(border.VehicleRef(car))
	parcel, feed := source.port.Pack(nil, unit.Root), source.port.AppendFeed(nil, unit.Feed)
	r := newRig(t, 1)
	s := r.sites[0]
	for length := 0; length < len(parcel); length += 37 {
		if _, err := s.port.Adopt(border.Adoption{}, parcel, parcel[:length]); err == nil {
			t.Fatalf("%d of a parcel's %d bytes were adopted", length, len(parcel))
		}
	}
	if _, err := s.port.Apply(unit.Feed, feed[:len(feed)-1]); err == nil {
		t.Error("a cut feed was applied")
	}
	r.equal("vehicles and people", 0, s.cars.Count()+s.Players().Count())
}
