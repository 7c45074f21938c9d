package main

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

// rig is a server whose connections are pipes, which buffer nothing.
type rig struct {
	*server
	t     *testing.T
	drops map[core.PlayerID]error
}

func newRig(t *testing.T, timeout time.Duration) *rig {
	r := &rig{t: t, drops: map[core.PlayerID]error{}}
	r.server = &server{
		world: must(motorpool.New(motorpool.Config{Limits: motorpool.Limits{MaxPlayers: 2}})),
		spawn: spawnOf, onEvent: func(core.Event) {}, onDrop: func(id core.PlayerID, why error) { r.drops[id] = why },
		timeout: timeout, arrivals: make(chan net.Conn, 1),
	}
	t.Cleanup(func() {
		for _, c := range r.sessions {
			c.hangUp()
		}
	})
	return r
}

func (r *rig) dial() net.Conn {
	near, far := net.Pipe()
	r.t.Cleanup(func() { _ = near.Close() })
	r.arrivals <- far
	r.step()
	return near
}

// stepAfterFrame ticks once the first session's next frame, or its end, has arrived.
func (r *rig) stepAfterFrame() {
	if err := await(r.sessions[0].inbox, 1); err != nil {
		r.t.Fatal(err)
	}
	r.step()
}

func TestAClientThatReadsNothingHoldsUpNobody(t *testing.T) {
	r := newRig(t, time.Hour)
	r.dial()
	healthy := r.dial()
	for range 2 * queueSize {
		must(readFrame(healthy, maxPacket))
		r.step()
	}
	if !errors.Is(r.drops[1], core.ErrTooSlow) || len(r.drops) != 1 || r.world.Players().Count() != 1 {
		t.Errorf("only player 1 should be dropped, as too slow, and the drops are %v", r.drops)
	}
}

func TestASilentClientIsDropped(t *testing.T) {
	r := newRig(t, time.Millisecond)
	r.dial()
	if len(r.sessions) > 0 {
		r.stepAfterFrame()
	}
	if r.drops[1] == nil || r.world.Players().Count() != 0 {
		t.Errorf("the player should be gone, and the drops are %v", r.drops)
	}
}

func TestBadBytesEndTheConnection(t *testing.T) {
	for name, data := range map[string][]byte{
		"a huge frame":    {0xff, 0xff, 0xff, 0xff},
		"a broken packet": appendFrame(nil, []byte{1, 200}),
		"no hello":        appendFrame(nil, wire.Append(nil, &wire.Exit{Vehicle: 1})),
	} {
		r := newRig(t, time.Hour)
		conn := r.dial()
		must(conn.Write(data))
		r.stepAfterFrame()
		must(io.ReadAll(conn))
		if r.drops[1] == nil || r.world.Players().Count() != 0 {
			t.Errorf("%s: the player should be gone, and the drops are %v", name, r.drops)
		}
	}
}

func TestAClientOfAnotherVersionLearnsWhyItIsDropped(t *testing.T) {
	r := newRig(t, time.Hour)
	conn := r.dial()
	must(conn.Write(appendFrame(nil, wire.Append(nil, &wire.Hello{Version: wire.Version + 1}))))
	r.stepAfterFrame()
	client, stream := must(replica.New(replica.Config{})), bytes.NewReader(must(io.ReadAll(conn)))
	var err error
	for stream.Len() > 0 && err == nil {
		if packet := must(readFrame(stream, maxPacket)); len(packet) > 0 {
			err = client.Receive(packet)
		}
	}
	if !errors.Is(err, core.ErrVersionMismatch) {
		t.Errorf("the client got %v", err)
	}
}

func TestAFullServerHangsUp(t *testing.T) {
	r := newRig(t, time.Hour)
	r.dial()
	r.dial()
	if _, err := readFrame(r.dial(), maxPacket); !errors.Is(err, io.EOF) || !errors.Is(r.drops[3], core.ErrLimit) {
		t.Errorf("the third client read %v, and the drops are %v", err, r.drops)
	}
}

func TestTheServerIsShortEnoughToCopy(t *testing.T) {
	if lines := bytes.Count(must(os.ReadFile("server.go")), []byte("\n")); lines >= 150 {
		t.Errorf("server.go has %d lines", lines)
	}
}
