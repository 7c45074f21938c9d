package cluster_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/drill"
)

var faultCount = flag.Int("faults", 0, "how many faults to cause, one after another")

// pastClaim is long enough for others to take a silent node's regions.
const pastClaim = 4 * time.Second

type fault func(*drill.Drill, *drill.Node) error

func kill(d *drill.Drill, n *drill.Node) error {
	d.Kill(n)
	return d.AddNodes(1)
}

func stop(d *drill.Drill, n *drill.Node) error {
	if err := d.Stop(n); err != nil {
		return err
	}
	return d.AddNodes(1)
}

func cut(d *drill.Drill, n *drill.Node) error {
	d.Cut(n, pastClaim)
	return nil
}

func pause(d *drill.Drill, n *drill.Node) error      { return d.Pause(n, pastClaim) }
func killLeader(d *drill.Drill, _ *drill.Node) error { return d.KillLeader(time.Second) }
func killNATS(d *drill.Drill, _ *drill.Node) error   { return d.KillNATS(time.Second) }

func killWithLeader(d *drill.Drill, n *drill.Node) error {
	d.Kill(n)
	if err := killLeader(d, n); err != nil {
		return err
	}
	return d.AddNodes(1)
}

// faults come in turn. The first three are the short run.
var faults = []fault{pause, cut, killWithLeader, kill, killLeader, stop, killNATS}

func TestPromisesHoldThroughFaults(t *testing.T) {
	if *faultCount == 0 {
		t.Skip("it runs in real time, and not beside other tests: see make cluster-test")
	}
	d, err := drill.Start(drill.Config{Course: course.OnBorders(3, 8), Nodes: 3, NATSServers: 3, History: true, Timeline: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	for i := range *faultCount {
		cause, nodes := faults[i%len(faults)], d.Nodes()
		if err := cause(d, nodes[rand.N(len(nodes))]); err != nil {
			t.Fatal(err)
		}
		if err := d.Settle(); err != nil {
			t.Fatal(err)
		}
	}
	if err := d.Verdict(); err != nil {
		t.Error(err)
	}
}
