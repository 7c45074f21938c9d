package borders_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

// keepPlayers has all nodes share a database, which gets what is unsaved after each tick, or only the last states.
func (c *cluster) keepPlayers(lastOnly bool) map[core.PlayerID]motorpool.UnsavedPlayer {
	database := map[core.PlayerID]motorpool.UnsavedPlayer{}
	for _, m := range c.members {
		players := m.World.Players()
		drain := func() {
			for _, unsaved := range players.Unsaved() {
				if unsaved.Left || !lastOnly {
					database[unsaved.ID] = unsaved
				}
			}
		}
		m.OnTick = drain
		m.OnEvent = func(event core.Event) {
			switch e := event.(type) {
			case core.PlayerLeft:
				drain()
			case core.PlayerJoined:
				c.ok(players.Import(e.Player, database[e.Player].Player))
			}
		}
	}
	return database
}

func TestAHostCanKeepAPlayersStateOverAReconnection(t *testing.T) {
	ends := map[string]func(*cluster){
		"moves on": func(*cluster) {},
		"dies":     func(c *cluster) { c.Kill(c.south.process) },
		"stops": func(c *cluster) {
			c.south.process.Node.Stop()
			c.until("the node to stop", c.south.process.Node.Stopped)
			c.Kill(c.south.process)
		},
	}
	for name, end := range ends {
		for _, next := range []string{"north", "far"} {
			for _, lastOnly := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s, to %s, last states only: %v", name, next, lastOnly), func(t *testing.T) {
					c := newCluster(t)
					c.keepPlayers(lastOnly)
					c.join(c.south, 1, rig.North(-500))
					c.ok(c.south.World.Players().SetProp(1, rig.Plate("mine")))
					c.ok(c.south.World.Stats().SetArmour(1, 25))
					before, _ := c.south.World.Players().Export(1)
					c.Run(time.Second)

					end(c)
					c.join(homes[next](c), 1, rig.North(1000))
					c.Run(5 * time.Second)
					after, _ := c.ownerOfPlayer(1).World.Players().Export(1)
					c.equal("the stats and the props", []bool{true, true}, []bool{before.Stats == after.Stats, before.Props.Equal(after.Props)})
				})
			}
		}
	}
}

func TestAPlayerWhoLeavesBeforeTheirJoinIsRaisedIsNotSaved(t *testing.T) {
	c := newCluster(t)
	database := c.keepPlayers(false)
	c.join(c.south, 1, rig.North(-500))
	c.ok(c.south.World.Players().SetProp(1, rig.Plate("mine")))
	c.Run(time.Second)
	c.Kill(c.south.process)
	c.join(c.north, 1, rig.North(1000))
	c.ok(c.north.Leave(1))
	c.Step()
	c.Step()
	c.equal("the props", 1, database[1].Props.Len())
	c.Run(5 * time.Second)
	c.equal("the last state", []any{true, rig.North(-500), 1}, []any{database[1].Left, database[1].Where.Position, database[1].Props.Len()})
}
