package main

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/vehicles"
)

// command is what a tab posts. Keys go to its client; the rest is an
// administrator's console, which acts on the server at once.
type command struct {
	Do      string
	Keys    []string // for "keys": all that are down
	Latency float64  // for "link": ms each way
	Loss    float64  // for "link": percent
	Record  string   // for "spawn"
}

// obey carries out a command, or says why it is malformed. What the world refuses is shown in the tab.
func (g *game) obey(id core.PlayerID, c command) error {
	p := g.players[id]
	if p == nil {
		return core.ErrUnknownPlayer
	}
	switch c.Do {
	case "keys":
		p.keys.hold(c.Keys)
	case "link":
		if err := cmp.Or(core.CheckRange("latency", c.Latency, 0, 500), core.CheckRange("loss", c.Loss, 0, 50)); err != nil {
			return err
		}
		p.SetLink(linkOf(c.Latency, c.Loss))
	case "client":
		p.mode = vehicles.ModeClient
		p.report(g.applyMode(p))
	case "server":
		p.mode = vehicles.ModeServer
		p.report(g.applyMode(p))
	case "repair":
		p.report(g.repair(p.subject().ID))
	case "lock":
		p.report(g.toggleLock(p.subject().ID))
	case "spawn":
		k, err := g.kind(c.Record)
		if err != nil {
			return err
		}
		p.report(g.spawn(p, k))
	default:
		return core.ErrUnknownName.Because("%q is no command", c.Do)
	}
	return nil
}

// linkOf returns a link whose jitter is a fifth of its latency.
func linkOf(milliseconds, percentLost float64) motorpooltest.Link {
	latency := time.Duration(milliseconds * float64(time.Millisecond))
	return motorpooltest.Link{Latency: latency, Jitter: latency / 5, Loss: percentLost / 100}
}

// repair mends and refuels a vehicle and its trailers, and stands up any that has fallen over and stopped.
func (g *game) repair(id core.VehicleID) error {
	assembly := g.fleet.Assembly(id)
	if len(assembly) == 0 {
		return core.ErrUnknownVehicle
	}
	for _, id := range assembly {
		if err := cmp.Or(g.fleet.Repair(id, damage.ScopeFull), g.fleet.SetFuel(id, 1), g.standUp(id)); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) standUp(id core.VehicleID) error {
	v, _ := g.fleet.Get(id)
	if v.Rotation.Rotate(geom.YUp.Vec()).Y > 0.7 || v.Velocity.Len() > 1 {
		return nil
	}
	to := g.land.stand(v.Physics, spot{v.Position.X, v.Position.Z, geom.YUp.Yaw(v.Rotation)})
	if _, carried := g.fleet.Carrier(id); carried {
		to.Position.Y = max(to.Position.Y, pierHeight+v.Physics.SpawnHeight())
	}
	_ = g.fleet.Detach(id) // if it is a trailer, which would take its tractor along
	return g.fleet.Teleport(id, to)
}

func (g *game) toggleLock(id core.VehicleID) error {
	if v, _ := g.fleet.Get(id); v.Flags.Has(vehicles.Locked) {
		return g.fleet.ClearFlags(id, vehicles.Locked)
	}
	return g.fleet.SetFlags(id, vehicles.Locked)
}
