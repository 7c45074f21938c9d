package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/stats"
)

// hostActs are what a game mode does to one player.
var hostActs = slices.Concat(peopleActs, []act[*player]{
	{"hit", 8, func(r *run, p *player) error {
		hit := stats.Hit{Amount: r.between(0, 45), Attacker: r.somebody(), Kind: stats.Ranged, BodyPart: pick(r.dice, stats.Head, "leg"), Direction: geom.V(1, 0, 0)}
		_, err := r.world.Stats().Damage(p.id, hit)
		return err
	}},
	{"kill", 1, func(r *run, p *player) error {
		return r.world.Stats().Kill(p.id, stats.Death{Killer: r.somebody(), Impulse: geom.V(r.Float64(), 2, 3)})
	}},
	{"revive", 10, func(r *run, p *player) error { return r.world.Stats().Revive(p.id, r.someRevival()) }},
	{"respawn", 1, func(r *run, p *player) error {
		at := r.somewhere()
		return r.world.Stats().Respawn(p.id, stats.Placement{Position: at.Position, Bucket: at.Bucket}, r.someRevival())
	}},
	{"set alive", 3, func(r *run, p *player) error {
		alive := !r.oneIn(4)
		err := r.world.Players().SetAlive(p.id, alive)
		if err == nil {
			p.known.declaredDead = !alive
		}
		return err
	}},
	{"heal", 2, func(r *run, p *player) error { return r.world.Stats().Heal(p.id, r.between(0, 80)) }},
	{"set pool", 2, func(r *run, p *player) error { return r.world.Stats().Set(p.id, r.somePool(), r.between(0, 120)) }},
	{"restore", 1, func(r *run, p *player) error { return r.world.Stats().Restore(p.id, r.somePool()) }},
	{"set maximum", 1, func(r *run, p *player) error { return r.world.Stats().SetMax(p.id, r.somePool(), r.between(20, 200)) }},
	{"regeneration", 2, func(r *run, p *player) error {
		s, pool := r.world.Stats(), r.somePool()
		return cmp.Or(s.SetRegenRate(p.id, pool, r.between(0, 30)), s.SetRegenEnabled(p.id, pool, !r.oneIn(4)), s.SetRegenDelay(p.id, pool, r.upTo(time.Second)))
	}},
	{"armour", 1, func(r *run, p *player) error { return r.world.Stats().SetArmour(p.id, r.between(0, 50)) }},
	{"god mode", 1, func(r *run, p *player) error { return r.world.Stats().SetGodMode(p.id, r.oneIn(3)) }},
	{"life flags", 1, func(r *run, p *player) error { return r.world.Stats().SetFlags(p.id, stats.Ghosted, r.oneIn(2)) }},
	{"fall shield", 2, func(r *run, p *player) error {
		return r.world.Owner(pick(r.dice, owners...)).SetFallShield(p.id, r.oneIn(2))
	}},
	{"teams", 1, func(r *run, p *player) error {
		c := r.world.Combat()
		return cmp.Or(c.SetTeam(p.id, stats.Team(r.IntN(3))), c.SetFriendlyFire(r.oneIn(2)), c.SetHeadshotMultiplier(r.between(1, 3)))
	}},
	{"arbiter", 1, func(r *run, _ *player) error {
		_, err := r.world.Owner(pick(r.dice, owners...)).AddArbiter(func(victim core.PlayerID, hit stats.Hit) (float64, bool) {
			return 0.9 * hit.Amount, r.veto(victim)
		})
		return err
	}},
	{"teleport", 1, func(r *run, p *player) error { return r.world.Players().Teleport(p.id, r.somewhere()) }},
	{"bucket", 1, func(r *run, p *player) error { return r.world.Players().SetBucket(p.id, r.somewhere().Bucket) }},
	{"set prop", 2, func(r *run, p *player) error { return r.world.Players().SetProp(p.id, r.someProp()) }},
	{"delete prop", 1, func(r *run, p *player) error { return r.world.Players().DeleteProp(p.id, r.someProp().Key) }},
	{"custom message", 2, func(r *run, p *player) error {
		return cmp.Or(r.sendTo(p, 4), r.world.Send(p.id, core.Unreliable, []byte{1}))
	}},
	{"export and import", 1, func(r *run, p *player) error { return r.world.Players().Import(p.id, r.exportPlayer(r.somebody())) }},
	{"drain unsaved", 1, func(r *run, _ *player) error {
		r.world.Players().Unsaved()
		return r.checkUnsaved()
	}},
	{"terrain", 1, func(r *run, _ *player) error {
		if r.oneIn(3) {
			return r.world.Physics().SetTerrain(1, nil)
		}
		return r.world.Physics().SetTerrain(1, ground)
	}},
})

func (r *run) someRevival() stats.Revival {
	return stats.Revival{Health: pick(r.dice, 0, 40.0), Grace: pick(r.dice, 0, time.Second)}
}

func (r *run) sendTo(p *player, size int) error {
	return p.sendCustom(toClient, size, func(data []byte) error { return r.world.Send(p.id, core.Reliable, data) })
}
