package stats

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
)

// raisePerLife scales a recovery's raise, which counts microseconds, to the narrower life numbers. It allows for a new life in every tick.
const raisePerLife = 10_000

// cluster is what a ledger needs to know of the other nodes.
type cluster interface {
	// Team returns the team of a player on any node, and whether there is such a player.
	Team(core.PlayerID) (Team, bool)
	// NoteHit is told of each hit that is credited here.
	NoteHit(Damaged)
	// An owner has the same name on every node, and not the same id.
	OwnerName(core.OwnerID) string
	OwnerID(name string) core.OwnerID
}

// Travel lets the players of a ledger from [Embed] move between the nodes of a cluster. Game code does not need it.
//
//nolint:revive // only the world's own parts may move players
func Travel(l *Ledger, others cluster) travel {
	l.book.cluster = others
	return travel{l.book}
}

type travel struct{ book *book }

// Write codes a player's stats: whole for a new owner, and otherwise for a guest.
func (t travel) Write(c *pack.Coder, id core.PlayerID, whole bool) {
	if p := t.book.players[id]; c.Flag(p != nil) {
		sent := traveller{player: *p}
		for _, owner := range p.shields {
			sent.shieldNames = append(sent.shieldNames, t.book.cluster.OwnerName(owner))
		}
		sent.pack(c, whole)
	}
}

// Read decodes what Write coded, and changes nothing. put stores it for a player who has a row.
// raise is 0, or after a recovery what to add to each revision. saved is for a player who gets no row.
func (t travel) Read(c *pack.Coder, id core.PlayerID, whole bool) (put func(guest bool, raise uint64), saved core.Option[Saved]) {
	if !c.Flag(false) || t.book.config.Off {
		return func(bool, uint64) {}, saved
	}
	read := &traveller{player: player{id: id, phaseEnds: never, slot: unscheduled}}
	read.pack(c, whole)
	now := read.state.at(t.book.now())
	return func(guest bool, raise uint64) { t.put(read, guest, raise) }, core.Some(now.save())
}

func (t travel) put(read *traveller, guest bool, raise uint64) {
	b, p := t.book, &read.player
	p.guest = guest
	p.state.Revision += core.Revision(raise)
	p.state.Authority += core.Revision(raise)
	p.life.Revision += core.Revision(raise)
	p.life.Number += LifeNumber(raise / raisePerLife)
	for _, name := range read.shieldNames {
		p.shields = append(p.shields, b.cluster.OwnerID(name))
	}
	if old := b.players[p.id]; old != nil {
		b.agenda.place(old, never)
		if old.state.Revision != p.state.Revision {
			b.world.record(p.id, entity.Stats)
		}
		if old.life != p.life {
			b.world.record(p.id, entity.Life)
		}
	}
	b.players[p.id] = p
	if !guest {
		b.schedule(p)
	}
}

// Release makes a player a guest, whose regeneration and phases are another node's to announce.
func (t travel) Release(id core.PlayerID) {
	if p := t.book.players[id]; p != nil {
		p.guest = true
		t.book.agenda.place(p, never)
	}
}

// Drop forgets a guest.
func (t travel) Drop(id core.PlayerID) { delete(t.book.players, id) }

// NextLife returns the life number that a player would come back with.
func (t travel) NextLife(id core.PlayerID) LifeNumber {
	if p := t.book.players[id]; p != nil {
		return p.life.next()
	}
	return t.book.departed.peek(id)
}

// NoteLife remembers the [travel.NextLife] of a player who has left another node.
func (t travel) NoteLife(id core.PlayerID, number LifeNumber) {
	t.book.departed.remember(id, max(number, t.book.departed.peek(id)), t.book.now())
}

// RaiseLife brings a newcomer's life up to the number that any node remembers.
func (t travel) RaiseLife(id core.PlayerID) {
	number := t.book.departed.take(id)
	if p := t.book.players[id]; p != nil && p.life.Number < number {
		p.life.Number = number
		p.life.Revision++
		t.book.world.record(id, entity.Life)
	}
}

// traveller is a player on the way between two ledgers.
type traveller struct {
	player
	shieldNames []string
}

func (t *traveller) pack(c *pack.Coder, whole bool) {
	t.state.pack(c)
	t.life.Pack(c)
	pack.Uint(c, &t.team)
	if !whole {
		return
	}
	pack.List(c, &t.shieldNames, func(name *string) { pack.Text(c, name) })
	pack.Int(c, &t.grace)
	if c.Flag(t.phaseEnds != never) {
		c.Times(&t.phaseEnds)
	}
	if slices.Contains([]Phase{Alive, Dead}, t.life.Phase) != (t.phaseEnds == never) {
		c.Check(core.ErrInvalid.Because("the phase %v is at odds with its deadline", t.life.Phase))
	}
}

func (s *State) pack(c *pack.Coder) {
	c.Times(&s.Time)
	s.Health.pack(c)
	s.Stamina.pack(c)
	c.Bools(&s.Halted, &s.GodMode)
	pack.Int(c, &s.Armour, &s.LastHit.Amount)
	pack.Uint(c, &s.LastHit.Attacker)
	pack.Text(c, &s.LastHit.Kind)
	pack.Text(c, &s.LastHit.BodyPart)
	pack.Uint(c, &s.Revision, &s.Authority)
	pack.Uint(c, &s.Applied)
	if c.Reading() {
		c.Check(s.save().Validate())
	}
}

func (p *PoolState) pack(c *pack.Coder) {
	pack.Int(c, &p.Value, &p.Max, &p.RegenStep)
	pack.Int(c, &p.RegenDelay, &p.Wait)
	c.Bools(&p.RegenEnabled)
	c.Check(checkDuration("the wait for regeneration", p.Wait))
}

// Pack codes the life for another node of a cluster. Only a World can call it.
func (l *Life) Pack(c *pack.Coder) {
	pack.Uint(c, &l.Phase)
	pack.Uint(c, &l.Flags)
	pack.Uint(c, &l.Number)
	pack.Uint(c, &l.Revision)
	pack.Uint(c, &l.Death.Killer)
	pack.Text(c, &l.Death.Cause)
	pack.Text(c, &l.Death.Weapon)
	c.Vecs(&l.Death.Impulse)
	c.Check(core.CheckRange("phase", float64(l.Phase), 0, float64(Recovering)))
}
