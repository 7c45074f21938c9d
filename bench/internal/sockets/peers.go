package sockets

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"
	"time"

	"github.com/motorpool/motorpool/bench/internal/peer"
	"github.com/motorpool/motorpool/bench/internal/sockets/traffic"
)

// warmUp is as long as the bots play before they are timed.
const warmUp = 5 * time.Second

func newBareBuild() build { return buildWith("bare", `go build -o "$0" ./bench/internal/sockets/bare`) }

// bare replays our own traffic through a transport's library alone.
type bare struct {
	build     build
	recording recording
	over      scheme
}

func (b bare) serve(address string) (*process, error) { return b.start("server", address) }

func (b bare) connect(address string) (*process, error) {
	defer time.Sleep(warmUp)
	return b.start("clients", address)
}

func (b bare) start(role, address string) (*process, error) {
	path, errBuild := b.build()
	connections, errRecord := b.recording()
	var input bytes.Buffer
	if err := cmp.Or(errBuild, errRecord, gob.NewEncoder(&input).Encode(connections)); err != nil {
		return nil, err
	}
	command := exec.Command(path, role, string(b.over), address)
	command.Stdin = &input
	return start(command, "ready")
}

func (b bare) check(summary string) (float64, error) {
	connections, _ := b.recording() // it has been made
	recorded := 0.0
	for _, connection := range connections {
		recorded += float64(connection.ToClient.Bytes()) / (traffic.Ticks * traffic.Tick).Seconds()
	}
	received, err := strconv.ParseFloat(summary, 64)
	if err != nil || received < 0.95*recorded {
		return 0, fmt.Errorf("the clients read %s bytes a second, of %.0f", summary, recorded)
	}
	return 1, nil
}

// colyseus is its real server. Each client sends its motion in the ticks in which one of our bots sent a packet.
type colyseus struct{ recording recording }

func (colyseus) serve(address string) (*process, error) {
	command, err := peer.Node22("colyseus_server.js").Command(nil, address, strconv.Itoa(streamIn), strconv.Itoa(streamOut))
	if err != nil {
		return nil, err
	}
	return start(command, "listening")
}

func (c colyseus) connect(address string) (*process, error) {
	connections, err := c.recording()
	if err != nil {
		return nil, err
	}
	var in peer.Input
	in.Add(float64(len(connections)), traffic.Ticks, spacing, streamIn)
	for _, connection := range connections {
		for _, sizes := range &connection.ToServer {
			in.Add(float64(len(sizes)))
		}
	}
	command, err := peer.Node22("colyseus_clients.js").Command(in, address)
	if err != nil {
		return nil, err
	}
	defer time.Sleep(warmUp)
	return start(command, "joined")
}

// check counts the ticks that were sent, as a server that is short of time leaves some out.
func (colyseus) check(summary string) (float64, error) {
	var watcher struct {
		PatchRate      float64 // a second
		InRange, Right int     // vehicles
	}
	if err := json.Unmarshal([]byte(summary), &watcher); err != nil {
		return 0, err
	}
	if watcher.InRange == 0 || watcher.Right != watcher.InRange {
		return 0, fmt.Errorf("a client has %d of the %d vehicles in its range in the right place", watcher.Right, watcher.InRange)
	}
	return min(watcher.PatchRate*traffic.Tick.Seconds(), 1), nil
}
