package tuning_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// tenSeconds is the consumption that empties a tank in that time.
const tenSeconds = 360

func withConsumption(d vehicles.Definition, tanksAnHour float64) vehicles.Definition {
	model := d.Physics.Definition()
	model.FuelConsumption = tanksAnHour
	d.Physics = rig.Must(physics.Compile(model))
	return d
}

func TestACarWithAnEmptyTankDoesNotDrive(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	car := r.ServerCar(geom.Vec{})
	r.OK(r.Cars.SetFuel(car, 0))
	c := r.Pilot(car)
	r.OK(c.Steer(car, rig.FlatOut, false))
	r.Run(5 * time.Second)
	drawn, _ := c.Drawn(car)
	r.Within("its travel", max(r.Get(car).Position.Z, drawn.Position.Z), -0.05, 0.05)

	r.OK(r.Cars.SetFuel(car, 0.5))
	r.Run(5 * time.Second)
	r.Within("its speed once refuelled", r.SpeedOf(car), 15, 40)
	r.Within("its fuel, as it has no consumption", r.Get(car).Fuel, 0.5, 0.5)
}

func TestATankLastsAsLongUnderALeaseAsOnTheServer(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient} {
		r := rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)
		definition := withConsumption(r.ReadyMade("car", mode, geom.Vec{}), tenSeconds)
		definition.Settings.Referee = true
		car := r.Create(definition)
		c := r.Client(1, geom.Vec{})
		r.OK(r.Cars.Seat(car, 1, 0))
		in := rig.FlatOut
		r.Play(c, car, rig.Tarmac, &in)
		r.Until("some fuel to be used", func() bool { return r.Get(car).Fuel < 1 })
		start, epoch := r.Clock.Now(), r.Get(car).Epoch
		r.Until("an empty tank", func() bool { return r.Get(car).Fuel == 0 })
		r.Within("the seconds that it lasted", r.Clock.Now().Sub(start).Seconds(), 9.8, 10.4)

		r.Run(time.Second)
		speed := r.SpeedOf(car)
		r.Run(8 * time.Second)
		r.Within("the share of its speed that is left", r.SpeedOf(car)/speed, 0.7, 0.95)
		r.Equal("the epoch", epoch, r.Get(car).Epoch)
		told := motorpooltest.Only[replica.FuelChanged](c.Events())
		r.Within("how often the driver was told", float64(len(told)), 95, 100)
		r.Equal("the last news", replica.FuelChanged{Vehicle: car}, told[len(told)-1])
	}
}

func TestACraftBurnsAsMuchUnderALeaseAsOnTheServer(t *testing.T) {
	for _, name := range []string{"boat", "helicopter", "plane", "hover"} {
		used := func(mode vehicles.Mode) float64 {
			terrain := rig.TerrainFor(name)
			r := rig.WithPhysics(t, terrain, motorpooltest.Link{})
			id := r.Create(withConsumption(r.ReadyMade(name, mode, geom.Vec{}), tenSeconds))
			r.Play(r.Client(1, geom.Vec{}), id, terrain, &drive.Input{Accelerate: 0.3, Lift: 0.8})
			r.OK(r.Cars.Seat(id, 1, 0))
			r.Run(6 * time.Second)
			return 1 - r.Get(id).Fuel
		}
		rig.Plain(t).Within(name+"'s use under a lease, as a share", used(vehicles.ModeClient)/used(vehicles.ModeServer), 0.95, 1.05)
	}
}

func TestFuelGoesByTheMotionThatIsReportedOrSupplied(t *testing.T) {
	for name, c := range map[string]struct {
		mode           vehicles.Mode
		towed          bool
		throttle, pace float64
		used           float64 // in 4 s
	}{
		"a host's half throttle":        {mode: vehicles.ModeHost, throttle: 0.5, pace: 0.1, used: 0.2},
		"a host's closed throttle":      {mode: vehicles.ModeHost, pace: 1},
		"a holder's half throttle":      {throttle: 0.5, pace: 0.1, used: 0.2},
		"a holder who reports none":     {pace: 1, used: 0.1},
		"a holder who revs at the kerb": {throttle: 1, used: 0.4},
		"in tow":                        {towed: true, throttle: 1, pace: 0.02},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Plain(t)
			definition := withConsumption(r.ReadyMade("car", c.mode, geom.Vec{}), tenSeconds)
			car := r.Create(definition)
			client := r.Client(1, geom.Vec{})
			route := func(seconds float64) authority.Motion {
				m := rig.Cruise(definition.Position, rig.North(c.pace*definition.Physics.TopSpeed()))(seconds)
				m.Drivetrain.Throttle = c.throttle
				return m
			}
			switch {
			case c.mode == vehicles.ModeHost:
				start := r.Clock.Now()
				client.OnFrame = func() { r.OK(r.Cars.Supply(car, route(r.Clock.Now().Sub(start).Seconds()))) }
			case c.towed:
				rig.Must(r.Cars.AssignLease(car, 1))
				r.AwaitLease(client, car)
				r.Steer(client, car, route)
			default:
				r.TakeWheel(client, car)
				r.Steer(client, car, route)
			}
			r.Run(4 * time.Second)
			r.Within("the fuel used", 1-r.Get(car).Fuel, 0.92*c.used, 1.02*c.used)
		})
	}
}
