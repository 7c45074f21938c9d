package contact_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

// The holder's game ignores the hit, and drives on at its speed.
func TestALightLeasedVehicleCannotThrowOrShoveAHeavyOne(t *testing.T) {
	for _, c := range []struct {
		pusher, victim string
		speed, shoved  float64 // m/s, and the most m
	}{
		{"motorcycle", "truck", 3, 0.5}, {"motorcycle", "truck", 25, 0.5}, {"motorcycle", "truck", 150, 5},
		{"motorcycle", "semi", 3, 0.5}, {"motorcycle", "car", 25, 5}, {"car", "truck", 3, 4}, {"car", "truck", 25, 5},
	} {
		t.Run(c.pusher+" into "+c.victim, func(t *testing.T) {
			r := onTarmac(t)
			victim, pusher := park(r, c.victim, rig.North(15)), park(r, c.pusher, geom.Vec{})
			start := r.Get(victim).Position
			r.Steer(r.Driver(1, pusher), pusher, rig.Cruise(r.Get(pusher).Position, rig.North(c.speed)))
			r.Run(12 * time.Second)
			r.Within("how far it was shoved", r.Get(victim).Position.Dist(start), 0.001, c.shoved)
			r.Within("its health", r.Get(victim).Damage.Health, 0.95, 1)
		})
	}
}
