package wire_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/wire"
)

// FuzzWorldReceive has one player send three packets, some milliseconds apart, to a world in play.
func FuzzWorldReceive(f *testing.F) {
	s := newScene(f)
	add := func(from core.PlayerID, first, second, third []byte) {
		f.Add(uint8(from-holder), uint16(33), first, second, third, []byte{})
	}
	add(holder, packetOf(s.nextMotion()), packetOf(&wire.Exit{Vehicle: leasedCar}), packetOf(driverSeat(leasedCar)))
	add(pilot, packetOf(s.nextInput()), packetOf(driverSeat(plainVan), &wire.LeaseRequest{Vehicle: plainVan}), nil)
	add(newcomer, packetOf(&wire.Hello{Version: wire.Version}), packetOf(driverSeat(emptyHelicopter)), nil)
	for from, id := range []core.VehicleID{leasedCar, simulatedCar, emptyHelicopter} {
		for _, packet := range s.samplesAbout(wire.FromClient, id) {
			add(holder+core.PlayerID(from), packet, nil, nil)
		}
	}
	for _, id := range []core.VehicleID{emptyHelicopter, plainVan} { // a fresh lease, which ends in motion
		motion := s.nextMotion()
		v, _ := s.Vehicles().Get(id)
		motion.Vehicle, motion.Epoch, motion.Motion = id, v.Epoch+1, driving()
		motion.Position = v.Position
		add(holder, packetOf(driverSeat(id), &wire.LeaseRequest{Vehicle: id}), packetOf(motion), packetOf(&wire.Exit{Vehicle: id}))
	}
	f.Fuzz(func(t *testing.T, who uint8, gap uint16, first, second, third, twists []byte) {
		if !worthAScene(t, wire.FromClient, first, second, third) {
			return
		}
		s, from := newScene(t), holder+core.PlayerID(who%4)
		view, decoder := newGame(t, watcher, s.sent), wire.Decoder{Sender: wire.FromServer}
		for _, packet := range twisted(wire.FromClient, twists, first, second, third) {
			s.receiveAnything(t, from, packet)
			after := time.Duration(gap) * time.Millisecond
			sent := s.tick(after)
			for _, packet := range sent[from] {
				fuzztest.Must(decoder.Decode(packet))
			}
			view.follow(t, sent, after)
		}
		must(t, s.Snapshot().Validate())
	})
}

// receiveAnything fails if a broken packet, or one message that is refused, changes the world.
func (s *scene) receiveAnything(t *testing.T, from core.PlayerID, packet []byte) {
	before := s.state()
	var err error
	fuzztest.InProportion(t, len(packet), func() { err = s.Receive(from, packet) })
	refused := fuzztest.Refused(t, err)
	messages, broken := new(wire.Decoder).Decode(packet)
	if broken != nil && !refused {
		t.Fatalf("the world took a packet that is %v", broken)
	}
	for event := range s.Events() {
		if e, ok := event.(core.Refused); ok && e.Code != core.ErrImplausible {
			refused = true
		}
	}
	if after := s.state(); refused && len(messages) <= 1 && !reflect.DeepEqual(before, after) {
		t.Fatalf("a refusal changed\n%+v\nto\n%+v", before, after)
	}
}

func (s *scene) state() []any {
	state := []any{slices.Collect(s.Vehicles().All())}
	for player := range s.Players().All() {
		pools, _ := s.Stats().Stats(player.ID)
		life, _ := s.Stats().Life(player.ID)
		state = append(state, player, pools, life)
	}
	return state
}
