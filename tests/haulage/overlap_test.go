package haulage_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAModelThatSwallowsItsHitchDoesNotFightItsMember(t *testing.T) {
	r := onTarmac(t)
	parent := r.Create(r.ReadyMade("trailer", vehicles.ModeServer, geom.Vec{}))
	member := attach(r, "car", vehicles.Attachment{Parent: parent})
	r.Run(2 * time.Second)
	r.OK(r.Cars.SetPhysics(parent, r.ReadyModel("car"))) // the hitch is now 0.65 m inside the hull
	for range 30 {
		r.Run(100 * time.Millisecond)
		checkBody(r, "after the swap", member, 0.02)
	}
	r.Within("its speed", r.SpeedOf(member), 0, 0.05)
}
