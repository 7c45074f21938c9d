package remote

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/wire"
)

// steerMark starts the body of a [session.Steer]. Any other body is one message of the protocol.
const steerMark = 0

// encodeRequest returns a request's body, or refuses the values of a typed call that encoding would make valid.
func encodeRequest(request session.Request) ([]byte, error) {
	if steer, is := request.(*session.Steer); is {
		_, err := steer.Input.Clamp()
		c := pack.Writer([]byte{steerMark}, 0)
		packSteer(&c, steer)
		return c.Bytes, err
	}
	if err := validate(request); err != nil {
		return nil, err
	}
	return wire.Append(nil, request.(wire.Message)), nil
}

func validate(request session.Request) error {
	switch m := request.(type) {
	case *wire.Motion:
		return cmp.Or(m.Validate(), m.Relative.Validate())
	case *wire.AssemblyMotion:
		err := validate(&m.Root)
		for _, member := range m.Members {
			err = cmp.Or(err, bounds.CheckPosition("a member's position", member.Position), bounds.CheckRotation(member.Rotation))
		}
		return err
	case *wire.Walk:
		return bounds.CheckPosition("position", m.Position)
	case *wire.DamageReport:
		return m.State.Validate()
	case interface{ Validate() error }:
		return m.Validate()
	}
	return nil
}

// decodeRequest undoes encodeRequest. The request is borrowed from the decoder.
func decodeRequest(decoder *wire.Decoder, body []byte) (session.Request, error) {
	if len(body) > 0 && body[0] == steerMark {
		steer, c := &session.Steer{}, pack.Reader(body[1:], 0)
		packSteer(&c, steer)
		return steer, c.Err()
	}
	return decodeOne(decoder, body)
}

func decodeOne(decoder *wire.Decoder, encoded []byte) (wire.Message, error) {
	messages, err := decoder.Decode(encoded)
	if len(messages) != 1 {
		return nil, cmp.Or(err, core.ErrMalformed.Because("there are %d messages in place of one", len(messages)))
	}
	return messages[0], nil
}

func packSteer(c *pack.Coder, s *session.Steer) {
	in := &s.Input
	pack.Uint(c, &s.Vehicle)
	c.Floats(&in.Accelerate, &in.Right, &in.Lift, &in.Brake)
	c.Bools(&in.Jump, &s.Horn)
	pack.Int(c, &in.Shift)
}
