package stats

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// SetFlags raises or lowers any of Ghosted, Frozen and Invisible, which
// outlast a death. It is refused while a revive or respawn is pending.
func (h Players) SetFlags(id core.PlayerID, flags Flags, on bool) error {
	var invalid error
	if flags&^(Ghosted|Frozen|Invisible) != 0 {
		invalid = core.ErrInvalid.Because("flags is %d, and may hold only Ghosted, Frozen and Invisible", flags)
	}
	p, err := h.book.admitUnlessPending(id, invalid)
	if err == nil {
		h.book.setFlags(p, flags, on)
	}
	return err
}

// SetFallShield takes or gives up one owner's hold on a player's fall shield,
// which is up while any owner holds it. Death drops every hold. The call is
// allowed while the player is dead, and refused while a revive or respawn is pending.
func (l *Ledger) SetFallShield(id core.PlayerID, owner core.OwnerID, held bool) error {
	p, err := l.book.admitUnlessPending(id, nil)
	if err == nil {
		l.book.hold(p, owner, held)
	}
	return err
}

// DropOwner removes an owner's arbiters and its holds on fall shields, whatever
// phase the players are in and however full the journal is.
func (l *Ledger) DropOwner(owner core.OwnerID) error {
	b := l.book
	if err := b.journal.CheckNotInCallback(); err != nil {
		return err
	}
	b.rules.arbiters = slices.DeleteFunc(b.rules.arbiters, func(a ownedArbiter) bool { return a.owner == owner })
	var shielded []*player
	for _, p := range b.players {
		if !p.guest && slices.Contains(p.shields, owner) {
			shielded = append(shielded, p)
		}
	}
	slices.SortFunc(shielded, func(p, q *player) int { return cmp.Compare(p.id, q.id) })
	for _, p := range shielded {
		b.hold(p, owner, false)
	}
	return nil
}

func (b *book) hold(p *player, owner core.OwnerID, held bool) {
	p.shields = slices.DeleteFunc(p.shields, func(o core.OwnerID) bool { return o == owner })
	if held {
		p.shields = append(p.shields, owner)
	}
	b.refreshShield(p)
}

func (b *book) refreshShield(p *player) { b.setFlags(p, FallShield, len(p.shields) > 0) }

func (b *book) setFlags(p *player, flags Flags, on bool) {
	previous := p.life.Flags
	p.life.Flags &^= flags
	if on {
		p.life.Flags |= flags
	}
	if p.life.Flags != previous {
		p.life.Revision++
		b.world.record(p.id, entity.Life)
		b.journal.Record(FlagsChanged{Player: p.id, Flags: p.life.Flags, Previous: previous, Revision: p.life.Revision})
	}
}
