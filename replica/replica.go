// Package replica is a client's read-only view of a world.
//
// It mirrors the server's loop. Give it every packet with [Replica.Receive].
// Once a frame, drain [Replica.Events], simulate and report what the game did,
// call [Replica.Tick], draw [Replica.Moving], and send [Replica.Packets].
//
// Requests and reports go to the server and never into the replica's own
// state, which changes only when the server says so. Like a World, a Replica
// does no I/O, and one goroutine at a time may use it.
package replica

import (
	"cmp"
	"iter"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// Config sets up a [Replica]. The zero value works: a zero field takes its default.
type Config struct {
	Clock            core.Clock      // by default the system's
	MinDelay         time.Duration   // that remote vehicles are drawn in the past; default 75 ms
	MaxDelay         time.Duration   // default 180 ms, and more for a vehicle that is sent less often
	MaxExtrapolation time.Duration   // past the newest sample, before a vehicle holds; default 180 ms, and more likewise
	WheelRadius      float64         // m, which turns speed into wheel phase; default 0.35
	MaxEvents        int             // that may wait before packets are refused; default 262,144
	Terrain          physics.Terrain // to predict on; see [Replica.SetTerrain]
	StandIn          *physics.Model  // the server's shape of vehicles without a model, if it has set one
}

// Replica is one client's view. Use [New].
type Replica struct {
	config  Config
	welcome wire.Welcome // zero until the server has accepted the hello
	decoder wire.Decoder
	journal journal.Journal
	outbox  outbox
	server  serverClock

	// A part may use those above it, and none below. What it keeps about one vehicle is a field of that vehicle.
	pinger       pinger
	ledger       ledger
	players      players
	interpolator interpolator
	riders       riders
	assemblies   assemblies
	decks        decks
	tows         tows
	predictor    predictor
	terrainCheck terrainCheck
	chase        chase
	leases       leases
	claims       claims
	mount        mount
	gun          gun
	walk         walk
	crowd        crowd
}

// New returns a replica that has its hello ready to send.
func New(config Config) (*Replica, error) {
	if config.Clock == nil {
		config.Clock = core.SystemClock()
	}
	config.Clock = timesync.Monotonic(config.Clock)
	config.MinDelay = cmp.Or(config.MinDelay, 75*time.Millisecond)
	config.MaxDelay = cmp.Or(config.MaxDelay, max(config.MinDelay, 180*time.Millisecond))
	config.MaxExtrapolation = cmp.Or(config.MaxExtrapolation, 180*time.Millisecond)
	config.WheelRadius = cmp.Or(config.WheelRadius, 0.35)
	if config.StandIn == nil {
		config.StandIn = rigging.DefaultStandIn()
	}
	err := cmp.Or(
		core.CheckRange("MinDelay in seconds", config.MinDelay.Seconds(), 0, 1),
		core.CheckRange("MaxDelay in seconds", config.MaxDelay.Seconds(), config.MinDelay.Seconds(), 1),
		core.CheckRange("MaxExtrapolation in seconds", config.MaxExtrapolation.Seconds(), 0, 1),
		core.CheckRange("WheelRadius", config.WheelRadius, 0.001, 100),
		core.CheckRange("MaxEvents", float64(config.MaxEvents), 0, 1<<30),
	)
	if err != nil {
		return nil, err
	}
	r := &Replica{config: config, decoder: wire.Decoder{Sender: wire.FromServer}, journal: journal.Journal{Limit: config.MaxEvents}}
	r.pinger = pinger{outbox: &r.outbox, server: &r.server}
	r.ledger = newLedger(&r.welcome, &r.journal)
	r.players = players{welcome: &r.welcome, journal: &r.journal, server: &r.server, byID: map[core.PlayerID]*player{}}
	r.interpolator = interpolator{config: &r.config, welcome: &r.welcome, journal: &r.journal, server: &r.server, lastTick: r.now()}
	r.riders = riders{interpolator: &r.interpolator}
	r.assemblies = assemblies{journal: &r.journal, ledger: &r.ledger, riders: &r.riders}
	r.tows = tows{interpolator: &r.interpolator}
	r.decks = decks{ledger: &r.ledger, riders: &r.riders}
	r.predictor = predictor{outbox: &r.outbox, server: &r.server, ledger: &r.ledger, interpolator: &r.interpolator, riders: &r.riders, terrain: config.Terrain}
	r.predictor.body.companions.interpolator = &r.interpolator
	r.interpolator.scenery.terrain = config.Terrain
	r.terrainCheck = terrainCheck{journal: &r.journal, predictor: &r.predictor, checkedAt: r.now()}
	r.chase = chase{
		server: &r.server, ledger: &r.ledger, pinger: &r.pinger, interpolator: &r.interpolator, assemblies: &r.assemblies, predictor: &r.predictor,
	}
	r.leases = leases{welcome: &r.welcome, outbox: &r.outbox, ledger: &r.ledger}
	r.claims = claims{outbox: &r.outbox, ledger: &r.ledger}
	r.mount = mount{journal: &r.journal, ledger: &r.ledger}
	r.crowd = newCrowd(&r.interpolator, &r.ledger, &r.walk)
	r.outbox.put(core.Reliable, &wire.Hello{Version: wire.Version})
	return r, nil
}

func (r *Replica) now() core.Time { return r.config.Clock.Now() }

// Tick advances what is drawn, and queues the motion and reports that are due. Call it once a frame.
func (r *Replica) Tick() {
	now := r.now()
	elapsed := r.interpolator.startFrame(now)
	r.outbox.recycle()
	if r.Self() != 0 && (r.server.shouldAsk(now, elapsed) || r.server.checkDue(now) && r.players.regenerating(now)) {
		r.outbox.put(core.Unreliable, &wire.Hello{Version: wire.Version})
	}
	r.predictor.tick(now, elapsed)
	r.chase.findPresent(now, elapsed)
	r.tows.align()
	r.interpolator.tick(now, elapsed)
	r.riders.tick(now, elapsed)
	r.chase.separate(now, elapsed)
	r.leases.tick(now, elapsed)
	if holds := len(r.leases.held) > 0; r.Self() != 0 && (!holds || r.outbox.hasUnsent(core.Unreliable)) {
		r.chase.ping(now, holds) // a holder's ping shares a packet with a sample
	}
	r.crowd.tick(now)
	r.walk.tick(&r.outbox, now, elapsed)
	r.players.tick(&r.outbox, now, elapsed)
	r.gun.send(&r.outbox, now)
	r.claims.tick(now)
	r.mount.check(now)
	r.terrainCheck.tick(now)
}

// Events drains what has happened, in order.
//
// Draining an event also tells the replica that the game has applied it. So a
// report that the game makes before it has seen a repair, a teleport or an
// owner's write is marked as older than that, and cannot undo it.
func (r *Replica) Events() iter.Seq[core.Event] {
	return func(yield func(core.Event) bool) {
		for event := range r.journal.Events() {
			r.ledger.noteDrained(event)
			r.players.noteDrained(event)
			r.walk.noteDrained(event)
			if !yield(event) {
				return
			}
		}
	}
}

// Packets drains what there is to send.
func (r *Replica) Packets() iter.Seq[Packet] {
	return func(yield func(Packet) bool) { r.outbox.drain(yield) }
}

// Replay raises [Created], [Attached] and [PlayerCreated] again for everything in view,
// with its current state, and [Respawning] if a respawn is still to be
// confirmed. It is for a game that has reloaded its world.
func (r *Replica) Replay() error {
	if err := r.journal.CheckRoom(); err != nil {
		return err
	}
	for v := range r.Vehicles() {
		r.journal.Record(Created{v.State})
	}
	for v := range r.Vehicles() {
		if root := r.ledger.byID[v.ID]; !root.isMember() {
			r.assemblies.replay(root)
		}
	}
	for _, id := range r.Players() {
		r.players.raiseCreated(id, r.now())
	}
	return nil
}

// SetTerrain gives the replica the terrain of the local player's bucket, to
// predict on, and to keep neighbours out of. One that is not the server's raises
// [TerrainMismatch]. With nil, nothing is predicted.
func (r *Replica) SetTerrain(terrain physics.Terrain) {
	r.predictor.terrain = terrain
	r.interpolator.scenery.set(terrain, r.interpolator.scenery.up)
	r.predictor.stop(r.now())
}
