package websocket_test

import (
	"context"
	"fmt"
	"log"

	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

// A client connects on loopback. Package hub turns such connections into players.
func Example() {
	gate, err := transport.NewGate(transport.Config{Authenticate: func(string) (string, error) { return "guest", nil }})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := websocket.Listen("127.0.0.1:0", gate)
	if err != nil {
		log.Fatal(err)
	}
	client, err := websocket.Dial(context.Background(), "ws://"+listener.Addr().String(), "", nil)
	if err != nil {
		log.Fatal(err)
	}
	arrival := <-gate.Arrivals()
	fmt.Println(arrival.Subject())
	client.Close(nil)
	arrival.Close(nil)
	_ = listener.Close()
	// Output: guest
}
