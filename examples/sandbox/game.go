package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	frameTime = time.Second / physics.StepRate
	maxTabs   = 5 // a browser opens six connections to a host, and commands need one

	streamIn, streamOut = 250, 300 // m, less than the defaults so that the island is big enough to show them
)

// game is the server's side: the world, and the rules of this game mode.
type game struct {
	sim     *motorpooltest.Sim
	fleet   motorpool.Vehicles
	land    *land
	kinds   []kind
	bots    []*bot
	shuttle *shuttle
	players map[core.PlayerID]*player
	lastID  core.PlayerID
	faults  error // of the current step
}

func newGame(kinds []kind) (*game, error) {
	land, err := newLand()
	if err != nil {
		return nil, err
	}
	sim, err := motorpooltest.New(motorpooltest.Config{
		World: motorpool.Config{
			Physics:   motorpool.PhysicsConfig{Terrain: land},
			Streaming: motorpool.Streaming{In: streamIn, Out: streamOut, People: true},
			// The ferry's helm is in reach from its ends, and a hitch allows for the server seeing a moving vehicle elsewhere.
			Vehicles: vehicles.Rules{Reach: 30, HitchReach: hitchReach + 1},
			Limits:   motorpool.Limits{WalkSpeed: 1.2 * maxFallSpeed},
			Stats: motorpool.StatsConfig{
				Health:  stats.PoolConfig{RegenRate: core.Some(4.0), RegenDelay: 5 * time.Second},
				Stamina: stats.PoolConfig{RegenDelay: time.Second},
			},
		},
		Replica: replica.Config{Terrain: land}, // so drivers predict
		Link:    linkOf(40, 0),
		Step:    frameTime,
	})
	if err != nil {
		return nil, err
	}
	g := &game{sim: sim, fleet: sim.World.Vehicles(), land: land, kinds: kinds, players: map[core.PlayerID]*player{}}
	sim.OnEvent = func(event core.Event) { g.check(g.handle(event)) }
	return g, errors.Join(g.parkFleet(), g.addBots())
}

// step runs one frame of every client and of the server, and offers each tab its picture.
func (g *game) step() error {
	g.faults = nil
	for _, b := range g.bots {
		g.check(b.drive(g.sim.World))
	}
	g.check(g.shuttle.step(g.sim.World))
	g.sim.Step()
	for _, p := range g.players {
		if len(p.frames) == 0 { // a slow tab misses frames
			p.frames <- p.frame()
		}
	}
	return errors.Join(g.faults, g.sim.Err())
}

func (g *game) check(err error) { g.faults = errors.Join(g.faults, err) }

func (g *game) handle(event core.Event) error {
	switch e := event.(type) {
	case vehicles.OccupancyChanged:
		if p := g.players[e.Player]; p != nil && e.Seated {
			return g.applyMode(p)
		}
		if e.Reason == vehicles.ReasonDestroyed {
			_, err := g.sim.World.Stats().Damage(e.Player, stats.Hit{Amount: 60, Kind: stats.Collision})
			return err
		}
	case stats.Died:
		return g.sim.World.Stats().Respawn(e.Player, stats.Placement{Position: spawnPoint(e.Player)}, stats.Revival{})
	}
	return nil
}

// applyMode gives the vehicle that a player drives the authority that the tab has chosen.
func (g *game) applyMode(p *player) error {
	if place, seated := g.fleet.PlaceOf(p.ID); seated && place.Seat == occupancy.Driver {
		return g.fleet.SetMode(place.Vehicle, p.mode)
	}
	return nil
}

func spawnPoint(id core.PlayerID) geom.Vec { return geom.V(1.5*float64((id-1)%maxTabs), 0, -17.5) }

func (g *game) join() (*player, error) {
	if len(g.players) == maxTabs {
		return nil, fmt.Errorf("%d tabs are open, which is the most", maxTabs)
	}
	g.lastID++
	client, err := g.sim.Join(g.lastID, motorpool.Spawn{Position: spawnPoint(g.lastID)})
	if err != nil {
		return nil, err
	}
	g.players[client.ID] = newPlayer(client, g.land, g.sim.Clock)
	return g.players[client.ID], nil
}

func (g *game) leave(p *player) {
	delete(g.players, p.ID)
	_ = g.sim.Leave(p.ID) // it has joined
	for _, id := range p.spawned {
		_ = g.fleet.SetTimeToLive(id, time.Minute) // it is there
	}
}
