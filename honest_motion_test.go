package motorpool_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// Each of these stays within a viewer's range of the origin for 6 s.
var violentRoutes = map[string]route{
	"a fall and a bounce": func(s float64) authority.Motion {
		const g, impact = 9.81, 4.0
		if s < impact {
			return moving(geom.V(0, -g*s*s/2, 0), geom.V(0, -g*s, 0))
		}
		s = min(s-impact, 20/g)
		return moving(geom.V(0, -g*impact*impact/2+10*s-g*s*s/2, 0), geom.V(0, 10-g*s, 0))
	},
	"a roll": func(s float64) authority.Motion {
		m := cruise(east(0), geom.V(30, -10, 0))(s)
		m.Spin = geom.V(4, 2, -25)
		m.Rotation, m.Drivetrain.LateralLoad = geom.Turn(m.Spin.Scale(s)), 40*math.Sin(25*s)
		return m
	},
	"a dead stop from the speed limit": func(s float64) authority.Motion {
		if s < 1.5 {
			return cruise(east(0), east(199))(s)
		}
		return standing(east(1.5 * 199))
	},
	"rammed from rest": func(s float64) authority.Motion {
		if s < 3 {
			return standing(east(0))
		}
		return cruise(east(0.8), east(90))(s - 3) // the solver also pushes it clear
	},
	"rattled between walls": func(s float64) authority.Motion {
		return moving(east(3*math.Sin(40*s)), east(120*math.Cos(40*s)))
	},
}

// overLinks runs a test on a perfect link, and on a bad one with several seeds.
func overLinks(t *testing.T, name string, test func(*rig)) {
	t.Run(name+"/perfect", func(t *testing.T) { test(plainRig(t)) })
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(name, "/bad seed ", seed), func(t *testing.T) { test(newRig(t, motorpooltest.Config{Link: badLink, Seed: seed})) })
	}
}

func TestViolentHonestMotionIsNeverRefused(t *testing.T) {
	for name, along := range violentRoutes {
		overLinks(t, name, func(r *rig) {
			car := r.car(east(0))
			r.client(2, east(0))
			driver := r.driver(1, car)
			r.steer(driver, car, along)
			r.Run(6 * time.Second)
			end := along(6).Pose
			r.steer(driver, car, func(float64) authority.Motion { return authority.Motion{Pose: end} })
			r.settle()

			events := r.drain()
			r.equal("refusals", []core.Refused{}, motorpooltest.Only[core.Refused](events))
			r.equal("epochs", []vehicles.Reason{vehicles.ReasonRequest}, epochReasons(events))
			if off := r.get(car).Position.Dist(end.Position); off > 0.01 {
				r.t.Errorf("the car ended %v m from where it was driven", off)
			}
		})
	}
}

func TestHopBetweenTwoSamplesEndsTheLease(t *testing.T) {
	overLinks(t, "100 m", func(r *rig) {
		car := r.car(east(0))
		driver := r.driver(1, car)
		r.steer(driver, car, cruise(east(0), east(20)))
		r.Run(6 * time.Second) // long enough to have saved up far more than the hop
		r.steer(driver, car, cruise(east(220), east(20)))
		driver.OnEvent = func(event core.Event) {
			if _, lost := event.(replica.AuthorityChanged); lost {
				driver.OnFrame = nil
			}
		}
		r.settle()

		events := r.drain()
		r.equal("refusals", []core.Refused{
			{Player: 1, Request: core.RequestMotion, Code: core.ErrImplausible, Vehicle: car, Count: 1},
		}, motorpooltest.Only[core.Refused](events))
		r.equal("epochs", []vehicles.Reason{vehicles.ReasonRequest, vehicles.ReasonImplausible, vehicles.ReasonRequest}, epochReasons(events))
		if x := r.get(car).Position.X; x > 121 {
			r.t.Errorf("the car is at %v m, beyond where it hopped from", x)
		}
	})
}
