package replication

import (
	"fmt"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
)

const (
	drivers = 2000
	exact   = 0.02 // m that rounding may cost a position sent on every tick
	farLag  = 4    // m that a far vehicle drives between two of its updates
)

// Suite returns the replication rows.
func Suite() runner.Suite {
	suite := runner.Suite{QuickRounds: 3}
	add := func(row, impl string, scene *city.Scene, run func(*city.Scene) (runner.Result, error)) {
		suite.Cases = append(suite.Cases, runner.Case{
			Row: row, Impl: impl, Quick: true, Slow: impl == "colyseus",
			Run: func() (runner.Result, error) { return run(scene) },
		})
	}
	for _, layout := range []city.Layout{city.Uniform, city.Downtown} {
		scene, row := city.New(layout, drivers), fmt.Sprintf("City/layout=%s/rate=full", layout)
		add(row, "colyseus", scene, measureColyseus)
		add(row, "protobuf", scene, inProcess(newProtobufServer, exact))
		add(row, "bound", scene, inProcess(newBoundServer, exact))
		add(row, runner.Ours, scene, measureOurs(motorpool.Config{Streaming: fullRate()}, exact))
		add(fmt.Sprintf("City/layout=%s/rate=default", layout), runner.Ours, scene, measureOurs(motorpool.Config{}, farLag))
	}
	add("Receive", "protobuf", city.New(city.Uniform, drivers), measureProtobufDecode)
	add("Receive", runner.Ours, city.New(city.Uniform, drivers), measureOurReceive)
	return suite
}

func inProcess(newServer func(*city.Scene) server, tolerance float64) func(*city.Scene) (runner.Result, error) {
	return func(scene *city.Scene) (runner.Result, error) { return measure(scene, newServer(scene), tolerance) }
}
