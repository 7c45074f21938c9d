package connection

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/url"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

type dialer func(context.Context) (*transport.Conn, error)

// newDialer checks all that can be checked without the network.
func newDialer(address, token, certificates string) (dialer, error) {
	security, err := trusting(certificates)
	if err != nil {
		return nil, err
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "":
	case parsed.Scheme == "quic" && parsed.Port() != "":
		return func(ctx context.Context) (*transport.Conn, error) {
			return quic.Dial(ctx, parsed.Host, token, security)
		}, nil
	case parsed.Scheme == "ws" && security != nil:
		return nil, core.ErrInvalid.Because("certificates need wss://, as ws:// checks none")
	case parsed.Scheme == "ws" || parsed.Scheme == "wss":
		return func(ctx context.Context) (*transport.Conn, error) {
			return websocket.Dial(ctx, address, token, security)
		}, nil
	}
	return nil, core.ErrInvalid.Because("the address is %.100q, and must be quic://HOST:PORT, wss://HOST or ws://HOST", address)
}

// trusting returns nil for no certificates, which leaves the choice to the transport.
func trusting(certificates string) (*tls.Config, error) {
	if certificates == "" {
		return nil, nil
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM([]byte(certificates)) {
		return nil, core.ErrInvalid.Because("the certificates must be the text of a PEM file")
	}
	return &tls.Config{RootCAs: roots}, nil
}
