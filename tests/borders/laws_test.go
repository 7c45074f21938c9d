package borders_test

import (
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var seeds = flag.Uint64("seeds", 8, "how many random histories of players to try")

const crowdSize = 3

// places are on either side of the border, within the margin and beyond it, and out of its sight.
var places = []geom.Vec{rig.North(-2), rig.North(2), rig.North(-30), rig.North(30), rig.North(3000)}

// crowd is players who come, go and change seats at random, on nodes that may fail.
// Any step may be refused, as it may meet a crossing or a frozen node.
type crowd struct {
	*cluster
	random *rand.Rand
	cars   []core.VehicleID
}

func oneOf[T any](c *crowd, choices ...T) T { return choices[c.random.IntN(len(choices))] }

func newCrowd(t *testing.T, seed uint64) *crowd {
	c := &crowd{random: rand.New(rand.NewPCG(seed, 0))}
	c.cluster = newCluster(t, func(config *motorpooltest.Config) { config.Seed = seed })
	for _, at := range places {
		c.cars = append(c.cars, c.ownerAt(at.Z).Car(at.Add(rig.East(2))))
	}
	for id := range core.PlayerID(crowdSize) {
		rig.ConfirmLives(c.join(c.members[id], id+1, places[id]))
	}
	c.Network = oneOf(c, lan, lossyLAN)
	return c
}

// act has something happen to one player.
func (c *crowd) act() {
	id, place, home := core.PlayerID(1+c.random.IntN(crowdSize)), c.random.IntN(len(places)), oneOf(c, c.live()...)
	action := oneOf(c, "join", "join", "enter", "enter", "enter", "teleport", "exit", "respawn", "leave", "move the car")
	c.Logf("%v: player %d: %s, with place %d and node %d", c.Clock.Now(), id, action, place, home.process.Node.ID())
	switch action {
	case "join":
		if home.Stalled || !home.process.Node.Ready() {
			return
		}
		if client, err := home.Join(id, motorpool.Spawn{Position: places[place]}); err == nil {
			rig.ConfirmLives(client)
		}
	case "enter":
		for _, client := range c.connections(id) {
			_ = client.Enter(c.cars[place%2], oneOf(c, occupancy.Driver, 1))
		}
	case "exit":
		for _, client := range c.connections(id) {
			seated, _ := client.Place()
			_ = client.Exit(seated.Vehicle)
		}
	case "leave":
		for m := range c.connections(id) {
			if !m.Stalled {
				_ = m.Leave(id)
			}
		}
	case "teleport":
		c.onEachNode(func(w *motorpool.World) error {
			return w.Players().Teleport(id, motorpool.Spawn{Position: places[place]})
		})
	case "respawn":
		c.onEachNode(func(w *motorpool.World) error {
			return w.Stats().Respawn(id, stats.Placement{Position: places[place]}, stats.Revival{})
		})
	case "move the car":
		c.onEachNode(func(w *motorpool.World) error {
			p, _ := w.Players().Get(id)
			return w.Vehicles().Teleport(p.Place.Vehicle, vehicles.Destination{Position: places[place]})
		})
	}
}

// fail has something happen to one node.
func (c *crowd) fail() {
	m, fault := oneOf(c, c.live()...), oneOf(c, "mend", "mend", "replace", "stall", "cut")
	c.Logf("%v: node %d: %s", c.Clock.Now(), m.process.Node.ID(), fault)
	switch fault {
	case "mend":
		c.mend()
	case "replace":
		c.Kill(m.process)
		c.start()
	case "stall":
		m.Stalled = true
	case "cut":
		m.process.Cut = true
	}
}

func (c *crowd) mend() {
	for _, m := range c.live() {
		m.Stalled, m.process.Cut = false, false
	}
}

// onEachNode makes a change that only the owner accepts.
func (c *crowd) onEachNode(change func(*motorpool.World) error) {
	for _, m := range c.live() {
		if !m.Stalled {
			_ = change(m.World)
		}
	}
}

// connections returns a player's clients that are still connected, by node.
func (c *crowd) connections(id core.PlayerID) iter.Seq2[*member, *motorpooltest.Client] {
	return func(yield func(*member, *motorpooltest.Client) bool) {
		for _, m := range c.live() {
			for _, client := range m.Clients() {
				if client.ID == id && !yield(m, client) {
					return
				}
			}
		}
	}
}

// checkPlayer checks that a player is either nowhere, or has one connection and one owner, who agree and hear each other.
func (c *crowd) checkPlayer(id core.PlayerID) (connected bool) {
	var clients []*motorpooltest.Client
	for _, client := range c.connections(id) {
		clients = append(clients, client)
	}
	if len(clients) == 0 {
		c.checkGone(id)
		return false
	}
	c.equal("the connections", 1, len(clients))
	client, owner := clients[0], c.ownerOfPlayer(id)
	seated, _ := client.Place()
	life, _ := client.Life(id)
	c.equal("the seat and the life", []any{owner.WhereIs(id).Place, owner.LifeOf(id).Number}, []any{seated, life.Number})

	c.ok(client.Send(core.Reliable, nil))
	c.Run(time.Second / 2)
	heard := slices.DeleteFunc(motorpooltest.Only[core.Custom](owner.events), func(m core.Custom) bool { return m.Player != id })
	c.equal("the messages that the owner heard", 1, len(heard))
	return true
}

func TestAPlayerEndsWithOneConnectionAndOneOwnerOrNone(t *testing.T) {
	// In 296 a player joins twice more while crossing. In 309 a new node recovers a person who has been replaced.
	histories := []uint64{296, 309}
	for seed := range *seeds {
		histories = append(histories, seed)
	}
	for _, seed := range histories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c, faulty := newCrowd(t, seed), seed%2 == 1
			for range 30 {
				if faulty && c.random.IntN(6) == 0 {
					c.fail()
				} else {
					c.act()
				}
				c.Run(oneOf[time.Duration](c, 0, 1, 2, 3, 5, 8, 20, 60, 200) * frame)
			}
			c.mend()
			c.Network = lan
			c.Run(30 * time.Second)
			connected := 0
			for id := range core.PlayerID(crowdSize) {
				if c.checkPlayer(id + 1) {
					connected++
				}
			}
			if !faulty {
				c.equal("joins less leaves", connected, len(raised[core.PlayerJoined](c.cluster))-len(raised[core.PlayerLeft](c.cluster)))
			}
			c.settle()
		})
	}
}
