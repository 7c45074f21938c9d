package vehicles_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// circuit returns a function that reports the next sample of a car that goes
// to and fro, and the count of searches for its neighbours.
func circuit(tb testing.TB, referee bool) (report func(), searches *int) {
	clock, searches := new(core.ManualClock), new(int)
	registry, errNew := vehicles.New(vehicles.Config{Clock: clock, Near: func(slots []vehicles.Slot, _ core.Bucket, _ geom.Vec, _ float64) []vehicles.Slot {
		*searches++
		return slots
	}})
	definition, errReady := physics.Ready("car")
	model, errCompile := physics.Compile(definition)
	id, errCreate := registry.Create(vehicles.Definition{Record: "car", Physics: model, Settings: vehicles.Settings{Referee: referee}})
	errEnter := registry.Enter(vehicles.Actor{ID: 1}, occupancy.Place{Vehicle: id})
	epoch, errLease := registry.RequestLease(1, id)
	if err := errors.Join(errNew, errReady, errCompile, errCreate, errEnter, errLease); err != nil {
		tb.Fatal(err)
	}
	sample, n := authority.Sample{Epoch: epoch, Motion: authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}}, 0
	return func() {
		clock.Advance(33 * time.Millisecond)
		n++
		sample.Velocity.Z += []float64{0.05, -0.05, -0.05, 0.05}[n/200%4]
		sample.Tick, sample.Position = clock.Now().Tick(), sample.Position.AddScaled(sample.Velocity, 0.033)
		if err := registry.Move(1, id, &sample); err != nil {
			tb.Fatal(err)
		}
	}, searches
}

func TestRefereeingAnHonestCarNeitherAllocatesNorSearches(t *testing.T) {
	report, searches := circuit(t, true)
	allocations := testing.AllocsPerRun(1, func() {
		for range 1000 {
			report()
		}
	})
	if allocations != 0 || *searches != 0 {
		t.Errorf("got %v allocations and %d searches, want none", allocations, *searches)
	}
}

func BenchmarkRefereedSample(b *testing.B) {
	for _, referee := range []bool{false, true} {
		b.Run(fmt.Sprint("referee=", referee), func(b *testing.B) {
			report, _ := circuit(b, referee)
			b.ResetTimer()
			for range b.N {
				report()
			}
		})
	}
}
