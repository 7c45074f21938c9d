package hub

import (
	"cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

func (h *Hub) join(conn *transport.Conn) {
	subject := conn.Subject()
	if old := h.bySubject[subject]; old != nil {
		old.fault = ErrReplaced
		h.leave(old)
	}
	var spawn motorpool.Spawn
	if h.config.Spawn != nil {
		spawn = h.config.Spawn(subject)
	}
	id, err := h.add(spawn)
	if err != nil {
		h.hangUp(0, conn, err)
		return
	}
	s := &session{id: id, conn: conn, joined: h.world.Now()}
	h.sessions, h.byID[id] = append(h.sessions, s), s
	if subject != "" {
		h.bySubject[subject] = s
	}
	if h.config.OnJoin != nil {
		s.fault = cmp.Or(h.config.OnJoin(id, conn), s.fault)
	}
}

// add joins a player under the next id that the host has not used for one of its own.
func (h *Hub) add(spawn motorpool.Spawn) (core.PlayerID, error) {
	for taken := true; taken; _, taken = h.world.Players().Get(h.lastID) {
		h.lastID++
	}
	return h.lastID, h.world.Join(h.lastID, spawn)
}

// leave ends a session that has a fault, unless it has ended.
func (h *Hub) leave(s *session) {
	if h.byID[s.id] == nil {
		return
	}
	_ = h.world.Leave(s.id) // the host may have removed the player itself
	delete(h.byID, s.id)
	delete(h.bySubject, s.conn.Subject())
	h.hangUp(s.id, s.conn, s.fault)
}

func (h *Hub) hangUp(id core.PlayerID, conn *transport.Conn, cause error) {
	if conn.Close(cause); h.config.OnLeave != nil {
		h.config.OnLeave(id, conn)
	}
}

// Close drops every player with [ErrShutdown], and waits until they have been told: 2 s at most.
func (h *Hub) Close() {
	var conns []*transport.Conn
	for range len(h.arrivals) {
		conn := <-h.arrivals
		conn.Close(ErrShutdown)
		conns = append(conns, conn)
	}
	for _, s := range h.sessions {
		s.fault = cmp.Or[error](s.fault, ErrShutdown)
		h.leave(s)
		conns = append(conns, s.conn)
	}
	h.sessions = nil
	for _, conn := range conns {
		<-conn.Done()
	}
}
