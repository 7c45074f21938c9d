package claims_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

func TestALevelJumpSupportsNoClimb(t *testing.T) {
	c := newClaimant(t, nil)
	c.follow(rig.Cruise(geom.Vec{}, rig.North(15)), twoSteps, time.Second)
	c.Run(twoSteps)
	lie := rig.Moving(c.Get(c.id).Position.Add(rig.North(6)), geom.V(0, 40, 0))
	c.OK(c.World.As(1).Move(c.id, authority.Sample{Epoch: c.epoch, Tick: c.Clock.Now().Tick(), Motion: lie}))
	c.Within("the climb", c.Get(c.id).Velocity.Y, 0, 0.1)
}
