package transport_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/transport"
)

// The rate is high enough for a QUIC listener to read in batches.
func TestABusyServerGetsEveryPacketAndEveryGoodbye(t *testing.T) {
	hosttest.EachTransport(t, func(t *testing.T, kind hosttest.Transport) {
		const clients, packets = 16, 250
		gate, address := kind.Serve(t, transport.Config{})
		var want []byte
		for i := range packets {
			want = append(want, byte(i))
		}
		got := map[*transport.Conn][]byte{}
		for range clients {
			client := kind.Connect(t, address, "")
			got[<-gate.Arrivals()] = nil
			go func() {
				for _, number := range want {
					_ = client.Send(core.Reliable, []byte{number})
					client.Flush()
					time.Sleep(2 * time.Millisecond)
				}
				client.Close(core.ErrVetoed)
			}()
		}
		hosttest.Eventually(t, "every goodbye", func() bool {
			ended := 0
			for conn := range got {
				if errors.Is(conn.Err(), core.ErrVetoed) {
					ended++
				}
				for packet := range conn.Received() {
					got[conn] = append(got[conn], packet...)
				}
			}
			return ended == clients
		})
		for _, numbers := range got {
			if diff := cmp.Diff(want, numbers); diff != "" {
				t.Fatalf("a client's packets (-want +got):\n%s", diff)
			}
		}
	})
}
