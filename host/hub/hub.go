// Package hub makes connections the players of a world.
//
// Call [Hub.Receive] before each tick, [Hub.Handle] with each event, and
// [Hub.Send] afterwards, all on the world's goroutine. None of them waits for the network or the disk.
//
// A subject has the same player id on every connection, between 2^32 and 2^53, and nobody else ever has it.
// If a store is open for the world, that holds over restarts too. Players without a subject count from 1.
// If a script engine runs on the world, it hears playerDropped while the player is still there.
package hub

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

// Why a hub ends a connection, beside what the world and the transport refuse.
const (
	ErrReplaced core.Code = "replaced" // by a newer connection of the same subject
	ErrEvicted  core.Code = "evicted"  // by a cluster: the player has joined on another node, or had to leave there
	ErrShutdown core.Code = "shutdown"
)

// pauseAt is how many bytes may wait in a connection before the world holds its output back.
const pauseAt = 256 << 10

// Config sets up a [Hub]. The zero value works.
type Config struct {
	Spawn        func(subject string) motorpool.Spawn // by default the origin
	HelloTimeout time.Duration                        // on the world's clock, for a client to say hello; default 5 s
	// OnJoin runs once a player is in the world. An error drops the player.
	OnJoin func(core.PlayerID, *transport.Conn) error
	// OnLeave runs once a player is out of it, or with the id 0 for a connection that never got in.
	// The connection's Err is the cause.
	OnLeave func(core.PlayerID, *transport.Conn)
	// OnTraffic takes the bytes of the packets that have come and gone since its last call.
	OnTraffic func(received, sent int)
}

// Hub holds the connections of one world. Use [New].
type Hub struct {
	world    *motorpool.World
	arrivals <-chan *transport.Conn
	config   Config

	ids       ids
	waiting   []*transport.Conn // for an id to be stored, or for the connection that they replace to leave
	sessions  []*session        // in order of joining
	byID      map[core.PlayerID]*session
	bySubject map[string]*session
	received  int
}

type session struct {
	id       core.PlayerID
	conn     *transport.Conn
	joined   core.Time
	queued   int // bytes since the last Send
	welcomed bool
	paused   bool
	fault    error // why it ends, after the tick that tells the client
}

// New returns a hub for the arrivals of a [transport.Gate].
func New(world *motorpool.World, arrivals <-chan *transport.Conn, config Config) *Hub {
	config.HelloTimeout = cmp.Or(config.HelloTimeout, 5*time.Second)
	return &Hub{world: world, arrivals: arrivals, config: config, ids: ids{world: world}, byID: map[core.PlayerID]*session{}, bySubject: map[string]*session{}}
}

// Subject returns whose token a player joined with, or "".
func (h *Hub) Subject(player core.PlayerID) string {
	if s := h.byID[player]; s != nil {
		return s.conn.Subject()
	}
	return ""
}

// Kick drops a player at the end of the next [Hub.Send]. The client learns the cause's [core.Code].
func (h *Hub) Kick(player core.PlayerID, cause error) {
	if s := h.byID[player]; s != nil {
		s.fault = cmp.Or[error](s.fault, cause, transport.ErrClosed)
	}
}

// Handle takes each of the world's events, and drops those who are too slow or evicted.
func (h *Hub) Handle(event core.Event) {
	switch e := event.(type) {
	case core.TooSlow:
		h.Kick(e.Player, core.ErrTooSlow)
	case core.Evicted:
		if s := h.byID[e.Player]; s != nil {
			s.fault = ErrEvicted // in place of the refusals of its last packets
		}
	}
}

// Receive joins those who have arrived, and gives the world their packets.
func (h *Hub) Receive() {
	h.takeArrivals()
	h.waiting = slices.DeleteFunc(h.waiting, h.admit)
	for _, s := range h.sessions {
		ended := s.conn.Err()
		for packet := range s.conn.Received() {
			if h.received += len(packet); s.fault == nil {
				s.fault = h.world.Receive(s.id, packet) // honest clients never cause an error
			}
		}
		s.fault = cmp.Or(s.fault, ended)
	}
}

// Queue copies a packet to its player's connection, for the next [Hub.Send]. It fits
// [motorpool.World.TickAndSend]: calls for different players may run at once.
func (h *Hub) Queue(packet motorpool.Packet) {
	if s := h.byID[packet.To]; s != nil {
		s.welcomed = true
		s.fault = cmp.Or(s.fault, s.conn.Send(packet.Channel, packet.Data))
		s.queued += len(packet.Data)
	}
}

// Send sends the world's packets, and drops the players whose connection has ended or must end.
func (h *Hub) Send() {
	for packet := range h.world.Packets() {
		h.Queue(packet)
	}
	sent := 0
	for _, s := range h.sessions {
		sent += s.queued
		s.queued = 0
		s.conn.Flush()
		if s.fault == nil && !s.welcomed && h.world.Now().Sub(s.joined) > h.config.HelloTimeout {
			s.fault = core.ErrHelloRequired.Because("none came in %v", h.config.HelloTimeout)
		}
		if s.fault != nil {
			h.leave(s)
		} else {
			h.pace(s)
		}
	}
	h.sessions = slices.DeleteFunc(h.sessions, func(s *session) bool { return h.byID[s.id] == nil })
	if h.config.OnTraffic != nil {
		h.config.OnTraffic(h.received, sent)
	}
	h.received = 0
}

func (h *Hub) pace(s *session) {
	switch full := s.conn.Queued() > pauseAt; {
	case full && !s.paused:
		s.paused, s.fault = true, h.world.Pause(s.id)
	case !full && s.paused:
		s.paused, s.fault = false, h.world.Resume(s.id)
	}
}
