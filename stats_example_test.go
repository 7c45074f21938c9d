package motorpool_test

import (
	"fmt"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func ExampleWorld_Stats() {
	const ana, ben = 1, 2
	world, _ := motorpool.New(motorpool.Config{})
	_ = world.Join(ana, motorpool.Spawn{})
	_ = world.Join(ben, motorpool.Spawn{})

	_ = world.Stats().SetArmour(ben, 25)
	_ = world.Combat().SetHeadshotMultiplier(2)
	damaged, err := world.Stats().Damage(ben, stats.Hit{Amount: 30, Attacker: ana, Kind: stats.Ranged, BodyPart: stats.Head})
	fmt.Println(damaged.Amount, damaged.Absorbed, damaged.Health, err) // 60 25 65 <nil>
	// Output: 60 25 65 <nil>
}

func ExampleOwner_AddArbiter() {
	world, _ := motorpool.New(motorpool.Config{})
	const lobby = 9
	_ = world.Join(1, motorpool.Spawn{Bucket: lobby})

	_, _ = world.Owner("lobby").AddArbiter(func(victim core.PlayerID, hit stats.Hit) (amount float64, allow bool) {
		player, _ := world.Players().Get(victim)
		return hit.Amount, player.Bucket != lobby
	})

	_, err := world.Stats().Damage(1, stats.Hit{Amount: 30})
	fmt.Println(core.CodeOf(err))
	// Output: vetoed
}
