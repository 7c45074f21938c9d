package haulage_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestASilentDriverLetsItsFerryCoast(t *testing.T) {
	for _, resumes := range []bool{false, true} {
		r := rig.WithPhysics(t, sea, usualLink)
		ferry := newFerry(r, vehicles.ModeClient, geom.Vec{})
		c := r.Driver(1, ferry)
		r.Steer(c, ferry, voyage(r.Get(ferry).Position))
		r.Run(15 * time.Second)
		c.OnFrame = nil
		r.Run(9 * time.Second) // the lease runs out, and so does the next one
		for range 20 {
			from := r.Get(ferry).Position
			r.Run(250 * time.Millisecond)
			r.Within("its travel", r.Get(ferry).Position.Dist(from), 0.2, 4)
		}
		if resumes {
			_ = c.Drive(ferry, r.Get(ferry).Motion) // refused, but it asks for the lease
			r.Run(500 * time.Millisecond)
		} else {
			for i := 0; i < 300 && r.Get(ferry).Holder == 0; i++ {
				r.Run(time.Second)
			}
			r.Within("its speed when the lease is back", r.SpeedOf(ferry), 0, 0.5)
		}
		r.Equal("the holder", c.ID, r.Get(ferry).Holder)
	}
}
