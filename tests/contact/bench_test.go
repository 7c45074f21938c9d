package contact_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// One operation is a tick in which 100 simulated cars circle beside some parked ones. It also reports, for each
// parked car, the time to make it and check that it stands, and the time and the memory that the first movement costs.
func BenchmarkParkedCars(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		r := onTarmac(b)
		car := r.ReadyMade("car", vehicles.ModeClient, geom.Vec{})
		car.Settings = vehicles.Settings{}
		start := time.Now()
		for i := range count {
			car.Position.X, car.Position.Z = float64(i%400*4), float64(100+i/400*7)
			r.Create(car)
		}
		r.TickAlone()
		made, before := time.Since(start), liveBytes()
		car.Mode, car.Position.Z = vehicles.ModeServer, 0
		start = time.Now()
		for i := range 100 {
			car.Position.X = float64(60 * i)
			r.OK(r.Cars.SetInput(r.Create(car), drive.Input{Accelerate: 0.2, Right: 1}))
		}
		r.TickAlone()
		opened, grown := time.Since(start), liveBytes()-before
		for range 60 {
			r.TickAlone()
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				r.TickAlone()
			}
			if count > 0 {
				b.ReportMetric(float64(made)/float64(count), "ns/made")
				b.ReportMetric(float64(opened)/float64(count), "ns/first-move")
				b.ReportMetric(grown/float64(count), "B/first-move")
			}
		})
	}
}
