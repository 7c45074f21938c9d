package cluster_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/cluster"
	"github.com/motorpool/motorpool/cluster/internal/drill"
	"github.com/motorpool/motorpool/cluster/internal/proxy"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/vehicles"
)

// metric returns the value of one of a node's gauges or counters.
func (h *host) metric(name string) float64 {
	h.t.Helper()
	registry := prometheus.NewRegistry()
	registry.MustRegister(h.Metrics())
	value, exists := drill.ReadMetrics(registry)[name]
	if !exists {
		h.t.Fatalf("there is no metric %s", name)
	}
	return value
}

// pair starts two nodes with a region each, of which the first embeds NATS.
func pair(t *testing.T, admit transport.Config) (first, second *host) {
	first = launch(t, cluster.Config{Folder: t.TempDir(), Node: strips(2)}, admit).awaitReady()
	second = launch(t, cluster.Config{URL: first.URL(), Node: strips(2)}, admit).awaitReady()
	eventually(t, "the regions to spread", func() bool { return first.metric("regions") == 1 && second.metric("regions") == 1 })
	return first, second
}

// park creates a vehicle, at some distance from the middle border.
func (h *host) park(x float64) (id core.VehicleID) {
	eventually(h.t, "a vehicle", func() bool {
		return on(h, func(world *motorpool.World) (err error) {
			id, err = world.Vehicles().Create(vehicles.Definition{Record: "van", Position: geom.V(x, 0, 0)})
			return err
		}) == nil
	})
	return id
}

func (h *host) owns(id core.VehicleID) bool {
	return on(h, func(world *motorpool.World) bool {
		vehicle, known := world.Vehicles().Get(id)
		return known && !vehicle.Guest
	})
}

func TestVehiclesGoToTheOwnerOfTheirRegionAndComeBackWhenItStops(t *testing.T) {
	t.Parallel()
	first, second := pair(t, bySubject)
	west, east := first.park(-30), first.park(30)
	eventually(t, "a crossing", func() bool { return second.owns(west) != second.owns(east) })
	eventually(t, "the metrics", func() bool {
		return first.metric("crossings_out_total") == 1 && second.metric("crossings_in_total") == 1 && second.metric("guests") == 1
	})
	if err := second.stop(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the hand-over", func() bool { return first.owns(west) && first.owns(east) })
	if recoveries := first.metric("recoveries_total"); recoveries != 0 {
		t.Errorf("%v regions were recovered, not handed over", recoveries)
	}
}

func TestASubjectHasOneIDAndOneConnection(t *testing.T) {
	t.Parallel()
	first, second := pair(t, bySubject)
	const subject = "any text: *.> é"
	older := first.join(subject)
	newer := second.join(subject)
	if older.Self() != newer.Self() {
		t.Errorf("the subject is %d on one node, and %d on the other", older.Self(), newer.Self())
	}
	eventually(t, "the older connection to end", func() bool { return older.frame() != nil })
	if err := older.conn.Err(); !errors.Is(err, hub.ErrEvicted) {
		t.Errorf("the older connection ended with %v", err)
	}
	wantToSee(t, newer, first.join("another"))
}

func TestAnonymousPlayersDifferOnAllNodes(t *testing.T) {
	t.Parallel()
	first, second := pair(t, transport.Config{})
	wantToSee(t, first.join(""), second.join(""), first.join(""), second.join(""))
}

// wantToSee waits until a client has itself and some others in view, each under an id of its own.
func wantToSee(t *testing.T, viewer client, others ...client) {
	t.Helper()
	ids := []core.PlayerID{viewer.Self()}
	for _, other := range others {
		ids = append(ids, other.Self())
	}
	slices.Sort(ids)
	eventually(t, "the players to be in view", func() bool {
		if err := viewer.frame(); err != nil {
			t.Fatal(err)
		}
		return slices.Equal(viewer.Players(), ids)
	})
}

func TestAnEmbeddedServerKeepsVehiclesAndIDsOverARestart(t *testing.T) {
	t.Parallel()
	config := cluster.Config{Folder: t.TempDir()}
	before := start(t, config)
	van, player := before.park(0), before.join("someone").Self()
	if err := before.stop(); err != nil {
		t.Fatal(err)
	}
	after := start(t, config)
	if !after.owns(van) {
		t.Error("the vehicle is gone")
	}
	if next := after.park(0); next <= van {
		t.Errorf("the id %d follows %d", next, van)
	}
	if again := after.join("someone").Self(); again != player {
		t.Errorf("player %d is now %d", player, again)
	}
}

func TestWithoutNATSANodeRefusesChangesKeepsNewcomersWaitingAndCarriesOn(t *testing.T) {
	t.Parallel()
	link := must(proxy.Listen(serveNATS(t, server.Options{JetStream: true}).Addr().String))
	t.Cleanup(link.Close)
	h := launch(t, cluster.Config{URL: link.Addr()}, transport.Config{}).awaitReady()
	van, early := h.park(0), h.join("")

	heal := link.Cut()
	eventually(t, "the freeze", func() bool { return h.metric("frozen") == 1 })
	if err := on(h, func(world *motorpool.World) error { return world.Vehicles().Remove(van) }); !errors.Is(err, core.ErrFrozen) {
		t.Errorf("a change got %v", err)
	}
	time.AfterFunc(time.Second, heal)
	wantToSee(t, early, h.join(""))
	if !h.owns(van) {
		t.Error("the vehicle is gone")
	}
}
