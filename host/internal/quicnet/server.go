package quicnet

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"golang.org/x/net/ipv4"

	"github.com/motorpool/motorpool/host/internal/tlsconfig"
	"github.com/motorpool/motorpool/host/transport"
)

// Service takes the connections of one protocol.
type Service struct {
	Protocol
	// Open returns a new connection's link before ctx ends. After an error it has closed the connection, or will soon.
	Open func(ctx context.Context, conn *quicgo.Conn) (transport.Link, error)
}

// Plain is the protocol with nothing between the link and QUIC.
var Plain = Service{Protocol{Name: transport.Protocol, Streams: 1}, openPlain}

func openPlain(ctx context.Context, conn *quicgo.Conn) (transport.Link, error) {
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		_ = conn.CloseWithError(0, string(transport.ErrTimeout))
		return nil, transport.ErrTimeout.Because("the client opened no stream")
	}
	return NewLink(conn, stream, conn), nil
}

// Server is a UDP socket that passes connections to a gate.
type Server struct {
	socket   *net.UDPConn
	endpoint *quicgo.Transport
	gate     *transport.Gate
	services map[string]Service // by ALPN name
}

type deadlineKey struct{}

// Listen serves a gate with what its Bind has returned.
func Listen(at netip.AddrPort, security *tls.Config, gate *transport.Gate, services ...Service) (*Server, error) {
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	s := &Server{socket: socket, gate: gate, services: map[string]Service{}}
	s.endpoint = &quicgo.Transport{
		Conn:                &batchedSocket{UDPConn: socket, batches: ipv4.NewPacketConn(socket)},
		ConnectionIDLength:  connectionIDLength,
		StatelessResetKey:   resetKey(gate.ResetSecret(), security, socket.LocalAddr()),
		VerifySourceAddress: func(net.Addr) bool { return true }, // or forged addresses could use up the gate
		ConnContext:         s.reserve,
	}
	if security == nil {
		security = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return gate.SelfSigned() }}
	}
	var names []string
	var streams, uniStreams int64 // QUIC grants them before it knows the protocol
	for _, service := range services {
		s.services[service.Name] = service
		names = append(names, service.Name)
		streams, uniStreams = max(streams, service.Streams), max(uniStreams, service.UniStreams)
	}
	limits := gate.Limits()
	config := settings(limits.Timeout*3/2+time.Second, uniStreams) // past the wait for a ping, and then for its answer
	config.MaxIncomingStreams = streams
	config.HandshakeIdleTimeout = limits.HandshakeTimeout / 2 // the whole may take twice that
	listener, err := s.endpoint.Listen(tlsconfig.WithProtocol(security, names...), config)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	go s.accept(listener)
	return s, nil
}

func (s *Server) reserve(ctx context.Context, client *quicgo.ClientInfo) (context.Context, error) {
	release, err := s.gate.Reserve(client.RemoteAddr)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, release)
	return context.WithValue(ctx, deadlineKey{}, time.Now().Add(s.gate.Limits().HandshakeTimeout)), nil
}

func (s *Server) accept(listener *quicgo.Listener) {
	for {
		conn, err := listener.Accept(context.Background())
		if err != nil {
			return
		}
		go s.admit(conn)
	}
}

func (s *Server) admit(conn *quicgo.Conn) {
	deadline, _ := conn.Context().Value(deadlineKey{}).(time.Time)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	link, err := s.services[conn.ConnectionState().TLS.NegotiatedProtocol].Open(ctx, conn) // on QUIC, TLS fails unless one is agreed
	if err != nil {
		s.gate.Refuse(conn.RemoteAddr(), err)
		return
	}
	s.gate.Admit(ctx, link)
}

// Addr returns the address that is bound.
func (s *Server) Addr() net.Addr { return s.socket.LocalAddr() }

// Close frees the socket, and cuts off its connections.
func (s *Server) Close() error { return errors.Join(s.endpoint.Close(), s.socket.Close()) }
