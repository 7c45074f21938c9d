package riding_test

import (
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	clock := new(core.ManualClock)
	world := rig.Must(motorpool.New(motorpool.Config{Clock: clock}))
	owner := world.Owner("recovery")
	flatbed := rig.Must(owner.Create(vehicles.Definition{Record: "flatbed", Mode: vehicles.ModeHost}))
	car := rig.Must(owner.Create(vehicles.Definition{Record: "sedan", Mode: vehicles.ModeHost}))
	at := func(position geom.Vec) authority.Motion {
		return authority.Motion{Pose: geom.Pose{Position: position, Rotation: geom.Identity()}}
	}
	clock.Advance(time.Second)

	check(owner.SupplyOn(car, flatbed, at(geom.V(0, 1.2, -2)))) // once, in the flatbed's frame
	check(owner.Supply(flatbed, at(geom.V(0, 0, 10))))
	world.Tick()
	carried, _ := world.Vehicles().Get(car)
	fmt.Println(carried.Position.Y, carried.Position.Z)
	// Output: 1.2 8
}
