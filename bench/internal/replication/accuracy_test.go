package replication

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/examples/convoy/traces"
	"github.com/motorpool/motorpool/geom"
)

const escorts = 8

// escortedRally runs a rally of one driver, and viewers on foot who keep a distance from the car.
func escortedRally(t *testing.T, recording *traces.Recording, distance float64) *rally {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	r, err := newRally()
	check(err)
	route := replay{recording: recording, turn: geom.Identity(), start: setOff}
	check(r.enrol(route))
	for range escorts {
		check(r.escort(1, distance))
	}
	check(r.run(route.end()))
	return r
}

func TestRecordedDrivesAreDrawnWhereTheyWere(t *testing.T) {
	for _, name := range []string{"hills.csv", "jump-and-wall.csv"} {
		recording, err := traces.BuiltIn(name)
		if err != nil {
			t.Fatal(err)
		}
		for distance, allowed := range map[float64]float64{74: 0.1, 300: 0.5} {
			r := escortedRally(t, recording, distance)
			misses := slices.Concat(r.near, r.far)
			if frames := len(misses) / escorts; frames < 2*len(recording.Samples)-60 {
				t.Fatalf("%s from %v m: the car was drawn in only %d frames", name, distance, frames)
			}
			if miss := runner.Percentile(misses, 99); miss > allowed || r.behind > 500*time.Millisecond {
				t.Errorf("%s from %v m: the 99th percentile is %.3f m off, and the car was drawn up to %v late", name, distance, miss, r.behind)
			}
		}
	}
}
