package save_test

import (
	"fmt"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// Every vehicle has every field. The speed in bytes a second should not depend on their number.
func BenchmarkFormat(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		snapshot, v := vehicles.Snapshot{LastID: core.VehicleID(count)}, fullVehicle(readyModel("car"))
		for i := range count {
			v.ID, v.StableKey = core.VehicleID(i+1), fmt.Sprint("car ", i)
			snapshot.Vehicles = append(snapshot.Vehicles, v)
		}
		data := must(save.EncodeSnapshot(snapshot))
		run := func(name string, operation func()) {
			b.Run(fmt.Sprintf("%s/vehicles=%d", name, count), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for range b.N {
					operation()
				}
			})
		}
		run("encode", func() { must(save.EncodeSnapshot(snapshot)) })
		run("decode", func() { must(save.DecodeSnapshot(data)) })
	}
}
