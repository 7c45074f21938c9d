package dedicated

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
)

// before runs the scripts ahead of the world's tick, so that what they change is sent in it.
func (s *server) before() {
	s.hub.Receive()
	s.drain()
	s.engine.Tick()
}

func (s *server) send(packet motorpool.Packet) { s.hub.Queue(packet) }

func (s *server) drain() {
	for event := range s.world.Events() {
		s.handle(event)
	}
}

func (s *server) handle(event core.Event) {
	s.hub.Handle(event)
	s.metrics.Handle(event)
	s.depot.Handle(event)
	s.engine.Handle(event)
}

func (s *server) after() {
	s.hub.Send()
	s.depot.Tick()
	if s.store != nil {
		s.store.Tick()
	}
}

func (s *server) measure(tick runner.Timing) {
	s.metrics.Tick(s.world, tick.Took, tick.Overrun)
	if s.ticks, s.slowest = s.ticks+1, max(s.slowest, tick.Took); tick.Overrun {
		s.overruns++
		s.Log.Warn("a tick overran", "took", tick.Took, "players", s.world.Players().Count())
	}
}

func (s *server) join(player core.PlayerID, conn *transport.Conn) error {
	s.Log.Info("player joined", "player", player, "subject", conn.Subject(), "from", conn.RemoteAddr())
	s.connections[player] = conn
	if s.store == nil {
		return nil
	}
	return s.store.Join(player, conn.Subject())
}

func (s *server) leave(player core.PlayerID, conn *transport.Conn) {
	delete(s.connections, player)
	s.metrics.Departed(conn.Err())
	if player == 0 {
		s.Log.Info("player turned away", "subject", conn.Subject(), "from", conn.RemoteAddr(), "cause", conn.Err())
		return
	}
	s.Log.Info("player left", "player", player, "subject", conn.Subject(), "cause", conn.Err())
}

// stop drops the players, and lets the scripts hear of it before they are closed.
func (s *server) stop() {
	s.Log.Info("stopping", "ticks", s.ticks, "overruns", s.overruns, "slowest", s.slowest)
	s.hub.Close()
	s.drain()
	s.engine.Tick()
}
