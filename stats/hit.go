package stats

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Kind says how damage was dealt: one of the constants, or a name of the host's.
type Kind string

// The kinds that every game has.
const (
	Ranged    Kind = "ranged"
	Melee     Kind = "melee"
	Explosion Kind = "explosion"
	Fall      Kind = "fall" // ignores armour, and is all that the fall shield stops
	Collision Kind = "collision"
)

// Weapon is the host's name for a weapon.
type Weapon string

// BodyPart is the host's name for where a hit landed.
type BodyPart string

// Head is the body part that the headshot multiplier applies to.
const Head BodyPart = "head"

// Hit is damage that the server deals. All but Amount is optional.
type Hit struct {
	Amount    float64       // points
	Attacker  core.PlayerID // a known player, or 0
	Kind      Kind
	Weapon    Weapon
	BodyPart  BodyPart
	Direction geom.Vec   // for the victim's damage indicator; passed on as it is
	Life      LifeNumber // if not 0, the hit lands only on this life of the victim's
}

// Damage deals a hit, and returns the event that it raised.
//
// A hit is refused if it is meant for another life, if the victim is dead,
// recovering or in god mode, if it comes from a teammate while friendly fire
// is off, or if it is a fall under the shield. Otherwise it is multiplied, put
// to the arbiters, and taken from armour and then from health. A hit that comes
// to 0 is not credited: it changes nothing, and returns the zero Damaged.
func (h Players) Damage(victim core.PlayerID, hit Hit) (Damaged, error) {
	b := h.book
	p, err := b.admit(victim, cmp.Or(
		checkAmount("amount", hit.Amount, MaxAmount),
		b.checkCulprit("attacker", hit.Attacker),
		checkName("kind", string(hit.Kind)),
		checkName("weapon", string(hit.Weapon)),
		checkName("body part", string(hit.BodyPart)),
		checkVec("direction", hit.Direction),
	))
	if err != nil {
		return Damaged{}, err
	}
	return b.strike(p, hit)
}

func (b *book) checkCulprit(field string, id core.PlayerID) error {
	if _, known := b.teamOf(id); id != 0 && !known {
		return core.ErrUnknownPlayer.Because("%s is %d, and must be 0 or a known player", field, id)
	}
	return nil
}

func (b *book) strike(p *player, hit Hit) (Damaged, error) {
	if err := cmp.Or(b.immunity(p, hit), b.world.checkRoomForHit()); err != nil {
		return Damaged{}, err
	}
	hit.Life = p.life.Number
	hit.Amount = b.rules.multiply(hit)
	amount, err := b.arbitrate(p.id, hit)
	if err != nil || amount == 0 {
		return Damaged{}, err
	}
	return b.credit(p, hit, toPoints(amount)), nil
}

func (b *book) immunity(p *player, hit Hit) error {
	switch {
	case hit.Life != 0 && hit.Life != p.life.Number:
		return core.ErrStaleLife
	case p.life.Phase.IsDead():
		return core.ErrDead
	case p.life.Phase == Recovering:
		return core.ErrRecovering
	case p.state.GodMode:
		return core.ErrGodMode
	case !b.rules.friendlyFire && b.teammates(p, hit.Attacker):
		return core.ErrFriendlyFire
	case hit.Kind == Fall && p.life.Flags.Has(FallShield):
		return core.ErrFallShield
	}
	return nil
}

func (b *book) teammates(victim *player, attacker core.PlayerID) bool {
	team, _ := b.teamOf(attacker)
	return attacker != victim.id && team != NoTeam && team == victim.team
}

func (b *book) credit(p *player, hit Hit, amount Points) Damaged {
	next := b.draft(p)
	var absorbed Points
	if hit.Kind != Fall {
		absorbed = min(amount, next.Armour)
	}
	next.Armour -= absorbed
	next.Health.lose(amount - absorbed)
	next.LastHit = LastHit{Attacker: hit.Attacker, Amount: amount, Kind: hit.Kind, BodyPart: hit.BodyPart}

	hit.Amount = amount.Float()
	damaged := Damaged{
		Victim: p.id, Hit: hit, Absorbed: absorbed.Float(),
		Health: next.Health.Value.Float(), MaxHealth: next.Health.Max.Float(), Lethal: next.Health.Value == 0,
	}
	var event core.Event = damaged
	b.journal.Record(event)
	b.world.announceHit(p.id, hit.Attacker, event)
	if b.cluster != nil {
		b.cluster.NoteHit(damaged)
	}
	if damaged.Lethal {
		b.die(p, next, Death{Killer: hit.Attacker, Cause: Cause(hit.Kind), Weapon: hit.Weapon}, ReasonDamage)
	} else {
		b.commit(p, next, ReasonDamage)
	}
	return damaged
}
