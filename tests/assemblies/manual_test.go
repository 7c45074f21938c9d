package assemblies_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	world := rig.Must(motorpool.New(motorpool.Config{}))
	owner := world.Owner("haulage")
	ready := func(name string, x float64) core.VehicleID {
		model := rig.Must(physics.Compile(rig.Must(physics.Ready(name))))
		return rig.Must(owner.Create(vehicles.Definition{Record: name, Physics: model, Position: geom.V(x, 1, 0)}))
	}
	semi, trailer, car := ready("semi", 0), ready("semitrailer", 40), ready("car", 80)

	check(owner.Attach(trailer, vehicles.Attachment{Parent: semi})) // on the hitch, from any distance
	bed := core.Some(geom.V(0, 0.9, -2))
	check(owner.Attach(car, vehicles.Attachment{Parent: trailer, Kind: physics.FixedJoint, Hitch: bed}))

	check(owner.Teleport(semi, vehicles.Destination{Position: geom.V(0, 1, 500)}))
	cargo, _ := world.Vehicles().Get(car)
	fmt.Printf("%v, with the car at z = %.1f\n", world.Vehicles().Assembly(car), cargo.Position.Z)
	// Output: [1 2 3], with the car at z = 491.3
}
