package spectators_test

import (
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

func TestAHiddenPassengerOfAnAssemblyCausesNoMessage(t *testing.T) {
	s := newStage(t)
	s.OK(s.Cars.Attach(s.Car(geom.Vec{}), vehicles.Attachment{Parent: s.car}))
	s.joinGhost()
	for range 40 {
		s.tick()
	}
	clear(s.sent)
	s.OK(s.Cars.Seat(s.car, ghost, 1))
	s.tick()
	s.Equal("the bytes for the onlookers", 0, len(s.sent[onlooker])+len(s.sent[directOnlooker]))
}
