package riding_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAStallDoesNotPutAPassingCarOnAFlatbed(t *testing.T) {
	h := newHaul(t, links["perfect"], flatbed)
	pass := func(float64) {
		h.place.Z = -h.place.Z // 4 m in each step
		h.carry(0)
	}
	h.play(2*time.Second, pass)
	h.ServerClock.Step(1500 * time.Millisecond)
	pass(0)
	h.Equal("it is carried", false, h.isCarried())
}

func TestATrailerStopsSwingingWhenItsCarriedRootIsNoLongerSupplied(t *testing.T) {
	r := newRoad(t, links["perfect"])
	deck, truck := r.hosted(geom.Vec{}), r.hosted(flatbed)
	trailer := r.attached(vehicles.Attachment{Parent: truck})
	sail, turn := r.supply(deck, rig.Cruise(geom.Vec{}, rig.North(10))), circle(flatbed, 8, 2)
	r.play(time.Second, sail, func(seconds float64) { r.OK(r.Cars.SupplyOn(truck, deck, turn(seconds))) })
	r.play(time.Second, sail)
	r.OK(r.Cars.Supply(deck, rig.Standing(r.Get(deck).Position)))
	r.Settle()
	r.Equal("the trailer's velocity and spin", [2]geom.Vec{}, [2]geom.Vec{r.Get(trailer).Velocity, r.Get(trailer).Spin})
}

func TestAGrantOnADeckThatIsDrawnStoppedGainsNoSpeed(t *testing.T) {
	r := newRoad(t, links["perfect"])
	deck, car := r.hosted(rig.North(-10)), r.Car(geom.Vec{})
	r.OK(r.Cars.SetMode(car, vehicles.ModeHost))
	c := r.Client(1, geom.Vec{})
	r.OK(r.Cars.Seat(car, 1, occupancy.Driver))
	sail := r.supply(deck, rig.Cruise(rig.North(-10), rig.North(15)))
	slide := rig.Cruise(rig.North(10), rig.North(-11)) // which is 4 m/s in the world
	r.play(time.Second, sail, func(seconds float64) { r.OK(r.Cars.SupplyOn(car, deck, slide(seconds))) })
	c.Down.Cut = true
	r.OK(r.Cars.SetMode(car, vehicles.ModeClient))
	r.play(3*time.Second, sail)
	c.Down.Cut = false
	r.AwaitLease(c, car)
	grants := motorpooltest.Only[replica.AuthorityChanged](c.Events())
	r.Within("the speed of the grant", grants[len(grants)-1].Velocity.Len(), 0, 5)
}
