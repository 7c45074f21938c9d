package shots_test

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

func Example() {
	config := motorpool.Config{Shots: shots.Config{On: true}, Streaming: motorpool.Streaming{People: true}}
	sim, _ := motorpooltest.New(motorpooltest.Config{World: config, Link: motorpooltest.Link{Latency: 50 * time.Millisecond}})
	world := sim.World
	client, _ := sim.Join(1, motorpool.Spawn{})
	_, _ = sim.Join(2, motorpool.Spawn{Position: geom.V(0, 0, 40)})
	sim.Run(time.Second)

	// In the client's frame:
	shot, _ := client.Shoot(shots.Ray{Origin: geom.V(0, 1.6, 0), Direction: geom.V(0, 0, 1), Reach: 300}, "rifle")
	fmt.Println("drawn:", shot.Hit.Player, shot.Hit.BodyPart)

	// Among the server's events:
	sim.OnEvent = func(event core.Event) {
		if fired, ok := event.(shots.Fired); ok && fired.Hit.Player != 0 {
			damaged, _ := world.Stats().Damage(fired.Hit.Player, stats.Hit{
				Amount: 30, Attacker: fired.Shooter, Kind: stats.Ranged, BodyPart: fired.Hit.BodyPart, Life: fired.Hit.Life,
			})
			fmt.Println("dealt:", damaged.BodyPart, damaged.Health)
		}
	}
	sim.Run(time.Second)
	// Output:
	// drawn: 2 head
	// dealt: head 70
}
