package borders_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// sail has whichever node owns a host-moved vehicle take it along a route.
func (c *cluster) sail(id core.VehicleID, along rig.Route) {
	start := c.Clock.Now()
	for _, m := range c.members {
		m.BeforeTick = func() {
			if v, exists := m.Cars.Get(id); exists && !v.Guest {
				c.ok(m.Cars.Supply(id, along(c.Clock.Now().Sub(start).Seconds())))
			}
		}
	}
}

func TestAFerryCrossesWithThoseWhoBoardedOverTheBorder(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		quay, berth, spot := rig.North(-1), geom.V(0, 1, 2), geom.V(1, 1, 2)
		ferry := c.south.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost, Position: quay})
		car := c.north.Car(quay.Add(berth))
		driver, walker, viewer := c.seat(home, 1, car, occupancy.Driver), c.join(home, 2, quay.Add(spot)), c.join(c.far, 3, geom.V(20, 0, 20))
		c.south.AwaitLease(driver, car)
		driver.OnFrame = func() { c.ok(driver.DriveOn(car, ferry, rig.Standing(berth))) }
		walker.OnFrame = func() { c.ok(walker.SetPose(people.Pose{Vehicle: ferry, Position: spot})) }
		c.Run(2 * time.Second)
		c.equal("whether the ferry's owner has the car and the walker", []bool{true, true}, []bool{c.ownerOf(car) == c.south, c.ownerOfPlayer(2) == c.south})

		c.sail(ferry, func(seconds float64) authority.Motion {
			return rig.Moving(quay.Add(rig.North(seconds*seconds)), rig.North(2*seconds))
		})
		var worstDrift float64
		watchers := []*watcher{newWatcher(driver), newWatcher(walker), newWatcher(viewer)}
		for range 6 * time.Second / frame {
			c.Step()
			for _, w := range watchers {
				w.look(c, ferry, car)
				deck := w.last[ferry]
				person, _ := w.client.DrawnPerson(2)
				worstDrift = max(worstDrift, deck.ToLocal(w.last[car].Position).Dist(berth), deck.ToLocal(person.Position).Dist(spot))
			}
		}
		c.south.Within("the worst drift on the deck", worstDrift, 0, 0.05)
		c.equal("whether the north has all three", []bool{true, true, true}, []bool{c.ownerOf(ferry) == c.north, c.ownerOf(car) == c.north, c.ownerOfPlayer(2) == c.north})
		c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
		for _, w := range watchers {
			w.checkUndisturbed(c)
		}
	})
}
