package motorpool_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/wire"
)

const (
	cityDrivers = 2000
	cityParked  = 8000
	citySide    = 6000 // m
)

// lap is a circle that a car drives at 20 m/s.
type lap struct {
	centre        geom.Vec
	radius, phase float64
}

func (l lap) at(seconds float64) authority.Motion {
	const speed = 20
	yaw := l.phase + speed*seconds/l.radius
	sin, cos := math.Sincos(yaw)
	return authority.Motion{
		Pose:     geom.Pose{Position: l.centre.Add(geom.V(-cos, 0, sin).Scale(l.radius)), Rotation: geom.YUp.Heading(yaw)},
		Velocity: geom.V(sin, 0, cos).Scale(speed), Spin: geom.V(0, speed/l.radius, 0),
		Drivetrain: authority.Drivetrain{Steering: -0.05, Throttle: 0.5, RPM: 3000, MaxRPM: 6000, Speed: speed, Gear: 3, OnGround: true},
	}
}

// traffic is a world of wire players, in which player i+1 drives car i round lap i.
type traffic struct {
	*rig
	laps    []lap
	samples []wire.Motion
	packets [][]byte
}

// newTraffic parks a car on each lap, drives the first few, and runs until everything has streamed in.
func newTraffic(t failer, laps []lap, drivers int) *traffic {
	return newTrafficIn(plainRig(t), laps, drivers)
}

func newTrafficIn(r *rig, laps []lap, drivers int) *traffic {
	tr := &traffic{rig: r, laps: laps, packets: make([][]byte, drivers)}
	for i, l := range laps {
		if car := tr.car(l.at(0).Position); i < drivers {
			tr.bareDriver(core.PlayerID(i+1), car)
			tr.samples = append(tr.samples, *tr.sample(car, l.at(0)))
		}
	}
	for range 60 {
		tr.advance()
		tr.receive()
		tr.send()
	}
	return tr
}

// advance moves the clock by a tick, and has every driver's packet ready.
func (tr *traffic) advance() {
	tr.Clock.Advance(tickTime)
	now := tr.Clock.Now()
	for i := range tr.samples {
		sample := &tr.samples[i]
		sample.Tick, sample.Motion = now.Tick(), tr.laps[i].at(time.Duration(now).Seconds())
		tr.packets[i] = wire.Append(tr.packets[i][:0], sample)
	}
}

func (tr *traffic) receive() {
	for i, packet := range tr.packets {
		if err := tr.World.Receive(core.PlayerID(i+1), packet); err != nil {
			tr.ok(err)
		}
	}
}

// send ticks, drains the output, and returns its size in bytes.
func (tr *traffic) send() (size int) {
	tr.World.Tick()
	for event := range tr.World.Events() {
		if _, refused := event.(core.Refused); refused {
			tr.t.Fatalf("honest traffic raised %+v", event)
		}
	}
	for packet := range tr.World.Packets() {
		size += len(packet.Data)
	}
	return size
}

// inEachCity runs a benchmark on 6×6 km, and with half of everything in 1.5×1.5 km of it.
func inEachCity(b *testing.B, run func(*testing.B, *traffic)) {
	for _, layout := range []string{"uniform", "downtown"} {
		b.Run("layout="+layout, func(b *testing.B) {
			random, laps := rand.New(rand.NewPCG(1, 2)), make([]lap, cityDrivers+cityParked)
			for i := range laps {
				side := float64(citySide)
				if layout == "downtown" && i%2 == 0 {
					side /= 4
				}
				centre := geom.V(random.Float64()-0.5, 0, random.Float64()-0.5).Scale(side)
				laps[i] = lap{centre, 60 + 120*random.Float64(), 2 * math.Pi * random.Float64()}
			}
			city := newTraffic(b, laps, cityDrivers)
			b.ReportAllocs()
			b.ResetTimer()
			run(b, city)
		})
	}
}

// One operation is a tick's worth of samples, one from each driver.
func BenchmarkCityReceive(b *testing.B) {
	inEachCity(b, func(b *testing.B, city *traffic) {
		for range b.N {
			b.StopTimer()
			city.send()
			city.advance()
			b.StartTimer()
			city.receive()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*cityDrivers), "ns/sample")
	})
}

// One operation is Tick, and draining Events and Packets.
func BenchmarkCityTick(b *testing.B) {
	inEachCity(b, func(b *testing.B, city *traffic) {
		sent := 0
		for range b.N {
			b.StopTimer()
			city.advance()
			city.receive()
			b.StartTimer()
			sent += city.send()
		}
		b.ReportMetric(float64(sent)/cityDrivers/(float64(b.N)*tickTime.Seconds()), "B/viewer/s")
	})
}
