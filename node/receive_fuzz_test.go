package node_test

import (
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

// tapped is a transport that keeps what it sends.
type tapped struct {
	*server
	sent [][]byte
}

func (t *tapped) Send(to node.ID, data []byte) {
	t.sent = append(t.sent, slices.Clone(data))
	t.server.Send(to, data)
}

// newPair returns two nodes that have shared out their regions. The second has just made a car and a person at the border.
func newPair() (first *server, second *tapped) {
	m, config := newMemory(), node.Config{Regions: row(2)}
	first, second = m.start(config), &tapped{server: &server{memory: m}}
	var err error
	second.world, err = motorpool.New(motorpool.Config{Clock: node.NewClock(&m.clock)})
	check(err)
	second.node, err = node.New(second.world, second, config)
	check(err)
	m.servers = append(m.servers, second.server)
	m.run(40)
	for _, x := range []float64{width - 20, width + 20} {
		_, err = second.world.Vehicles().Create(vehicles.Definition{Record: "car", Position: geom.V(x, 0, 0)})
		check(err)
	}
	check(second.world.JoinUnconnected(1, motorpool.Spawn{Position: geom.V(width-20, 0, 0)}))
	second.node.CallKey(key, nil, nil)
	return first, second
}

func FuzzReceive(f *testing.F) {
	first, second := newPair()
	first.run(10)
	for _, data := range second.sent {
		f.Add(data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		first, _ := newPair()
		_ = first.node.Receive(slices.Clone(data), first.clock.Now()) // it may refuse anything, but not panic
		for range 3 {
			first.node.Poll()
			first.world.Tick()
			first.node.Flush()
		}
	})
}
