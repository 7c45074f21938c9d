package dedicated

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/motorpool/motorpool/host/token"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
	"github.com/motorpool/motorpool/host/webtransport"
)

func (s *server) makeGate(ctx context.Context) (*transport.Gate, error) {
	config := transport.Config{Limits: s.Connections, OnRefused: func(from net.Addr, err error) {
		s.metrics.TurnedAway(err)
		s.Log.Warn("connection refused", "from", from, "cause", err)
	}}
	config.Limits.MaxPacket = s.World.Limits.MaxPacket
	if (s.Certificate == "") != (s.CertificateKey == "") {
		return nil, errors.New("-cert and -cert-key go together")
	}
	if s.Certificate != "" {
		var err error
		if config.TLS, err = loadCertificate(ctx, s.Certificate, s.CertificateKey, s.Log); err != nil {
			return nil, err
		}
	}
	if s.TokenKey != "" {
		key, err := token.LoadKey(s.TokenKey)
		if err != nil {
			return nil, err
		}
		config.Authenticate = key.Verify
		// An expired token is a secret that follows from the key alone, and so outlasts any certificate.
		if config.ResetSecret, err = key.Issue("stateless reset", time.Unix(1, 0)); err != nil {
			return nil, err
		}
	}
	return transport.NewGate(config)
}

// listen opens one port for both TCP and UDP.
func (s *server) listen(ctx context.Context) (*transport.Gate, net.Addr, error) {
	gate, err := s.makeGate(ctx)
	if err != nil {
		return nil, nil, err
	}
	for tries := 1; ; tries++ {
		tcp, err := websocket.Listen(s.Listen, gate, s.Origins...)
		if errors.Is(err, transport.ErrUnsafe) {
			return nil, nil, fmt.Errorf("%w: give -cert, -cert-key and -token-key", err)
		} else if err != nil {
			return nil, nil, err
		}
		udp, err := webtransport.Listen(tcp.Addr().String(), gate, s.Origins...)
		if err == nil {
			s.closers = append(s.closers, tcp.Close, udp.Close)
			return gate, tcp.Addr(), nil
		}
		if _ = tcp.Close(); tries == 10 || !strings.HasSuffix(s.Listen, ":0") { // a port that the system chose may be free for TCP only
			return nil, nil, err
		}
	}
}

func (s *server) serveMetrics() error {
	if s.Metrics == "" {
		return nil
	}
	if host, _, _ := net.SplitHostPort(s.Metrics); !transport.IsLoopback(host) {
		return transport.ErrUnsafe.Because("metrics have no password, so their address must be on loopback, such as 127.0.0.1:9090")
	}
	listener, err := net.Listen("tcp", s.Metrics)
	if err != nil {
		return err
	}
	web := &http.Server{Handler: s.metrics.Handler(), ReadTimeout: 5 * time.Second, WriteTimeout: 5 * time.Second, MaxHeaderBytes: 16 << 10}
	go func() { _ = web.Serve(listener) }() // it ends when it is closed
	s.closers = append(s.closers, web.Close)
	s.Log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return nil
}
