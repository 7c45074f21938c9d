package motorpool_test

import (
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestADriverWhoIsHeldBackGetsNoDashboardBeforeTheVehicle(t *testing.T) {
	r := newRig(t, groundedConfig())
	car := r.readyAtOrigin("car", vehicles.ModeServer, 0)
	r.bare(1, motorpool.Spawn{Position: east(1000)})
	r.tick(50 * ms)
	r.ok(r.World.Pause(1))
	r.ok(r.World.Send(1, core.Reliable, []byte("a backlog, which holds stream-in back")))
	r.ok(r.cars.Seat(car, 1, occupancy.Driver))
	r.tick(100 * ms)
	r.ok(r.World.Resume(1))
	var kinds []wire.Kind
	for range 3 {
		kinds = append(kinds, kindsAmong(r.tick(100 * ms)[1], wire.KindCreate, wire.KindDashboard)...)
	}
	r.equal("order", []wire.Kind{wire.KindCreate, wire.KindDashboard}, slices.Compact(kinds))
}

func TestAPlayerHeldBackSinceJoiningStreamsInBeforeItIsHit(t *testing.T) {
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	r.ok(r.World.Pause(1))
	r.tick(50 * ms)
	_, err := r.World.Stats().Damage(1, stats.Hit{Amount: 10})
	r.ok(err)
	r.tick(50 * ms)
	r.ok(r.World.Resume(1))
	want := []wire.Kind{wire.KindPlayerCreate, wire.KindHit}
	r.equal("order", want, kindsAmong(r.tick(50 * ms)[1], want...))
}

func kindsAmong(messages []wire.Message, among ...wire.Kind) (kinds []wire.Kind) {
	for _, message := range messages {
		if slices.Contains(among, message.Kind()) {
			kinds = append(kinds, message.Kind())
		}
	}
	return kinds
}
