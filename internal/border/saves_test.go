package border_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/props"
)

// writes is what a store is told to write or delete.
type writes struct {
	Keys    []string
	Players []core.PlayerID
}

func (s *site) drain() (w writes) {
	for _, v := range s.cars.Unsaved() {
		w.Keys = append(w.Keys, v.StableKey)
	}
	for _, p := range s.Players().Unsaved() {
		w.Players = append(w.Players, p.ID)
	}
	return w
}

func TestASnapshotHoldsNoGuestsAndLoadsAlone(t *testing.T) {
	n := newNeighbours(t)
	lone := must(motorpool.New(motorpool.Config{}))
	n.ok(lone.Load(n.here.Snapshot()))
	var ids []core.VehicleID
	for v := range lone.Vehicles().All() {
		ids = append(ids, v.ID)
	}
	n.equal("the vehicles", []core.VehicleID{n.ownCar}, ids)
}

func TestAStoreHearsNothingOfGuests(t *testing.T) {
	n := newNeighbours(t)
	n.equal("at first", writes{[]string{"own"}, []core.PlayerID{ownPlayer}}, n.here.drain())

	n.ok(n.there.cars.SetFuel(n.guestCar, 0.5))
	n.ok(n.there.Players().Move(guestPlayer, geom.V(1, 0, 0)))
	n.run(2 * tickTime)
	n.equal("after changes", writes{}, n.here.drain())

	n.ok(n.there.cars.Remove(n.guestCar))
	n.ok(n.there.Leave(guestPlayer))
	n.run(2 * time.Second)
	n.equal("the guests left", 0, n.here.port.Guests())
	n.equal("after removals", writes{}, n.here.drain())
}

func TestWhatCrossesIsSavedByItsNewOwnerAlone(t *testing.T) {
	n := newNeighbours(t)
	n.here.drain()
	n.there.drain()
	cross := func(from, to *site, name string) {
		t.Helper()
		to.adopt(from.release(border.VehicleRef(n.ownCar), to))
		to.adopt(from.release(border.PlayerRef(ownPlayer), to))
		if name != "" {
			n.ok(to.Players().SetProp(ownPlayer, props.Prop{Key: "name", Value: name}))
		} else {
			n.ok(to.Players().DeleteProp(ownPlayer, "name"))
		}
		n.run(2 * tickTime)
		n.equal("the new owner's writes", writes{[]string{"own"}, []core.PlayerID{ownPlayer}}, to.drain())
	}
	cross(n.here, n.there, "Ada")
	cross(n.there, n.here, "") // as this world last saved the player, though the store has since changed
	n.equal("the former owner's writes", writes{}, n.there.drain())
}
