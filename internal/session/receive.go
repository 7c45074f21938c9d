package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/wire"
)

// bytesPerMessage is how much of a packet counts as one more message against the rate.
const bytesPerMessage = 256

// Receive decodes a packet and makes its calls. It returns the first refusal
// that a client which follows the protocol never gets.
func (g *Gate) Receive(id core.PlayerID, packet []byte) error {
	p, err := g.FindLocal(id)
	if err != nil {
		return err
	}
	messages, err := g.decode(p, packet)
	for _, message := range messages {
		_, refusal := g.dispatch(p, message)
		if refusal != nil && err == nil && isFault(refusal) {
			err = refusal
		}
	}
	return err
}

// decode returns all of a packet's messages, or none. The limits come before the work of decoding.
func (g *Gate) decode(p *roster.Player, packet []byte) ([]wire.Message, error) {
	whole := wire.Answer{Request: core.RequestPacket}
	limit := g.Welcome.MaxPacket
	if err := g.charge(p, core.RequestPacket, 1+min(len(packet), limit)/bytesPerMessage); err != nil {
		return nil, err
	}
	if len(packet) > limit {
		return nil, g.report(p, whole, core.ErrTooLarge.Because("the packet has %d bytes, and MaxPacket is %d", len(packet), limit))
	}
	messages, err := g.decoder.Decode(packet)
	if err != nil || len(messages) == 0 {
		return nil, g.report(p, whole, err)
	}
	if len(messages) > 1 {
		if err := g.charge(p, core.RequestPacket, len(messages)-1); err != nil {
			return nil, err
		}
	}
	if g.Views.Connections.Greeted(p.Row) {
		return messages, nil
	}
	hello, first := messages[0].(*wire.Hello)
	if !first {
		return nil, g.report(p, whole, core.ErrHelloRequired)
	}
	if _, err := g.dispatch(p, hello); err != nil {
		return nil, err
	}
	return messages[1:], nil
}

func isFault(refusal error) bool {
	switch core.CodeOf(refusal) {
	case core.ErrNotFinite, core.ErrOutOfRange, core.ErrNegative, core.ErrBadRotation, core.ErrInvalid, core.ErrVersionMismatch:
		return true
	default:
		return false
	}
}
