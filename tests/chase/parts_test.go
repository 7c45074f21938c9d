package chase_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// gapErrorOfPart returns the error of the gap from a holder to a vehicle that goes with a leader, at an offset in its frame.
func gapErrorOfPart(r *road, own, leader *car, id core.VehicleID, offset geom.Vec) float64 {
	r.run(8 * time.Second)
	part := &car{id: id}
	views, _ := r.watch(3*time.Second, own, part)
	for _, i := range own.truth {
		part.truth = append(part.truth, instant{i.seconds, leader.route(i.seconds).ToWorld(offset)})
	}
	return gapError(views, own, part)
}

func TestATrailerIsNearThoughItsRootIsFar(t *testing.T) {
	r := newRoad(t, rig.Tarmac, rig.Tarmac, 1)
	own, leader := r.add(holder, usualLink, lane(0, 0, 35, 0)), r.add(bareHolder, usualLink, lane(6, 90, 35, 0))
	trailer, offset := r.Car(rig.East(6)), rig.North(-80)
	r.OK(r.Cars.Attach(trailer, vehicles.Attachment{Parent: leader.id, Hitch: core.Some(rig.North(-2)), Coupler: core.Some(rig.North(78))}))
	r.Within("the error of the gap", gapErrorOfPart(r, own, leader, trailer, offset), 0, 0.5)
}

func TestACarOnADeckIsNearThoughItsCarriersOriginIsFar(t *testing.T) {
	deck := physics.Part{Min: geom.V(-2, -0.5, -100), Max: geom.V(2, 0, 2), Mass: 1e5}
	for name, model := range map[string]*physics.Model{
		"with a model": rig.Must(physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{deck}}})),
		"without":      nil,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, rig.Tarmac, rig.Tarmac, 1)
			own, ferry := r.add(holder, usualLink, lane(0, 0, 20, 0)), r.add(bareHost, usualLink, lane(8, 90, 20, 0))
			r.OK(r.Cars.SetPhysics(ferry.id, model))
			r.OK(r.Cars.SetMode(ferry.id, vehicles.ModeHost))
			load, offset := r.Create(vehicles.Definition{Record: "sedan", Mode: vehicles.ModeHost}), geom.V(0, 0.5, -80)
			r.OK(r.Cars.SupplyOn(load, ferry.id, rig.Standing(offset)))
			r.Within("the error of the gap", gapErrorOfPart(r, own, ferry, load, offset), 0, 0.5)
		})
	}
}

func TestANeighbourWithoutVelocitiesStaysInThePast(t *testing.T) {
	r := newRoad(t, rig.Tarmac, nil, 1)
	route := lane(6, 0, 20, 0)
	own := r.add(holder, usualLink, lane(0, 0, 20, 0))
	other := r.add(bareHolder, usualLink, func(seconds float64) authority.Motion { return authority.Motion{Pose: route(seconds).Pose} })
	r.run(4 * time.Second)
	views, _ := r.watch(2*time.Second, own, other)
	_, back := travel(views)
	r.Within("how far it went back", back, 0, 0)
	for _, v := range views {
		r.Within("the seconds by which it is drawn in the past", v.seconds-time.Duration(v.other.At).Seconds(), 0.1, 0.3)
	}
}

func TestANeighbourIsInThePresentAgainAfterAnOutage(t *testing.T) {
	for _, outage := range []time.Duration{200 * ms, 700 * ms, 1500 * ms} {
		for _, who := range []mover{holder, predictor} {
			r := newRoad(t, rig.Tarmac, rig.Tarmac, 1)
			own, other := r.add(who, usualLink, lane(0, 0, 30, 0)), r.add(bareHolder, usualLink, lane(8, 5, 30, 0))
			r.run(6 * time.Second)
			own.client.Down.Cut = true
			r.run(outage)
			own.client.Down.Cut = false
			r.run(4 * time.Second)
			views, _ := r.watch(2*time.Second, own, other)
			r.run(time.Second)
			r.Within("the error of the gap", gapError(views, own, other), 0, 0.5)
			showsNoJump(t, r, views)
		}
	}
}

func TestACrowdOfNeighboursAllGetTheirLags(t *testing.T) {
	r := newRoad(t, rig.Tarmac, nil, 1)
	own := r.add(holder, usualLink, lane(0, 0, 35, 0))
	var others []*car
	for i := range 40 {
		others = append(others, r.add(bareHolder, slowLink, lane(float64(3+i%8*3), float64(i/8*5-10), 35, 0)))
	}
	r.run(7 * time.Second)
	worst := 0.0
	for _, other := range others {
		drawn, _ := own.client.Drawn(other.id)
		worst = math.Max(worst, drawn.Position.Dist(other.route(r.seconds()).Position))
	}
	r.Within("the worst error", worst, 0, 0.5)
}
