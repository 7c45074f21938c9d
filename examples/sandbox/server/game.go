// Package server is the sandbox's game mode, and its place in the host kit.
package server

import (
	"errors"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// MaxPlayers is how many tabs can play at once.
	MaxPlayers = 8

	tickRate            = 60       // a second; a delayed packet waits for a tick, so this is twice the usual
	streamIn, streamOut = 250, 300 // m, less than the defaults so that the island is big enough to show them
)

// game is the world, and the rules of this game mode. It does no I/O.
type game struct {
	world   *motorpool.World
	scene   shared.Scene
	fleet   *fleet
	spawner *spawner
	players *players
	bots    []*bot
	shuttle *shuttle
}

func newGame(kinds []shared.Kind, clock core.Clock) (*game, error) {
	scene := newScene(kinds)
	land, err := shared.NewLand(scene.Map)
	if err != nil {
		return nil, err
	}
	world, err := motorpool.New(motorpool.Config{
		Clock:     clock,
		Physics:   motorpool.PhysicsConfig{Terrain: land.Terrain},
		Streaming: motorpool.Streaming{In: streamIn, Out: streamOut, People: true},
		// The ferry's helm is in reach from its ends, and a hitch allows for the server seeing a moving vehicle elsewhere.
		Vehicles: vehicles.Rules{Reach: 30, HitchReach: shared.HitchReach + 1},
		Limits:   motorpool.Limits{MaxPlayers: MaxPlayers, WalkSpeed: 1.2 * shared.MaxFallSpeed},
		Stats: motorpool.StatsConfig{
			Health:  stats.PoolConfig{RegenRate: core.Some(4.0), RegenDelay: 5 * time.Second},
			Stamina: stats.PoolConfig{RegenDelay: time.Second},
		},
	})
	if err != nil {
		return nil, err
	}
	g := &game{world: world, scene: scene, players: &players{world: world}}
	g.fleet = &fleet{Vehicles: world.Vehicles(), world: world, scene: &g.scene, land: land}
	g.spawner = &spawner{fleet: g.fleet}
	ferry, err := g.fleet.parkOneOfEach()
	if err != nil {
		return nil, err
	}
	g.shuttle = newShuttle(ferry, world.Now())
	g.bots, err = newBots(g.fleet)
	return g, err
}

// beforeTick moves what no player does.
func (g *game) beforeTick() (err error) {
	for _, b := range g.bots {
		err = errors.Join(err, b.drive(g.world))
	}
	g.spawner.removeAbandoned()
	return errors.Join(err, g.shuttle.step(g.world))
}

func (g *game) handle(event core.Event) error {
	switch e := event.(type) {
	case core.Custom:
		if p := g.players.find(e.Player); p != nil {
			return g.answer(p, e.Data)
		}
	case core.PlayerLeft:
		if p := g.players.find(e.Player); p != nil {
			g.spawner.abandon(p.spawned...)
			return g.players.leave(p)
		}
	case vehicles.OccupancyChanged:
		switch p := g.players.find(e.Player); {
		case p == nil:
		case e.Seated:
			return g.applyMode(p)
		case e.Reason == vehicles.ReasonDestroyed:
			_, err := g.world.Stats().Damage(p.id, stats.Hit{Amount: 60, Kind: stats.Collision})
			return err
		}
	case stats.Died:
		if p := g.players.find(e.Player); p != nil {
			return g.world.Stats().Respawn(p.id, stats.Placement{Position: p.spawnPoint()}, stats.Revival{})
		}
	}
	return nil
}
