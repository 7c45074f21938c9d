package main

import (
	"context"
	"io"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

type webSocketNetwork struct{}

func (webSocketNetwork) listen(address string, accept func(link)) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	upgrade := func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			accept(webSocketLink{conn})
		}
	}
	go func() { _ = http.Serve(listener, http.HandlerFunc(upgrade)) }() // until the program ends
	return nil
}

func (webSocketNetwork) dial(address string) (link, error) {
	conn, _, err := websocket.Dial(context.Background(), "ws://"+address, nil)
	return webSocketLink{conn}, err
}

type webSocketLink struct{ conn *websocket.Conn }

func (l webSocketLink) send(packet []byte) error {
	return l.conn.Write(context.Background(), websocket.MessageBinary, packet)
}

func (l webSocketLink) receive() (int, error) {
	_, message, err := l.conn.Reader(context.Background())
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(io.Discard, message)
	return int(size), err
}
