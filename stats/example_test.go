package stats_test

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func ExamplePlayers_Damage() {
	ledger, _ := stats.New(stats.Config{})
	_ = ledger.Add(1)
	_ = ledger.SetArmour(1, 25)
	_ = ledger.SetHeadshotMultiplier(2)

	damaged, _ := ledger.Damage(1, stats.Hit{Amount: 30, Kind: stats.Ranged, BodyPart: stats.Head})
	fmt.Println(damaged.Amount, "dealt,", damaged.Absorbed, "absorbed,", damaged.Health, "left")

	_, err := ledger.Damage(1, stats.Hit{Amount: -5})
	fmt.Println(err)
	// Output:
	// 60 dealt, 25 absorbed, 65 left
	// negative: amount is -5, and must be at least 0
}

func ExamplePredictor() {
	clock := new(core.ManualClock)
	server, _ := stats.New(stats.Config{Clock: clock})
	_ = server.Add(1)

	var client stats.Predictor
	state, _ := server.State(1)
	client.Receive(state, clock.Now())

	spend, _ := client.Spend(30, clock.Now())
	shown, _ := client.Read(clock.Now())
	fmt.Println("before the server hears of it:", shown.Stamina.Value)

	_ = server.Spend(1, spend)
	state, _ = server.State(1)
	client.Receive(state, clock.Now())

	clock.Advance(time.Second)
	shown, _ = client.Read(clock.Now())
	fmt.Println("a second later, with no further message:", shown.Stamina.Value)
	// Output:
	// before the server hears of it: 70
	// a second later, with no further message: 90
}
