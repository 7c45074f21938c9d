package bind

import (
	"math"
	"strconv"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/stats"
)

func (s *Server) players() *lua.Table {
	lives, open, apply := s.World.Stats(), s.gate(), s.applyGate()
	api := lifeReads(s.instance, lives, arg.Value.Player)
	s.addPoses(api)
	s.addSight(api)
	return api.Add(
		"all", open.read(func(arg.List) lua.Value { return s.playerList(true, arg.ID) }),
		"getPoseAt", open.read(s.pastOfPlayer),
		"position", open.read(func(a arg.List) lua.Value {
			player, joined := s.World.Players().Get(a.At(0).Player())
			return ifKnown(AddPosition(lua.Record("bucket", int64(player.Bucket)), player.Position), joined)
		}),
		"subject", open.read(func(a arg.List) lua.Value {
			_, joined := s.World.Players().Get(a.At(0).Player())
			if !joined {
				return nil
			}
			subject := s.Subject(a.At(0).Player())
			return ifKnown(subject, subject != "")
		}),
		"damage", apply.change(s.damagePlayer),
		"heal", apply.change(func(a arg.List) error { return lives.Heal(a.At(0).Player(), a.At(1).Number()) }),
		"setArmor", apply.change(func(a arg.List) error { return lives.SetArmour(a.At(0).Player(), a.At(1).Number()) }),
		"setGodMode", s.granter(apply, &s.Grants.godMode),
		"kill", s.gate("players.life.kill").change(s.kill),
		"revive", s.gate("players.life.revive").change(func(a arg.List) error {
			return lives.Revive(a.At(0).Player(), revivalOf(a.At(1).Only("health", "graceMs")))
		}),
		"respawn", s.gate("players.life.respawn").change(s.respawn),
		"setGhosted", s.granter(s.gate("players.life.ghost"), &s.Grants.ghosted),
		"setFrozen", s.granter(s.gate("players.life.freeze"), &s.Grants.frozen),
		"setInvisible", s.granter(s.gate("players.life.invisible"), &s.Grants.invisible),
		"teleport", s.gate("players.teleport").change(s.teleport),
		"setFallDamage", s.gate("players.life.falldamage").change(func(a arg.List) error {
			return s.Owner.SetFallShield(a.At(0).Player(), !a.At(1).Bool())
		}),
	)
}

func (s *Server) granter(g gate, of *grant) lua.Func {
	return g.change(func(a arg.List) error { return of.change(s, a.At(0).Player(), a.At(1).Bool()) })
}

// teleport leaves a player in the same bucket unless the position has another.
func (s *Server) teleport(a arg.List) error {
	player, to := s.joined(a.At(0)), a.At(1)
	bucket := arg.Optional(to.Field("bucket"), arg.Value.Bucket).Or(player.Bucket)
	heading := arg.Optional(to.Facing(), arg.Value.Radians)
	arg.Check(s.World.Players().Teleport(player.ID, motorpool.Spawn{Bucket: bucket, Position: to.Position()}))
	return s.face(player.ID, heading)
}

// playerList lists those with a connection, or those without.
func (s *Server) playerList(connected bool, form func(core.PlayerID) lua.Value) lua.Value {
	ids := make([]lua.Value, 0, s.World.Players().Count())
	for player := range s.World.Players().All() {
		if s.World.Players().Connected(player.ID) == connected {
			ids = append(ids, form(player.ID))
		}
	}
	return &lua.Table{List: ids}
}

// getPlayers lists the ids as strings, as FiveM does.
func (s *Server) getPlayers(arg.List) lua.Value {
	return s.playerList(true, func(id core.PlayerID) lua.Value { return strconv.FormatUint(uint64(id), 10) })
}

// joined returns a player, or ends the call.
func (s *Server) joined(id arg.Value) motorpool.Player {
	player, joined := s.World.Players().Get(id.Player())
	if !joined {
		arg.Check(core.ErrUnknownPlayer)
	}
	return player
}

