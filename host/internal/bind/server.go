package bind

import (
	_ "embed"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
)

//go:embed fivem.lua
var fivemSource string

// Server is the API of one resource on the server.
type Server struct {
	World     *motorpool.World
	Owner     motorpool.Owner // needed only once a script runs
	Grants    *Grants
	Values    Values
	Subject   func(core.PlayerID) string
	Reserved  func(key string) bool
	Allows    func(player core.PlayerID, permission string) bool
	Changed   func()      // is told of each change to the world
	BeforeUse func()      // if set, runs before each call that may read or change a vehicle
	Explain   func(error) // is told why a physics definition was refused

	instance     *resource.Instance
	models       modelCache
	readyNames   readyNames
	hashes       definitionHashes
	profileBytes int // that the world keeps for this resource's damage profiles
}

func (s *Server) gate(permissions ...string) gate {
	denial := s.instance.Need(permissions...)
	if s.BeforeUse == nil {
		return gate{denial, s.Changed}
	}
	return gate{changed: s.Changed, denial: func() error {
		s.BeforeUse()
		return denial()
	}}
}

// Bind returns the API for an instance.
func (s *Server) Bind(in *resource.Instance) resource.Bindings {
	s.instance = in
	cars, combat := s.gate("world.vehicles"), s.gate("combat.config")
	vehicles := vehicleConstants(true)
	for _, add := range []func(*lua.Table, gate){
		s.addLifeCycle, s.addDamage, s.addBody, s.addBreakables, s.addOpenings, s.addSeats, s.addExtras, s.addSimulation, s.addTuning,
		s.addAssemblies, s.addContact, s.addPastOfVehicles,
	} {
		add(vehicles, cars)
	}
	globals := lua.Record(
		"CyberM", lua.Record(
			"vehicles", vehicles, "stats", s.stats(), "players", s.players(),
			"combat", s.combat(combat), "routingBuckets", s.buckets(), "storage", s.storage(), "peds", s.peds(), "world", s.world(),
		),
		"TriggerClientEvent", gate{denial: in.Need(resource.NetPermission)}.change(s.triggerClientEvent),
		"IsPlayerAceAllowed", arg.Read(s.isAllowed), "GetPlayers", arg.Read(s.getPlayers),
	)
	s.addVehicleGlobals(globals, cars)
	return resource.Bindings{
		Globals: globals, Source: snapshotsSource + assembliesSource + fivemSource,
		AddArbiter: combat.read(s.addArbiter), RemoveArbiter: combat.change(s.removeArbiter),
	}
}

// isAllowed takes a player, or 0 for the console, and a permission of the access list.
func (s *Server) isAllowed(a arg.List) lua.Value {
	if isConsole := a.At(0).Number() == 0; isConsole {
		return true
	}
	player, joined := s.World.Players().Get(a.At(0).Player())
	return joined && s.Allows(player.ID, a.At(1).Text())
}

func (s *Server) triggerClientEvent(a arg.List) error {
	s.hideFromClients(a.At(1).Player(), rest(a, 2)...)
	message := arg.Must(EventMessage(a.At(0).Text(), rest(a, 2)))
	if everyone := a.At(1).Number() == -1; !everyone {
		return s.World.Send(a.At(1).Player(), core.Reliable, message)
	}
	var refusal error // one player's does not keep the event from the rest
	for player := range s.World.Players().All() {
		if err := s.World.Send(player.ID, core.Reliable, message); err != nil && s.World.Players().Connected(player.ID) {
			refusal = err
		}
	}
	return refusal
}

func (s *Server) buckets() *lua.Table {
	open := s.gate()
	return lua.Record(
		"getPlayer", open.read(func(a arg.List) lua.Value {
			player, joined := s.World.Players().Get(a.At(0).Player())
			return ifKnown(int64(player.Bucket), joined)
		}),
		"setPlayer", open.change(func(a arg.List) error { return s.World.Players().SetBucket(a.At(0).Player(), a.At(1).Bucket()) }),
		"getEntity", open.read(func(a arg.List) lua.Value {
			vehicle, exists := s.World.Vehicles().Get(a.At(0).Vehicle())
			return ifKnown(int64(vehicle.Bucket), exists)
		}),
		"setEntity", open.change(func(a arg.List) error { return s.Owner.SetBucket(a.At(0).Vehicle(), a.At(1).Bucket()) }),
	)
}

func ifKnown(value lua.Value, known bool) lua.Value {
	if !known {
		return nil
	}
	return value
}
