package sim

import (
	"log/slog"
	"slices"
	"strconv"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
)

// Players are the simulated players of one world.
type Players struct {
	*motorpooltest.Sim
	Logger *slog.Logger
	// Connect returns the Lua side of a player who has just joined.
	Connect func(r *replica.Replica, entity func(core.VehicleID) int64) (Scripts, error)
	Console func(line string) error
	Drop    func(core.PlayerID) // runs just before a player leaves

	joined   map[core.PlayerID]*player
	subjects []string // of everyone who has joined, by id from 1
}

// Subject returns who a player is: by default, the id as text.
func (ps *Players) Subject(player core.PlayerID) string {
	if player == 0 || player > core.PlayerID(len(ps.subjects)) {
		return ""
	}
	return ps.subjects[player-1]
}

// Busy reports whether a player has yet to do something that it was told.
func (ps *Players) Busy() bool {
	for _, p := range ps.joined {
		if len(p.actions) > 0 {
			return true
		}
	}
	return false
}

// API returns the Sim table.
func (ps *Players) API() *lua.Table {
	ps.joined = map[core.PlayerID]*player{}
	api := lua.Record(
		"join", arg.Read(ps.join),
		"view", arg.Read(ps.view),
		"viewPlayer", arg.Read(ps.viewPlayer),
		"command", arg.Change(func(a arg.List) error {
			line := a.At(1).Text()
			if a.At(0).PlayerOrNobody() == 0 {
				return ps.Console(line)
			}
			p := ps.find(a.At(0))
			return p.do("command", 0, func() error { return p.scripts.Command(line) })
		}),
	)
	for _, call := range calls() {
		api.Add(call.name, arg.Change(func(a arg.List) error { return call.run(ps.find(a.At(0)), a) }))
	}
	return api
}

func (ps *Players) find(id arg.Value) *player {
	p, joined := ps.joined[id.Player()]
	if !joined {
		arg.Check(core.ErrUnknownPlayer)
	}
	return p
}

func (ps *Players) join(a arg.List) lua.Value {
	spawn := motorpool.Spawn{Bucket: a.At(0).Field("bucket").Or(0.0).Bucket()}
	if at := a.At(0); at.Part("x", 0).Given() || at.Part("y", 1).Given() || at.Part("z", 2).Given() {
		spawn.Position = at.Position()
	} else {
		at.Only("bucket")
	}
	id := core.PlayerID(len(ps.subjects) + 1)
	subject := a.At(1).Or(strconv.FormatUint(uint64(id), 10)).Text()
	earlier := slices.Index(ps.subjects, subject)
	returns := earlier >= 0 && subject != "" && a.At(1).Given()
	if returns {
		id = core.PlayerID(earlier + 1)
	}
	client := arg.Must(ps.Join(id, spawn))
	if !returns {
		ps.subjects = append(ps.subjects, subject)
	}
	p := &player{Client: client, players: ps, entities: map[core.VehicleID]int64{}, leases: map[core.VehicleID]geom.Pose{}}
	p.api = bind.Client{Replica: client.Replica, Entity: func(id core.VehicleID) int64 { return p.entities[id] }}
	p.scripts = arg.Must(ps.Connect(client.Replica, p.api.Entity))
	client.OnEvent, client.OnFrame = p.handle, p.frame
	ps.joined[p.ID] = p
	return arg.ID(p.ID)
}

func (ps *Players) view(a arg.List) lua.Value {
	p, joined := ps.joined[a.At(0).Player()]
	if !joined {
		return nil
	}
	vehicle, inView := p.Vehicle(a.At(1).Vehicle())
	if !inView {
		return nil
	}
	drawn, _ := p.Drawn(vehicle.ID)
	return bind.AddPosition(p.api.Snapshot(&vehicle), drawn.Position).Add("horn", drawn.Drivetrain.Horn)
}
