package abi_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/motorpool/motorpool/clients/internal/session"
	"github.com/motorpool/motorpool/clients/internal/status"
)

func (g *game) checkPoses(frame *session.Frame) {
	g.t.Helper()
	sameBits := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
	if !slices.EqualFunc(g.poses(), frame.Poses, sameBits) {
		g.t.Fatalf("the poses at %d ns are not those of the Go replica", frame.Now)
	}
}

func TestDrawsAsTheGoReplicaDoes(t *testing.T) {
	g := newGame(t)
	for _, frame := range recorded() {
		g.play(&frame)
		g.checkPoses(&frame)
	}
}

func TestAShortBufferLosesNothing(t *testing.T) {
	g := newGame(t)
	for _, frame := range recorded()[:session.WarmUp] {
		g.prepare(&frame)
		if err := g.tick(0); !errors.Is(err, status.ErrShortBuffer) {
			t.Fatalf("with no room: %v", err)
		}
		before := slices.Clone(g.buffer)
		if err := g.tick(int(g.size) - 1); !errors.Is(err, status.ErrShortBuffer) || !slices.Equal(before, g.buffer) {
			t.Fatalf("a buffer that is one byte short was written to, or gave %v", err)
		}
		check(t, g.tick(int(g.size)))
		g.checkPoses(&frame)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	g, rest := newDrivingGame(t), recorded()[session.WarmUp:]
	allocations := testing.AllocsPerRun(len(rest)-1, func() {
		g.play(&rest[0])
		rest = rest[1:]
	})
	if allocations != 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}

func BenchmarkFrame(b *testing.B) {
	var g *game
	var rest session.Session
	for b.Loop() {
		if len(rest) == 0 {
			b.StopTimer()
			g, rest = newDrivingGame(b), recorded()[session.WarmUp:]
			b.StartTimer()
		}
		g.play(&rest[0])
		rest = rest[1:]
	}
}
