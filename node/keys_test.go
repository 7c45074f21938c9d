package node_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

// In a row of two regions, the first keeps this key.
const key = "taxi"

func keyedIn(region int) vehicles.Definition {
	return vehicles.Definition{Record: "car", StableKey: key, Position: middle(region)}
}

// createKeyed asks the key's node for a vehicle in the other region.
func (r rig) createKeyed() error {
	r.Helper()
	r.handle(func(n *motorpooltest.Node, _ node.Call) ([]byte, error) {
		_, err := n.World.Vehicles().Create(keyedIn(1))
		return nil, err
	})
	_, err := r.await(func(done func([]byte, error)) { r.runner(1).Node.CallKey(key, nil, done) })
	return err
}

func (r rig) owned() (all []vehicles.Vehicle) {
	for _, n := range r.Nodes() {
		all = slices.AppendSeq(all, n.World.Vehicles().Owned())
	}
	return all
}

func TestOnlyTheNodeThatKeepsAKeyCreatesWithIt(t *testing.T) {
	r := newRig(t, 2, 2)
	_, err := r.runner(1).World.Vehicles().Create(keyedIn(1))
	wantRefusal(t, err, node.ErrElsewhere, `the region "0/0/0" keeps the stable key "taxi"`)
	id := r.create(r.runner(0), keyedIn(1))
	r.until("it reaches its region", time.Second, func() bool { return r.Owner(id) == r.runner(1) })
}

func TestAKeyIsTakenForAsLongAsItsVehicleExists(t *testing.T) {
	r := newRig(t, 2, 2)
	r.ok(r.createKeyed())
	r.Run(30 * time.Second) // its guest goes, and the logs are trimmed
	wantRefusal(t, r.createKeyed(), core.ErrDuplicateKey, "taxi")
	r.restart()
	wantRefusal(t, r.createKeyed(), core.ErrDuplicateKey, "taxi")
	r.ok(r.runner(1).World.Vehicles().Remove(r.owned()[0].ID))
	r.Run(time.Second / 2)
	r.ok(r.createKeyed())
}

func TestAKeyIsFreeAtOnceAfterARemovalInTheRegionThatKeepsIt(t *testing.T) {
	r := newRig(t, 2, 2)
	n := r.runner(0)
	first := r.create(n, keyedIn(0))
	r.Run(time.Second)
	r.ok(n.World.Vehicles().Remove(first))
	second := r.create(n, keyedIn(1))
	r.Run(time.Second)
	r.restart()
	wantRefusal(t, r.createKeyed(), core.ErrDuplicateKey, fmt.Sprint("vehicle ", second))
}

func TestAKeyAndItsVehicleAgreeAfterACrashAtAnyStep(t *testing.T) {
	const steps = 8
	for nodes := 1; nodes <= 2; nodes++ {
		for step := range steps * steps {
			r := newRig(t, 2, nodes)
			r.LogLink = motorpooltest.Link{Latency: tick, Jitter: tick}
			id := r.create(r.runner(0), keyedIn(1))
			r.Run(time.Duration(step/steps) * tick)
			if owner := r.Owner(id); owner != nil {
				r.ok(owner.World.Vehicles().Remove(id))
			}
			r.Run(time.Duration(step%steps) * tick)
			r.restart()
			r.Run(2 * time.Second)
			exists := r.Owner(id) != nil
			if err := r.createKeyed(); (err != nil) != exists {
				t.Errorf("%d nodes, step %d: the vehicle exists: %v, and its key gave %v", nodes, step, exists, err)
			}
		}
	}
}

func TestACallForAKeyNamesItsVehicleWhereverThatIs(t *testing.T) {
	r := newRig(t, 2, 2)
	wantExisting := func(when string, want core.VehicleID) {
		t.Helper()
		r.handle(func(_ *motorpooltest.Node, call node.Call) ([]byte, error) {
			return fmt.Append(nil, call.Existing), nil
		})
		got, err := r.await(func(done func([]byte, error)) { r.runner(0).Node.CallKey(key, nil, done) })
		if got != fmt.Sprint(want) || err != nil {
			t.Errorf("%s: got %s and %v, want %d", when, got, err, want)
		}
	}
	wantExisting("at first", 0)
	id := r.create(r.runner(0), keyedIn(1))
	wantExisting("before any flush", id)
	r.Run(5 * time.Second) // its guest goes
	wantExisting("on another node", id)
	r.restart()
	wantExisting("after a restart", id)
	r.ok(r.Owner(id).World.Vehicles().Remove(id))
	r.Run(time.Second / 2)
	wantExisting("after its removal", 0)
}