func (s *Server) damagePlayer(a arg.List) error {
	o := a.At(2).Only("attacker", "kind", "weapon", "bodyPart", "direction", "life")
	_, err := s.World.Stats().Damage(a.At(0).Player(), stats.Hit{
		Amount: a.At(1).Number(), Attacker: o.Field("attacker").PlayerOrNobody(), Kind: stats.Kind(o.Field("kind").Label()),
		Weapon: stats.Weapon(o.Field("weapon").Label()), BodyPart: stats.BodyPart(o.Field("bodyPart").Label()),
		Direction: arg.Optional(o.Field("direction"), arg.Value.Vec).Or(geom.Vec{}),
		Life:      arg.Unsigned[stats.LifeNumber](o.Field("life").Or(0.0)),
	})
	return err
}

func (s *Server) kill(a arg.List) error {
	o := a.At(1).Only("killer", "cause", "weapon", "impulse")
	return s.World.Stats().Kill(a.At(0).Player(), stats.Death{
		Killer: o.Field("killer").PlayerOrNobody(), Cause: stats.Cause(o.Field("cause").Label()),
		Weapon: stats.Weapon(o.Field("weapon").Label()), Impulse: arg.Optional(o.Field("impulse"), arg.Value.Vec).Or(geom.Vec{}),
	})
}

func revivalOf(o arg.Value) stats.Revival {
	return stats.Revival{Health: o.Field("health").Or(0.0).Number(), Grace: o.Field("graceMs").Or(0.0).Milliseconds()}
}

// respawn leaves a player in the same place and bucket unless it is told another.
func (s *Server) respawn(a arg.List) error {
	player, o := s.joined(a.At(0)), a.At(1).Only("position", "heading", "bucket", "health", "graceMs")
	at := o.Field("position")
	to := stats.Placement{
		Position: player.Position, Bucket: bucketOf(o, at).Or(player.Bucket),
		Heading: o.Field("heading").Or(at.Facing().Raw).Radians(),
	}
	if at.Given() {
		to.Position = at.Position()
	}
	return s.World.Stats().Respawn(player.ID, to, revivalOf(o))
}

func (s *Server) combat(g gate) *lua.Table {
	combat := s.World.Combat()
	return lua.Record(
		"setFriendlyFire", g.change(func(a arg.List) error { return combat.SetFriendlyFire(a.At(0).Bool()) }),
		"setTeam", g.change(func(a arg.List) error {
			return combat.SetTeam(a.At(0).Player(), arg.Unsigned[stats.Team](a.At(1).Or(0.0)))
		}),
		"setDamageMultiplier", g.change(func(a arg.List) error { return combat.SetDamageMultiplier(a.At(0).Number()) }),
		"setHeadshotMultiplier", g.change(func(a arg.List) error { return combat.SetHeadshotMultiplier(a.At(0).Number()) }),
		"setWeaponDamageMultiplier", g.change(func(a arg.List) error {
			return combat.SetWeaponMultiplier(stats.Weapon(a.At(0).Label()), a.At(1).Number())
		}),
		"setKindDamageMultiplier", g.change(func(a arg.List) error {
			return combat.SetKindMultiplier(stats.Kind(a.At(0).Label()), a.At(1).Number())
		}),
	)
}

// addArbiter lets a hit through unchanged if the handler fails, so that one broken script makes nobody immune.
func (s *Server) addArbiter(arg.List) lua.Value {
	var id stats.ArbiterID
	id = arg.Must(s.Owner.AddArbiter(func(victim core.PlayerID, hit stats.Hit) (float64, bool) {
		verdict := lua.At(s.instance.Call("arbitrate", int64(id), lua.Record(
			"victim", arg.ID(victim), "attacker", arg.ID(hit.Attacker), "amount", hit.Amount,
			"kind", string(hit.Kind), "weapon", string(hit.Weapon), "bodyPart", string(hit.BodyPart),
		)), 0)
		switch amount := verdict.(type) {
		case int64:
			return float64(amount), true
		case float64:
			return amount, true
		}
		return hit.Amount, verdict == nil
	}))
	return int64(id)
}

func (s *Server) removeArbiter(a arg.List) error {
	return s.Owner.RemoveArbiter(stats.ArbiterID(a.At(0).Integer(1, math.MaxInt64)))
}
