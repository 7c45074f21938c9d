package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

const (
	headHeight  = 1.6 // m above the feet
	chestHeight = 0.3 // m, which is in the body in every stance
)

// shotLies are what a cheat does with a gun.
var shotLies = []act[*player]{
	{"shot at anything", 6, forgedShot(func(*run, *player, *wire.Shot, *player) bool { return false })},
	{"shot from elsewhere", 2, forgedShot(func(r *run, p *player, shot *wire.Shot, _ *player) bool {
		beside := shot.Drawn[0].Position.Add(r.flat(3, 0))
		far := beside.Dist(shot.Origin) > r.config.World.Streaming.In/2 && p.known.Place.Vehicle == 0 && p.support == 0
		shot.Ray = r.rayAt(beside.AddScaled(r.config.World.Up.Vec(), headHeight), shot.Drawn[0].Position)
		return far
	})},
	{"shot at a moved target", 2, forgedShot(func(r *run, _ *player, shot *wire.Shot, victim *player) bool {
		ahead := shot.Origin.Add(r.flat(3, 0))
		far := shot.Drawn[0].Position.Dist(ahead) > r.config.World.Streaming.In/2 && victim.support == 0
		shot.Drawn[0].Position = ahead
		shot.Ray = r.rayAt(shot.Origin, ahead)
		return far
	})},
	{"shot into a later life", 2, forgedShot(func(r *run, _ *player, shot *wire.Shot, victim *player) bool {
		at, _ := r.world.Players().Get(victim.id)
		if r.world.Stats().Respawn(victim.id, stats.Placement{Position: at.Position, Bucket: at.Bucket}, stats.Revival{}) != nil {
			return false
		}
		life, _ := r.world.Stats().Life(victim.id)
		_ = r.world.As(victim.id).Confirm(life.Number)
		shot.Tick = r.now().Add(-ms).Tick()
		shot.Drawn[0].Tick = shot.Tick
		return true
	})},
}

// firing is what a shooter knew.
type firing struct {
	weapon stats.Weapon // which is unique, to find this by
	lives  map[core.PlayerID]stats.LifeNumber
}

// load notes the lives that the shooter knows of, and returns the shot's weapon.
func (p *player) load() stats.Weapon {
	const remembered = 16
	r := p.run
	f := firing{stats.Weapon(fmt.Sprint("gun ", r.Uint64())), map[core.PlayerID]stats.LifeNumber{}}
	for _, other := range r.players {
		if life, inView := p.Life(other.id); inView {
			f.lives[other.id] = life.Number
		}
	}
	p.firings = append(p.firings[max(len(p.firings)-remembered, 0):], f)
	return f.weapon
}

func (r *run) rayAt(from, feet geom.Vec) shots.Ray {
	way := feet.AddScaled(r.config.World.Up.Vec(), chestHeight).Sub(from)
	return shots.Ray{Origin: from, Direction: cmp.Or(way, geom.V(1, 0, 0)), Reach: shots.MaxReach}
}

// shoot fires at a person or a vehicle as the game shows it.
func shoot(r *run, p *player) error {
	from := p.foot.AddScaled(r.config.World.Up.Vec(), headHeight)
	if place, seated := p.Place(); seated {
		v, _ := p.seen(place.Vehicle)
		from = v.ToWorld(geom.V(0, 0.7, 0))
	}
	target, inView := p.PersonAt(r.somebody())
	if !inView {
		v, inView := p.seen(r.someVehicle())
		if !inView {
			return errUnsuited
		}
		target = v.Position
	}
	return p.Fire(r.rayAt(from, target), p.load())
}

// forgedShot aims at somebody from all that the server knows. The forgery changes the shot, and says whether it must then miss.
func forgedShot(forge func(r *run, p *player, shot *wire.Shot, victim *player) (mustMiss bool)) func(*run, *player) error {
	return func(r *run, p *player) error {
		victim := pick(r.dice, r.players...)
		if victim == p {
			return errUnsuited
		}
		own, _ := r.world.Players().Pose(p.id)
		pose, _ := r.world.Players().Pose(victim.id)
		life, _ := r.world.Stats().Life(victim.id)
		up, now := r.config.World.Up, r.now().Tick()
		shot := wire.Shot{Ray: r.rayAt(own.Position.AddScaled(up.Vec(), headHeight), pose.Position), Tick: now, Weapon: p.load()}
		shot.Drawn = []wire.Drawn{{
			Player: victim.id, Life: life.Number, Stance: pose.Stance, Tick: now, Pose: geom.Pose{Position: pose.Position, Rotation: up.Heading(pose.Heading)},
		}}
		mustMiss := forge(r, p, &shot, victim)
		hit, _ := r.world.As(p.id).Shoot(shot)
		if hit.Player == victim.id && mustMiss || r.secrets.hides(hit.Player, p.id) {
			r.fail("%v hit %+v with the forged %+v", p, hit, shot)
		}
		return nil
	}
}

// onShot requires a hit to be on something that the shooter was sent, in the life that they knew, and deals it.
func (r *run) onShot(e *shots.Fired) {
	p, hit := r.player(e.Shooter), &e.Hit
	if p == nil {
		return
	}
	i := slices.IndexFunc(p.firings, func(f firing) bool { return f.weapon == e.Weapon })
	if i < 0 { // it came over an earlier connection
		return
	}
	sent := (hit.Vehicle == 0 || p.vehicles[hit.Vehicle] != nil) && (hit.Player == 0 || p.others[hit.Player] != nil)
	if !sent && !p.backlogged {
		r.fail("%v hit what it was not sent: %+v", p, *hit)
	}
	if hit.Vehicle != 0 {
		r.tally.count("shot", "hit a vehicle")
	}
	if hit.Player == 0 {
		return
	}
	r.tally.count("shot", "hit a person")
	if life, knew := p.firings[i].lives[hit.Player]; knew && hit.Life > life && !p.liar {
		r.fail("%v shot at life %d, and hit %+v", p, life, *hit)
	}
	_, _ = r.world.Stats().Damage(hit.Player, stats.Hit{Amount: 15, Attacker: p.id, Kind: stats.Ranged, BodyPart: hit.BodyPart, Life: hit.Life})
}
