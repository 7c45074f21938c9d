package vehicles_test

import (
	"maps"
	"testing"

	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/vehicles"
)

func TestTheFeedSumsUpEachVehiclesChangesOnce(t *testing.T) {
	l := underWay(t)
	feed := l.Feed()
	slot, _ := feed.SlotOf(l.car)
	parts := func() vehicles.Parts { return maps.Collect(feed.Changes())[slot].Parts }

	l.step(2)
	l.must(l.SetFlags(l.car, vehicles.Locked))
	l.must(l.Harm(l.car, damage.Harm{Glass: 1}))
	same(t, "changes", vehicles.PartMotion|vehicles.PartTrim|vehicles.PartDamage, parts())
	same(t, "once drained", 0, parts())

	for _, want := range []vehicles.Parts{vehicles.PartMotion, 0} {
		l.run(frame)
		standing := l.sample(2)
		standing.Velocity.Z = 0
		l.must(l.Move(ana, l.car, standing))
		same(t, "a stop, and then a keep-alive", want, parts())
	}
	l.must(l.Repair(l.car, damage.ScopeTires))
	same(t, "a repair that only moves the stamp", vehicles.PartDamage, parts())
}

func TestARemovedVehicleKeepsItsSlotUntilTheFeedIsDrained(t *testing.T) {
	l := newLot(t, vehicles.Rules{})
	feed := l.Feed()
	l.must(l.Remove(l.car))
	next := l.park(vehicles.Definition{})
	var got []any
	for slot, change := range feed.Changes() {
		got = append(got, feed.At(slot).ID, change.Parts)
	}
	same(t, "changes", []any{l.car, vehicles.PartRemoved, next, vehicles.PartCreated}, got)
}
