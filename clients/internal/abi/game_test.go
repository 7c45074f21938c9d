package abi_test

import (
	"sync"
	"testing"
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
	"github.com/motorpool/motorpool/clients/internal/session"
)

var recorded = sync.OnceValue(func() session.Session {
	frames, err := session.Record()
	if err != nil {
		panic(err)
	}
	return frames
})

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// game replays the recorded session as a game in C would.
type game struct {
	t        testing.TB
	client   flat.ClientHandle
	terrain  flat.TerrainHandle
	controls flat.Controls
	buffer   []byte
	size     uint32
}

func newGame(t testing.TB) *game {
	g := &game{t: t, buffer: make([]byte, 1<<18)}
	check(t, abi.NewClient(&flat.Config{ManualClock: true}, nil, 0, &g.client))
	check(t, abi.NewPlane(0, &flat.Surface{}, &g.terrain))
	check(t, abi.SetTerrain(g.client, g.terrain))
	t.Cleanup(func() { _, _ = abi.FreeClient(g.client), abi.FreeTerrain(g.terrain) }) // a test may have freed them
	return g
}

// newDrivingGame returns a game that has every vehicle in view, and predicts its own.
func newDrivingGame(t testing.TB) *game {
	g := newGame(t)
	for i := range session.WarmUp {
		g.play(&recorded()[i])
	}
	return g
}

func (g *game) receive(packet []byte) error {
	return abi.Receive(g.client, unsafe.SliceData(packet), uint32(len(packet)))
}

func (g *game) tick(capacity int) error {
	return abi.Tick(g.client, &g.controls, &g.buffer[0], uint32(capacity), &g.size)
}

func (g *game) prepare(frame *session.Frame) {
	check(g.t, abi.SetTime(g.client, frame.Now))
	for _, packet := range frame.Packets {
		check(g.t, g.receive(packet))
	}
	g.controls.Steering = flat.Steering{Vehicle: frame.Vehicle, Input: frame.Input}
}

func (g *game) play(frame *session.Frame) {
	g.prepare(frame)
	check(g.t, g.tick(len(g.buffer)))
}

func items[T any](buffer []byte, list flat.List[T]) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&buffer[list.Offset])), list.Count)
}

// poses returns what the last frame drew, as a session holds it.
func (g *game) poses() (poses []float64) {
	frame := (*flat.Frame)(unsafe.Pointer(&g.buffer[0]))
	for _, drawn := range items(g.buffer, frame.Vehicles) {
		poses = append(poses, float64(drawn.Vehicle))
		poses = session.AppendPose(poses, drawn.Pose)
		for _, wheel := range items(g.buffer, drawn.Wheels) {
			poses = session.AppendPose(poses, wheel.Hub)
		}
	}
	return poses
}
