package border_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// neighbours is two worlds, each with a car and a player on foot, and so with a guest of each kind.
type neighbours struct {
	*rig
	here, there      *site
	ownCar, guestCar core.VehicleID
}

const ownPlayer, guestPlayer core.PlayerID = 1, 2

func newNeighbours(t *testing.T) *neighbours {
	r := newRig(t, 2)
	n := &neighbours{rig: r, here: r.sites[0], there: r.sites[1]}
	n.ownCar = must(n.here.World.Owner("garage").Create(vehicles.Definition{Record: "van", StableKey: "own", Mode: vehicles.ModeHost}))
	n.guestCar = must(n.there.World.Owner("garage").Create(vehicles.Definition{Record: "van", StableKey: "guest", Mode: vehicles.ModeHost}))
	r.ok(n.here.JoinDirect(ownPlayer, motorpool.Spawn{}))
	r.ok(n.there.JoinDirect(guestPlayer, motorpool.Spawn{}))
	r.run(time.Second / 2)
	return n
}

// checkRefused fails the test unless a call gives a code, and leaves the first world as it was.
func (n *neighbours) checkRefused(t *testing.T, name string, want core.Code, call func() error) {
	t.Helper()
	see := func() []any {
		s := n.here
		return []any{s.seeVehicle(n.ownCar), s.seeVehicle(n.guestCar), s.seePlayer(ownPlayer), s.seePlayer(guestPlayer), slices.Collect(s.Events())}
	}
	before := see()
	if err := call(); core.CodeOf(err) != want {
		t.Errorf("%s: got %v, want %v", name, err, want)
	}
	n.equal("the world after "+name, before, see())
}

// changes returns, by name, every method of the first world's API that takes a vehicle or a player and can fail.
func (n *neighbours) changes(car core.VehicleID, player core.PlayerID) map[string]func() error {
	w := n.here.World
	upright := authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}
	savedStats, _ := w.Stats().Export(ownPlayer)
	arguments := map[reflect.Type]any{} // the others are zero
	for _, value := range []any{
		car, player, true, 1.0, "key", time.Second, upright, stats.Health, stats.Hit{Amount: 1}, props.Prop{Key: "key", Value: "value"},
		vehicles.Attachment{Parent: n.ownCar}, savedStats,
	} {
		arguments[reflect.TypeOf(value)] = value
	}
	calls := map[string]func() error{}
	for _, api := range []any{w, w.Vehicles(), w.Owner("garage"), w.Players(), w.Stats(), w.Combat(), w.Physics()} {
		value := reflect.ValueOf(api)
		for i := range value.NumMethod() {
			if method := value.Method(i); isChange(method.Type()) {
				calls[reflect.Indirect(value).Type().Name()+"."+value.Type().Method(i).Name] = bind(method, arguments)
			}
		}
	}
	for _, name := range []string{"Vehicles.PoseAt", "Players.PoseAt", "Physics.Dashboard", "Physics.Wheels", "World.Send"} {
		delete(calls, name) // these change nothing
	}
	delete(calls, "World.Receive")    // it needs a packet
	delete(calls, "Players.SetAlive") // it needs a world without stats
	return calls
}

func isChange(method reflect.Type) bool {
	ids := []reflect.Type{reflect.TypeFor[core.VehicleID](), reflect.TypeFor[core.PlayerID]()}
	return method.NumIn() > 0 && slices.Contains(ids, method.In(0)) && method.Out(method.NumOut()-1) == reflect.TypeFor[error]()
}

func bind(method reflect.Value, arguments map[reflect.Type]any) func() error {
	var in []reflect.Value
	for i := range method.Type().NumIn() {
		parameter := method.Type().In(i)
		if value, given := arguments[parameter]; given {
			in = append(in, reflect.ValueOf(value))
		} else {
			in = append(in, reflect.Zero(parameter))
		}
	}
	if method.Type().IsVariadic() {
		in = in[:len(in)-1]
	}
	return func() error {
		out := method.Call(in)
		err, _ := out[len(out)-1].Interface().(error)
		return err
	}
}

