package riding_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var flatbed = geom.V(0, 1.2, -2)

// haul is a leased truck, and a car that the host supplies at a place in its frame.
type haul struct {
	road
	truck, car core.VehicleID
	place      geom.Vec
	bare       bool // the car is supplied without a velocity
}

func newHaul(t rig.Failer, link motorpooltest.Link, place geom.Vec) *haul {
	r := newRoad(t, link)
	h := &haul{road: r, truck: r.Car(geom.Vec{}), car: r.hosted(place), place: place}
	driver := r.Driver(1, h.truck)
	r.Client(2, rig.North(60))
	r.Run(2 * time.Second)
	r.Steer(driver, h.truck, slalom)
	return h
}

func (h *haul) carry(float64) {
	motion := h.Get(h.truck).Motion
	motion.Position = motion.ToWorld(h.place)
	if h.bare {
		motion.Velocity, motion.Spin = geom.Vec{}, geom.Vec{}
	}
	h.OK(h.Cars.Supply(h.car, motion))
}

func (h *haul) isCarried() bool {
	_, carried := h.Cars.Carrier(h.car)
	return carried
}

func TestACarThatIsSuppliedInTheWorldIsDrawnOnItsFlatbed(t *testing.T) {
	for name, link := range links {
		for _, bare := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " bare=", bare), func(t *testing.T) {
				h := newHaul(t, link, flatbed)
				h.bare = bare
				h.play(4*time.Second, h.carry)
				w := driftWatch{clients: h.Clients(), id: h.car, carrier: h.truck, berth: flatbed}
				h.play(5*time.Second, h.carry, w.see)
				t.Logf("the worst drift is %.2g m", w.worst)
				h.Within("the worst drift", w.worst, 0, 0.05)
			})
		}
	}
}

func TestACarThatIsSuppliedOnASimulatedTruckIsDrawnOnIt(t *testing.T) {
	r := road{rig.WithPhysics(t, rig.Tarmac, links["usual"])}
	truck := r.Create(r.ReadyMade("truck", vehicles.ModeServer, geom.Vec{}))
	roof := geom.V(0, r.Get(truck).Physics.Bounds().Max.Y+0.8, -1)
	h := &haul{road: r, truck: truck, car: r.hosted(r.Get(truck).ToWorld(roof)), place: roof}
	w := driftWatch{clients: []*motorpooltest.Client{r.Client(2, rig.North(60))}, id: h.car, carrier: truck, berth: roof}
	r.OK(r.Cars.SetInput(truck, rig.FlatOut))
	r.play(5*time.Second, h.carry)
	r.play(5*time.Second, h.carry, w.see)
	r.Within("the truck's speed", r.SpeedOf(truck), 10, 40)
	r.Within("the worst drift", w.worst, 0, 0.05)
}

func TestASuppliedCarThatStandsOnNothingIsNotCarried(t *testing.T) {
	for name, place := range map[string]geom.Vec{"behind": rig.North(-6), "beside": geom.V(3, 1.2, 0), "overhead": geom.V(0, 6, 0)} {
		h := newHaul(t, links["usual"], place)
		h.play(3*time.Second, h.carry)
		h.Equal(name+" is carried", false, h.isCarried())
	}
}

func TestACarOnAFlatbedStaysWhereItWasLastSupplied(t *testing.T) {
	h := newHaul(t, links["usual"], flatbed)
	h.play(2*time.Second, h.carry)
	h.Equal("it is carried", true, h.isCarried())
	last := h.Get(h.car).Position
	h.OK(h.Cars.Update(h.car, vehicles.Patch{SetFlags: vehicles.LightsOn}))
	h.play(time.Second)
	h.Equal("it is still carried", false, h.isCarried())
	h.Equal("where it is", last, h.Get(h.car).Position)
}

func TestACarThatIsSuppliedOffItsFlatbedIsNoLongerCarried(t *testing.T) {
	h := newHaul(t, links["usual"], flatbed)
	h.play(2*time.Second, h.carry)
	h.play(time.Second, func(seconds float64) { h.place.Z = flatbed.Z - 3*seconds }, h.carry)
	h.Equal("it is carried as it rolls back", true, h.isCarried())
	h.place.X = 5
	h.carry(0)
	h.Equal("it is carried beside the truck", false, h.isCarried())
}
