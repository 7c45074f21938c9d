package chase_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// A quay's edge is well below the middle of a ferry, and must not be taken for a slope.
func TestAFerryThatDocksIsDrawnLevelAndOutOfTheQuay(t *testing.T) {
	const quayAt, halfLength, speed = 100, 20, 8 // m, m, m/s
	quay := physics.Solid{Box: geom.Box{Min: geom.V(-50, -10, quayAt), Max: geom.V(50, 0, quayAt+50)}}
	for _, rate := range []float64{2, 1e6} {
		t.Run(fmt.Sprint("braking at ", rate), func(t *testing.T) {
			r := rig.WithPhysics(t, rig.Must(physics.NewBoxes(quay)), slowLink)
			d := r.ReadyMade("ferry", vehicles.ModeHost, geom.Vec{})
			d.Position = geom.V(0, -1.25, 0)
			ferry, car := r.Create(d), r.ServerCar(geom.V(0, 0, quayAt+10))
			c := r.Pilot(car)
			route, start := braking(0, speed, (quayAt-halfLength-0.05-speed*speed/rate/2)/speed, rate), r.Clock.Now()
			r.BeforeTick = func() {
				m := route(r.Clock.Now().Sub(start).Seconds())
				m.Position.Y, m.Drivetrain.OnGround = d.Position.Y, false
				r.OK(r.Cars.Supply(ferry, m))
			}
			rise, farthest := 0.0, 0.0
			r.OnTick = func() {
				if drawn, inView := c.Drawn(ferry); inView {
					rise, farthest = max(rise, math.Abs(drawn.Position.Y-d.Position.Y)), max(farthest, drawn.Position.Z)
				}
			}
			r.Run(15 * time.Second)
			r.Within("how far it rose", rise, 0, 0.01)
			r.Within("how far its bow gets into the quay", farthest+halfLength-quayAt, -0.06, 0.1)
		})
	}
}
