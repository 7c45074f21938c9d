package report

import (
	"cmp"
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/replication"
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

func goalsTable(f *figures) [][]string {
	rows := [][]string{{"Goal", "Reached", "Wanted", "Outcome"}}
	for _, target := range replication.Suite().Targets {
		v, ran := f.Judge(target)
		if !ran {
			f.missing = cmp.Or(f.missing, target.Title)
		}
		rows = append(rows, []string{target.Title, v.Reached, v.Wanted, v.Outcome})
	}
	return rows
}
