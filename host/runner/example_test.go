package runner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/vehicles"
)

// Another goroutine changes the world between two ticks.
func Example() {
	world, err := motorpool.New(motorpool.Config{})
	if err != nil {
		log.Fatal(err)
	}
	loop, err := runner.New(world, runner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		_ = loop.Do(ctx, func(world *motorpool.World) error {
			_, err := world.Vehicles().Create(vehicles.Definition{Record: "van"})
			return err
		})
	}()
	fmt.Println(loop.Run(ctx), world.Vehicles().Count())
	// Output: <nil> 1
}
