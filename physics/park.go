package physics

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Park makes a body, or an obstacle, a vehicle with nobody in it that sleeps where it is, even
// in mid-air. It wakes no other, so a full car park can be set up without a step.
func (s *Space) Park(id core.VehicleID) error {
	b, err := s.change(id)
	if err != nil {
		return err
	}
	b.input = drive.EmptySeat()
	b.obstacle = false
	b.placed = false
	b.asleep = true
	b.rested = 0
	b.Motion = rigid.Motion{}
	if b.wheels.Rig != nil {
		surroundings := s.surroundings(b)
		b.wheels.Match(&surroundings)
	}
	s.enter(b)
	return nil
}
