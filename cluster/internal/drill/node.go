package drill

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/child"
	"github.com/motorpool/motorpool/cluster/internal/natsfarm"
)

// Node is the process of a node, or of a lone server.
type Node struct {
	Name string

	record  *record
	process *child.Process[command]
	link    natsfarm.Link
	address string // for clients, once ready is closed
	ready   chan struct{}
	census  chan census
	faulty  atomic.Bool
}

// troubled reports whether a fault of this node's may cost its clients their connection.
func (n *Node) troubled() bool { return n.faulty.Load() }

func (n *Node) take(r report) {
	switch {
	case r.Listening != "":
		n.address = r.Listening
		close(n.ready)
	case r.Writes != nil:
		n.record.wrote(r.Writes)
	case r.Claimed != nil && r.Claimed.Recovered:
		n.record.say("%s recovers region %s", n.Name, r.Claimed.Region)
	case r.Claimed != nil:
		n.record.say("%s takes region %s", n.Name, r.Claimed.Region)
	case r.Frozen != nil && *r.Frozen:
		n.record.say("%s cannot renew its claims, and stops changing things", n.Name)
	case r.Frozen != nil:
		n.record.say("%s carries on", n.Name)
	case r.Census != nil:
		n.census <- *r.Census
	default:
		n.record.crossed(r.Crossing)
	}
}

func (n *Node) awaitReady() error {
	select {
	case <-n.ready:
		return nil
	case <-n.process.Ended():
		return fmt.Errorf("%s did not start: %w", n.Name, n.process.Wait())
	case <-time.After(patience):
		return fmt.Errorf("%s is not ready after %v", n.Name, patience)
	}
}

func (n *Node) takeCensus() (census, error) {
	if err := n.process.Send(takeCensus); err != nil {
		return census{}, fmt.Errorf("%s: %w", n.Name, err)
	}
	select {
	case answer := <-n.census:
		return answer, nil
	case <-time.After(patience):
		return census{}, fmt.Errorf("%s does not answer", n.Name)
	}
}

func (n *Node) kill() {
	n.faulty.Store(true)
	n.process.Kill()
	n.link.Close()
}
