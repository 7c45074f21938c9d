package view

import (
	"encoding/binary"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// redactor takes hidden players out of a viewer's reliable output. Messages are composed once for all
// viewers, so this comes last. One task of the pass owns it.
type redactor struct {
	secrets *Secrets
	viewer  entity.Row
	decoder wire.Decoder
	unread  []byte
}

// redactOutbox goes through what has been added to a viewer's outbox since it was last sealed.
func (r *redactor) redactOutbox(v *viewer) {
	r.viewer = v.row
	r.redactRun(&v.outbox.reliable.Messages, int(v.outbox.reliable.ready))
	r.redactRun(&v.outbox.trailing, 0)
}

func (r *redactor) redactRun(run *frame.Messages, from int) {
	switch run.Forms {
	case frame.Typed:
		kept := run.Typed[:from]
		for _, message := range run.Typed[from:] {
			if message = r.redact(message); message != nil {
				kept = append(kept, message)
			}
		}
		run.Typed = kept
	case frame.Encoded:
		r.unread = append(r.unread[:0], run.Bytes[from:]...)
		run.Bytes = run.Bytes[:from]
		for rest := r.unread; len(rest) > 0; {
			var framed []byte
			framed, rest = wire.Split(rest, 0)
			run.Bytes = r.appendRedacted(run.Bytes, framed)
		}
	}
}

func (r *redactor) appendRedacted(to, framed []byte) []byte {
	if !r.mayNameHidden(framed) {
		return append(to, framed...)
	}
	r.decoder.Sender = wire.FromServer
	decoded, err := r.decoder.Decode(framed)
	if err != nil { // no client could read it either
		return to
	}
	switch message := r.redact(decoded[0]); message {
	case nil:
		return to
	case decoded[0]:
		return append(to, framed...)
	default:
		return wire.Append(to, message)
	}
}

// mayNameHidden spares most messages the decoding. It must let through all that redact has a case for.
func (r *redactor) mayNameHidden(framed []byte) bool {
	switch wire.Kind(framed[0]) {
	case new(wire.Create).Kind():
		_, width := binary.Uvarint(framed[1:])
		id, _ := binary.Uvarint(framed[1+width:])
		return r.secrets.crews[core.VehicleID(id)].has(r.hides)
	case new(wire.Seats).Kind(), new(wire.Authority).Kind(), new(wire.PlayerCreate).Kind(), new(wire.Stats).Kind(),
		new(wire.Life).Kind(), new(wire.Hit).Kind(), new(wire.HitConfirmed).Kind():
		return true
	}
	return false
}

func (r *redactor) hides(player core.PlayerID) bool {
	return player != 0 && r.secrets.hides(player, r.viewer)
}

func (r *redactor) hid(player core.PlayerID) bool { return r.secrets.hid(player, r.viewer) }

// redact returns a message itself, a copy without the hidden players, or nil if the viewer is not to get it.
func (r *redactor) redact(message wire.Message) wire.Message {
	switch m := message.(type) {
	case *wire.Create:
		if (crew{occupants: m.Occupants, holder: m.Holder}).has(r.hides) {
			return edited(m, func(m *wire.Create) { m.Occupants, m.Holder = without(m.Occupants, r.hides), unless(m.Holder, r.hides) })
		}
	case *wire.Seats:
		return r.redactSeats(m)
	case *wire.Authority:
		return r.redactAuthority(m)
	case *wire.PlayerCreate:
		if r.hides(m.State.LastHit.Attacker) || r.hides(m.Life.Death.Killer) {
			return edited(m, func(m *wire.PlayerCreate) {
				m.State.LastHit.Attacker, m.Life.Death.Killer = unless(m.State.LastHit.Attacker, r.hides), unless(m.Life.Death.Killer, r.hides)
			})
		}
	case *wire.Stats:
		if r.hides(m.State.LastHit.Attacker) {
			return edited(m, func(m *wire.Stats) { m.State.LastHit.Attacker = 0 })
		}
	case *wire.Life:
		if r.hides(m.Player) {
			return nil
		}
		if r.hides(m.Life.Death.Killer) {
			return edited(m, func(m *wire.Life) { m.Life.Death.Killer = 0 })
		}
	case *wire.Hit:
		if r.hides(m.Victim) {
			return nil
		}
		if r.hides(m.Attacker) {
			return edited(m, func(m *wire.Hit) { m.Attacker, m.Direction = 0, geom.Vec{} })
		}
	case *wire.HitConfirmed:
		if r.hides(m.Victim) {
			return nil
		}
	}
	return message
}

// redactSeats drops a message that only a hidden player caused.
func (r *redactor) redactSeats(m *wire.Seats) wire.Message {
	change := r.secrets.changed[m.Vehicle]
	if !change.Has(entity.Secrecy) && !(crew{occupants: m.Occupants}).has(r.hides) {
		return m
	}
	seen := without(m.Occupants, r.hides)
	if change.Has(entity.Secrecy) && !change.Has(entity.PublicSeats) && slices.Equal(seen, without(change.before.occupants, r.hid)) {
		return nil
	}
	return edited(m, func(m *wire.Seats) { m.Occupants = seen })
}

// redactAuthority lets every new epoch through, as the vehicle's motion goes by it.
func (r *redactor) redactAuthority(m *wire.Authority) wire.Message {
	change, holder := r.secrets.changed[m.Vehicle], unless(m.Holder, r.hides)
	if !change.Has(entity.Authority) && holder == unless(change.before.holder, r.hid) {
		return nil
	}
	if !change.before.has(r.hides) && !r.secrets.crews[m.Vehicle].has(r.hides) {
		return m
	}
	return edited(m, func(m *wire.Authority) {
		ownersDoing := m.Reason == vehicles.ReasonTeleport || m.Reason == vehicles.ReasonDestroyed || m.Reason == vehicles.ReasonSimulation
		if !ownersDoing {
			m.Reason = vehicles.ReasonOwner
		}
		m.Holder = holder
	})
}

// edited returns a changed copy, as direct players share their messages.
func edited[M any](message *M, edit func(*M)) *M {
	own := *message
	edit(&own)
	return &own
}

func unless(player core.PlayerID, hidden func(core.PlayerID) bool) core.PlayerID {
	if hidden(player) {
		return 0
	}
	return player
}

func without(occupants []occupancy.Occupant, hidden func(core.PlayerID) bool) []occupancy.Occupant {
	return slices.DeleteFunc(slices.Clone(occupants), func(o occupancy.Occupant) bool { return hidden(o.Player) })
}
