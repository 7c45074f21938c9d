package replication

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
)

const (
	drivers = 2000
	exact   = 0.02 // m that rounding may cost a position sent on every tick
)

// inQuick says how much of a quick run a case gets.
type inQuick int

const (
	never inQuick = iota
	once
	always
)

type suite struct{ runner.Suite }

// Suite returns the replication rows.
func Suite() runner.Suite {
	s := &suite{runner.Suite{QuickRounds: 2}}
	for _, layout := range []city.Layout{city.Uniform, city.Downtown} {
		s.race(city.New(layout, drivers))
		s.stretch(layout)
	}
	s.haul()
	s.crowd()
	scene := city.New(city.Uniform, drivers)
	decode := s.add("Receive", "protobuf", always, scene, measureProtobufDecode)
	receive := s.add("Receive", runner.Ours, always, scene, measureOurReceive)
	s.want("Receiving a sample against decoding it with protobuf", receive, runner.Target{Unit: sampleUnit, Under: decode, AtMost: 2})

	drawn := s.add("Drawn", runner.Ours, once, nil, func(*city.Scene) (runner.Result, error) { return measureAccuracy() })
	s.want("Error of the drawn position within 75 m, on foot", drawn, runner.Target{Unit: nearUnit, AtMost: 10})
	s.want("The same for a driver", drawn, runner.Target{Unit: driverUnit, AtMost: 10})
	s.want("Error of the drawn position beyond 75 m", drawn, runner.Target{Unit: farUnit, AtMost: 50})
	s.want("The drawn time behind the driver's", drawn, runner.Target{Unit: behindUnit, AtMost: 500})
	return s.Suite
}

func cityRow(layout city.Layout, r rate) string {
	return fmt.Sprintf("City/layout=%s/rate=%s", layout, r.name)
}

// race adds the rows that compare us with the peers.
func (s *suite) race(scene *city.Scene) {
	row, in := cityRow(scene.Layout, fullRate), fmt.Sprintf(", %s", scene.Layout)
	colyseus := s.add(row, "colyseus", once, scene, measureColyseus)
	protobuf := s.add(row, "protobuf", always, scene, inProcess(newProtobufServer))
	s.add(row, "bound", always, scene, inProcess(newBoundServer))
	full := s.add(row, runner.Ours, always, scene, measureOurs(fullRate, timedTicks, sendAtOnce))
	usual := s.add(cityRow(scene.Layout, defaultRate), runner.Ours, always, scene, measureOurs(defaultRate, timedTicks, sendAtOnce))
	s.add(row+"/output=packets", runner.Ours, always, scene, measureOurs(fullRate, timedTicks, drainPackets))
	size := s.add(fmt.Sprint("Update/layout=", scene.Layout), runner.Ours, once, scene, measureUpdateSize)

	s.want("Faster than protobuf at full rate"+in, protobuf, runner.Target{Unit: tickUnit, Under: full, AtLeast: 2})
	s.want("Faster than colyseus at full rate"+in, colyseus, runner.Target{Unit: tickUnit, Under: full, AtLeast: 25})
	s.want("Size of an update at full rate"+in, size, runner.Target{Unit: updateUnit, AtMost: 28})
	s.want("The default's time against full rate"+in, usual, runner.Target{Unit: tickUnit, Under: full, AtMost: 1})
	s.want("The default's bytes against colyseus"+in, usual, runner.Target{Unit: bytesUnit, Under: colyseus, AtMost: 0.25})
}

// stretch adds the rows with more workers, more time and more city.
func (s *suite) stretch(layout city.Layout) {
	scene, large := city.New(layout, drivers), city.New(layout, 10*drivers)
	for _, r := range []rate{fullRate, defaultRate} {
		row, in := cityRow(layout, r), fmt.Sprintf(", %s, %s rate", layout, r.name)
		paired := s.add(row+"/workers=2", runner.Ours, never, scene, measureOurs(r, timedTicks, twoWorkers))
		steady := s.add(row+"/seconds=30", runner.Ours, never, scene, measureOurs(r, steadyTicks, sendAtOnce))
		tenfold := s.add(row+"/drivers=20000", runner.Ours, never, large, measureOurs(r, timedTicks, sendAtOnce))
		s.want("Two workers against one"+in, runner.Name(row, runner.Ours), runner.Target{Unit: tickUnit, Under: paired, AtLeast: 1.7})
		s.want("99th percentile tick against the median"+in, steady, runner.Target{Unit: spreadUnit, AtMost: 2})
		s.want("Ten times the scene"+in, tenfold, runner.Target{Unit: tickUnit, Under: runner.Name(row, runner.Ours), AtMost: 12})
	}
	memory := s.add(fmt.Sprintf("Memory/layout=%s/drivers=20000", layout), runner.Ours, never, large, measureMemory)
	s.want(fmt.Sprint("Memory against 2 kB a vehicle plus 16 kB a player, ", layout), memory, runner.Target{Unit: allowanceUnit, AtMost: 1})
}

// add adds a case, and returns its name.
func (s *suite) add(row, impl string, quick inQuick, scene *city.Scene, run func(*city.Scene) (runner.Result, error)) string {
	s.Cases = append(s.Cases, runner.Case{
		Row: row, Impl: impl, Quick: quick != never, Slow: quick == once,
		Run: func() (runner.Result, error) { return run(scene) },
	})
	return runner.Name(row, impl)
}

func (s *suite) want(title, of string, target runner.Target) {
	target.Title, target.Over = title, []string{of}
	s.Targets = append(s.Targets, target)
}

func inProcess(newServer func(*city.Scene) server) func(*city.Scene) (runner.Result, error) {
	return func(scene *city.Scene) (runner.Result, error) {
		return measure(scene, newServer(scene), timedTicks, exact)
	}
}
