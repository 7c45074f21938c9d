package batching_test

import (
	"io"
	"net"
	"sync/atomic"
	"testing"

	"github.com/motorpool/motorpool/host/internal/batching"
	"github.com/motorpool/motorpool/host/internal/hosttest"
)

func TestAReaderNeverWaitsPastTheEnd(t *testing.T) {
	for name, end := range map[string]func(net.Conn, *batching.Poller, *batching.Watch){
		"the peer's last bytes come with its hang-up": func(peer net.Conn, _ *batching.Poller, _ *batching.Watch) {
			_, _ = io.WriteString(peer, "bye")
			_ = peer.Close()
		},
		"the watch is stopped": func(_ net.Conn, _ *batching.Poller, watch *batching.Watch) { watch.Stop() },
		"the poller is closed": func(_ net.Conn, poller *batching.Poller, _ *batching.Watch) { poller.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			listener := hosttest.Must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
			peer := hosttest.Must(net.Dial("tcp", listener.Addr().String()))
			conn := hosttest.Must(listener.AcceptTCP())
			poller := hosttest.Must(batching.NewPoller())
			t.Cleanup(func() {
				poller.Close()
				_, _, _ = conn.Close(), peer.Close(), listener.Close()
			})
			watch := poller.Watch(hosttest.Must(conn.SyscallConn()))
			var returned atomic.Bool
			go func() {
				for range 10 {
					watch.Wait()
				}
				returned.Store(true)
			}()
			end(peer, poller, watch)
			hosttest.Eventually(t, "ten waits to return", returned.Load)
		})
	}
}
