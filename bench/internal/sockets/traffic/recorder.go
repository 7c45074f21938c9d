package traffic

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/motorpool/motorpool/host/transport"
)

// Recorder relays WebSocket clients to a server, and notes their packets.
type Recorder struct {
	Server string // host:port

	mutex       sync.Mutex
	connections []*Connection
	began       time.Time // or zero, while nothing is noted
}

// Record notes the next [Ticks] ticks, and returns the connections in order of joining.
func (r *Recorder) Record() []*Connection {
	r.setBegan(time.Now())
	time.Sleep(Ticks * Tick)
	return r.setBegan(time.Time{})
}

func (r *Recorder) setBegan(began time.Time) []*Connection {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.began = began
	return r.connections
}

func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	protocols := []string{transport.Protocol}
	server, _, err := websocket.Dial(request.Context(), "ws://"+r.Server, &websocket.DialOptions{Subprotocols: protocols})
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	client, err := websocket.Accept(w, request, &websocket.AcceptOptions{Subprotocols: protocols})
	if err != nil {
		_ = server.CloseNow()
		return
	}
	connection := new(Connection)
	r.mutex.Lock()
	r.connections = append(r.connections, connection)
	r.mutex.Unlock()
	go r.relay(client, server, &connection.ToServer)
	r.relay(server, client, &connection.ToClient)
}

func (r *Recorder) relay(from, to *websocket.Conn, flow *Flow) {
	defer to.CloseNow() //nolint:errcheck // the other relay may have closed it
	for {
		kind, packet, err := from.Read(context.Background())
		if err != nil || to.Write(context.Background(), kind, packet) != nil {
			return
		}
		r.note(flow, len(packet))
	}
}

func (r *Recorder) note(flow *Flow, size int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if tick := time.Since(r.began) / Tick; tick < Ticks {
		flow[tick] = append(flow[tick], size)
	}
}
