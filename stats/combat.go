package stats

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// Combat holds the teams and the damage settings of one [Ledger]. Changing
// them raises no event. Every multiplier is in 0..[MaxMultiplier], and starts at 1.
type Combat struct{ book *book }

// Team is the host's number for a team.
type Team uint32

// NoTeam is every player's team at first. It makes nobody teammates.
const NoTeam Team = 0

type rules struct {
	friendlyFire     bool
	global, headshot float64
	kinds            multipliers[Kind]
	weapons          multipliers[Weapon]
	arbiters         []ownedArbiter // in the order that they were added
	lastArbiter      ArbiterID
}

func defaultRules() rules {
	return rules{friendlyFire: true, global: 1, headshot: 1, kinds: multipliers[Kind]{}, weapons: multipliers[Weapon]{}}
}

func (r *rules) multiply(hit Hit) float64 {
	amount := hit.Amount * r.global * r.kinds.of(hit.Kind) * r.weapons.of(hit.Weapon)
	if hit.BodyPart == Head {
		amount *= r.headshot
	}
	return min(amount, MaxAmount)
}

// SetTeam puts a player in a team.
func (c Combat) SetTeam(id core.PlayerID, team Team) error {
	p, unknown := c.book.find(id)
	return c.configure(cmp.Or(c.book.journal.CheckNotFrozen(), unknown), func() {
		p.team = team
		c.book.world.record(id, entity.Ties)
	})
}

// Team returns a player's team, and whether the player is known.
func (c Combat) Team(id core.PlayerID) (Team, bool) { return c.book.teamOf(id) }

// SetFriendlyFire says whether teammates can hurt each other, as they can at
// first. Players can always hurt themselves.
func (c Combat) SetFriendlyFire(on bool) error {
	return c.configure(nil, func() { c.book.rules.friendlyFire = on })
}

// SetDamageMultiplier scales every hit.
func (c Combat) SetDamageMultiplier(multiplier float64) error {
	return c.configure(checkMultiplier(multiplier), func() { c.book.rules.global = multiplier })
}

// SetHeadshotMultiplier scales hits on the [Head].
func (c Combat) SetHeadshotMultiplier(multiplier float64) error {
	return c.configure(checkMultiplier(multiplier), func() { c.book.rules.headshot = multiplier })
}

// SetKindMultiplier scales hits of one kind.
func (c Combat) SetKindMultiplier(kind Kind, multiplier float64) error {
	return c.book.rules.kinds.set(c, "kind", kind, multiplier)
}

// SetWeaponMultiplier scales hits from one weapon.
func (c Combat) SetWeaponMultiplier(weapon Weapon, multiplier float64) error {
	return c.book.rules.weapons.set(c, "weapon", weapon, multiplier)
}

func (c Combat) configure(invalid error, change func()) error {
	err := cmp.Or(c.book.journal.CheckNotInCallback(), invalid)
	if err == nil {
		change()
	}
	return err
}

func checkMultiplier(multiplier float64) error {
	return checkAmount("multiplier", multiplier, MaxMultiplier)
}

// multipliers holds only those that are not 1.
type multipliers[Name ~string] map[Name]float64

func (m multipliers[Name]) of(name Name) float64 {
	if multiplier, set := m[name]; set {
		return multiplier
	}
	return 1
}

func (m multipliers[Name]) set(c Combat, field string, name Name, multiplier float64) error {
	invalid := cmp.Or(checkName(field, string(name)), checkMultiplier(multiplier))
	if limit := c.book.config.MaxMultipliers; invalid == nil && multiplier != 1 && m.of(name) == 1 && len(m) >= limit {
		invalid = core.ErrLimit.Because("MaxMultipliers is %d, and as many are set by %s", limit, field)
	}
	return c.configure(invalid, func() {
		if multiplier == 1 {
			delete(m, name)
		} else {
			m[name] = multiplier
		}
	})
}
