//go:build cgo && unix

package script_test

import (
	"fmt"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/vehicles"
)

func BenchmarkCall(b *testing.B) {
	for _, size := range []int{100, 100_000} {
		for _, call := range []string{"isDoorOpen(id, 0)", "get(id)", "setDoorMask(id, i % 2)"} {
			b.Run(fmt.Sprintf("%s/%d vehicles", call, size), func(b *testing.B) {
				r := newRig(b, script.Config{})
				for i := range size - 1 {
					_, err := r.World.Vehicles().Create(vehicles.Definition{Record: "car", Position: geom.V(float64(i), 0, 0)})
					must(b, err)
				}
				must(b, r.start("bench", server(`local V, id = CyberM.vehicles, `+makesCar+
					`RegisterCommand("run", function(_, args) for i = 1, tonumber(args[1]) do assert(V.`+call+` ~= nil) end end)`)))
				r.ticks(1)
				b.ResetTimer()
				for left := b.N; left > 0; left -= 1000 {
					must(b, r.Console(fmt.Sprint("run ", min(left, 1000))))
					for event := range r.World.Events() {
						r.Handle(event)
					}
					r.Tick()
				}
				same(b, 0, len(r.errors))
			})
		}
	}
}
