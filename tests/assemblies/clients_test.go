package assemblies_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func (y yard) drawnAt(c *motorpooltest.Client, id core.VehicleID) geom.Vec {
	drawn, _ := c.Drawn(id)
	return drawn.Position
}

func TestAClientHitchesTowsAndUnhitches(t *testing.T) {
	rig.OverLinks(t, "a bend", func(r *rig.Rig) {
		y := yard{r}
		truck, trailer, foreign := y.Car(geom.Vec{}), y.freeTrailer(rig.North(-6)), y.Car(rig.North(-6))
		driver, viewer := y.Driver(1, truck), y.Client(2, geom.Vec{})
		y.OK(driver.Hitch(foreign))
		y.OK(driver.Hitch(trailer))
		y.Until("the trailer", func() bool { return len(driver.Assembly(truck)) == 2 })
		y.Equal("refusals", []core.Code{core.ErrNotHitchable}, y.RefusalsOf(driver))

		bend := leftTurn(geom.Vec{}, 10, 5)
		y.Steer(driver, truck, bend)
		y.Run(4 * time.Second)
		stop := bend(4)
		stop.Velocity, stop.Spin = geom.Vec{}, geom.Vec{}
		driver.OnFrame = func() { y.OK(driver.Drive(truck, stop)) }
		y.Settle()
		there := y.Get(trailer)
		y.Within("the trailer's swing", there.Rotation.AngleTo(stop.Rotation), 0.45, 0.53) // 2·atan(2.5/10) is 0.49
		y.Within("its error for the driver", y.drawnAt(driver, trailer).Dist(there.Position), 0, 0.01)
		y.Within("its error for a viewer", y.drawnAt(viewer, trailer).Dist(there.Position), 0, 0.02)

		y.OK(driver.Unhitch(trailer))
		y.Settle()
		want := []replica.Detached{{Vehicle: trailer, Parent: truck, Reason: vehicles.ReasonRequest}}
		y.Equal("the viewer's events", want, motorpooltest.Only[replica.Detached](viewer.Events()))
		y.isAt("the trailer", y.Get(trailer).Position, there.Position)
	})
}

func TestAClientsOwnPosesReachViewersWithTheJointClosed(t *testing.T) {
	rig.OverLinks(t, "a stretched hitch", func(r *rig.Rig) {
		y := yard{r}
		train := y.train(2)
		driver, viewer := y.Driver(1, train[0]), y.Client(2, geom.Vec{})
		still := rig.Standing(geom.Vec{})
		y.Refused(driver.DriveAssembly(train[0], still, poseOf(train[1], rig.East(math.NaN()), 0)), core.ErrNotFinite)
		driver.OnFrame = func() { y.OK(driver.DriveAssembly(train[0], still, poseOf(train[1], rig.East(-40), math.Pi/2))) }
		y.Run(3 * time.Second) // behind a standing truck it swings slowly
		y.Settle()
		for _, c := range []*motorpooltest.Client{driver, viewer} {
			y.Within("the drawn trailer's error", y.drawnAt(c, train[1]).Dist(geom.V(-2.5, 0, -2.5)), 0, 0.02)
		}
		y.Equal("refusals", []core.Refused(nil), y.Refusals())
	})
}

func TestAClientWhoseCarIsLoadedWaitsAndThenDrivesOn(t *testing.T) {
	rig.OverLinks(t, "on a transporter", func(r *rig.Rig) {
		y := yard{r}
		transporter, car := y.Car(geom.Vec{}), y.Car(rig.East(2))
		driver := y.Driver(1, car)
		y.Settle() // a repeated request for the lease may be on its way
		y.OK(y.Cars.Attach(car, vehicles.Attachment{Parent: transporter, Kind: physics.FixedJoint}))
		y.Settle()
		y.Refused(driver.Drive(car, rig.Standing(geom.Vec{})), core.ErrNotHolder)
		y.OK(y.Cars.Detach(car))
		y.AwaitLease(driver, car)
		y.Steer(driver, car, rig.Cruise(rig.East(2), rig.North(5)))
		y.Run(2 * time.Second)
		y.Within("its travel", y.Get(car).Position.Z, 7, 10)
		y.Equal("refusals", []core.Refused(nil), y.Refusals())
	})
}
