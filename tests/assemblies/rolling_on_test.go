package assemblies_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestATrailerWithoutAModelIsLeasedAtTheSpeedThatItWasDetachedAt(t *testing.T) {
	y := newYard(t)
	train := y.train(2)
	driver := y.Driver(1, train[0])
	y.Steer(driver, train[0], rig.Cruise(geom.Vec{}, rig.North(20)))
	y.Run(2 * time.Second)
	y.OnEvent = func(event core.Event) {
		if detached, is := event.(vehicles.Detached); is {
			rig.Must(y.Cars.AssignLease(detached.Vehicle, 1))
		}
	}
	y.OK(driver.Unhitch(train[1]))
	y.AwaitLease(driver, train[1])
	trailer, _ := driver.Vehicle(train[1])
	y.Within("its speed", trailer.Velocity.Z, 19.9, 20.1)
}
