package node_test

import (
	"errors"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

func has(n *motorpooltest.Node, id core.VehicleID) bool {
	_, exists := n.World.Vehicles().Get(id)
	return exists
}

// watch connects player 1 to the node of region 0, in the middle of region 1.
func (r rig) watch() (home *motorpooltest.Node) {
	r.Helper()
	home = r.runner(0)
	_, err := home.Join(1, motorpool.Spawn{Position: middle(1)})
	r.ok(err)
	r.Run(time.Second)
	return home
}

func TestANodeHasGuestsOnlyWhereItsPlayersLook(t *testing.T) {
	r := newRig(t, 3, 3)
	near, far := r.park(1), r.park(2)
	home := r.watch()
	if !has(home, near) || has(home, far) {
		t.Errorf("it has the near one: %v, the far one: %v", has(home, near), has(home, far))
	}
	r.ok(home.Leave(1))
	r.until("the guest goes", 6*time.Second, func() bool { return home.Node.Metrics().Guests == 0 })
}

func TestALostChangeIsSentAgain(t *testing.T) {
	r := newRig(t, 2, 2)
	id, home := r.park(1), r.watch()
	to := middle(1).Add(geom.V(5, 0, 0))
	r.Network.Cut = true
	r.move(id, to)
	r.Step()
	r.Network.Cut = false
	r.until("the guest moves", time.Second/2, func() bool {
		guest, _ := home.World.Vehicles().Get(id)
		return guest.Position == to
	})
	if r.runner(1).Node.Metrics().Resends == 0 {
		t.Error("no resend was counted")
	}
}

func TestAVehicleInViewOnAnotherNodeIsNotAbandoned(t *testing.T) {
	r := newRig(t, 2, 2)
	home := r.watch()
	id := r.create(r.runner(1), vehicles.Definition{Position: middle(1), Settings: vehicles.Settings{AbandonAfter: 2 * time.Second}})
	r.Run(10 * time.Second)
	if r.Owner(id) == nil {
		t.Fatal("it was removed in plain view")
	}
	r.ok(home.Leave(1))
	r.until("it is removed", 5*time.Second, func() bool { return r.Owner(id) == nil })
}

func TestAVehicleCrossesOnlyBeyondTheMargin(t *testing.T) {
	r := newRig(t, 2, 2)
	id := r.park(0)
	for _, c := range []struct {
		beyond float64
		region int
	}{{9, 0}, {11, 1}, {-9, 1}, {-11, 0}} {
		r.move(id, geom.V(width+c.beyond, 0, 0))
		r.Run(time.Second / 2)
		if r.Owner(id) != r.runner(c.region) {
			t.Errorf("%v m beyond the border it is not in region %d", c.beyond, c.region)
		}
	}
	if crossed := eventsOf[node.Crossed](r.runner(1)); len(crossed) != 1 || crossed[0].From != "0/0/0" || crossed[0].Vehicles[0] != id {
		t.Errorf("got %+v", crossed)
	}
}

func TestAFormerOwnerSoonDropsWhatItsSuccessorHasRemoved(t *testing.T) {
	r := newRig(t, 2, 2)
	id, former := r.park(0), r.runner(0)
	r.park(0) // which keeps the cell in use
	_, err := former.Join(1, motorpool.Spawn{Position: middle(0)})
	r.ok(err)
	r.Run(time.Second)
	former.Stalled = true
	r.until("another node has the vehicle", 3*time.Second, func() bool { return r.Owner(id) != nil })
	r.ok(r.Owner(id).World.Vehicles().Remove(id))
	former.Stalled = false
	r.until("the guest goes", 2*time.Second, func() bool { return !has(former, id) })
}

func TestWhatGoesAsItArrivesLeavesNoGuestBehind(t *testing.T) {
	const person, witness = 1, 2
	away := middle(1).Add(geom.V(0, 0, 1500))
	for name, act := range map[string]func(*motorpool.World, core.VehicleID) error{
		"removed": func(w *motorpool.World, id core.VehicleID) error {
			return errors.Join(w.Leave(person), w.Vehicles().Remove(id))
		},
		"teleported": func(w *motorpool.World, id core.VehicleID) error {
			return w.Vehicles().Teleport(id, vehicles.Destination{Position: away})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 3, 3)
			source, destination, before := r.runner(0), r.runner(1), geom.V(width-20, 0, 0)
			id := r.create(source, vehicles.Definition{Position: before})
			r.ok(source.World.JoinUnconnected(person, motorpool.Spawn{Position: before}))
			r.ok(source.World.Vehicles().Seat(id, person, 0))
			client, err := r.runner(2).Join(witness, motorpool.Spawn{Position: before})
			r.ok(err)
			r.until("the witness sees both", 2*time.Second, func() bool { return client.Issued(id) && len(client.Players()) == 2 })
			r.Run(time.Second)

			destination.Observe = func(event node.Event) {
				if _, is := event.(node.Crossed); is {
					r.ok(act(destination.World, id))
				}
			}
			r.move(id, geom.V(width+20, 0, 0))
			r.until("both go from view", time.Second/2, func() bool {
				_, inView := client.Vehicle(id)
				return !inView && len(client.Players()) == 1
			})
		})
	}
}
