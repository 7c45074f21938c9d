package node_test

import (
	"bytes"
	"maps"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

func newMemory() *memory { return &memory{logs: map[string][]node.Entry{}} }

func TestABadConfigIsRefusedAndLeavesTheWorldAlone(t *testing.T) {
	for want, config := range map[string]node.Config{
		"Margin":            {Margin: -1},
		"Hold":              {Hold: time.Millisecond},
		"Regions[0].Name":   {Regions: []node.Region{{}}},
		"Regions[0].Max":    {Regions: []node.Region{{Name: "a", Max: geom.V(math.NaN(), 0, 1)}}},
		`are named "a"`:     {Regions: []node.Region{{Name: "a"}, {Name: "a", Bucket: 1}}},
		`"a" is empty`:      {Regions: []node.Region{{Name: "a", Max: geom.V(1, 1, 0)}}},
		"number of Regions": {Regions: node.Grid(0, geom.Vec{}, geom.V(100, 0, 100), 65, 64)},
	} {
		world, err := motorpool.New(motorpool.Config{Clock: node.NewClock(nil)})
		check(err)
		_, err = node.New(world, new(server), config)
		if err == nil {
			t.Fatalf("%s: no error", want)
		}
		wantRefusal(t, err, core.CodeOf(err), want)
		if _, err := world.Vehicles().Create(vehicles.Definition{Record: "car"}); err != nil {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestAWorldNeedsTheSharedClock(t *testing.T) {
	world, err := motorpool.New(motorpool.Config{})
	check(err)
	_, err = node.New(world, new(server), node.Config{})
	wantRefusal(t, err, core.ErrInvalid, "node.NewClock")
}

func TestANodeThatDisagreesGivesUpAndWritesNothing(t *testing.T) {
	for _, c := range []struct {
		want        string
		config      node.Config
		was, stored string // a change to the cluster's log
	}{
		{want: "has cluster format 9", was: "cluster format 1", stored: "cluster format 9"},
		{want: "has protocol version9", was: "protocol version ", stored: "protocol version9"},
		{want: "is not a cluster's", was: "cluster format"},
		{want: "hold 1s, where this node has hold 2s", config: node.Config{Hold: 2 * time.Second}},
		{want: `this node has region "island"`, config: node.Config{Regions: []node.Region{{Name: "island"}}}},
		{want: "the cluster has no more regions", config: node.Config{Regions: []node.Region{{Name: "all"}, {Name: "hall", Bucket: 1}}}},
	} {
		m := newMemory()
		m.start(node.Config{})
		m.run(30)
		m.servers, m.later = nil, nil
		entry := &m.logs["cluster"][0]
		entry.Data = bytes.Replace(entry.Data, []byte(c.was), []byte(c.stored), 1)
		before := maps.Clone(m.logs)

		s := m.start(c.config)
		m.run(120)
		wantRefusal(t, s.node.Err(), node.ErrMismatch, c.want)
		_, err := s.world.Vehicles().Create(vehicles.Definition{Record: "car"})
		wantRefusal(t, err, core.ErrFrozen, "")
		if s.node.Ready() || !cmp.Equal(before, m.logs) {
			t.Errorf("%s: the node is ready, or has written", c.want)
		}
	}
}

func TestABrokenLogIsNamedAndNotWrittenOver(t *testing.T) {
	m := newMemory()
	m.logs["region-0"] = []node.Entry{{Sequence: 1, Data: []byte{1}}}
	s := m.start(node.Config{})
	m.run(120)
	wantRefusal(t, s.node.Err(), core.ErrMalformed, `entry 1 of the log "region-0"`)
	if len(m.logs["region-0"]) != 1 {
		t.Error("the log has grown")
	}
}

func TestEveryPointHasARegion(t *testing.T) {
	s := newMemory().start(node.Config{Regions: append(row(2), node.Region{Name: "hall", Bucket: 7})})
	for _, c := range []struct {
		bucket core.Bucket
		at     geom.Vec
		want   string
	}{
		{0, geom.V(1, 900, 0), "0/0/0"},
		{0, geom.V(width, 0, 0), "0/0/0"},
		{0, geom.V(width+1, 0, 0), "0/1/0"},
		{0, geom.V(-9000, 0, 0), "0/0/0"},
		{0, geom.V(width+1, 0, 9000), "0/1/0"},
		{7, geom.V(9000, 0, 0), "hall"},
		{3, middle(1), "0/0/0"},
		{4, middle(0), "0/1/0"},
	} {
		if got, _ := s.node.Owner(c.bucket, c.at); got != c.want {
			t.Errorf("%v in bucket %d is in %s, want %s", c.at, c.bucket, got, c.want)
		}
	}
}
