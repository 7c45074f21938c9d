package motorpool_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// A host and one client, with function calls where the network would be.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	world, err := motorpool.New(motorpool.Config{})
	check(err)
	car, err := world.Owner("garage").Create(vehicles.Definition{Record: "sedan", Position: geom.V(10, 0, 0)})
	check(err)

	const player = 7
	check(world.Join(player, motorpool.Spawn{})) // a connection was accepted
	client, err := replica.New(replica.Config{}) // and this is at its far end
	check(err)

	for range 3 { // a game ticks 20 to 128 times a second
		for packet := range client.Packets() {
			check(world.Receive(player, packet.Data)) // bytes arrived
		}
		world.Tick()
		for event := range world.Events() {
			if e, ok := event.(vehicles.OccupancyChanged); ok {
				fmt.Println("player", e.Player, "took", e.Seat)
			}
		}
		for packet := range world.Packets() {
			check(client.Receive(packet.Data)) // send it to packet.To on packet.Channel
		}
		check(client.Enter(car, occupancy.Driver))
	}
	// Output: player 7 took seat_front_left
}

func ExampleWorld_Owner() {
	world, _ := motorpool.New(motorpool.Config{})

	garage := world.Owner("garage")
	id, err := garage.Create(vehicles.Definition{Record: "van", Seats: 2, Flags: vehicles.Locked})
	if err != nil {
		log.Fatal(err)
	}
	err = garage.Update(id, vehicles.Patch{ClearFlags: vehicles.Locked, Health: core.Some(1.5)})
	van, _ := world.Vehicles().Get(id)
	fmt.Println(err)       // out_of_range: health is 1.5, and must be in 0..1
	fmt.Println(van.Flags) // locked

	// Output:
	// out_of_range: health is 1.5, and must be in 0..1
	// locked
}

func ExampleWorld_As() {
	world, _ := motorpool.New(motorpool.Config{})
	car, _ := world.Vehicles().Create(vehicles.Definition{Record: "sedan", Position: geom.V(10, 0, 0)})

	const player = 7
	if err := world.JoinDirect(player, motorpool.Spawn{}); err != nil {
		log.Fatal(err)
	}
	if err := world.As(player).Enter(car, occupancy.Driver); err != nil {
		log.Fatal(err)
	}
	world.Tick()
	for update := range world.Updates() {
		if create, ok := update.Message.(*wire.Create); ok {
			fmt.Println("show player", update.To, "a", create.Record, "driven by", create.Driver())
		}
	}
	// Output: show player 7 a sedan driven by 7
}
