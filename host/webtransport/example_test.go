package webtransport_test

import (
	"context"
	"fmt"
	"log"

	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/webtransport"
)

// A client connects on loopback. Package hub turns such connections into players.
func Example() {
	gate, err := transport.NewGate(transport.Config{Authenticate: func(string) (string, error) { return "guest", nil }})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := webtransport.Listen("127.0.0.1:0", gate, "https://play.example.com")
	if err != nil {
		log.Fatal(err)
	}
	client, err := webtransport.Dial(context.Background(), "https://"+listener.Addr().String(), "", nil)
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
