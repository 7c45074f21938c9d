package tuning_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

var sporty = physics.Tuning{TorqueScale: core.Some(1.333), GripScale: core.Some(1.2), TopSpeedScale: core.Some(1.1)}

func patchOf(t physics.Tuning) vehicles.Patch {
	return vehicles.Patch{TorqueScale: t.TorqueScale, GripScale: t.GripScale, TopSpeedScale: t.TopSpeedScale, Immobilized: core.Some(t.Immobilized)}
}

func TestViewersAndLatecomersHaveTheTuningFuelAndAppearance(t *testing.T) {
	rig.OverLinks(t, "viewers", func(r *rig.Rig) {
		car := r.Car(geom.Vec{})
		early := r.Client(1, geom.Vec{})
		r.Settle()
		early.Events()

		patch := patchOf(sporty)
		patch.Appearance = core.Some("police")
		patch.TorqueScale = core.Some(4.0 / 3)
		r.OK(r.Cars.Update(car, patch))
		r.OK(r.Cars.SetFuel(car, 0.301))
		r.Equal("the revision and epoch", []uint64{2, 0}, []uint64{uint64(r.Get(car).Revision), uint64(r.Get(car).Epoch)})
		late := r.Client(2, geom.Vec{})
		r.Settle()

		events := early.Events()
		r.Equal("tunings", []replica.TuningChanged{{Vehicle: car, Tuning: sporty}}, motorpooltest.Only[replica.TuningChanged](events))
		r.Equal("fuel", []replica.FuelChanged{{Vehicle: car, Fuel: 0.31}}, motorpooltest.Only[replica.FuelChanged](events))
		r.Equal("looks", []replica.AppearanceChanged{{Vehicle: car, Appearance: "police"}}, motorpooltest.Only[replica.AppearanceChanged](events))
		seen, _ := late.Vehicle(car)
		r.Equal("the latecomer's", []any{sporty, 0.31, "police"}, []any{seen.Tuning, seen.Fuel, seen.Appearance})
	})
}

func TestADirectPlayerIsToldToo(t *testing.T) {
	r := rig.Plain(t)
	car := r.Car(geom.Vec{})
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	var got []wire.Message
	tick := func() {
		r.Clock.Advance(rig.TickTime)
		r.World.Tick()
		got = nil
		for update := range r.World.Updates() {
			got = append(got, update.Message)
		}
	}
	tick()
	r.OK(r.Cars.Update(car, vehicles.Patch{Immobilized: core.Some(true), Appearance: core.Some("clamped")}))
	r.OK(r.Cars.SetFuel(car, 0))
	tick()
	r.Equal("messages", []wire.Message{
		&wire.Trim{Vehicle: car, Revision: 2}, &wire.Tuning{Vehicle: car, Tuning: physics.Tuning{Immobilized: true}},
		&wire.Fuel{Vehicle: car}, &wire.Appearance{Vehicle: car, Appearance: "clamped"},
	}, got)
}

func TestAPatchOfTuningIsAppliedWholeOrNotAtAll(t *testing.T) {
	r := rig.Plain(t)
	car := r.Create(vehicles.Definition{Record: "sedan", Tuning: sporty})
	before := r.Get(car)
	look := core.Some("new")
	r.Refused(r.Cars.Update(car, vehicles.Patch{Appearance: look, TorqueScale: core.Some(0.0)}), core.ErrOutOfRange)
	r.Refused(r.Cars.Update(car, vehicles.Patch{Appearance: look, GripScale: core.Some(math.NaN())}), core.ErrNotFinite)
	r.Refused(r.Cars.Update(car, vehicles.Patch{Appearance: core.Some(strings.Repeat("a", 129)), GripScale: core.Some(2.0)}), core.ErrOutOfRange)
	r.Refused(r.Cars.Update(car, vehicles.Patch{Appearance: look, GripScale: core.Some(2.0), Health: core.Some(2.0)}), core.ErrOutOfRange)
	r.OK(r.Cars.Update(car, patchOf(sporty)))
	r.Equal("the car", before, r.Get(car))
	_, err := r.Cars.Create(vehicles.Definition{Record: "sedan", Tuning: physics.Tuning{TopSpeedScale: core.Some(11.0)}})
	r.Refused(err, core.ErrOutOfRange)

	r.OK(r.Cars.Update(car, vehicles.Patch{TorqueScale: core.Some(1.0), TopSpeedScale: core.Some(1.0)}))
	r.Equal("what is left", physics.Tuning{GripScale: sporty.GripScale}, r.Get(car).Tuning)
}

