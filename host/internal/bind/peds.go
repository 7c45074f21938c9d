package bind

import (
	"errors"
	"maps"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/playerid"
)

// maxPeds bounds one resource's, so that a runaway loop leaves room for players.
const maxPeds = 10_000

// peds knows the people without a connection that resources have made. The zero value is ready.
type peds struct {
	issued  core.PlayerID // how many ids
	byOwner map[*Server]map[core.PlayerID]bool
}

func (s *Server) peds() *lua.Table {
	g, all := s.gate("world.peds"), &s.Grants.peds
	return lua.Record(
		"create", g.read(s.createPed),
		"remove", g.change(func(a arg.List) error {
			id := s.joined(a.At(0)).ID
			if !all.byOwner[s][id] {
				return core.ErrNotOwner
			}
			arg.Check(s.World.Leave(id))
			delete(all.byOwner[s], id)
			return nil
		}),
		"all", s.gate().read(func(arg.List) lua.Value { return s.playerList(false, arg.ID) }),
		"exists", s.gate().read(func(a arg.List) lua.Value {
			player, joined := s.World.Players().Get(a.At(0).Player())
			return joined && !s.World.Players().Connected(player.ID)
		}),
	)
}

func (s *Server) createPed(a arg.List) lua.Value {
	all, at := &s.Grants.peds, a.At(0)
	spawn := motorpool.Spawn{Position: at.Position(), Bucket: at.Field("bucket").Or(0.0).Bucket()}
	heading := arg.Optional(at.Facing(), arg.Value.Radians)
	if len(all.byOwner[s]) >= maxPeds {
		arg.Check(core.ErrLimit)
	}
	id := all.nextID(s.World)
	arg.Check(s.World.JoinUnconnected(id, spawn))
	all.add(s, id)
	arg.Check(s.face(id, heading))
	s.Changed()
	return arg.ID(id)
}

// nextID never repeats, so that an id that a script has kept cannot name somebody else.
func (p *peds) nextID(world *motorpool.World) core.PlayerID {
	for {
		id := playerid.FirstPed + p.issued
		p.issued++
		if _, taken := world.Players().Get(id); !taken {
			return id
		}
	}
}

func (p *peds) add(owner *Server, id core.PlayerID) {
	if p.byOwner == nil {
		p.byOwner = map[*Server]map[core.PlayerID]bool{}
	}
	if p.byOwner[owner] == nil {
		p.byOwner[owner] = map[core.PlayerID]bool{}
	}
	p.byOwner[owner][id] = true
}

// forget takes one that the host has removed.
func (p *peds) forget(id core.PlayerID) {
	for _, owned := range p.byOwner {
		delete(owned, id)
	}
}

func (p *peds) removeAll(owner *Server) error {
	for _, id := range slices.Sorted(maps.Keys(p.byOwner[owner])) {
		if err := owner.World.Leave(id); err != nil && !errors.Is(err, core.ErrUnknownPlayer) {
			return err
		}
	}
	delete(p.byOwner, owner)
	return nil
}

// OwnsPed reports whether the running resource of a name has made a person.
func (g *Grants) OwnsPed(resource string, id core.PlayerID) bool {
	for owner, owned := range g.peds.byOwner {
		if owned[id] {
			return owner.instance.Name == resource
		}
	}
	return false
}
