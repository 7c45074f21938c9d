package node_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

// memory runs a cluster in one goroutine. The module motorpool/cluster does the same on NATS.
type memory struct {
	clock   core.ManualClock
	servers []*server
	logs    map[string][]node.Entry
	later   []func() // what the transports owe their nodes
}

// server is a world, its node and that node's transport.
type server struct {
	*memory
	world *motorpool.World
	node  *node.Node
	id    node.ID
}

func (s *server) Listen(self node.ID) { s.id = self }

func (s *server) Send(to node.ID, data []byte) {
	for _, other := range s.servers {
		if other != s && (to == node.Everyone || to == other.id) {
			data := slices.Clone(data)
			s.later = append(s.later, func() { check(other.node.Receive(data, s.clock.Now())) })
		}
	}
}

func (s *server) Append(log string, after node.Sequence, data []byte, done func(node.Sequence, error)) {
	if int(after) != len(s.logs[log]) {
		s.later = append(s.later, func() { done(0, node.ErrConflict) })
		return
	}
	s.logs[log] = append(s.logs[log], node.Entry{Sequence: after + 1, Data: data})
	s.later = append(s.later, func() { done(after+1, nil) })
}

func (s *server) Read(log string, after node.Sequence, done func([]node.Entry, error)) {
	s.later = append(s.later, func() { done(s.logs[log][after:], nil) })
}

func (s *server) Trim(string, node.Sequence) {}

func (m *memory) start(config node.Config) *server {
	s := &server{memory: m}
	var err error
	s.world, err = motorpool.New(motorpool.Config{Clock: node.NewClock(&m.clock)})
	check(err)
	s.node, err = node.New(s.world, s, config)
	check(err)
	m.servers = append(m.servers, s)
	return s
}

func (m *memory) run(ticks int) {
	for range ticks {
		m.clock.Advance(time.Second / 30)
		due := m.later
		m.later = nil
		for _, deliver := range due {
			deliver()
		}
		for _, s := range m.servers {
			s.node.Poll()
			s.world.Tick()
			s.node.Flush()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// Two worlds share a map. A car that is moved over the border changes its owner, and stays behind as a guest.
func Example() {
	config := node.Config{Regions: []node.Region{
		{Name: "west", Min: geom.V(-1000, 0, -1000), Max: geom.V(0, 0, 1000)},
		{Name: "east", Min: geom.V(0, 0, -1000), Max: geom.V(1000, 0, 1000)},
	}}
	cluster := &memory{logs: map[string][]node.Entry{}}
	west := cluster.start(config)
	cluster.run(30)
	config.Observe = func(event node.Event) {
		if crossed, is := event.(node.Crossed); is {
			fmt.Println("vehicles", crossed.Vehicles, "from", crossed.From, "to", crossed.To)
		}
	}
	east := cluster.start(config)
	cluster.run(60)

	car, err := west.world.Vehicles().Create(vehicles.Definition{Record: "sedan", Position: geom.V(-50, 0, 0)})
	check(err)
	cluster.run(1)
	check(west.world.Vehicles().Teleport(car, vehicles.Destination{Position: geom.V(50, 0, 0)}))
	cluster.run(10)

	fmt.Println("west:", core.CodeOf(west.world.Vehicles().Remove(car)))
	fmt.Println("east:", east.world.Vehicles().Remove(car))
	// Output:
	// vehicles [1] from west to east
	// west: guest
	// east: <nil>
}

// Any node can ask for a vehicle with a stable key, and the cluster makes it once.
func ExampleNode_CallKey() {
	cluster := &memory{logs: map[string][]node.Entry{}}
	for i := range 2 {
		cluster.start(node.Config{Handle: func(call node.Call) ([]byte, error) {
			_, err := cluster.servers[i].world.Vehicles().Create(vehicles.Definition{Record: string(call.Data), StableKey: call.Key})
			return nil, err
		}})
	}
	cluster.run(60)

	for _, s := range cluster.servers {
		s.node.CallKey("station/engine 1", []byte("fire engine"), func(_ []byte, err error) {
			fmt.Printf("refusal: %q\n", core.CodeOf(err))
		})
	}
	cluster.run(10)
	// Output:
	// refusal: ""
	// refusal: "duplicate_key"
}
