package assemblies_test

import (
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// rigReports returns a function that makes one lease holder's next report for a truck with these members.
func rigReports(tb testing.TB, hitched, fastened int, reported bool) func() {
	clock := new(core.ManualClock)
	world := rig.Must(motorpool.New(motorpool.Config{Clock: clock}))
	y := yard{&rig.Rig{T: tb, Cars: world.Vehicles()}}
	truck := rig.Must(y.Cars.Create(vehicles.Definition{Record: "truck"}))
	var poses []vehicles.MemberPose
	last := truck
	for i := range hitched + fastened {
		id, a := rig.Must(y.Cars.Create(vehicles.Definition{Record: "trailer"})), fastenedAt(truck, geom.Vec{})
		if i < hitched {
			a, last = vehicles.Attachment{Parent: last}, id
		}
		if i < hitched && reported {
			poses = append(poses, vehicles.MemberPose{Vehicle: id})
		}
		y.OK(y.Cars.Attach(id, a))
	}
	y.OK(world.JoinDirect(1, motorpool.Spawn{}))
	y.OK(y.Cars.Seat(truck, 1, occupancy.Driver))
	sample := authority.Sample{Epoch: rig.Must(world.As(1).Lease(truck))}
	bend := leftTurn(geom.Vec{}, 100, 20)
	return func() {
		clock.Advance(rig.TickTime)
		sample.Tick, sample.Motion = clock.Now().Tick(), bend(clock.Now().Sub(0).Seconds())
		for i := range poses {
			poses[i].Pose = geom.Pose{Position: sample.ToWorld(rig.North(-bodyLength * float64(i+1))), Rotation: sample.Rotation}
		}
		if err := world.As(1).MoveAssembly(truck, sample, poses...); err != nil {
			tb.Fatal(err)
		}
	}
}

func TestReportingAnAssemblyAllocatesNothing(t *testing.T) {
	for _, reported := range []bool{false, true} {
		if allocations := testing.AllocsPerRun(100, rigReports(t, 2, 2, reported)); allocations != 0 {
			t.Errorf("with reported = %v, a report allocates %v times", reported, allocations)
		}
	}
}

func BenchmarkReport(b *testing.B) {
	for _, c := range []struct {
		name              string
		hitched, fastened int
		reported          bool
	}{{"alone", 0, 0, false}, {"trailed", 1, 0, false}, {"reported", 1, 0, true}, {"15 fastened", 0, 15, false}, {"4 trailed", 4, 0, false}} {
		b.Run(c.name, func(b *testing.B) {
			report := rigReports(b, c.hitched, c.fastened, c.reported)
			b.ReportAllocs()
			b.ResetTimer()
			for range b.N {
				report()
			}
		})
	}
}
