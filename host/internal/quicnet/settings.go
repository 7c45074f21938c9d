// Package quicnet is what plain QUIC and WebTransport share: the socket, the connection's settings and the framing.
package quicnet

import (
	"time"

	quicgo "github.com/quic-go/quic-go"
)

const (
	// window is the most bytes of its streams that a peer can make us hold unread.
	window = 512 << 10
	// packetSize is QUIC's least, in bytes, and fits an MTU of 1,280. It stays there, as quic-go
	// never lowers a size that it has discovered, and so loses a client whose route narrows.
	packetSize = 1200
	// keepAlive holds a quiet connection open against the peer's own idle timeout, and through a NAT.
	keepAlive = 10 * time.Second
)

// Protocol is one that runs on QUIC.
type Protocol struct {
	Name       string // for ALPN
	Streams    int64  // bidirectional ones that a client opens
	UniStreams int64  // that each side opens
}

// settings allows the peer no bidirectional stream.
func settings(idleTimeout time.Duration, uniStreams int64) *quicgo.Config {
	config := &quicgo.Config{
		EnableDatagrams: true, MaxIncomingStreams: -1, MaxIncomingUniStreams: uniStreams,
		MaxStreamReceiveWindow: window, MaxConnectionReceiveWindow: window,
		InitialPacketSize: packetSize, DisablePathMTUDiscovery: true,
		MaxIdleTimeout: idleTimeout, KeepAlivePeriod: keepAlive,
		EnableStreamResetPartialDelivery: true, // webtransport-go requires it
	}
	if uniStreams == 0 {
		config.MaxIncomingUniStreams = -1 // 0 means quic-go's default
	}
	return config
}
