package borders_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestTheOwnerOfAnythingCanHaveAnyPlayerFollowIt(t *testing.T) {
	for _, followed := range []string{"the car", "its driver"} {
		t.Run(followed, func(t *testing.T) {
			fromEachHome(t, func(c *cluster, home *member) {
				car := c.south.Car(rig.North(-1500))
				spectator := c.join(home, 1, rig.North(3000))
				c.seat(c.south, 2, car, 1)
				c.Network = lossyLAN
				viewpoint := motorpool.Viewpoint{Vehicle: car}
				if followed == "its driver" {
					viewpoint = motorpool.Viewpoint{Player: 2}
				}
				c.ok(c.south.World.Players().SetViewpoint(1, viewpoint))
				c.Run(time.Second)
				c.ok(c.south.Cars.Teleport(car, vehicles.Destination{Position: rig.North(1000)}))
				c.settle()
				viewpoint.Position = rig.North(1000)
				got, _ := home.World.Players().Viewpoint(1)
				c.equal("the viewpoint, and who is in view", []any{viewpoint, []core.PlayerID{1, 2}}, []any{got, spectator.Players()})

				c.ok(c.north.World.Players().ResetViewpoint(1))
				c.settle()
				c.equal("who is in view then", []core.PlayerID{1}, spectator.Players())
			})
		})
	}
}

func TestAViewpointThatWaitsGivesWayToALaterOne(t *testing.T) {
	c := newCluster(t)
	car := c.south.Car(rig.North(-1500))
	c.join(c.far, 1, rig.North(3000))
	c.ok(c.south.World.Players().SetViewpoint(1, motorpool.Viewpoint{Vehicle: car}))
	c.until("the viewpoint", func() bool { _, away := c.far.World.Players().Viewpoint(1); return away })
	later := motorpool.Viewpoint{Position: rig.North(-1400)}
	c.ok(c.far.World.Players().SetViewpoint(1, later))
	c.settle()
	got, _ := c.far.World.Players().Viewpoint(1)
	c.equal("the viewpoint", later, got)
}

func TestNoNodeLetsAViewpointFollowAHiddenPlayer(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		spectator := c.join(home, 1, rig.North(3000))
		c.join(c.far, 2, rig.North(-1500))
		c.join(c.far, 3, rig.North(-1510))
		c.ok(c.south.World.Players().Hide(2))
		c.south.Refused(c.south.World.Players().SetViewpoint(1, motorpool.Viewpoint{Player: 2}), core.ErrNotViewer)
		c.settle()
		c.equal("whether a neighbour of the hidden one is in view", false, slices.Contains(spectator.Players(), 3))
	})
}
