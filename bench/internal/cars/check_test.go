package cars

import (
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestOnlyFleetsThatAreDrivenPass(t *testing.T) {
	for _, f := range append([]fleet{peerCars}, otherDrives...) {
		s := grid(f.ground, 4)
		if _, err := s.runOurs(f, 1); err != nil {
			t.Errorf("%+v: %v", f, err)
		}
		f.input, f.speed = drive.EmptySeat(), 0
		if _, err := s.runOurs(f, 1); err == nil && f.ready != "helicopter" { // which flies itself down
			t.Errorf("%+v passed with no driver", f)
		}
	}
}

func TestAPileUpNeedsCollisions(t *testing.T) {
	s := pileUp()
	if _, err := s.runOurs(peerCars, 2); err != nil {
		t.Error(err)
	}
	var ghosts []geom.Vec
	for _, start := range s.starts {
		ghosts = append(ghosts, geom.V(-start.position.X, dropHeight, -start.position.Z))
	}
	if s.checkCars(ghosts) == nil {
		t.Error("cars that drove through each other passed")
	}
}
