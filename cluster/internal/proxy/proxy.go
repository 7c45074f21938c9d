// Package proxy forwards TCP connections on loopback, over a link that can be cut.
package proxy

import (
	"context"
	"net"
	"sync"
)

// Proxy forwards each connection to one address. Use [Listen].
type Proxy struct {
	listener net.Listener
	target   func() string
	stop     context.CancelFunc
	running  sync.WaitGroup

	mutex sync.Mutex
	whole chan struct{} // closed while the link carries bytes
}

// Listen starts a proxy on a port that the system picks. For each connection it asks for the target's
// host:port, which is "" while there is none.
func Listen(target func() string) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Proxy{listener: listener, target: target, stop: stop, whole: make(chan struct{})}
	close(p.whole)
	p.running.Go(func() { p.accept(ctx) })
	return p, nil
}

// Addr returns the host:port to connect to.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// Cut stops all bytes in both directions, and tells neither side, as a pulled cable does.
// What was sent meanwhile arrives after heal, which is called once.
func (p *Proxy) Cut() (heal func()) {
	whole := make(chan struct{})
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.whole = whole
	return func() { close(whole) }
}

// Close ends every connection.
func (p *Proxy) Close() {
	p.stop()
	_ = p.listener.Close()
	p.running.Wait()
}

func (p *Proxy) accept(ctx context.Context) {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		p.running.Go(func() { p.forward(ctx, client) })
	}
}

func (p *Proxy) forward(ctx context.Context, client net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	target := p.target()
	if target == "" {
		return
	}
	server, err := new(net.Dialer).DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	p.running.Go(func() {
		defer hangUp()
		p.copy(ctx, server, client)
	})
	p.copy(ctx, client, server)
}

func (p *Proxy) copy(ctx context.Context, to, from net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		count, readErr := from.Read(buffer)
		p.mutex.Lock()
		whole := p.whole
		p.mutex.Unlock()
		select {
		case <-whole:
		case <-ctx.Done():
			return
		}
		if _, err := to.Write(buffer[:count]); err != nil || readErr != nil {
			return
		}
	}
}
