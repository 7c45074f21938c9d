package jsclienttest_test

import (
	"encoding/binary"
	"io"
	"net"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
)

// serve runs a world for one player on a connection with the convoy's framing,
// and returns the world's events once the client has hung up.
func serve(t *testing.T, world *motorpool.World, player core.PlayerID, conn net.Conn) (events []core.Event) {
	check(t, world.Join(player, motorpool.Spawn{}))
	frames := make(chan []byte)
	go readFrames(t, conn, frames)
	for ticks := time.Tick(time.Second / 30); ; {
		select {
		case packet, open := <-frames:
			if !open {
				return events
			} else if len(packet) > 0 {
				check(t, world.Receive(player, packet))
			}
		case <-ticks:
			world.Tick()
			for event := range world.Events() {
				events = append(events, event)
			}
			var stream []byte
			for packet := range world.Packets() {
				stream = append(binary.BigEndian.AppendUint32(stream, uint32(len(packet.Data))), packet.Data...)
			}
			_, _ = conn.Write(append(stream, 0, 0, 0, 0)) // a failure also ends the reads
		}
	}
}

func readFrames(t *testing.T, conn net.Conn, frames chan<- []byte) {
	defer close(frames)
	for {
		var size uint32
		if binary.Read(conn, binary.BigEndian, &size) != nil {
			return
		}
		packet, _ := io.ReadAll(io.LimitReader(conn, int64(size))) // the world refuses one that is cut short
		select {
		case frames <- packet:
		case <-t.Context().Done():
			return
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
