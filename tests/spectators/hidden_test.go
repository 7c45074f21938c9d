package spectators_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// The ghost's id is long enough not to be in any bytes by chance.
const (
	onlooker, directOnlooker, admin, victim, latecomer core.PlayerID = 1, 2, 3, 4, 5
	ghost                                              core.PlayerID = 0x5ec2e7_5ec2e7_5e
)

// stage is a world that records the bytes for each player. A direct player's messages are encoded for that.
type stage struct {
	*rig.Rig
	car  core.VehicleID
	sent map[core.PlayerID][]byte
}

func newStage(t *testing.T) *stage {
	config := motorpool.Config{Shots: shots.Config{On: true}, Streaming: motorpool.Streaming{People: true}}
	s := &stage{Rig: rig.New(t, motorpooltest.Config{World: config}), sent: map[core.PlayerID][]byte{}}
	s.car = s.Car(rig.East(3))
	s.Bare(onlooker, motorpool.Spawn{})
	s.OK(s.World.JoinDirect(directOnlooker, motorpool.Spawn{}))
	s.Bare(admin, motorpool.Spawn{})
	s.Bare(victim, motorpool.Spawn{Position: rig.North(20)})
	s.tick()
	return s
}

func (s *stage) tick() {
	s.Clock.Advance(rig.TickTime)
	s.World.Tick()
	for packet := range s.World.Packets() {
		s.sent[packet.To] = append(s.sent[packet.To], packet.Data...)
	}
	for update := range s.World.Updates() {
		s.sent[update.To] = wire.Append(s.sent[update.To], update.Message)
	}
}

func (s *stage) joinGhost() {
	s.OK(s.World.JoinDirect(ghost, motorpool.Spawn{}))
	s.OK(s.World.Players().Hide(ghost, admin))
}

func (s *stage) named(to core.PlayerID) bool {
	return bytes.Contains(s.sent[to], binary.AppendUvarint(nil, uint64(ghost)))
}

func (s *stage) messages(to core.PlayerID) []wire.Message {
	messages, err := (&wire.Decoder{Sender: wire.FromServer}).Decode(s.sent[to])
	s.OK(err)
	return messages
}

func TestOnlookersGetTheBytesOfAWorldWithoutTheHiddenPlayer(t *testing.T) {
	haunted, empty := newStage(t), newStage(t)
	players, car := haunted.World.Players(), haunted.car
	deeds := []func() error{
		func() error { haunted.joinGhost(); return nil },
		func() error { return players.Move(ghost, rig.East(1)) },
		func() error {
			return players.SetPose(ghost, people.Pose{Position: geom.V(0, 0, 5), Velocity: rig.East(1)})
		}, // in the line of fire
		func() error { return players.SetProp(ghost, props.Prop{Key: "name", Value: "Boo"}) },
		func() error { return haunted.Hurt(ghost, stats.Hit{Amount: 5, Attacker: onlooker}) },
		func() error { return haunted.World.As(ghost).Enter(car, 2) },
		func() error { return haunted.World.As(ghost).Enter(car, 3) },
		func() error { return players.SetViewpoint(ghost, motorpool.Viewpoint{Player: onlooker}) },
		func() error { return haunted.World.As(ghost).Exit(car) },
		func() error { return haunted.Cars.Seat(car, ghost, 1) },
		func() error { return haunted.Hurt(ghost, stats.Hit{Amount: 500, Attacker: directOnlooker}) },
		func() error { return haunted.World.Stats().Respawn(ghost, stats.Placement{}, stats.Revival{}) },
		func() error { return players.Teleport(ghost, motorpool.Spawn{Position: rig.North(5)}) },
		func() error { return haunted.World.Leave(ghost) },
	}
	for _, deed := range deeds {
		haunted.OK(deed())
		for _, s := range []*stage{haunted, empty} {
			s.tick()
			s.Repaint(s.car) // which would show a gap in the revisions
			ray := shots.Ray{Origin: geom.V(0, 1.5, 0.5), Direction: rig.North(1), Reach: 100}
			s.OK(s.Say(onlooker, &wire.Shot{Ray: ray, Tick: s.World.Now().Tick()}))
			for range 20 {
				s.tick()
			}
		}
	}
	for _, id := range []core.PlayerID{onlooker, directOnlooker, victim} {
		haunted.Equal("messages", empty.messages(id), haunted.messages(id))
		haunted.Equal("the same bytes", true, bytes.Equal(empty.sent[id], haunted.sent[id]))
	}
	haunted.Equal("the admin sees the ghost", true, haunted.named(admin))
	haunted.Equal("the admin sees it change seats", 5, len(rig.SentOf[*wire.Seats](haunted.messages(admin))))
}

