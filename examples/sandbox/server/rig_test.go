package server

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/client"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/vehicles"
)

// rig joins the game and its clients in memory, on a manual clock.
type rig struct {
	*game
	t      *testing.T
	clock  core.ManualClock
	sent   shared.Scene // as a tab gets it
	tabs   []*tab
	lastID core.PlayerID
}

// tab plays the game as a page does.
type tab struct {
	*player
	t      *testing.T
	game   *rig
	client *client.Client
	opened core.Time
	keys   []string

	stalled bool // it plays no steps, and its packets wait
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func startGame(t *testing.T, file string) *rig {
	t.Helper()
	r := &rig{t: t}
	kinds, err := LoadKinds(file)
	r.ok(err)
	r.game, err = newGame(kinds, &r.clock)
	r.ok(err)
	scene, err := json.Marshal(r.scene)
	r.ok(err)
	r.ok(json.Unmarshal(scene, &r.sent))
	return r
}

func (r *rig) step() {
	r.t.Helper()
	r.clock.Advance(client.StepTime)
	for _, b := range r.tabs {
		if !b.stalled {
			r.ok(b.client.Advance(r.clock.Now() - b.opened))
		}
	}
	r.ok(r.beforeTick())
	r.world.Tick()
	for event := range r.world.Events() {
		r.ok(r.handle(event))
	}
	r.players.relay(func(packet motorpool.Packet) {
		if i := slices.IndexFunc(r.tabs, func(b *tab) bool { return b.id == packet.To }); i >= 0 {
			r.tabs[i].client.Receive(packet.Data)
		}
	})
}

func openTab(t *testing.T, r *rig) *tab {
	t.Helper()
	r.lastID++
	id := 1000 + r.lastID // which is not the player's number
	r.ok(r.world.Join(id, motorpool.Spawn{}))
	r.ok(r.players.join(id))
	c, err := client.New(&r.sent, func(packet []byte) { r.ok(r.world.Receive(id, packet)) })
	r.ok(err)
	opened := &tab{player: r.players.find(id), t: t, game: r, client: c, opened: r.clock.Now()}
	r.tabs = append(r.tabs, opened)
	opened.hold(0.5)
	return opened
}

func (b *tab) close() {
	b.game.tabs = slices.DeleteFunc(b.game.tabs, func(other *tab) bool { return other == b })
	b.game.ok(b.game.world.Leave(b.id))
}

func (b *tab) frame() *client.Frame { return b.client.Frame() }

// subject returns the vehicle that the player is in or beside, as the server has it.
func (b *tab) subject() (v vehicles.Vehicle) {
	if subject := b.frame().Subject; subject != nil {
		v, _ = b.game.fleet.Get(subject.ID)
	}
	return v
}

func (b *tab) press(action shared.Action) { b.client.Command(shared.Command{Do: action}) }

func (b *tab) setLink(latency, loss float64) {
	b.client.Command(shared.Command{Do: shared.SetLink, Link: shared.Link{Latency: latency, Loss: loss}})
}

// hold keeps keys down for some seconds, and returns the frame after that.
func (b *tab) hold(seconds float64, keys ...string) *client.Frame {
	b.t.Helper()
	b.keys = keys
	b.client.Hold(keys)
	for range time.Duration(seconds*float64(time.Second)) / client.StepTime {
		b.game.step()
	}
	return b.frame()
}

// spawn presses Spawn, and waits for the seat.
func (b *tab) spawn(record string) {
	b.t.Helper()
	b.client.Command(shared.Command{Do: shared.Spawn, Record: record})
	b.hold(1.5)
}

// spawnOnTheRoad seats the player in a new vehicle ahead of the first car, with the straight road before it.
func (b *tab) spawnOnTheRoad(record string) {
	b.t.Helper()
	b.hold(1, "KeyE")
	b.spawn(record)
}

var bothModes = []shared.Action{shared.ClientAuthority, shared.ServerAuthority}
