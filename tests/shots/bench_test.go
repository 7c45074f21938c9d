package shots_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// carPark has cars 15 m apart in a square. A shooter at its corner aims down an aisle at a moving car, 120 m away.
func carPark(b *testing.B, cars int) (*shootingRange, wire.Shot) {
	r := newRange(b, func(c *motorpooltest.Config) { c.World.Shots.Rate, c.World.Limits.MessageRate = 1e6, 1e6 })
	model, side := r.ReadyModel("car"), int(math.Ceil(math.Sqrt(float64(cars))))
	for i := range cars - 1 {
		r.Create(vehicles.Definition{Record: "car", Physics: model, Flags: vehicles.Pinned, Position: geom.V(float64(i%side)*15, 0.63, float64(i/side)*15)})
		for range r.World.Events() {
		}
	}
	r.direct(shooter, geom.V(7, 0, 7))
	car := r.hostCar(rig.Cruise(geom.V(120, 0.63, 7), rig.East(2)))
	r.run(3 * time.Second)
	then := r.World.Now().Add(-200 * ms)
	pose := rig.Must(r.Cars.PoseAt(car, then)).Pose
	return r, wire.Shot{Ray: towards(geom.V(7, 1.64, 7), pose.Position), Tick: then.Tick(), Drawn: []wire.Drawn{{Vehicle: car, Tick: then.Tick(), Pose: pose}}}
}

func BenchmarkTrace(b *testing.B) {
	for _, cars := range []int{100, 100_000} {
		r, shot := carPark(b, cars)
		measure := func(name string, trace func() (shots.Hit, error)) {
			b.Run(fmt.Sprint(name, "/", cars), func(b *testing.B) {
				b.ReportAllocs()
				rig.Must(trace())
				b.ResetTimer()
				for i := range b.N {
					if hit, err := trace(); hit.Vehicle != shot.Drawn[0].Vehicle {
						b.Fatal(hit, err)
					}
					if i%256 == 255 {
						b.StopTimer()
						r.drainInPlace()
						b.StartTimer()
					}
				}
			})
		}
		measure("shot", func() (shots.Hit, error) { return r.World.As(shooter).Shoot(shot) })
		measure("present", func() (shots.Hit, error) { return r.World.Trace(0, shots.Cast{Ray: shot.Ray, Shooter: shooter}) })
	}
}

// BenchmarkReplicaShoot includes sending the shot's copies, as each frame has 100 shots.
func BenchmarkReplicaShoot(b *testing.B) {
	r, shot := carPark(b, 500)
	c := r.Client(target, geom.V(7, 0, 7))
	r.run(time.Second)
	b.ReportAllocs()
	b.ResetTimer()
	for i := range b.N {
		rig.Must(c.Shoot(shot.Ray, "rifle"))
		if i%100 == 99 {
			r.Clock.Advance(rig.TickTime)
			c.Tick()
			for range c.Packets() {
			}
			r.Clock.Advance(rig.TickTime)
			c.Tick()
		}
	}
}

// drainInPlace takes all output, and lets only enough time pass to refill the rates.
func (r *shootingRange) drainInPlace() {
	r.Clock.Advance(time.Microsecond)
	r.World.Tick()
	for range r.World.Events() {
	}
	for range r.World.Updates() {
	}
}

// BenchmarkTick has 2,000 cars circle among 2,000 people who stand 30 m from the road. Nobody watches.
func BenchmarkTick(b *testing.B) {
	for name, config := range map[string]motorpool.Config{
		"off": {}, "history": {Shots: shots.Config{On: true}}, "run over": {Streaming: motorpool.Streaming{People: true}},
	} {
		b.Run(name, func(b *testing.B) {
			clock := new(core.ManualClock)
			config.Clock = clock
			world := rig.Must(motorpool.New(config))
			centre := func(i core.VehicleID) geom.Vec { return geom.V(float64(i%45)*80, 0, float64(i/45)*80) }
			for i := range core.VehicleID(2000) {
				rig.Must(world.Vehicles().Create(vehicles.Definition{Record: "van", Mode: vehicles.ModeHost}))
				rig.Must(0, world.JoinUnconnected(core.PlayerID(i+1), motorpool.Spawn{Position: centre(i)}))
			}
			route := circle(geom.Vec{}, 30, 15)
			for tick := range b.N + 100 {
				if tick == 100 {
					b.ResetTimer()
				}
				clock.Advance(rig.TickTime)
				lap := route(time.Duration(clock.Now()).Seconds())
				for i := range core.VehicleID(2000) {
					motion := lap
					motion.Position = lap.Position.Add(centre(i))
					rig.Must(0, world.Vehicles().Supply(i+1, motion))
				}
				world.Tick()
			}
		})
	}
}
