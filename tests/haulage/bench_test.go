package haulage_test

import (
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// fleet returns a world in which simulated semis circle, each with or without a semitrailer that has some cargo.
func fleet(t rig.Failer, count int, towing bool, cargo int) *rig.Rig {
	r := onTarmac(t)
	semi := r.ReadyMade("semi", vehicles.ModeServer, geom.Vec{})
	trailer, load := r.ReadyMade("semitrailer", vehicles.ModeClient, rig.East(-500)), r.ReadyMade("motorcycle", vehicles.ModeClient, rig.East(-500))
	semi.Settings, trailer.Settings, load.Settings = vehicles.Settings{}, vehicles.Settings{}, vehicles.Settings{}
	for i := range count {
		semi.Position.X, semi.Position.Z = float64(i%32*300), float64(i/32*300)
		id := r.Create(semi)
		if towing {
			bed := r.Create(trailer)
			r.OK(r.Cars.Attach(bed, vehicles.Attachment{Parent: id}))
			for k := range cargo {
				r.OK(r.Cars.Attach(r.Create(load), fastenedAt(bed, geom.V(float64(k%2)-0.5, 1, float64(k/2)*2.5-5))))
			}
		}
		r.OK(r.Cars.SetInput(id, drive.Input{Accelerate: 0.4, Right: 0.3}))
	}
	for range 150 {
		r.TickAlone()
	}
	return r
}

func TestLadenRigsAllocateNothingInTheSteadyState(t *testing.T) {
	r := fleet(t, 5, true, 4)
	if allocations := testing.AllocsPerRun(30, func() { r.TickAlone() }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
	r.Within("the speed", r.SpeedOf(1), 2, 20)
}
