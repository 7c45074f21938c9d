package people_test

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
)

func Example() {
	config := motorpool.Config{
		Streaming: motorpool.Streaming{People: true},
		Limits:    motorpool.Limits{WalkSpeed: 10},
	}
	sim, _ := motorpooltest.New(motorpooltest.Config{World: config})
	ana, _ := sim.Join(1, motorpool.Spawn{})
	ben, _ := sim.Join(2, motorpool.Spawn{})
	sim.Run(time.Second)

	_ = ana.SetPose(people.Pose{Position: geom.V(0.5, 0, 0), Heading: 1.5, Stance: people.Crouching}) // every frame
	sim.Run(2 * time.Second)
	for id, drawn := range ben.People() {
		fmt.Printf("%d %.2f %.2f\n", id, drawn.Position.X, drawn.Heading) // 1 0.50 1.50
	}
	// Output: 1 0.50 1.50
}
