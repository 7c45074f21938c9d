package tuning_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func Example_pitLane() {
	cars, model := rig.Must(motorpool.New(motorpool.Config{})).Vehicles(), rig.ReadyModel("car")
	car := rig.Must(cars.Create(vehicles.Definition{Record: "racer", Physics: model}))

	const pitLimit = 22 // m/s
	err := cars.Update(car, vehicles.Patch{TorqueScale: core.Some(1.25), TopSpeedScale: core.Some(pitLimit / model.TopSpeed())})
	if err != nil {
		log.Fatal(err)
	}
	racer, _ := cars.Get(car)
	fmt.Printf("%v times the torque, up to %.0f m/s\n", racer.Tuning.TorqueScale.Or(1), racer.Tuning.TopSpeedScale.Or(1)*model.TopSpeed())
	// Output: 1.25 times the torque, up to 22 m/s
}
