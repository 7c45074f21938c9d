package server

import (
	"encoding/json"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// answer carries out a command from the panel, or tells the player why not. Every player is an administrator here.
func (g *game) answer(p *player, message []byte) error {
	var c shared.Command
	err := json.Unmarshal(message, &c)
	if err == nil {
		err = g.obey(p, c)
	}
	if err != nil {
		return g.players.tell(p, "The server could not do that: "+err.Error())
	}
	return nil
}

func (g *game) obey(p *player, c shared.Command) error {
	switch c.Do {
	case shared.SetLink:
		return c.Link.Apply(p.down)
	case shared.ClientAuthority:
		p.mode = vehicles.ModeClient
		return g.applyMode(p)
	case shared.ServerAuthority:
		p.mode = vehicles.ModeServer
		return g.applyMode(p)
	case shared.Repair:
		return g.fleet.repair(c.Vehicle)
	case shared.ToggleLock:
		return g.fleet.toggleLock(c.Vehicle)
	case shared.Spawn:
		return g.spawner.spawn(p, c.Record)
	default:
		return core.ErrUnknownName.Because("%.40q is no command", c.Do)
	}
}

// applyMode gives the vehicle that a player drives the authority that the tab has chosen.
func (g *game) applyMode(p *player) error {
	if place, seated := g.fleet.PlaceOf(p.id); seated && place.Seat == occupancy.Driver {
		return g.fleet.SetMode(place.Vehicle, p.mode)
	}
	return nil
}