func TestEveryChangeToAGuestIsRefusedByName(t *testing.T) {
	n := newNeighbours(t)
	calls := n.changes(n.guestCar, guestPlayer)
	for _, name := range []string{"World.Join", "World.JoinDirect", "World.JoinUnconnected"} {
		delete(calls, name) // a newer join takes over
	}
	for _, name := range []string{"Players.SetViewpoint", "Players.ResetViewpoint"} {
		delete(calls, name) // it is passed to the node with the connection
	}
	if len(calls) < 100 {
		t.Errorf("only %d calls were found", len(calls))
	}
	for name, call := range calls {
		n.checkRefused(t, name, core.ErrGuest, call)
	}
}

func TestAFrozenWorldRefusesEveryChangeButThoseOfAConnection(t *testing.T) {
	n := newNeighbours(t)
	n.here.port.SetFrozen(true)
	calls := n.changes(n.ownCar, ownPlayer)
	ofTheConnection := []string{"World.Pause", "World.Resume", "Players.SetViewpoint", "Players.ResetViewpoint", "Players.SetRoundTrip", "World.Leave"}
	for name, call := range calls {
		if !slices.Contains(ofTheConnection, name) {
			n.checkRefused(t, name, core.ErrFrozen, call)
		}
	}
	for _, name := range ofTheConnection {
		n.ok(calls[name]())
	}
}

func TestNothingOwnedIsJoinedToAGuest(t *testing.T) {
	n := newNeighbours(t)
	cars, players := n.here.cars, n.here.Players()
	upright := authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}
	for name, call := range map[string]func() error{
		"seating a guest":       func() error { return cars.Seat(n.ownCar, guestPlayer, occupancy.Driver) },
		"seating in a guest":    func() error { return cars.Seat(n.guestCar, ownPlayer, occupancy.Driver) },
		"leasing to a guest":    func() error { _, err := cars.AssignLease(n.ownCar, guestPlayer); return err },
		"attaching to a guest":  func() error { return cars.Attach(n.ownCar, vehicles.Attachment{Parent: n.guestCar}) },
		"standing on a guest":   func() error { return players.SetPose(ownPlayer, people.Pose{Vehicle: n.guestCar}) },
		"a request for a guest": func() error { return n.here.As(guestPlayer).Enter(n.ownCar, occupancy.Driver) },
		"a sample for a guest":  func() error { return n.here.As(guestPlayer).Move(n.ownCar, authority.Sample{Motion: upright}) },
	} {
		n.checkRefused(t, name, core.ErrGuest, call)
	}
}

func TestALoadOnAGuestNamesItsCarrierSoThatTheTwoCanMeet(t *testing.T) {
	n := newNeighbours(t)
	n.ok(n.here.cars.SetCarrier(n.ownCar, n.guestCar))
	unit, _ := n.here.port.Unit(border.VehicleRef(n.ownCar))
	n.equal("the carrier", border.VehicleRef(n.guestCar), unit.Carrier)
	n.equal("the party", []border.Ref{unit.Root}, n.here.port.Party(unit.Root))
}

func TestAGuestKeepsItsStableKey(t *testing.T) {
	n := newNeighbours(t)
	n.checkRefused(t, "Create", core.ErrDuplicateKey, func() error {
		_, err := n.here.cars.Create(vehicles.Definition{Record: "van", StableKey: "guest"})
		return err
	})
}

func TestClosingAnOwnerLeavesItsGuests(t *testing.T) {
	n := newNeighbours(t)
	n.ok(n.here.World.Owner("garage").Close())
	n.ok(n.there.cars.SetFuel(n.guestCar, 0.5))
	n.run(2 * tickTime)
	n.equal("the own car exists", false, n.here.has(n.ownCar))
	n.equal("the guest", n.there.seeVehicle(n.guestCar), n.here.seeVehicle(n.guestCar))
}
