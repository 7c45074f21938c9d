//go:build cgo && unix

package script_test

import (
	"fmt"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/vehicles"
)

func BenchmarkOpenCommand(b *testing.B) {
	for _, size := range []int{100, 100_000} {
		for _, line := range []string{"vehicle.list", "vehicle.list 0", "vehicle.damage.dump 1"} {
			b.Run(fmt.Sprintf("%s/%d vehicles", line, size), func(b *testing.B) {
				p := newTypist(b, script.Config{})
				for i := range size { // 36 of them are in view
					p.create(vehicles.Definition{Record: "car", Position: geom.V(float64(10*i), 0, 0)})
				}
				p.ticks(2)
				b.ResetTimer()
				for i := range b.N {
					must(b, p.Command(1, line))
					if i%50 == 49 {
						b.StopTimer()
						p.ticks(100) // for the limit on commands
						p.answers.Reset()
						b.StartTimer()
					}
				}
			})
		}
	}
}

func BenchmarkJSON(b *testing.B) {
	for _, records := range []int{1, 50_000} {
		for _, call := range []string{"decode(text)", "encode(value)"} {
			b.Run(fmt.Sprintf("%s/%d records", call, records), func(b *testing.B) {
				r := newRig(b, script.Config{})
				must(b, r.start("bench", server(fmt.Sprintf(`
					local text = "[" .. ('{"name":"van","at":[1.5,2,3]}'):rep(%d, ",") .. "]"
					local value = json.decode(text)
					RegisterCommand("run", function() assert(json.%s) end)`, records, call))))
				for b.Loop() {
					must(b, r.Console("run"))
				}
				same(b, 0, len(r.errors))
			})
		}
	}
}
