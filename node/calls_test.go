package node_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
)

// handle gives every node a handler, also those that start later.
func (r rig) handle(handler func(*motorpooltest.Node, node.Call) ([]byte, error)) {
	r.OnStart = func(n *motorpooltest.Node) {
		n.Handle = func(call node.Call) ([]byte, error) { return handler(n, call) }
	}
	for _, n := range r.Nodes() {
		r.OnStart(n)
	}
}

func describe(n *motorpooltest.Node, call node.Call) ([]byte, error) {
	return fmt.Appendf(nil, "%s from %d on %d for %d/%d", call.Data, call.From, n.Node.ID(), call.Vehicle, call.Player), nil
}

func TestACallRunsOnTheOwner(t *testing.T) {
	r := newRig(t, 2, 2)
	r.handle(describe)
	id, owner := r.park(1), r.runner(1).Node.ID()
	r.watch()
	for _, n := range r.Nodes() {
		got, err := r.await(func(done func([]byte, error)) { n.Node.CallVehicle(id, []byte("wash"), done) })
		if want := fmt.Sprintf("wash from %d on %d for %d/0", n.Node.ID(), owner, id); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
		got, err = r.await(func(done func([]byte, error)) { n.Node.CallPlayer(1, []byte("pay"), done) })
		if want := fmt.Sprintf("pay from %d on %d for 0/1", n.Node.ID(), owner); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestACallWaitsForARecovery(t *testing.T) {
	r := newRig(t, 3, 3)
	r.handle(describe)
	id, caller := r.park(1), r.runner(2)
	r.Kill(r.runner(1))
	_, err := r.await(func(done func([]byte, error)) { caller.Node.CallVehicle(id, nil, done) })
	r.ok(err)
}

func TestCallsRunOnceOverALossyLinkWhileTheirVehicleCrosses(t *testing.T) {
	r := newRig(t, 3, 3)
	id, caller := r.park(0), r.runner(2)
	r.Network = motorpooltest.Link{Latency: 20 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplicate: 0.3}
	runs := 0
	r.handle(func(*motorpooltest.Node, node.Call) ([]byte, error) {
		runs++
		return nil, nil
	})
	for i := range 20 {
		_, err := r.await(func(done func([]byte, error)) {
			caller.Node.CallVehicle(id, nil, done)
			r.Run(time.Duration(i%5) * tick)
			r.move(id, middle((i+1)%2))
		})
		r.ok(err)
		r.Run(time.Second)
	}
	if runs != 20 {
		t.Errorf("20 calls ran %d times", runs)
	}
}

func TestACallThatFailsSaysWhy(t *testing.T) {
	r := newRig(t, 2, 2)
	id, caller := r.park(1), r.runner(0).Node
	r.handle(func(_ *motorpooltest.Node, call node.Call) ([]byte, error) {
		switch string(call.Data) {
		case "code":
			return nil, core.ErrLimit.Because("the garage is full")
		case "text":
			return nil, errors.New("100% broken")
		}
		return make([]byte, 65<<10), nil
	})
	for _, c := range []struct {
		vehicle core.VehicleID
		data    string
		code    core.Code
		text    string
	}{
		{id, "code", core.ErrLimit, "the garage is full"},
		{id, "text", "", "100% broken"},
		{id, "", core.ErrTooLarge, "its answer has"},
		{id, strings.Repeat("x", 65<<10), core.ErrTooLarge, "the call has 66560 bytes"},
		{id + 1, "", node.ErrUnavailable, "did not run"},
		{0, "", core.ErrInvalid, "no vehicle has the id 0"},
	} {
		_, err := r.await(func(done func([]byte, error)) { caller.CallVehicle(c.vehicle, []byte(c.data), done) })
		if err == nil || core.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.text) {
			t.Errorf("got %v, want %q with %q", err, c.code, c.text)
		}
	}
	_, err := r.await(func(done func([]byte, error)) { caller.CallKey("", nil, done) })
	wantRefusal(t, err, core.CodeOf(err), "stable key")
}

func TestACallReachesEachNodeEvenWithoutARegion(t *testing.T) {
	r := newRig(t, 2, 3)
	r.handle(describe)
	caller := r.Nodes()[1].Node
	if got := caller.Nodes(); !slices.Equal(got, []node.ID{1, 2, 3}) {
		t.Fatalf("the nodes are %v", got)
	}
	for _, id := range caller.Nodes() {
		got, err := r.await(func(done func([]byte, error)) { caller.CallNode(id, []byte("close"), done) })
		if want := fmt.Sprintf("close from %d on %d for 0/0", caller.ID(), id); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
	_, err := r.await(func(done func([]byte, error)) { caller.CallNode(4, nil, done) })
	wantRefusal(t, err, node.ErrUnavailable, "did not run")
	_, err = r.await(func(done func([]byte, error)) { caller.CallNode(node.Everyone, nil, done) })
	wantRefusal(t, err, core.ErrInvalid, "no node has the id 0")
}
