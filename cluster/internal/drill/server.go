package drill

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/cluster"
	"github.com/motorpool/motorpool/cluster/internal/child"
	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/history"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/node"
)

// clientTimeout is how long a client waits for a silent node before it tries another.
const clientTimeout = 3 * time.Second

type settings struct {
	Name   string
	URL    string // of NATS, or "" for a lone server
	Course course.Course
	Stamp  bool
}

type command int

const (
	stopGently command = iota
	stopStamping
	takeCensus
)

// report has one of its fields.
type report struct {
	Listening string          `json:",omitempty"` // host:port, once the node is ready
	Writes    history.History `json:",omitempty"`
	Claimed   *node.Claimed   `json:",omitempty"`
	Frozen    *bool           `json:",omitempty"`
	Crossing  time.Duration   `json:",omitempty"`
	Census    *census         `json:",omitempty"`
}

// census is what a node has at one moment.
type census struct {
	Owned   []ownedVehicle
	Metrics Metrics
}

// Metrics are the values of gauges and counters, by their names after "motorpool_cluster_".
type Metrics map[string]float64

var serverRole = child.Role[settings, command, report]{Name: "node", Run: serve}

// server is the game's side of a node's process.
type server struct {
	settings
	report  func(report)
	world   *motorpool.World
	metrics *prometheus.Registry
	stamper *history.Stamper // or nil
}

// loop is a runner of either kind.
type loop interface {
	Run(context.Context) error
	Do(context.Context, func(*motorpool.World) error) error
}

func serve(given settings, commands <-chan command, tell func(report)) error {
	s := &server{settings: given, report: tell, metrics: prometheus.NewRegistry()}
	gate, err := transport.NewGate(transport.Config{
		Authenticate: func(token string) (string, error) { return token, nil }, // it listens on loopback only
		Limits:       transport.Limits{Timeout: clientTimeout},
	})
	if err != nil {
		return err
	}
	listener, err := quic.Listen("127.0.0.1:0", gate)
	if err != nil {
		return err
	}
	ready := func() { tell(report{Listening: listener.Addr().String()}) }
	if s.URL == "" {
		return s.runAlone(gate, commands, ready)
	}
	return s.runNode(gate, commands, ready)
}

func (s *server) runAlone(gate *transport.Gate, commands <-chan command, ready func()) (err error) {
	if s.world, err = motorpool.New(course.WorldConfig()); err != nil {
		return err
	}
	for region := range s.Course.Regions {
		if err := s.Course.Populate(s.world, region); err != nil {
			return err
		}
	}
	players, config := s.openHub(gate)
	ticks, err := runner.New(s.world, config)
	if err != nil {
		return err
	}
	ready()
	return s.run(ticks, players, commands)
}

func (s *server) runNode(gate *transport.Gate, commands <-chan command, ready func()) error {
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})).With("node", s.Name)
	member, err := cluster.Open(context.Background(), cluster.Config{
		URL: s.URL, World: course.WorldConfig(), Node: node.Config{Regions: s.Course.Grid(), Observe: s.observe}, Log: log,
	})
	if err != nil {
		return err
	}
	defer member.Close()
	s.world = member.World()
	s.metrics.MustRegister(member.Metrics())
	players, config := s.openHub(gate)
	ticks, err := cluster.NewRunner(member, config)
	if err != nil {
		return err
	}
	go func() {
		<-ticks.Ready()
		ready()
	}()
	return s.run(ticks, players, commands)
}

func (s *server) openHub(gate *transport.Gate) (*hub.Hub, runner.Config) {
	players := hub.New(s.world, gate.Arrivals(), hub.Config{Spawn: s.Course.Spawns()})
	if s.Stamp {
		s.stamper = history.NewStamper(s.Name, s.world)
	}
	return players, runner.Config{
		Before: func() {
			players.Receive()
			s.stamp()
		},
		Send: players.Queue,
		OnEvent: func(event core.Event) {
			players.Handle(event)
			s.echo(event)
		},
		After: players.Send,
	}
}

func (s *server) run(ticks loop, players *hub.Hub, commands <-chan command) error {
	defer players.Close()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() {
		for order := range commands {
			_ = ticks.Do(ctx, func(*motorpool.World) error { // it fails once the node is stopping
				s.obey(order, stop)
				return nil
			})
		}
	}()
	return ticks.Run(ctx)
}

func (s *server) obey(order command, stop func()) {
	switch order {
	case stopGently:
		stop()
	case stopStamping:
		s.stamper = nil
	case takeCensus:
		s.report(report{Census: &census{listOwned(s.world), ReadMetrics(s.metrics)}})
	}
}

// ReadMetrics returns those of the node in a registry.
func ReadMetrics(registry *prometheus.Registry) Metrics {
	families, err := registry.Gather()
	if err != nil {
		panic(err)
	}
	metrics := Metrics{}
	for _, family := range families {
		name, only := strings.TrimPrefix(family.GetName(), "motorpool_cluster_"), family.Metric[0]
		metrics[name] = only.GetGauge().GetValue() + only.GetCounter().GetValue()
	}
	return metrics
}

func (s *server) stamp() {
	if s.stamper == nil {
		return
	}
	if writes := s.stamper.Stamp(); len(writes) > 0 {
		s.report(report{Writes: writes})
	}
}

// echo answers a client's message with the name of the node that owns the player.
func (s *server) echo(event core.Event) {
	if custom, is := event.(core.Custom); is {
		_ = s.world.Send(custom.Player, core.Reliable, slices.Concat(custom.Data, []byte(s.Name))) // the player may have left
	}
}

func (s *server) observe(event node.Event) {
	switch e := event.(type) {
	case node.Claimed:
		s.report(report{Claimed: &e})
		if e.Fresh {
			s.populate(e.Region)
		}
	case node.Frozen, node.Thawed:
		_, frozen := e.(node.Frozen)
		s.report(report{Frozen: &frozen})
	case node.Crossed:
		s.report(report{Crossing: e.Took})
	}
}

func (s *server) populate(name string) {
	region := slices.IndexFunc(s.Course.Grid(), func(r node.Region) bool { return r.Name == name })
	if err := s.Course.Populate(s.world, region); err != nil {
		panic(err)
	}
}
