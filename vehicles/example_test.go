package vehicles_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

func ExampleRegistry() {
	registry, err := vehicles.New(vehicles.Config{})
	if err != nil {
		log.Fatal(err)
	}
	garage := registry.Owner("garage")
	id, err := garage.Create(vehicles.Definition{Record: "sedan", Flags: vehicles.Locked})
	if err != nil {
		log.Fatal(err)
	}
	player := vehicles.Actor{ID: 7, Position: geom.V(2, 0, 0)}
	wheel := occupancy.Place{Vehicle: id, Seat: occupancy.Driver}
	fmt.Println("enter:", registry.Enter(player, wheel))
	fmt.Println("unlock:", garage.ClearFlags(id, vehicles.Locked))
	fmt.Println("enter:", registry.Enter(player, wheel))
	for event := range registry.Events() {
		fmt.Println(event.EventName())
	}
	// Output:
	// enter: locked
	// unlock: <nil>
	// enter: <nil>
	// vehicle_created
	// vehicle_updated
	// vehicle_updated
	// vehicle_occupancy_changed
}

func ExampleEditor_Update() {
	registry, err := vehicles.New(vehicles.Config{})
	if err != nil {
		log.Fatal(err)
	}
	id, err := registry.Create(vehicles.Definition{Record: "sedan"})
	if err != nil {
		log.Fatal(err)
	}
	for _, health := range []float64{50, 0.5} {
		fmt.Println(registry.Update(id, vehicles.Patch{SetFlags: vehicles.LightsOn, Health: core.Some(health)}))
		car, _ := registry.Get(id)
		fmt.Println("revision", car.Revision, "flags", car.Flags)
	}
	// Output:
	// out_of_range: health is 50, and must be in 0..1
	// revision 1 flags none
	// <nil>
	// revision 2 flags lightsOn
}
