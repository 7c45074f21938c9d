package transport_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool/host/transport"
)

// A gate with no certificate and no authentication serves this machine alone. Packages quic and websocket listen through one.
func Example() {
	gate, err := transport.NewGate(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	_, _, local := gate.Bind("127.0.0.1:7777")
	_, _, public := gate.Bind("0.0.0.0:7777")
	fmt.Println(local == nil, public == nil)
	// Output: true false
}
