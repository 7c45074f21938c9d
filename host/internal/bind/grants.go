package bind

import (
	"errors"
	"maps"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

// Grants knows which resources have given god mode, a flag, a viewpoint or secrecy to a player, and
// which have made each ped, so that none outlasts them: a resource that is stopped cannot take anything back.
// Use [NewGrants].
type Grants struct {
	godMode, ghosted, frozen, invisible grant
	viewpoint, hidden                   grant // turned on by [grant.give] alone
	peds                                peds
}

// grant is one switch that each player has.
type grant struct {
	isOn func(core.PlayerID) bool
	set  func(core.PlayerID, bool) error

	givers map[core.PlayerID][]*Server
	ended  map[core.PlayerID]bool // no giver is left, and it is still to be turned off
}

// NewGrants returns the grants that all resources of a world share.
func NewGrants(world *motorpool.World) *Grants {
	players := world.Stats()
	hasGodMode := func(player core.PlayerID) bool {
		now, _ := players.Stats(player)
		return now.GodMode
	}
	flag := func(flag stats.Flags) grant {
		isOn := func(player core.PlayerID) bool {
			life, _ := players.Life(player)
			return life.Flags.Has(flag)
		}
		return newGrant(isOn, func(player core.PlayerID, on bool) error { return players.SetFlags(player, flag, on) })
	}
	everyone := world.Players()
	looksElsewhere := func(player core.PlayerID) bool {
		_, away := everyone.Viewpoint(player)
		return away
	}
	isHidden := func(player core.PlayerID) bool { return everyone.HiddenFrom(player, 0) }
	return &Grants{
		godMode: newGrant(hasGodMode, players.SetGodMode), ghosted: flag(stats.Ghosted), frozen: flag(stats.Frozen), invisible: flag(stats.Invisible),
		viewpoint: newGrant(looksElsewhere, func(player core.PlayerID, _ bool) error { return everyone.ResetViewpoint(player) }),
		hidden:    newGrant(isHidden, func(player core.PlayerID, _ bool) error { return everyone.Show(player) }),
	}
}

func (g *Grants) all() [6]*grant {
	return [...]*grant{&g.godMode, &g.ghosted, &g.frozen, &g.invisible, &g.viewpoint, &g.hidden}
}

func newGrant(isOn func(core.PlayerID) bool, set func(core.PlayerID, bool) error) grant {
	return grant{isOn, set, map[core.PlayerID][]*Server{}, map[core.PlayerID]bool{}}
}

// Revoke turns off what only this resource has given, and removes its peds.
func (g *Grants) Revoke(giver *Server) error {
	for _, each := range g.all() {
		each.revoke(giver)
	}
	g.Retry()
	return g.peds.removeAll(giver)
}

// Retry turns off what the world refused to before, as it does while a respawn is pending.
func (g *Grants) Retry() {
	for _, each := range g.all() {
		each.turnOffEnded()
	}
}

// Forget takes a player who has left.
func (g *Grants) Forget(player core.PlayerID) {
	for _, each := range g.all() {
		each.forget(player)
	}
	g.peds.forget(player)
}

// change turns the switch on in a resource's name, or off whoever gave it.
func (g *grant) change(giver *Server, player core.PlayerID, on bool) error {
	if on {
		return g.give(giver, player, func() error { return g.set(player, true) })
	}
	err := g.set(player, false)
	if err == nil {
		g.forget(player)
	}
	return err
}

// give notes a resource as a giver, if its way of turning the switch on works.
func (g *grant) give(giver *Server, player core.PlayerID, turnOn func() error) error {
	givers := g.givers[player]
	isPlayersOwn := g.isOn(player) && len(givers) == 0 && !g.ended[player] // from the store, or from the host
	if err := turnOn(); err != nil {
		return err
	}
	if !isPlayersOwn && !slices.Contains(givers, giver) {
		g.givers[player] = append(givers, giver)
		delete(g.ended, player)
	}
	return nil
}

func (g *grant) revoke(giver *Server) {
	for player, givers := range g.givers {
		g.givers[player] = slices.DeleteFunc(givers, func(other *Server) bool { return other == giver })
		if len(g.givers[player]) == 0 {
			delete(g.givers, player)
			g.ended[player] = true
		}
	}
}

func (g *grant) turnOffEnded() {
	if len(g.ended) == 0 { // sorting would allocate in every tick
		return
	}
	for _, player := range slices.Sorted(maps.Keys(g.ended)) {
		if err := g.set(player, false); err == nil || errors.Is(err, core.ErrUnknownPlayer) {
			delete(g.ended, player)
		}
	}
}

func (g *grant) forget(player core.PlayerID) {
	delete(g.givers, player)
	delete(g.ended, player)
}
