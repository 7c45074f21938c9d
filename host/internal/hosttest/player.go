package hosttest

import (
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/replica"
)

// Player is a client with a replica, which a test runs frame by frame.
type Player struct {
	*replica.Replica
	Conn     *transport.Conn
	Received int              // bytes
	OnEvent  func(core.Event) // may be nil
	t        *testing.T
}

// Play connects a client, which says hello in its first frame.
func (kind Transport) Play(t *testing.T, address, token string) *Player {
	t.Helper()
	return &Player{Replica: Must(replica.New(replica.Config{})), Conn: kind.Connect(t, address, token), t: t}
}

// Frame takes what has arrived, and sends what is due.
func (p *Player) Frame() {
	p.t.Helper()
	for packet := range p.Conn.Received() {
		p.Received += len(packet)
		Check(p.t, p.Receive(packet))
	}
	for event := range p.Events() { // a full queue would refuse packets
		if p.OnEvent != nil {
			p.OnEvent(event)
		}
	}
	p.Tick()
	for packet := range p.Packets() {
		_ = p.Conn.Send(packet.Channel, packet.Data) // a failure shows in Conn.Err
	}
	p.Conn.Flush()
}

// Until runs frames until something is true, or ends the test.
func (p *Player) Until(what string, done func() bool) {
	p.t.Helper()
	Eventually(p.t, what, func() bool {
		p.Frame()
		return done()
	})
}
