package drill

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/history"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/replica"
)

const (
	frameTime     = time.Second / 30
	framesPerEcho = 60 // on average
)

// client plays one role over QUIC, and connects to another node when it loses its own.
type client struct {
	role  course.Role
	drill *Drill
	id    core.PlayerID // from its first connection

	mutex   sync.Mutex
	session *session // or nil
}

// session is one connection of a client.
type session struct {
	*client
	node      *Node
	conn      *transport.Conn
	clock     *core.ManualClock // which moves once a frame, so that a stall in mid-frame dates nothing late
	player    course.Player
	positions map[core.VehicleID]geom.Vec // where vehicles were last drawn
	heard     history.Instant
	seated    bool
	leased    bool
}

// checkPlaying returns an error unless the client has heard from its node since an instant, and has its seat and its lease.
func (c *client) checkPlaying(since history.Instant) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch s := c.session; {
	case s == nil || s.heard < since:
		return errors.New("hears from no node")
	case !s.seated:
		return fmt.Errorf("is not in its seat, on %s", s.node.Name)
	case !s.leased && c.role.Seat == 0 && !c.role.Lot.Simulated:
		return fmt.Errorf("has no lease, on %s", s.node.Name)
	}
	return nil
}

// audit compares the client's view with the owners' vehicles.
func (c *client) audit(owned []ownedVehicle) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.session == nil {
		return errors.New("has no connection")
	}
	return checkView(&c.session.player, owned)
}

func (c *client) run(ctx context.Context, home *Node) {
	for ; ctx.Err() == nil; home = c.drill.anyNode() {
		err := c.visit(ctx, home)
		if ctx.Err() == nil && !home.troubled() {
			c.drill.record.fail("%s lost its connection to %s, which was sound: %v", c.role.Subject(), home.Name, err)
		}
		time.Sleep(frameTime)
	}
}

// visit plays on one node for as long as it can.
func (c *client) visit(ctx context.Context, home *Node) error {
	clock := new(core.ManualClock)
	view, err := replica.New(replica.Config{Clock: clock})
	if err != nil {
		return err
	}
	dialling, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	conn, err := quic.Dial(dialling, home.address, c.role.Subject(), nil)
	if err != nil {
		return err
	}
	defer conn.Close(nil)
	s := &session{client: c, node: home, conn: conn, clock: clock, player: course.Player{Role: c.role, View: view}, positions: map[core.VehicleID]geom.Vec{}}
	c.setSession(s)
	defer c.setSession(nil)
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for last := time.Now(); ctx.Err() == nil; <-ticker.C {
		now := time.Now()
		if err := s.frame(now.Sub(last)); err != nil {
			return err
		}
		last = now
	}
	return nil
}

func (c *client) setSession(s *session) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.session = s
}

func (s *session) frame(passed time.Duration) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	view := s.player.View
	s.clock.Advance(passed)
	ended := s.conn.Err()
	for packet := range s.conn.Received() {
		s.heard = history.Now()
		if err := view.Receive(packet); err != nil {
			return err
		}
	}
	for event := range view.Events() {
		s.player.Handle(event)
		s.watch(event)
	}
	s.watchSeat()
	s.player.Parking = s.drill.parking.Load()
	if err := cmp.Or(ended, s.player.Play(passed.Seconds()), s.sendEcho()); err != nil {
		return err
	}
	view.Tick()
	for id, drawn := range view.Moving() {
		s.positions[id] = drawn.Position
	}
	for packet := range view.Packets() {
		_ = s.conn.Send(packet.Channel, packet.Data) // a failure shows in the next Err
	}
	s.conn.Flush()
	return nil
}

func (s *session) sendEcho() error {
	if !s.seated || rand.N(framesPerEcho) != 0 {
		return nil
	}
	return s.player.View.Send(core.Reliable, binary.BigEndian.AppendUint64(nil, uint64(history.Now())))
}

// watch records what a client must never see.
func (s *session) watch(event core.Event) {
	switch e := event.(type) {
	case replica.Welcomed:
		if s.id = cmp.Or(s.id, e.Self); s.id != e.Self {
			s.drill.record.fail("%s was player %d, and is now %d", s.role.Subject(), s.id, e.Self)
		}
	case replica.Created:
		s.positions[e.ID] = e.Position
	case replica.Removed:
		car, _ := s.player.View.Vehicle(s.player.Car())
		if e.Vehicle == s.player.Car() || s.positions[e.Vehicle].Dist(car.Position) < sureSight {
			s.failIfCalm("saw vehicle %d go: %v", e.Vehicle, e.Reason)
		}
	case replica.AuthorityChanged:
		if e.Vehicle == s.player.Car() {
			if s.leased {
				s.failIfCalm("lost the lease: %v", e.Reason)
			}
			s.leased = e.Local
		}
	case replica.Custom:
		sent, owner := history.Instant(binary.BigEndian.Uint64(e.Data)), string(e.Data[8:])
		s.drill.record.echoed(history.Now().Sub(sent), owner != s.node.Name)
	}
}

func (s *session) watchSeat() {
	seated := s.player.Seated()
	if s.seated && !seated {
		s.failIfCalm("lost the seat")
	}
	s.seated = seated
}

// failIfCalm records what only a fault excuses.
func (s *session) failIfCalm(format string, values ...any) {
	if !s.drill.disturbed.Load() {
		s.drill.record.fail(s.role.Subject()+" on "+s.node.Name+" "+format, values...)
	}
}
