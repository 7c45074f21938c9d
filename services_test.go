package motorpool_test

import (
	"fmt"
	"strings"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
)

func ExampleServices() {
	world, _ := motorpool.New(motorpool.Config{})
	world.Provide(strings.NewReplacer()) // no Stringer
	withdraw := world.Provide(vehicles.ModeClient)
	world.Provide(vehicles.ModeServer)
	withdraw()
	for service := range motorpool.Services[fmt.Stringer](world) {
		fmt.Println(service)
	}
	// Output: server
}

// auditor is a service that hears of closing owners.
type auditor struct{}

func (auditor) BeforeClose(owner motorpool.Owner) {
	for vehicle := range owner.Owned() {
		fmt.Println(vehicle.Record, core.CodeOf(owner.Remove(vehicle.ID)))
	}
}

func ExampleWorld_Provide() {
	world, _ := motorpool.New(motorpool.Config{})
	world.Provide(auditor{})
	garage := world.Owner("garage")
	_, _ = garage.Create(vehicles.Definition{Record: "van"})
	_ = garage.Close()
	// Output: van in_callback
}

func ExampleOwner_Reset() {
	world, _ := motorpool.New(motorpool.Config{})
	garage := world.Owner("garage")
	_, _ = garage.Create(vehicles.Definition{Record: "courtesy car"})
	_, _ = garage.Create(vehicles.Definition{Record: "van", StableKey: "KV 204"})
	_ = garage.Reset()
	for vehicle := range garage.Owned() {
		fmt.Println(vehicle.ID, vehicle.Record)
	}
	// Output: 2 van
}
