package authority_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// A replica starts a grant at speed a round trip ahead, and its last measurement of that may be too long.
func TestAGrantAtSpeedMayStartUpToASecondAhead(t *testing.T) {
	const speed = 30 // m/s
	for lead, want := range map[float64]core.Code{0.5: "", 1.5: core.ErrImplausible} {
		r := rig.WithRules(t, vehicles.Rules{RecordSpeedLimits: map[string]float64{"sedan": 42}})
		r.OnUpdate = func(motorpool.Update) {}
		car := r.Create(vehicles.Definition{Record: "sedan"})
		r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
		driver := r.World.As(1)
		r.OK(driver.Enter(car, occupancy.Driver))
		rig.Must(driver.Lease(car))
		advance := func(seconds float64) error {
			r.Run(100 * time.Millisecond)
			v := r.Get(car)
			motion := rig.Moving(v.Position.Add(geom.V(0, 0, speed*seconds)), rig.North(speed))
			return driver.Move(car, authority.Sample{Epoch: v.Epoch, Tick: r.Clock.Now().Tick(), Motion: motion})
		}
		for range 50 {
			r.OK(advance(0.1))
		}
		r.OK(driver.Enter(car, 1))
		r.OK(driver.Enter(car, occupancy.Driver))
		r.Equal("the refusal", want, core.CodeOf(advance(lead)))
		if want == "" {
			r.OK(advance(0.1))
			var err error
			for range 4 {
				r.OK(driver.Enter(car, 1))
				r.OK(driver.Enter(car, occupancy.Driver))
				if err = advance(lead); err != nil {
					break
				}
			}
			r.Refused(err, core.ErrImplausible) // as the lead is only lent
		}
	}
}
