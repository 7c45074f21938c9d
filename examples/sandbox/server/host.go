package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"log"
	"net"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

const patience = time.Minute // with a tab that the browser has stalled

// Host runs the game behind a WebSocket on loopback. Use [Listen].
type Host struct {
	Scene  shared.Scene
	Token  string // for a tab to join with; without one, any page from this machine could
	Runner *runner.Runner

	listener *websocket.Listener
	hub      *hub.Hub
}

// Listen sets up the game, and takes a free port.
func Listen(kinds []shared.Kind) (*Host, error) {
	g, err := newGame(kinds, core.SystemClock())
	if err != nil {
		return nil, err
	}
	h := &Host{Scene: g.scene, Token: rand.Text()}
	gate, err := transport.NewGate(transport.Config{
		Authenticate: h.authenticate,
		Limits:       transport.Limits{HandshakeTimeout: patience, Timeout: patience},
	})
	if err != nil {
		return nil, err
	}
	h.hub = hub.New(g.world, gate.Arrivals(), hub.Config{
		HelloTimeout: patience,
		OnJoin:       func(id core.PlayerID, _ *transport.Conn) error { return g.players.join(id) },
	})
	h.Runner, err = runner.New(g.world, runner.Config{
		Rate: tickRate,
		Before: func() {
			h.hub.Receive()
			logFault(g.beforeTick())
		},
		OnEvent: func(event core.Event) {
			h.hub.Handle(event)
			logFault(g.handle(event))
		},
		After: func() {
			g.players.relay(h.hub.Queue)
			h.hub.Send()
		},
	})
	if err != nil {
		return nil, err
	}
	h.listener, err = websocket.Listen("127.0.0.1:0", gate)
	return h, err
}

// authenticate makes each connection a new player.
func (h *Host) authenticate(token string) (subject string, err error) {
	if subtle.ConstantTimeCompare([]byte(token), []byte(h.Token)) == 0 {
		return "", errors.New("the token is not this sandbox's")
	}
	return rand.Text(), nil
}

// Addr returns where the WebSocket is.
func (h *Host) Addr() net.Addr { return h.listener.Addr() }

// Run plays until ctx ends, and then tells every tab.
func (h *Host) Run(ctx context.Context) error {
	err := errors.Join(h.Runner.Run(ctx), h.listener.Close())
	h.hub.Close()
	return err
}

func logFault(err error) {
	if err != nil {
		log.Print(err)
	}
}