func TestWhatAHiddenPlayerDoesToOthersHasNoName(t *testing.T) {
	s := newStage(t)
	s.joinGhost()
	s.tick()
	as := s.World.As(ghost)
	s.OK(as.Enter(s.car, occupancy.Driver))
	rig.Must(as.Lease(s.car))
	s.tick()
	for step := range 10 {
		s.OK(as.Move(s.car, s.Sample(s.car, rig.Moving(rig.East(3+float64(step)/10), rig.East(3))).Sample))
		s.tick()
	}
	s.OK(s.World.Players().SetRoundTrip(ghost, 80*time.Millisecond))
	for _, id := range []core.PlayerID{onlooker, admin} {
		s.OK(s.Say(id, &wire.Ping{WantsPong: true, Vehicles: []core.VehicleID{s.car}}))
	}
	s.OK(s.Say(onlooker, rig.SeatOf(s.car, occupancy.Driver), rig.SeatOf(s.car, 1)))
	s.OK(s.Hurt(victim, stats.Hit{Amount: 5, Attacker: ghost, Direction: rig.North(1)}))
	s.tick()
	s.OK(s.Hurt(victim, stats.Hit{Amount: 500, Attacker: ghost, Direction: rig.North(1)}))
	s.tick()
	s.Bare(latecomer, motorpool.Spawn{})
	s.tick()
	s.OK(s.World.Leave(ghost))
	for range 600 { // the victim's last hit and death name the ghost for good
		s.tick()
	}
	s.Bare(latecomer+1, motorpool.Spawn{})
	s.tick()

	for _, id := range []core.PlayerID{onlooker, directOnlooker, victim, latecomer, latecomer + 1} {
		if s.named(id) {
			t.Errorf("player %d was sent the ghost's id", id)
		}
		for _, m := range rig.SentOf[*wire.Authority](s.messages(id)) {
			s.Equal("the reason for an epoch", vehicles.ReasonOwner, m.Reason)
		}
	}
	s.Equal("the admin sees the ghost", true, s.named(admin))
	lags := func(to core.PlayerID) int { return len(rig.SentOf[*wire.Pong](s.messages(to))[0].Lags) }
	s.Equal("how many lags the onlooker and the admin are told", []int{0, 1}, []int{lags(onlooker), lags(admin)})
	s.Equal("answers", []core.Code{core.ErrVetoed, ""}, rig.AnswerCodes(s.messages(onlooker)))
	hits := rig.SentOf[*wire.Hit](s.messages(victim))
	s.Equal("the victim's hits", []*wire.Hit{{Victim: victim, Amount: 5, Health: 95, MaxHealth: 100}, {Victim: victim, Amount: 500, MaxHealth: 100}}, hits)
	s.Equal("the latecomer's players", 6, len(rig.SentOf[*wire.PlayerCreate](s.messages(latecomer+1))))
}

func TestHidingAndShowingADriverInView(t *testing.T) {
	rig.OverLinks(t, "while driving", func(r *rig.Rig) {
		car := r.Car(geom.Vec{})
		watcher, allowed, driver := r.Client(onlooker, geom.Vec{}), r.Client(admin, geom.Vec{}), r.Driver(ghost, car)
		r.Steer(driver, car, rig.Cruise(geom.Vec{}, rig.East(10)))
		r.Run(2 * time.Second)
		epoch := r.Get(car).Epoch
		sees := func(c *motorpooltest.Client) [3]bool {
			v, _ := c.Vehicle(car)
			return [3]bool{slices.Contains(c.Players(), ghost), v.Driver() == ghost, v.Holder == ghost}
		}
		allowed.Events()
		driver.Events()

		r.OK(r.World.Players().Hide(ghost, admin))
		r.Run(3 * time.Second)
		r.Equal("hidden", [3]bool{}, sees(watcher))
		r.Equal("hidden, but not from the admin", [3]bool{true, true, true}, sees(allowed))
		drawn, _ := watcher.Drawn(car)
		r.Within("how far the car is drawn behind", r.Get(car).Position.X-drawn.Position.X, 0, 6)

		r.OK(r.World.Players().Show(ghost))
		r.Run(3 * time.Second)
		r.Equal("shown", [3]bool{true, true, true}, sees(watcher))
		r.Equal("epoch", epoch, r.Get(car).Epoch)
		events := slices.Concat(allowed.Events(), driver.Events())
		r.Equal("news for those who saw all along", 0, len(motorpooltest.Only[replica.AuthorityChanged](events))+len(motorpooltest.Only[replica.SeatsChanged](events)))
	})
}

func TestAWalkerWhoIsHiddenInViewOnlyStreamsOut(t *testing.T) {
	s := newStage(t)
	s.OK(s.World.JoinUnconnected(ghost, motorpool.Spawn{}))
	walk := func() {
		clear(s.sent)
		for range 30 {
			s.OK(s.World.Players().Move(ghost, s.WhereIs(ghost).Position.Add(rig.North(0.1))))
			s.tick()
		}
	}
	walk()
	s.OK(s.World.Players().Hide(ghost, admin))
	s.OK(s.Hurt(ghost, stats.Hit{Amount: 5}))
	walk()
	for _, id := range []core.PlayerID{onlooker, directOnlooker} {
		s.Equal("messages", []wire.Message{&wire.PlayerRemove{Player: ghost, Reason: vehicles.ReasonStreamedOut}}, s.messages(id))
	}
	s.Equal("the admin has records", true, len(rig.SentOf[*wire.People](s.messages(admin))) > 0)
	s.OK(s.World.Players().Show(ghost))
	walk()
	s.Equal("the onlooker has records again", true, len(rig.SentOf[*wire.People](s.messages(onlooker))) > 0)
}

func TestAnIDThatComesBackIsNeitherHiddenNorAllowed(t *testing.T) {
	s := newStage(t)
	s.joinGhost()
	s.tick()
	s.OK(s.World.Leave(admin))
	s.Bare(admin, motorpool.Spawn{})
	clear(s.sent)
	s.tick()
	s.tick()
	s.Equal("the new admin sees the ghost", false, s.named(admin))
	s.OK(s.World.Leave(ghost))
	s.OK(s.World.JoinDirect(ghost, motorpool.Spawn{}))
	s.tick()
	s.Equal("the new ghost is seen", true, s.named(onlooker))
}
