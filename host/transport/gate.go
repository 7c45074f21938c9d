package transport

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/tlsconfig"
)

// Config sets up a [Gate]. The zero value admits anybody, and so listens on loopback only.
type Config struct {
	// TLS has the server's certificate.
	TLS *tls.Config
	// ResetSecret makes the key of QUIC's stateless resets. It must be the same after a restart.
	// By default it is the private key of the first certificate, which a renewal may change.
	ResetSecret string
	// Authenticate returns whose a token is, or refuses it. It runs on many
	// goroutines at once. Its error must not quote the token.
	Authenticate func(token string) (subject string, err error)
	// OnRefused is told of a connection that did not get in, on any goroutine.
	OnRefused func(from net.Addr, err error)
	Limits    Limits
}

// Gate counts and authenticates the connections of any number of listeners. Use [NewGate].
type Gate struct {
	config     Config
	arrivals   chan *Conn
	selfSigned tlsconfig.SelfSigned

	mutex     sync.Mutex
	count     int
	byNetwork map[netip.Prefix]int
}

// NewGate returns a gate, or names the limit that is wrong.
func NewGate(config Config) (*Gate, error) {
	config.Limits = config.Limits.withDefaults()
	if err := config.Limits.validate(); err != nil {
		return nil, err
	}
	return &Gate{config: config, arrivals: make(chan *Conn, config.Limits.MaxConnections), byNetwork: map[netip.Prefix]int{}}, nil
}

// Arrivals has the connections that got in. Whoever takes one must close it.
func (g *Gate) Arrivals() <-chan *Conn { return g.arrivals }

// Limits returns the limits in force, with the defaults filled in.
func (g *Gate) Limits() Limits { return g.config.Limits }

// ResetSecret returns [Config.ResetSecret].
func (g *Gate) ResetSecret() string { return g.config.ResetSecret }

// Authenticates reports whether a client needs a token.
func (g *Gate) Authenticates() bool { return g.config.Authenticate != nil }

// SelfSigned returns the certificate of QUIC and WebTransport listeners, which always encrypt, for a gate without TLS.
// It is replaced once it is a week old.
func (g *Gate) SelfSigned() (*tls.Certificate, error) { return g.selfSigned.At(time.Now()) }

// CertificateHash returns the SHA-256 of [Gate.SelfSigned], for a page's serverCertificateHashes.
func (g *Gate) CertificateHash() (hash [sha256.Size]byte, err error) {
	certificate, err := g.SelfSigned()
	if err != nil {
		return hash, err
	}
	return sha256.Sum256(certificate.Certificate[0]), nil
}

// Bind returns the address that a listener may bind for host:port, and a copy
// of the TLS configuration, or nil. It refuses any address but loopback with
// [ErrUnsafe], unless the gate has both TLS and authentication.
func (g *Gate) Bind(address string) (netip.AddrPort, *tls.Config, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return netip.AddrPort{}, nil, err
	}
	if !resolved.IP.IsLoopback() && (g.config.TLS == nil || g.config.Authenticate == nil) {
		return netip.AddrPort{}, nil, ErrUnsafe.Because("%s is not a loopback address, so it needs a TLS certificate and a key for join tokens", address)
	}
	return resolved.AddrPort(), g.config.TLS.Clone(), nil
}

// Reserve counts a new connection, before its handshake, or refuses it with
// [core.ErrLimit]. The listener calls release once, when the connection has ended.
func (g *Gate) Reserve(from net.Addr) (release func(), err error) {
	network := networkOf(from)
	if err := g.add(network, 1); err != nil {
		g.Refuse(from, err)
		return nil, err
	}
	return func() { _ = g.add(network, -1) }, nil
}

func (g *Gate) add(network netip.Prefix, change int) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch limits := g.config.Limits; {
	case g.count+change > limits.MaxConnections:
		return core.ErrLimit.Because("the server has its %d connections", limits.MaxConnections)
	case network.IsValid() && g.byNetwork[network]+change > limits.MaxPerAddress:
		return core.ErrLimit.Because("%v has its %d connections", network, limits.MaxPerAddress)
	}
	g.count += change
	if g.byNetwork[network] += change; g.byNetwork[network] == 0 {
		delete(g.byNetwork, network)
	}
	return nil
}

// networkOf returns the addresses that count as one peer's, or the zero value for loopback.
func networkOf(from net.Addr) (network netip.Prefix) {
	endpoint, _ := netip.ParseAddrPort(from.String())
	if address := endpoint.Addr().Unmap(); !address.IsLoopback() {
		network, _ = address.Prefix(min(address.BitLen(), 64))
	}
	return network
}

// Refuse reports a connection that a listener turned away.
func (g *Gate) Refuse(from net.Addr, err error) {
	if g.config.OnRefused != nil {
		g.config.OnRefused(from, err)
	}
}

func (g *Gate) authenticate(token []byte) (string, error) {
	if g.config.Authenticate == nil {
		return "", nil
	}
	subject, err := g.config.Authenticate(string(token))
	if err != nil || subject == "" {
		return "", ErrUnauthorized.Because("%v", cmp.Or[any](err, "the token has no subject"))
	}
	return subject, nil
}
