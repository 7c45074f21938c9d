package hub

import (
	"cmp"
	"errors"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

// takeArrivals lets only the newest connection of a subject wait.
func (h *Hub) takeArrivals() {
	for range len(h.arrivals) {
		conn := <-h.arrivals
		older := slices.IndexFunc(h.waiting, func(other *transport.Conn) bool { return other.Subject() == conn.Subject() })
		if older < 0 || conn.Subject() == "" {
			h.waiting = append(h.waiting, conn)
			continue
		}
		h.hangUp(0, h.waiting[older], ErrReplaced)
		h.waiting[older] = conn
	}
}

// admit joins a connection or turns it away, and reports false if it must wait for another tick.
func (h *Hub) admit(conn *transport.Conn) (settled bool) {
	if old := h.bySubject[conn.Subject()]; old != nil {
		old.fault = cmp.Or[error](old.fault, ErrReplaced)
		return false // it leaves in Send, once the host has had its events
	}
	id, err := h.ids.of(conn.Subject())
	if id != 0 {
		err = h.join(id, conn)
	}
	mustWait := id == 0 && err == nil || errors.Is(err, core.ErrEventsFull)
	if mustWait {
		err = conn.Err()
	}
	if err != nil {
		h.hangUp(0, conn, err)
		return true
	}
	return !mustWait
}

func (h *Hub) join(id core.PlayerID, conn *transport.Conn) error {
	subject := conn.Subject()
	var spawn motorpool.Spawn
	if h.config.Spawn != nil {
		spawn = h.config.Spawn(subject)
	}
	if err := h.world.Join(id, spawn); err != nil {
		return err
	}
	s := &session{id: id, conn: conn, joined: h.world.Now()}
	h.sessions, h.byID[id] = append(h.sessions, s), s
	if subject != "" {
		h.bySubject[subject] = s
	}
	if h.config.OnJoin != nil {
		s.fault = cmp.Or(h.config.OnJoin(id, conn), s.fault)
	}
	return nil
}

// scriptEngine is the service that a script engine provides.
type scriptEngine interface{ Drop(core.PlayerID) }

// leave ends a session that has a fault.
func (h *Hub) leave(s *session) {
	for engine := range motorpool.Services[scriptEngine](h.world) {
		engine.Drop(s.id)
	}
	if !errors.Is(s.fault, ErrEvicted) { // or else the id is a newer connection's
		_ = h.world.Leave(s.id) // the host may have removed the player itself
	}
	delete(h.byID, s.id)
	delete(h.bySubject, s.conn.Subject())
	h.hangUp(s.id, s.conn, s.fault)
}

func (h *Hub) hangUp(id core.PlayerID, conn *transport.Conn, cause error) {
	conn.Close(cause)
	if h.config.OnLeave != nil {
		h.config.OnLeave(id, conn)
	}
}

// Close drops every player with [ErrShutdown], and waits until they have been told: 2 s at most.
func (h *Hub) Close() {
	h.takeArrivals()
	conns := h.waiting
	for _, conn := range conns {
		conn.Close(ErrShutdown)
	}
	for _, s := range h.sessions {
		s.fault = cmp.Or[error](s.fault, ErrShutdown)
		h.leave(s)
		conns = append(conns, s.conn)
	}
	h.sessions, h.waiting = nil, nil
	for _, conn := range conns {
		<-conn.Done()
	}
}
