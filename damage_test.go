package motorpool_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

func TestReportThatCrossesARepairDoesNotUndoIt(t *testing.T) {
	crash := damage.State{Health: 0.4, Body: damage.Body{13: 0.5}, Glass: 1, Tires: 2}
	for scope, want := range map[damage.Scope]damage.State{
		damage.ScopeFull:       damage.Intact(),
		damage.ScopeVisual:     {Health: 0.4, Tires: 2},
		damage.ScopeMechanical: {Health: 1, Body: crash.Body, Glass: 1},
	} {
		t.Run(string(scope), func(t *testing.T) {
			r := newRig(t, motorpooltest.Config{Link: slowLink})
			car := r.car(east(0))
			r.ok(r.driver(1, car).ObserveDamage(car, crash))
			r.Run(50 * ms)
			r.ok(r.cars.Repair(car, scope))
			r.settle()
			r.equal("damage", want, r.get(car).Damage)
		})
	}
}

func TestHealingEveryTickMakesNoCarImmune(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	car := r.create(vehicles.Definition{Record: "sedan", Health: core.Some(0.8)})
	driver := r.driver(1, car)
	for tick := range 30 {
		if tick == 15 {
			seen, _ := driver.Vehicle(car)
			r.ok(driver.ObserveDamage(car, seen.Damage.With(damage.Harm{Health: 0.5})))
		}
		r.ok(r.cars.Update(car, vehicles.Patch{Health: core.Some(r.get(car).Damage.Health + 0.001)}))
		r.Run(tickTime)
	}
	r.settle()
	if health := r.get(car).Damage.Health; math.Abs(health-0.33) > 0.002 {
		t.Errorf("health is %v, want 0.8 - 0.5 + 30 × 0.001", health)
	}
}

func TestFiveViewersReportOneExplosion(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	car := r.car(east(0))
	for player := range core.PlayerID(5) {
		r.client(player+1, east(20))
	}
	for _, c := range r.Clients() {
		r.ok(c.ObserveDamage(car, damage.State{Destroyed: true, Exploded: true}))
	}
	r.settle()
	r.equal("explosions", []vehicles.Explosion{{Vehicle: car, Reporter: 1}}, motorpooltest.Only[vehicles.Explosion](r.drain()))
	for _, c := range r.Clients() {
		r.equal("a viewer's explosions", []replica.Explosion{{Vehicle: car}}, motorpooltest.Only[replica.Explosion](c.Events()))
	}

	late := r.client(6, east(20))
	r.settle()
	r.equal("a late arrival's explosions", []replica.Explosion{}, motorpooltest.Only[replica.Explosion](late.Events()))
	wreck, _ := late.Vehicle(car)
	r.equal("flags", vehicles.Destroyed|vehicles.Exploded, wreck.Flags)
}

func TestWitnessWrecksOnlyAnEmptyCarNearby(t *testing.T) {
	for name, c := range map[string]struct {
		distance float64
		driven   bool
		want     damage.State
	}{
		"driven, 300 m away": {300, true, damage.State{Health: 0.05}},
		"driven, close by":   {5, true, damage.State{Health: 0.05}},
		"empty, 76 m away":   {76, false, damage.State{Health: 0.05}},
		"empty, 74 m away":   {74, false, damage.State{Destroyed: true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := plainRig(t)
			car := r.car(east(0))
			if c.driven {
				r.driver(1, car)
			}
			r.ok(r.client(2, east(c.distance)).ObserveDamage(car, damage.State{}))
			r.settle()
			r.equal("damage", c.want, r.get(car).Damage)
			r.equal("still driven", c.driven, r.get(car).Holder == 1)
		})
	}
}

func TestOnlyAViewerIsAWitness(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(400))
	r.bare(1, motorpool.Spawn{})
	r.tick(tickTime)
	_, err := r.World.As(1).ReportDamage(car, damage.Report{State: damage.State{Health: 0.5}})
	r.refused(err, core.ErrNotViewer)
	r.equal("damage", damage.Intact(), r.get(car).Damage)
}

func TestViewersSeeTheExplosionOfACarRemovedInTheSameTick(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	viewer := r.client(1, east(0))
	r.ok(r.cars.SetFlags(car, vehicles.Exploded))
	r.ok(r.cars.Remove(car))
	r.settle()
	r.equal("explosions", []replica.Explosion{{Vehicle: car}}, motorpooltest.Only[replica.Explosion](viewer.Events()))
}

func TestElectricsReportThatCrossesAnOwnersWriteDoesNotUndoIt(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	car := r.car(east(0))
	r.ok(r.driver(1, car).ReportElectrics(car, vehicles.EngineOn|vehicles.LightsOn))
	r.Run(50 * ms)
	r.ok(r.cars.ClearFlags(car, vehicles.EngineOn))
	r.settle()
	r.equal("flags", vehicles.LightsOn, r.get(car).Flags)
}
