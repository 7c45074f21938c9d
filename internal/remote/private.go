package remote

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// privateStreams carries what is for one client alone to the node with its connection.
type privateStreams struct {
	*shared
	people *people

	decoder wire.Decoder
	resume  wire.Resume
	scratch []byte
}

// send reports whether a player is connected to another node, and if so passes a message on.
func (s *privateStreams) send(id core.PlayerID, channel core.Channel, build func() wire.Message) bool {
	e := s.connectedElsewhere(id)
	if e == nil {
		return false
	}
	s.scratch = wire.Append(s.scratch[:0], build())
	s.links.send(e.home, &private{id, e.opened, channel, s.scratch})
	return true
}

// Send implements [session.Cluster].
func (s *privateStreams) Send(to core.PlayerID, channel core.Channel, data []byte) bool {
	return s.send(to, channel, func() wire.Message { return &wire.Custom{Data: data} })
}

func (s *privateStreams) sendReading(_ entity.Row, driven sim.Driven) bool {
	return s.send(driven.Driver, core.Unreliable, func() wire.Message {
		if driven.Predicts {
			s.Spaces.FillResume(driven.Row, &s.resume)
			return &s.resume
		}
		dashboard := s.Spaces.DashboardMessage(driven.Row)
		return &dashboard
	})
}

func (s *privateStreams) confirm(hit *stats.Damaged) {
	s.send(hit.Attacker, core.Reliable, func() wire.Message {
		return &wire.HitConfirmed{Victim: hit.Victim, Amount: hit.Amount, BodyPart: hit.BodyPart, Lethal: hit.Lethal}
	})
}

func (s *privateStreams) receive(m *private) error {
	p := s.people.findConnection(m.player, m.opened)
	if p == nil {
		return nil
	}
	decoded, err := decodeOne(&s.decoder, m.encoded)
	switch message := decoded.(type) {
	case *wire.Custom:
		_ = s.Views.Connections.Send(p.Row, m.channel, message.Data) // a full backlog is reported as too slow
	case *wire.HitConfirmed:
		s.Views.Connections.ConfirmHit(p.Row, *message)
	case *wire.Dashboard:
		s.Views.SendDashboard(p.Row, *message)
	case *wire.Resume:
		s.Views.SendResume(p.Row, message.Vehicle, m.encoded)
	}
	return err
}
