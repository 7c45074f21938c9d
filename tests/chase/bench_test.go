package chase_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// BenchmarkFrame is a client's work in a frame, receiving and drawing, among 200 moving vehicles of which some are near.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name   string
		near   int
		drives bool
	}{{"on foot", 8, false}, {"driving with 8 near", 8, true}, {"driving with 50 near", 50, true}} {
		b.Run(c.name, func(b *testing.B) { timeFrames(b, c.near, c.drives) })
	}
}

func timeFrames(b *testing.B, near int, drives bool) {
	r := rig.WithPhysics(b, rig.Tarmac, motorpooltest.Link{Latency: 50 * time.Millisecond})
	r.OnEvent = func(core.Event) {}
	const speed = 20
	spots := map[core.VehicleID]geom.Vec{}
	for i := range 200 {
		spot := geom.V(float64(120+i), 0.6, 0)
		if i < near {
			spot = geom.V(float64(3+i%8*3), 0.6, float64(i/8*5-15))
		}
		spots[r.Create(vehicles.Definition{Record: "sedan", Mode: vehicles.ModeHost, Position: spot})] = spot
	}
	own, client := r.Car(geom.Vec{}), r.Client(1, geom.Vec{})
	if drives {
		r.TakeWheel(client, own)
	}
	client.OnEvent = func(core.Event) {}
	start := r.Clock.Now()
	travelled := func() geom.Vec { return rig.North(speed * r.Clock.Now().Sub(start).Seconds()) }
	var spent time.Duration
	frame := func() {
		r.Clock.Advance(time.Second / 60)
		now := r.Clock.Now()
		began := time.Now()
		for packet := client.Down.Receive(now); packet != nil; packet = client.Down.Receive(now) {
			r.OK(client.Receive(packet))
		}
		_ = client.Drive(own, rig.Moving(travelled(), rig.North(speed))) // refused on foot
		client.Tick()
		spent += time.Since(began)
		for packet := range client.Packets() {
			r.OK(r.World.Receive(1, packet.Data))
		}
		for id, spot := range spots {
			m := rig.Moving(spot.Add(travelled()), rig.North(speed))
			m.Drivetrain.OnGround = true
			r.OK(r.Cars.Supply(id, m))
		}
		_ = r.World.Players().Move(1, travelled()) // refused in a seat
		r.World.Tick()
		for packet := range r.World.Packets() {
			client.Down.Send(now, packet.Channel, packet.Data)
		}
	}
	for range 300 {
		frame()
	}
	spent = 0
	for range b.N {
		frame()
	}
	b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
}
