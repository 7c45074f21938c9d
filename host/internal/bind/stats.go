package bind

import (
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/stats"
)

// ledger is what a world and a replica both tell of players.
type ledger interface {
	Stats(core.PlayerID) (stats.Stats, bool)
	Life(core.PlayerID) (stats.Life, bool)
}

// statsReads returns the reads that both sides have. who reads the player argument.
func statsReads(in *resource.Instance, from ledger, who func(arg.Value) core.PlayerID) *lua.Table {
	g := gate{denial: in.Need("players.stats.read", "players.damage.read", "players.life.read")}
	read := func(shape func(core.PlayerID, stats.Stats) *lua.Table) lua.Func {
		return g.read(func(a arg.List) lua.Value {
			player := who(a.At(0))
			now, known := from.Stats(player)
			return ifKnown(shape(player, now), known)
		})
	}
	health := read(func(_ core.PlayerID, now stats.Stats) *lua.Table { return poolTable(stats.Health, now.Health) })
	stamina := read(func(_ core.PlayerID, now stats.Stats) *lua.Table { return poolTable(stats.Stamina, now.Stamina) })
	return lua.Record("get", read(statsTable), "getHealth", health, "health", health, "getStamina", stamina, "stamina", stamina)
}

func statsTable(player core.PlayerID, now stats.Stats) *lua.Table {
	return lua.Record(
		"playerId", arg.ID(player), "revision", int64(now.Revision), "staminaAuthorityRevision", int64(now.Authority),
		"armor", now.Armour, "godMode", now.GodMode,
		"lastAttacker", arg.ID(now.LastHit.Attacker), "lastDamage", now.LastHit.Amount.Float(),
		"lastAttackKind", string(now.LastHit.Kind), "lastBodyPart", string(now.LastHit.BodyPart),
		"health", poolTable(stats.Health, now.Health), "stamina", poolTable(stats.Stamina, now.Stamina),
	)
}

func poolTable(pool stats.Pool, r stats.Reading) *lua.Table {
	percentage := math.Round(r.Fraction*1e11) / 1e9 // so that 7 of 100 is 7
	return lua.Record(
		"pool", string(pool), "value", r.Value, "current", r.Value, "maximum", r.Max, "max", r.Max,
		"fraction", r.Fraction, "percentage", percentage,
		"regenEnabled", r.RegenEnabled, "regenPerSecond", r.RegenRate, "regenerating", r.Regenerating,
	)
}

// lifeReads is statsReads for the players table.
func lifeReads(in *resource.Instance, from ledger, who func(arg.Value) core.PlayerID) *lua.Table {
	g := gate{denial: in.Need("players.life.read")}
	return lua.Record(
		"flags", lua.Record(
			"ghosted", int64(stats.Ghosted), "frozen", int64(stats.Frozen), "invisible", int64(stats.Invisible), "fallShield", int64(stats.FallShield),
		),
		"getLifeState", g.read(func(a arg.List) lua.Value {
			life, known := from.Life(who(a.At(0)))
			return ifKnown(lifeTable(life), known)
		}),
		"isDead", g.read(func(a arg.List) lua.Value {
			life, known := from.Life(who(a.At(0)))
			return ifKnown(life.Phase.IsDead(), known)
		}),
	)
}

func lifeTable(life stats.Life) *lua.Table {
	table := lua.Record(
		"phase", life.Phase.String(), "revision", int64(life.Revision),
		"flags", int64(life.Flags), "fallDamage", !life.Flags.Has(stats.FallShield),
	)
	if life.Phase == stats.Dead {
		table.Add("killer", arg.ID(life.Death.Killer), "cause", string(life.Death.Cause), "weapon", string(life.Death.Weapon))
	}
	return table
}

func (s *Server) applyGate() gate { return s.gate("players.stats.apply", "players.damage.apply") }

func (s *Server) stats() *lua.Table {
	pools, g := s.World.Stats(), s.applyGate()
	api := statsReads(s.instance, pools, arg.Value.Player)
	// Each change has three names, such as setMax(player, pool, value), setHealthMax(player, value) and setStaminaMax.
	add := func(verb, noun string, change func(core.PlayerID, stats.Pool, arg.Value) error) {
		api.Add(
			verb+noun, g.change(func(a arg.List) error { return change(a.At(0).Player(), stats.Pool(a.At(1).Text()), a.At(2)) }),
			verb+"Health"+noun, g.change(func(a arg.List) error { return change(a.At(0).Player(), stats.Health, a.At(1)) }),
			verb+"Stamina"+noun, g.change(func(a arg.List) error { return change(a.At(0).Player(), stats.Stamina, a.At(1)) }),
		)
	}
	add("set", "", func(id core.PlayerID, pool stats.Pool, v arg.Value) error { return pools.Set(id, pool, v.Number()) })
	add("set", "Max", func(id core.PlayerID, pool stats.Pool, v arg.Value) error { return pools.SetMax(id, pool, v.Number()) })
	add("restore", "", func(id core.PlayerID, pool stats.Pool, _ arg.Value) error { return pools.Restore(id, pool) })
	add("set", "RegenEnabled", func(id core.PlayerID, pool stats.Pool, v arg.Value) error {
		return pools.SetRegenEnabled(id, pool, v.Bool())
	})
	add("set", "RegenRate", func(id core.PlayerID, pool stats.Pool, v arg.Value) error {
		return pools.SetRegenRate(id, pool, v.Number())
	})
	return api
}
