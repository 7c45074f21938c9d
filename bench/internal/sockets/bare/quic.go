package main

import (
	"context"
	"crypto/tls"
	"net/http/httptest"

	"github.com/quic-go/quic-go"

	"github.com/motorpool/motorpool/wire"
)

type quicNetwork struct{}

var quicProtocols = []string{"bare"}

func (quicNetwork) listen(address string, accept func(link)) error {
	web := httptest.NewTLSServer(nil) // for its certificate
	web.Close()
	security := &tls.Config{Certificates: web.TLS.Certificates, NextProtos: quicProtocols}
	listener, err := quic.ListenAddr(address, security, &quic.Config{EnableDatagrams: true})
	if err != nil {
		return err
	}
	go func() {
		for {
			conn, err := listener.Accept(context.Background())
			if err != nil {
				return
			}
			accept(quicLink{conn})
		}
	}()
	return nil
}

func (quicNetwork) dial(address string) (link, error) {
	security := &tls.Config{InsecureSkipVerify: true, NextProtos: quicProtocols}
	conn, err := quic.DialAddr(context.Background(), address, security, &quic.Config{EnableDatagrams: true})
	return quicLink{conn}, err
}

// quicLink sends everything as datagrams, which cost less than a stream.
type quicLink struct{ conn *quic.Conn }

func (l quicLink) send(packet []byte) error {
	return l.conn.SendDatagram(packet[:min(len(packet), wire.MaxUnreliable)])
}

func (l quicLink) receive() (int, error) {
	packet, err := l.conn.ReceiveDatagram(context.Background())
	return len(packet), err
}
