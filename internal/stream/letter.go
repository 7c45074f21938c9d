package stream

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/wire"
)

// letter is one message on its way to any number of viewers. It is encoded
// once for all wire players, and copied once for all direct players.
type letter struct {
	draft wire.Message // reused for the next letter of its kind
	copy  func(wire.Message) wire.Message
	bytes []byte
	typed wire.Message
	busy  *dense.Set[roster.Slot]
}

// drafts is where letters are composed, so that sending to wire players allocates nothing.
type drafts struct {
	letter letter
	busy   dense.Set[roster.Slot] // the viewers that the next tick must serve
	byKind [256]struct {
		draft wire.Message
		copy  func(wire.Message) wire.Message
	}
}

// compose returns a letter that is good until the next one.
func compose[M any, Pointer interface {
	*M
	wire.Message
}](d *drafts, message M) *letter {
	kind := &d.byKind[Pointer(nil).Kind()]
	if kind.draft == nil {
		kind.draft = Pointer(new(M))
		kind.copy = func(draft wire.Message) wire.Message {
			copied := *draft.(Pointer)
			return detach(Pointer(&copied))
		}
	}
	*kind.draft.(Pointer) = message
	d.letter = letter{draft: kind.draft, copy: kind.copy, bytes: d.letter.bytes[:0], busy: &d.busy}
	return &d.letter
}

// detach gives a copied message its own slices, so that the host may keep it or change it.
func detach(message wire.Message) wire.Message {
	switch m := message.(type) {
	case *wire.Create:
		m.State = m.Clone()
	case *wire.Seats:
		m.Occupants = slices.Clone(m.Occupants)
	case *wire.Wheels:
		m.Wheels = slices.Clone(m.Wheels)
	case *wire.Custom:
		m.Data = slices.Clone(m.Data)
	}
	return message
}

func (l *letter) encoded() []byte {
	if len(l.bytes) == 0 {
		l.bytes = wire.Append(l.bytes, l.draft)
	}
	return l.bytes
}

// putIn adds the letter to one of a viewer's outboxes.
func (l *letter) putIn(v *viewer, box *outbox) {
	switch l.busy.Add(v.slot); {
	case v.phase >= cutOff:
	case v.direct:
		if l.typed == nil {
			l.typed = l.copy(l.draft)
		}
		box.typed.items = append(box.typed.items, l.typed)
	default:
		box.bytes.items = append(box.bytes.items, l.encoded()...)
	}
}

// tell sends a letter reliably to one viewer.
func (v *viewer) tell(l *letter) { l.putIn(v, &v.reliable) }

// tellLater is tell behind the changes of the coming or current tick.
func (v *viewer) tellLater(l *letter) { l.putIn(v, &v.extras().trailing) }

// hint sends a letter to one viewer on the unreliable channel.
func (v *viewer) hint(l *letter) { l.putIn(v, &v.extras().unreliable) }

func (s *Streamer) broadcast(viewers []roster.Slot, l *letter) { s.broadcastExcept(nobody, viewers, l) }

func (s *Streamer) broadcastExcept(skipped roster.Slot, viewers []roster.Slot, l *letter) {
	for _, slot := range viewers {
		if slot != skipped {
			s.viewers[slot].tell(l)
		}
	}
}
