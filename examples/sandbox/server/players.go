package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

// player is the server's notes on a tab.
type player struct {
	id      core.PlayerID
	number  int
	mode    vehicles.Mode    // for what it drives
	spawned []core.VehicleID // a vehicle, and any trailer
	down    *motorpooltest.Pipe
}

// spawnPoint is in a row beside the first car.
func (p *player) spawnPoint() geom.Vec { return geom.V(1.2*float64(p.number-3), 0, straightZ-4.5) }

// players is who is in the world, and the link to each.
type players struct {
	world *motorpool.World
	all   []*player // in order of joining
}

// find returns nil for a player who has left.
func (ps *players) find(id core.PlayerID) *player {
	if i := slices.IndexFunc(ps.all, func(p *player) bool { return p.id == id }); i >= 0 {
		return ps.all[i]
	}
	return nil
}

// join gives a player who is new in the world the lowest free number.
func (ps *players) join(id core.PlayerID) error {
	joined := &player{id: id, number: 1, mode: vehicles.ModeServer, down: shared.NewPipe(uint64(id))}
	for slices.ContainsFunc(ps.all, func(p *player) bool { return p.number == joined.number }) {
		joined.number++
	}
	ps.all = append(ps.all, joined)
	return cmp.Or(
		ps.world.Players().SetProp(id, props.Prop{Key: shared.NumberProp, Value: strconv.Itoa(joined.number)}),
		ps.world.Players().Teleport(id, motorpool.Spawn{Position: joined.spawnPoint()}),
	)
}

func (ps *players) leave(left *player) (err error) {
	ps.all = slices.DeleteFunc(ps.all, func(p *player) bool { return p == left })
	for _, p := range ps.all {
		err = errors.Join(err, ps.tell(p, fmt.Sprintf("Player %d has left", left.number)))
	}
	return err
}

// tell shows a notice in a player's tab.
func (ps *players) tell(p *player, notice string) error {
	if !ps.world.Players().Connected(p.id) { // the event of its leaving is still to come
		return nil
	}
	return ps.world.Send(p.id, core.Reliable, []byte(notice))
}

// relay puts the world's packets on the links, and passes on those that have got through.
func (ps *players) relay(send func(motorpool.Packet)) {
	now := ps.world.Now()
	for packet := range ps.world.Packets() {
		ps.find(packet.To).down.Send(now, packet.Channel, packet.Data)
	}
	for _, p := range ps.all {
		for data := p.down.Receive(now); data != nil; data = p.down.Receive(now) {
			send(motorpool.Packet{To: p.id, Channel: core.Reliable, Data: data}) // a WebSocket has no other
		}
	}
}
