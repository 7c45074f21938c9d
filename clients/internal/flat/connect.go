//go:build !wasm

package flat

import (
	"github.com/motorpool/motorpool/clients/internal/connection"
	"github.com/motorpool/motorpool/core"
)

// Connect starts to connect a new client to a server at quic://HOST:PORT, wss://HOST or ws://HOST, and does not wait.
// Its frames then carry the packets. A later frame has [Welcomed] or, within 10 s, [Disconnected].
// The token is empty for a server that asks for none. The certificates are empty to trust the system's, or else PEM text.
// [FreeClient] then waits for the server to hear of the end, half a second at most.
func Connect(handle ClientHandle, address, token, certificates string) error {
	return useClient(handle, func(c *client) error {
		if c.link != nil || c.frame.hasBuilt() {
			return core.ErrInvalid.Because("a client connects once, before its first frame; make a new one")
		}
		opened, err := connection.Open(address, token, certificates)
		if err != nil {
			return err
		}
		c.link = opened
		c.sendToLink() // the hello, as the game's first frame may be long in coming
		return nil
	})
}
