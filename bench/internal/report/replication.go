package report

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

const (
	tickUnit  = "ns/tick"
	bytesUnit = "B/viewer/s"
)

var layouts = []string{"uniform", "downtown"}

// server is one contender in a city.
type server struct{ title, rate, impl string }

var servers = []server{
	{"colyseus", "full", "colyseus"}, {"protobuf", "full", "protobuf"}, {"bound", "full", "bound"},
	{"motorpool, full rate", "full", runner.Ours}, {"motorpool, default", "default", runner.Ours},
}

func cityRow(layout, rate string) string { return fmt.Sprintf("City/layout=%s/rate=%s", layout, rate) }

func (s server) in(layout string) string { return runner.Name(cityRow(layout, s.rate), s.impl) }

func cityTable(layout string) table {
	return func(f *figures) [][]string {
		rows := [][]string{{"Server", "A tick", "To a viewer, a second"}}
		for _, s := range servers {
			rows = append(rows, []string{s.title, f.time(s.in(layout), tickUnit), f.bytes(s.in(layout), bytesUnit)})
		}
		return rows
	}
}

func stretchTable(f *figures) [][]string {
	rows := [][]string{{"Scene and rate", "A tick, two workers", "A tick, ten times the scene", "Allocations a tick, over 30 s"}}
	for _, layout := range layouts {
		for _, rate := range []string{"full", "default"} {
			row := cityRow(layout, rate)
			rows = append(rows, []string{
				layout + ", " + rate, f.time(ours(row+"/workers=2"), tickUnit), f.time(ours(row+"/drivers=20000"), tickUnit),
				rounded(f.get(ours(row+"/seconds=30"), "allocs/tick")),
			})
		}
	}
	return rows
}

func memoryTable(f *figures) [][]string {
	rows := [][]string{{"Ten times the scene", "A vehicle", "A player"}}
	for _, layout := range layouts {
		name := ours("Memory/layout=" + layout + "/drivers=20000")
		rows = append(rows, []string{layout, f.bytes(name, "B/vehicle"), f.bytes(name, "B/player")})
	}
	return rows
}

func receiveTable(f *figures) [][]string {
	return [][]string{
		{"Server", "A sample"},
		{"protobuf, only decoding", f.time(runner.Name("Receive", "protobuf"), "ns/sample")},
		{"motorpool, decoding, checking and storing", f.time(ours("Receive"), "ns/sample")},
	}
}

func ratiosTable(f *figures) [][]string {
	rows := [][]string{{"At full rate", "Uniform", "Downtown"}}
	add := func(title string, cell func(row string) string) {
		rows = append(rows, []string{title, cell(cityRow(layouts[0], "full")), cell(cityRow(layouts[1], "full"))})
	}
	times := func(over, under string) string { return rounded(f.get(over, tickUnit)/f.get(under, tickUnit)) + "×" }
	add("Faster than protobuf", func(row string) string { return times(runner.Name(row, "protobuf"), ours(row)) })
	add("Faster than protobuf, with `Packets`", func(row string) string {
		return times(runner.Name(row, "protobuf"), ours(row+"/output=packets"))
	})
	add("Faster than colyseus", func(row string) string { return times(runner.Name(row, "colyseus"), ours(row)) })
	add("Two workers against one", func(row string) string { return times(ours(row), ours(row+"/workers=2")) })
	add("The cost of ten times the scene", func(row string) string { return times(ours(row+"/drivers=20000"), ours(row)) })
	add("The 99th percentile tick against the median, over 30 s", func(row string) string {
		return rounded(f.get(ours(row+"/seconds=30"), "p99/median")) + "×"
	})
	size := func(layout string) string { return f.bytes(ours("Update/layout="+layout), "B/update") }
	return append(rows, []string{"All bytes sent, for each motion record among them", size(layouts[0]), size(layouts[1])})
}

func peopleTable(f *figures) [][]string {
	const full = "Crowd/rate=full"
	row := func(title, name, update string) []string {
		return []string{title, f.time(name, tickUnit), f.bytes(name, "B/viewer/s"), update}
	}
	return [][]string{
		{"Server", "A tick", "A viewer, a second", "All bytes, for each update"},
		row("protobuf", runner.Name(full, "protobuf"), ""),
		row("motorpool, full rate", ours(full), f.bytes(ours("Update/layout=crowd"), "B/update")),
		row("motorpool, default", ours("Crowd/rate=default"), ""),
	}
}

func drawnTable(f *figures) [][]string {
	drawn := ours("Drawn")
	return [][]string{
		{"Drawn position", "Measured"},
		{"Error within 75 m of a viewer on foot, 99th percentile", rounded(f.get(drawn, "cm-near-p99")) + " cm"},
		{"The same for a driver, whose neighbours are forecast", rounded(f.get(drawn, "cm-near-driver-p99")) + " cm"},
		{"Error beyond 75 m, 99th percentile", rounded(f.get(drawn, "cm-far-p99")) + " cm"},
		{"The most that a frame is behind the driver", rounded(f.get(drawn, "ms-behind-max")) + " ms"},
	}
}

func haulageTable(f *figures) [][]string {
	rows := [][]string{{"Against lone trucks", "A tick", "With receiving", "Bytes"}}
	add := func(title, scene, load string) {
		row := []string{title}
		for _, unit := range []string{tickUnit, "ns/tick+receive", bytesUnit} {
			ratio := f.get(ours("Haulage/"+scene+"/load="+load), unit) / f.get(ours("Haulage/"+scene+"/load=none"), unit)
			row = append(row, rounded(ratio)+"×")
		}
		rows = append(rows, row)
	}
	add("A trailer each, at full rate", "rate=full", "trailer")
	add("A trailer each, at the default rates", "rate=default", "trailer")
	add("Cargo on each", "layout=square", "cargo")
	return rows
}

func simulatedRigsTable(f *figures) [][]string {
	const row = "Haulage/mode=server/load="
	ratio := func(load, against string) string {
		return rounded(f.get(ours(row+load), tickUnit)/f.get(ours(row+against), tickUnit)) + "×"
	}
	return [][]string{
		{"Simulated", "A tick", "Target"},
		{"A semitrailer each, against lone semis", ratio("trailer", "none"), "1.8×"},
		{"Cargo on each of those, against none", ratio("cargo", "trailer"), "1×"},
	}
}
