package wire_test

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/fuzztest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

// FuzzReplicaReceive sends three packets, some milliseconds apart, to one player's game in mid-play.
func FuzzReplicaReceive(f *testing.F) {
	s := newScene(f)
	opening := s.sent
	for who, id := range []core.VehicleID{leasedCar, simulatedCar, plainVan} {
		for _, packet := range s.samplesAbout(wire.FromServer, id) {
			f.Add(uint8(who), uint16(33), packet, []byte{}, []byte{}, []byte{})
		}
	}
	for range 4 {
		s.play(f)
	}
	must(f, s.Receive(holder, packetOf(&wire.Exit{Vehicle: leasedCar})))
	for range 5 {
		s.tick(frameTime)
	}
	for tick := 0; tick+3 <= len(s.sent); tick++ {
		for player := holder; player <= newcomer; player++ { // the newcomer starts with the holder's opening
			sent := func(i int) []byte { return slices.Concat(s.sent[tick+i][holder+(player-holder)%3]...) }
			if (tick >= len(opening)) != (player == newcomer) {
				f.Add(uint8(player-holder), uint16(33), sent(0), sent(1), sent(2), []byte{})
			}
		}
	}
	f.Fuzz(func(t *testing.T, who uint8, gap uint16, first, second, third, twists []byte) {
		if !worthAScene(t, wire.FromServer, first, second, third) {
			return
		}
		g := newGame(t, holder+core.PlayerID(who%4), opening)
		if _, predicts := g.Prediction(); predicts != (g.player == pilot) {
			t.Fatal("in the scene, the pilot alone must predict")
		}
		for _, packet := range twisted(wire.FromServer, twists, first, second, third) {
			_ = slices.Collect(g.Events())
			before := g.state()
			if err := g.Receive(packet); fuzztest.Refused(t, err) && (slices.Collect(g.Events()) != nil || !reflect.DeepEqual(before, g.state())) {
				t.Fatalf("%v, and yet the replica changed", err)
			}
			g.play(t, time.Duration(gap)*time.Millisecond)
		}
		g.play(t, 4*frameTime)
	})
}

// game uses every part of a replica in every frame.
type game struct {
	*replica.Replica
	player core.PlayerID
	clock  core.ManualClock
}

func newGame(t *testing.T, player core.PlayerID, opening []mailing) *game {
	g := &game{player: player}
	g.Replica = fuzztest.Must(replica.New(replica.Config{Clock: &g.clock, Terrain: physics.Plane{}}))
	for _, sent := range opening {
		g.follow(t, sent, frameTime)
	}
	return g
}

// follow takes one tick of a real world, none of whose packets may be refused.
func (g *game) follow(t *testing.T, sent mailing, after time.Duration) {
	g.clock.Advance(after)
	for _, packet := range sent[g.player] {
		must(t, g.Receive(packet))
	}
	g.play(t, 0)
}

// play is a frame. All that it draws must be a pose, and all that it sends a packet.
func (g *game) play(t *testing.T, after time.Duration) {
	g.clock.Advance(after)
	_ = slices.Collect(g.Events())
	for v := range g.Vehicles() {
		for _, err := range []error{
			g.Drive(v.ID, v.Motion), g.Steer(v.ID, drive.Input{Accelerate: 1}, false), g.ObserveDamage(v.ID, damage.State{Health: 0.9}),
		} {
			fuzztest.Refused(t, err)
		}
	}
	for _, err := range []error{g.Spend(1), g.Walk(geom.V(2, 0, 2)), g.Confirm()} {
		fuzztest.Refused(t, err)
	}
	g.Tick()
	for v := range g.Vehicles() {
		drawn, _ := g.Drawn(v.ID)
		checkDrawn(t, drawn.Pose)
		for _, wheel := range g.AppendWheels(nil, v.ID) {
			checkDrawn(t, wheel.Hub)
		}
	}
	for _, player := range g.Players() {
		if stamina, ok := g.Stamina(player); ok && !(stamina.Value >= 0 && stamina.Value <= stamina.Max) {
			t.Fatalf("the stamina bar shows %+v", stamina)
		}
	}
	for packet := range g.Packets() {
		fuzztest.Must(new(wire.Decoder).Decode(packet.Data))
	}
}

func checkDrawn(t *testing.T, pose geom.Pose) {
	t.Helper()
	if !pose.Position.Within(math.MaxFloat32) || !(math.Abs(pose.Rotation.Dot(pose.Rotation)-1) < 1e-3) {
		t.Fatalf("the game would draw %+v", pose)
	}
}

func (g *game) state() []any {
	state := []any{g.Self(), g.ServerTime(), slices.Collect(g.Vehicles())}
	for _, player := range g.Players() {
		pools, _ := g.Stats(player)
		life, _ := g.Life(player)
		state = append(state, pools, life, g.PlayerProps(player))
	}
	return state
}
