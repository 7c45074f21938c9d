package haulage_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestACarIsLoadedAtItsPlaceOnASailingFerry(t *testing.T) {
	for _, ferryMode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient, vehicles.ModeHost} {
		for _, carMode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient} {
			t.Run(fmt.Sprint(carMode, " car on ", ferryMode), func(t *testing.T) {
				r := rig.WithPhysics(t, sea, usualLink)
				car, ferry := r.Create(r.ReadyMade("car", carMode, geom.V(2, deckHeight, 10))), newFerry(r, ferryMode, geom.Vec{})
				r.AwaitRest(car)
				start := placeOn(r, ferry, car)
				sail(r, ferry)
				r.Run(12 * time.Second)
				for range 4 { // some are between two ticks, when the ferry has newer motion than the car
					r.Step()
					loaded := rig.WithPhysics(t, sea, usualLink)
					loaded.OK(loaded.World.Load(r.World.Snapshot()))
					loaded.Run(3 * time.Second)
					loaded.Within("its move on the deck", placeOn(loaded, ferry, car).Dist(start), 0, 0.03)
				}
			})
		}
	}
}

func TestASemiWithItsTrailerIsPredictedThroughLoss(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{Latency: 250 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1})
	semi := r.Create(r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{}))
	attach(r, "semitrailer", vehicles.Attachment{Parent: semi})
	c := predict(r, semi)
	weave(r, c, semi)
	before, _ := c.Prediction()
	sent := c.Down.Bytes[core.Reliable]
	r.OnTick = func() {
		if _, predicts := c.Prediction(); !predicts {
			t.Fatal("the prediction has stopped")
		}
	}
	r.Within("the worst correction", r.WorstCorrection(c, 20*time.Second), 0, 0.02)
	after, _ := c.Prediction()
	sent = c.Down.Bytes[core.Reliable] - sent
	r.Within("the checks", float64(after.Checks-before.Checks), 45, 100)
	r.Within("the reliable bytes for each check", float64(sent)/float64(after.Checks-before.Checks), 0, 1300)
}

func TestEveryoneIsToldOfABreakWhoeverRunsThePhysics(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient, vehicles.ModeHost} {
		for name, a := range map[string]vehicles.Attachment{"rope": {Kind: physics.RopeJoint, Length: 4}, "cargo": fastenedAt(0, geom.V(0, 1, -1.5))} {
			t.Run(fmt.Sprint(name, " in ", mode, " mode"), func(t *testing.T) {
				r := rig.WithPhysics(t, rig.Tarmac, usualLink)
				semi := r.Create(r.ReadyMade("semi", mode, geom.Vec{}))
				a.Parent, a.BreakForce = semi, 100_000
				car := attach(r, "car", a)
				viewer := r.Client(2, rig.East(20))
				r.Run(time.Second)
				want := vehicles.Detached{Vehicle: car, Parent: semi, Reason: vehicles.ReasonBroken}
				switch mode {
				case vehicles.ModeServer:
					r.OK(r.Cars.ApplyImpulse(car, rig.North(-30_000), r.Get(car).Position))
				case vehicles.ModeClient:
					want.Player = 1
					r.OK(r.Driver(1, semi).ReportBreak(car))
				case vehicles.ModeHost:
					r.OK(r.Cars.Break(car))
				}
				r.Run(time.Second)
				r.Equal("the world's events", []vehicles.Detached{want}, motorpooltest.Only[vehicles.Detached](r.Drain()))
				seen := motorpooltest.Only[replica.Detached](viewer.Events())
				r.Equal("the viewer's", []replica.Detached{{Vehicle: car, Parent: semi, Reason: vehicles.ReasonBroken}}, seen)
			})
		}
	}
}

func TestOnlyAHolderReportsABreakAndOnlyOfWhatCanBreak(t *testing.T) {
	r := newTrain(onTarmac(t), vehicles.ModeClient)
	weak := attach(r.Rig, "car", vehicles.Attachment{Parent: r.last, Kind: physics.RopeJoint, Length: 4, BreakForce: 1e6})
	driver, stranger := r.Driver(1, r.semi), r.Client(2, rig.East(5))
	r.Equal("a stranger's", []core.Code{core.ErrNotHolder}, r.RefusalsOf(stranger, stranger.ReportBreak(weak)))
	refusals := r.RefusalsOf(driver, driver.ReportBreak(r.cargo), driver.ReportBreak(r.semi))
	r.Equal("the holder's", []core.Code{core.ErrNotHitchable, core.ErrNotAttached}, refusals)
	r.OK(r.Cars.SetMode(r.semi, vehicles.ModeServer))
	r.Equal("a driver's in server mode", []core.Code{core.ErrNotHolder}, r.RefusalsOf(driver, driver.ReportBreak(weak)))
	r.Equal("the assembly", append(r.ids(), weak), r.Cars.Assembly(r.semi))
}

func TestOnlyTheRootsTuningAndFuelDriveALadenTrain(t *testing.T) {
	speedAfter := func(change func(train)) float64 {
		r := newTrain(onTarmac(t), vehicles.ModeServer)
		change(r)
		r.OK(r.Cars.SetInput(r.semi, drive.Input{Accelerate: 1}))
		r.Run(3 * time.Second)
		r.checkWhole("under way")
		return r.SpeedOf(r.semi)
	}
	r, usual := onTarmac(t), speedAfter(func(train) {})
	r.Within("with an empty tank", speedAfter(func(r train) { r.OK(r.Cars.SetFuel(r.semi, 0)) }), 0, 0.05)
	r.Within("with half the torque", speedAfter(func(r train) {
		r.OK(r.Cars.Update(r.semi, vehicles.Patch{TorqueScale: core.Some(0.5)}))
	}), 0.4*usual, 0.75*usual)
	r.Within("with members that cannot drive", speedAfter(func(r train) {
		for _, id := range r.ids()[1:] {
			r.OK(r.Cars.SetFuel(id, 0))
			r.OK(r.Cars.Update(id, vehicles.Patch{Immobilized: core.Some(true), TorqueScale: core.Some(3.0)}))
		}
	}), 0.99*usual, 1.01*usual)
}
