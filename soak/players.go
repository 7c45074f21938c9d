package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
)

// player is one connection: its game, what the server has sent it, and what the server holds.
type player struct {
	id     core.PlayerID
	run    *run
	client *motorpooltest.Client // or nil for a direct player
	// The game moves things by gameClock, which only drifts. The protocol reads clock, which also steps.
	gameClock, clock *motorpooltest.Clock
	liar             bool
	unconnected      bool // the host moves it, and it has no game
	game
	mirror

	paused, tooSlow bool
	held            bool           // it was paused during the last tick
	backlogged      bool           // or during the one before, so its output may be old
	support         core.VehicleID // that it has sat in or stood on since the last tick but one
	struckAt        core.Time      // by a vehicle that may hurt
	troubled        core.Time      // until when its link may cost it a lease
	sent, received  [2]uint32      // reliable custom messages, by the way that they go
	known           knownPlayer
}

// The ways that a custom message goes.
const (
	toServer = iota
	toClient
)

func (p *player) String() string { return fmt.Sprint("player ", p.id) }

// canAct reports whether the game runs. A direct player's lives in the server's process.
func (p *player) canAct() bool {
	return p.client != nil || !p.run.sim.Stalled && !p.paused && !p.unconnected
}

// populate makes up for the players and vehicles that have gone.
func (r *run) populate() {
	for len(r.players) < minPlayers {
		if r.join() != nil {
			break
		}
	}
	for r.cars.Count() < minVehicles {
		if r.create() != nil {
			break
		}
	}
}

// join connects somebody who dropped, or somebody new.
func (r *run) join() error {
	if n := len(r.dropped); n > 0 && !r.oneIn(3) {
		id := r.dropped[n-1]
		r.dropped = r.dropped[:n-1]
		return r.connect(id)
	}
	r.lastPlayer++
	return r.connect(r.lastPlayer)
}

func (r *run) connect(id core.PlayerID) (err error) {
	origin := pick(r.dice, r.upTo(time.Hour), 1<<32*ms-r.upTo(20*time.Second))
	p := &player{id: id, run: r, liar: id%5 == 0, mirror: newMirror()}
	p.gameClock = motorpooltest.NewClock(r.sim.Clock)
	p.clock = motorpooltest.NewClock(p.gameClock)
	p.clock.Step(origin - time.Duration(p.clock.Now()))
	p.hitches = map[core.VehicleID]drawnHitch{}
	if !r.oneIn(4) {
		p.posture = core.Some(r.somePosture())
	}
	kind := "wire"
	if id%9 == 0 {
		kind, p.unconnected, p.liar = "unconnected", true, false
		err = r.world.JoinUnconnected(id, r.somewhere())
	} else if id == r.veterans || id > r.veterans && r.oneIn(4) {
		kind = "direct"
		p.controls, err = &directControls{p: p}, r.world.JoinDirect(id, r.somewhere())
	} else if p.client, err = r.sim.Join(id, r.somewhere()); err == nil {
		config := r.config.Replica
		config.Clock = p.clock
		p.client.Replica, err = replica.New(config)
		p.controls, p.client.OnEvent, p.client.OnFrame = wireControls{p.client.Replica}, p.onEvent, p.frame
		p.client.SetLink(motorpooltest.Link{Latency: r.upTo(80 * ms)})
	}
	if err != nil {
		return err
	}
	r.players = append(r.players, p)
	r.secrets.show(id)
	r.tally.count("join", kind)
	if r.trace != nil {
		r.log("%v joins, %s", p, kind)
	}
	return nil
}

// disconnect drops a player, and someone takes the place.
func (r *run) disconnect(p *player) {
	const remembered = 4
	r.leave(p.id)
	if len(r.dropped) > remembered {
		r.secrets.show(r.dropped[0]) // forgotten, to keep memory flat
	}
	r.dropped = append(r.dropped[max(len(r.dropped)-remembered, 0):], p.id)
	if len(r.players) < minPlayers {
		_ = r.join() // while the events are full, populate does it later
	}
}

func (r *run) leave(id core.PlayerID) {
	r.must(r.sim.Leave(id))
	r.players = slices.DeleteFunc(r.players, func(other *player) bool { return other.id == id })
	r.secrets.leave(id)
}

func (r *run) dropSlowPlayers() {
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.tooSlow }); i >= 0 {
		r.disconnect(r.players[i])
		r.dropSlowPlayers()
	}
}

// player returns a connected player, or nil.
func (r *run) player(id core.PlayerID) *player {
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.id == id }); i >= 0 {
		return r.players[i]
	}
	return nil
}

func (r *run) somebody() core.PlayerID { return pick(r.dice, r.players...).id }

func (r *run) somePool() stats.Pool { return pick(r.dice, stats.Health, stats.Stamina) }