func TestTuningIsSavedAndMarksAKeyedVehicleUnsaved(t *testing.T) {
	r := rig.Plain(t)
	car := r.Create(vehicles.Definition{Record: "truck", StableKey: "mine"})
	r.Cars.Unsaved()
	patch := patchOf(sporty)
	patch.Tires = core.Some[damage.Tires](1<<63 | 1<<4)
	r.OK(r.Cars.Update(car, patch))
	saved := rig.Must(save.DecodeVehicle(rig.Must(save.EncodeVehicle(r.Cars.Unsaved()[0].Saved))))
	saved.StableKey = ""
	again := r.Get(r.Create(saved.Definition))
	r.Equal("tuning and tyres", []any{sporty, damage.Tires(1<<63 | 1<<4)}, []any{again.Tuning, again.Damage.Tires})
}

func TestTheServerAndThePredictionDriveByTheSameTuning(t *testing.T) {
	speedWith := func(tuning physics.Tuning, live bool) float64 {
		r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
		definition := withConsumption(r.ReadyMade("car", vehicles.ModeServer, geom.Vec{}), 100)
		if !live {
			definition.Tuning = tuning
		}
		car := r.Create(definition)
		c := r.Pilot(car)
		r.Run(time.Second)
		r.OK(r.Cars.Update(car, patchOf(tuning)))
		r.Run(time.Second)
		r.OK(c.Steer(car, drive.Input{Accelerate: 1, Right: 0.05}, false))
		r.Within("the worst correction", r.WorstCorrection(c, 5*time.Second), 0, 0)
		return r.SpeedOf(car)
	}
	plain := speedWith(physics.Tuning{}, false)
	for _, live := range []bool{false, true} {
		r := rig.Plain(t)
		r.Within("the share of speed when tuned", speedWith(sporty, live)/plain, 1.15, 1.5)
		r.Within("the share of top speed under a limiter", speedWith(physics.Tuning{TopSpeedScale: core.Some(0.1)}, live)/r.ReadyModel("car").TopSpeed(), 0.097, 0.101)
		r.Within("the speed when immobilized", speedWith(physics.Tuning{Immobilized: true}, live), 0, 0.01)
	}
}

func TestARearTyreOfASixWheelerGoesFlatAndIsMended(t *testing.T) {
	const lastWheel = damage.Tires(1 << 5)
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	definition := r.ReadyMade("truck", vehicles.ModeServer, geom.Vec{})
	definition.Settings.TrustReports = true
	truck := r.Create(definition)
	c := r.Pilot(truck)
	r.Run(2 * time.Second)
	load := func() float64 { return rig.Must(r.World.Physics().Wheels(truck))[5].Force }
	before := load()

	r.OK(c.ObserveDamage(truck, damage.State{Health: 1, Tires: lastWheel}))
	r.Settle()
	r.Equal("the flat tyres", lastWheel, r.Get(truck).Damage.Tires)
	r.Within("the share of its load that it still carries", load()/before, 0, 0.8)

	stale := damage.Report{Stamp: r.Get(truck).DamageStamp, State: damage.State{Health: 1, Tires: lastWheel}}
	r.OK(r.Cars.Repair(truck, damage.ScopeTires))
	_, err := r.World.As(1).ReportDamage(truck, stale)
	r.OK(err)
	r.Settle()
	r.Equal("after a repair that a report crossed", damage.Tires(0), r.Get(truck).Damage.Tires)
	r.Within("the share of its load once mended", load()/before, 0.95, 1.05)
}

// streamInBytes returns what a player who joins among 200 cars is sent.
func streamInBytes(t rig.Failer, tuned bool) (bytes int) {
	r := rig.Plain(t)
	definition := r.ReadyMade("car", vehicles.ModeClient, geom.Vec{})
	for i := range 200 {
		definition.Position = geom.V(float64(i%20)*5, 0, float64(i/20)*8)
		if tuned {
			definition.Tuning.TorqueScale = core.Some(1.005 + float64(i)/200)
		}
		r.Create(definition)
	}
	r.OK(r.World.Join(1, motorpool.Spawn{}))
	r.OK(r.World.Receive(1, wire.Append(nil, &wire.Hello{Version: wire.Version})))
	for range 60 {
		r.Clock.Advance(rig.TickTime)
		r.World.Tick()
		for packet := range r.World.Packets() {
			bytes += len(packet.Data)
		}
	}
	r.Equal("cars in view", 200, len(r.Cars.InView(1)))
	return bytes
}

func TestATorqueOfItsOwnCostsACarFourBytesToStreamIn(t *testing.T) {
	rig.Plain(t).Equal("more bytes", 4*200, streamInBytes(t, true)-streamInBytes(t, false))
}

func BenchmarkStreamIn200Cars(b *testing.B) {
	for _, name := range []string{"plain", "tuned"} {
		b.Run(name, func(b *testing.B) {
			for range b.N {
				b.ReportMetric(float64(streamInBytes(b, name == "tuned")), "bytes")
			}
		})
	}
}
